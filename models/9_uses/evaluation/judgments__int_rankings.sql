{{ enabled_with('runs') }}
-- Each result of each run, for the queries that have labels or searches. A run may spell a query or
-- a document otherwise than the log does, so here it takes its ids. `results` is its list's length.
with results as (
    select
        *,
        query_id as list_id
    from {{ ref('judgments__int_run_results') }}
    where outcome = 'used'
),

labelled as (
    select
        query_id,
        doc_id
    from {{ ref('judgments__int_evaluation_labels') }}
    union
    select
        query_id,
        doc_id
    from {{ ref('judgments__int_gate_labels') }}
    union
    {{ paired_documents() }}
),

known as (
    select
        query_id,
        bool_or(is_labelled) as is_labelled
    from (
        select
            query_id,
            true as is_labelled
        from labelled
        union all
        select
            query_id,
            false as is_labelled
        from {{ ref('judgments__int_query_totals') }}
    ) as mentions
    group by query_id
),

-- Every id by which the labels might know a list's query: that of its text, or of a SHA-256 of
-- the text if the log was hashed. A TREC run gives our id in place of the text.
names as (
    {% for id in ['query_id', 'hashed_id', 'normalised_hashed_id'] %}
    select
        run_id,
        list_id,
        {{ as_text(id) }} as name
    from results
    union
    {% endfor %}
    select
        run_id,
        list_id,
        query as name
    from results
    where is_trec
),

-- An alias leads to its pool, unless the labels are older than it and grade that spelling apart.
aliases as (
    select * from ({{ aliases() }}) as given
    where alias_id not in (select known.query_id from known)
),

-- If a run has lists for both `tent` and its alias `tents`, the list for `tent` counts.
lists as (
    select
        names.run_id,
        known.query_id,
        known.is_labelled,
        coalesce(
            min(case when aliases.alias_id is null then names.list_id end), min(names.list_id)
        ) as list_id
    from names
    left join aliases on names.name = {{ as_text('aliases.alias_id') }}
    inner join known
        on coalesce({{ as_text('aliases.query_id') }}, names.name) = {{ as_text('known.query_id') }}
    group by 1, 2, 3
),

-- A TREC file has no room for a space in an id, and writes it as %20.
spaced_ids as (
    select
        query_id,
        replace(doc_id, ' ', '%20') as written,
        min(doc_id) as doc_id
    from labelled
    where doc_id like '% %'
    group by 1, 2
)

select
    run_id,
    lists.query_id,
    lists.is_labelled,
    coalesce(spaced_ids.doc_id, results.doc_id) as doc_id,
    results.position,
    count(*) over (partition by run_id, lists.query_id) as results
from lists
inner join results using (run_id, list_id)
left join spaced_ids
    on
        results.is_trec
        and lists.query_id = spaced_ids.query_id
        and results.doc_id = spaced_ids.written
