{{ config(enabled=has_input('runs')) }}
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

-- Scores order a list, as in trec_eval. Ranks do only where some result has no score.
keyed as (
    select
        *,
        case
            when
                count(case when fault is null and score is null then 1 end) over whole_list = 0
                or count(case when fault is null and rank is null then 1 end) over whole_list > 0
                then score
        end as ordering_score
    from runs
    left join ids using (context, query)
    window whole_list as (partition by run_id, query_id)
),

checked as (
    select
        *,
        (select count(*) > 0 from {{ ref('judgments__erasures') }}) as has_erasures,
        case when ordering_score is null then rank end as ordering_rank,
        case
            when fault is not null then fault
            when is_blank then 'missing_query'
            when
                row_number() over (
                    partition by run_id, query_id, doc_id, fault
                    order by ordering_score desc nulls last, rank asc nulls last, query asc
                ) > 1
                then 'duplicate'
            else 'used'
        end as outcome
    from keyed
),

-- trec_eval pays no heed to ranks, so those of a TREC run may be anything.
by_score as (
    select
        *,
        lag(rank) over (partition by run_id, query_id order by score desc, rank asc) as rank_above
    from checked
    where outcome = 'used' and ordering_score is not null and rank is not null and not is_trec
),

lists_with_two_orders as (
    select
        run_id,
        bool_or(rank_above > rank) as disagrees
    from by_score
    group by run_id, query_id
    having min(score) < max(score) and min(rank) < max(rank)
),

-- Where every list disagrees, the scores are distances or the ranks are another ranker's. Only the
-- run's maker knows which.
run_orders as (
    select
        run_id,
        not bool_or(not disagrees) as is_contradictory
    from lists_with_two_orders
    group by run_id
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
    case
        when is_contradictory is not true then outcome
        else {{ refusal('In the run ', 'run_id', ', rank and score disagree in every list. The '
            ~ 'highest score comes first, so if yours are distances, negate them. Or keep only '
            ~ 'the column that gives the right order.') }}
    end as outcome,
    case when detail is not null and has_erasures then {{ withheld_detail() }} else detail end
        as detail,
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
left join run_orders using (run_id)
