-- Spellings that are close and whose clicks land on the same documents: aliases to consider.
-- Each is matched to a query that is asked more. Numbers in the two must be the same.
with queries as (
    select
        totals.source,
        query_id,
        texts.context,
        texts.query,
        totals.requests,
        {{ rewritten('texts.query', [('[^0-9]+', '')]) }} as digits
    from {{ ref('judgments__int_query_totals') }} as totals
    inner join {{ ref('judgments__query_texts') }} as texts using (query_id)
    where totals.users >= {{ setting('min_users') }} and not texts.is_erased
),

clicked as (
    select
        queries.*,
        candidates.doc_id,
        sum(candidates.clicks) over same_query as query_clicks,
        {{ ratio('clicks', 'sum(clicks) over same_query') }} as share,
        row_number() over (
            partition by source, query_id
            order by candidates.clicks desc, candidates.doc_id asc
        ) as click_rank
    from {{ ref('judgments__candidates') }} as candidates
    inner join queries using (source, query_id)
    where candidates.clicks > 0
    window same_query as (partition by source, query_id)
),

-- A document may be the favourite of thousands of queries. To keep the join small, a query is
-- paired only with the ten most asked of those that share its favourite.
favourites as (
    select
        *,
        row_number() over (
            partition by source, context, doc_id order by requests desc, query_id asc
        ) as query_rank
    from clicked
    where click_rank <= 3 and query_clicks >= 5
),

pairs as (
    select distinct
        source,
        context,
        own.query,
        own.requests,
        other.query as same_as,
        other.requests as same_as_requests
    from favourites as own
    inner join favourites as other using (source, context, doc_id, digits)
    where other.query_rank < own.query_rank and other.query_rank <= 10 and own.click_rank = 1
),

overlapping as (
    select
        pairs.*,
        sum(least(own.share, other.share)) as click_overlap
    from pairs
    inner join clicked as own using (source, context, query)
    inner join clicked as other using (source, context, doc_id)
    where pairs.same_as = other.query
    group by 1, 2, 3, 4, 5, 6
),

places as (
    {% for place in range(1, 61) %}
    select {{ place }} as place {{ 'union all' if not loop.last }}
    {% endfor %}
),

spellings as (
    select query from pairs
    union
    select same_as from pairs
),

letter_pairs as (
    select distinct
        spellings.query,
        substr(' ' || spellings.query || ' ', places.place, 2) as letters
    from spellings
    inner join places on places.place <= length(spellings.query) + 1
),

sized as (
    select
        *,
        count(*) over (partition by query) as size
    from letter_pairs
),

-- Dice's coefficient on pairs of neighbouring letters, which a change of word order hardly moves.
scored as (
    select
        overlapping.context,
        own.query,
        overlapping.same_as,
        max(overlapping.requests) as requests,
        max(overlapping.same_as_requests) as same_as_requests,
        max(overlapping.click_overlap) as click_overlap,
        {{ ratio('2 * count(distinct letters)', 'max(own.size + other.size)') }} as likeness
    from overlapping
    inner join sized as own using (query)
    inner join sized as other using (letters)
    where overlapping.same_as = other.query and overlapping.click_overlap >= 0.5
    group by 1, 2, 3
),

ranked as (
    select
        *,
        row_number() over (
            partition by context, query order by likeness desc, same_as_requests desc, same_as asc
        ) as choice
    from scored
    where likeness >= 0.6
)

select
    query,
    same_as,
    context,
    likeness,
    click_overlap,
    requests,
    same_as_requests
from ranked
where choice = 1
order by requests desc, context asc, query asc
