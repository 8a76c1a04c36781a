with runs as (
    select * from {{ ref('judgments__stg_runs') }}
),

spellings as (
    select distinct
        context,
        query
    from runs
    where fault is null
),

normalised as (
    select
        context,
        query,
        {{ normalised_query('query') }} as normalised_query
    from spellings
),

identified as (
    select
        runs.*,
        normalised.normalised_query,
        {{ query_id('normalised.context', 'normalised.normalised_query') }} as query_id
    from runs
    left join normalised
        on runs.context = normalised.context and runs.query = normalised.query
),

-- Scores order a list, as in trec_eval. Ranks do only where some result has no score.
keyed as (
    select
        *,
        case
            when
                {{ count_where('fault is null and score is null') }} over whole_list = 0
                or {{ count_where('fault is null and rank is null') }} over whole_list > 0
                then score
        end as ordering_score
    from identified
    window whole_list as (partition by run_id, query_id)
),

checked as (
    select
        *,
        case when ordering_score is null then rank end as ordering_rank,
        case
            when fault is not null then fault
            when normalised_query = '' then 'missing_query'
            when
                row_number() over (
                    partition by run_id, query_id, doc_id, fault
                    order by ordering_score desc nulls last, rank nulls last, query
                ) > 1
                then 'duplicate'
            else 'used'
        end as outcome
    from keyed
)

select
    run_id,
    query_id,
    context,
    query,
    normalised_query,
    doc_id,
    score,
    rank,
    is_trec,
    outcome,
    detail,
    case
        when outcome = 'used'
            then row_number() over (
                partition by run_id, query_id, outcome
                order by
                    ordering_score desc nulls last,
                    ordering_rank asc,
                    {{ dialect().byte_order('doc_id') }} desc
            )
    end as position
from checked
