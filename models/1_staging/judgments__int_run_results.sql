{{ enabled_with('runs') }}
-- Each row of the rankers' runs, with its query identified and its place in its list.
with runs as (
    select * from {{ ref('judgments__stg_runs') }}
),

normalised as (
    select
        context,
        query,
        {{ normalised_query('query') }} as normalised_query
    from runs
    where fault is null
    group by context, query
),

-- A log may know a query only by a hash of its text, as given or normalised.
ids as (
    select
        context,
        query,
        normalised_query = '' as is_blank,
        {{ is_erased('normalised_query') }} as is_erased,
        {{ query_id('context', 'normalised_query') }} as query_id,
        {{ query_id('context', dialect().sha256('query')) }} as hashed_id,
        {{ query_id('context', dialect().sha256('normalised_query')) }} as normalised_hashed_id
    from normalised
),

-- The rank is what users saw. Scores order a list only if some result has no rank, and always in a
-- TREC run, as in trec_eval.
keyed as (
    select
        *,
        case
            when not bool_or(fault is null and (is_trec or rank is null)) over whole_list then rank
        end as served_rank
    from runs
    left join ids using (context, query)
    window whole_list as (partition by run_id, query_id)
),

checked as (
    select
        *,
        (select count(*) > 0 from {{ ref('judgments__erasures') }}) as has_erasures,
        case
            when fault is not null then fault
            when is_blank then 'missing_query'
            when
                row_number() over (
                    partition by run_id, query_id, doc_id, fault
                    order by served_rank asc, score desc nulls last, rank asc nulls last, query asc
                ) > 1
                then 'duplicate'
            else 'used'
        end as outcome
    from keyed
)

select
    run_id,
    query_id,
    hashed_id,
    normalised_hashed_id,
    context,
    case
        when outcome not in ('used', 'duplicate') and has_erasures then null
        when is_erased then {{ erased_text('query_id') }}
        else query
    end as query,
    doc_id,
    score,
    rank,
    is_trec,
    outcome,
    case when detail is not null and has_erasures then {{ withheld_detail() }} else detail end
        as detail,
    case
        when outcome = 'used'
            then row_number() over (
                partition by run_id, query_id, outcome
                order by
                    served_rank asc,
                    score desc nulls last,
                    case when score is null then rank end asc,
                    {{ dialect().byte_order('doc_id') }} desc
            )
    end as position
from checked
