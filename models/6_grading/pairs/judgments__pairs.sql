-- This run's preference pairs, whether or not they were published: one row per query and two
-- documents, of which users or the agent preferred one.
--
-- Those of clicks are wins less losses, from counts. A request in which both documents satisfied
-- cancels out, so it need not be known which requests those were.
{% set margin = setting('min_pair_margin') if setting('min_evidence') > 0 else 0 %}
with
{% if has_click_log() %}
imputed as (
    select
        *,
        -- Under `auto`, clicks of unknown dwell count at the share of the known ones.
        case
            when '{{ setting("score") }}' = 'auto' and satisfied_clicks > 0
                then imputed_satisfied / satisfied_clicks
            else 1
        end as worth
    from {{ ref('judgments__int_support') }}
    where {{ is_pairable() }}
),

pairable as (
    select
        source,
        query_id,
        doc_id,
        impressions,
        worth,
        worth * satisfied_clicks as satisfied_clicks,
        examinations,
        worth * weighted_clicks / impressions as weighted_rate,
        row_number() over (
            partition by query_id
            order by impressions desc, {{ dialect().byte_order('doc_id') }} asc
        ) as exposure_rank
    from imputed
),

-- Pairs grow with the square of a query's documents, and a query like `sale` shows the whole shop.
supported as (
    select * from pairable
    where exposure_rank <= {{ setting('max_pair_documents') }}
),

-- Of N requests, two documents shown a and b times met in at least a + b - N.
across_ranks as (
    select
        better.query_id,
        better.doc_id as preferred_doc_id,
        worse.doc_id as other_doc_id,
        better.impressions + worse.impressions - asked.requests as meetings,
        better.weighted_rate - worse.weighted_rate as gap,
        (better.satisfied_clicks + worse.satisfied_clicks)
        / (better.examinations * worse.examinations) as variance
    from supported as better
    inner join {{ ref('judgments__int_query_totals') }} as asked using (source, query_id)
    inner join supported as worse using (query_id)
    where better.weighted_rate > worse.weighted_rate and worse.satisfied_clicks < worse.impressions
),

places as (
    select
        counts.query_id,
        counts.doc_id,
        counts.segment,
        counts.page_offset,
        counts.position,
        {{ as_double('sum(counts.impressions)') }} as shown,
        least(max(supported.worth) * sum(counts.satisfied_clicks), sum(counts.impressions))
            as satisfied
    from {{ ref('judgments__int_position_counts') }} as counts
    inner join supported using (source, query_id, doc_id)
    group by 1, 2, 3, 4, 5
),

-- At one place, each showing of the rarer document is set against one of the other.
{% set matches = 'least(one.shown, other.shown)' %}
{% set rate = '(one.satisfied + other.satisfied) / (one.shown + other.shown)' %}
within_ranks as (
    select
        one.query_id,
        one.doc_id,
        other.doc_id as rival_id,
        {{ ratio('sum(' ~ millionths(
            matches ~ ' * (one.satisfied / one.shown - other.satisfied / other.shown)') ~ ')', 1000000) }}
            as net_wins,
        {{ ratio('sum(' ~ millionths(
            matches ~ ' * ' ~ matches ~ ' * (1 / one.shown + 1 / other.shown) * ' ~ rate ~ ' * (1 - ' ~ rate ~ ')'
        ) ~ ')', 1000000) }} as variance
    from places as one
    inner join places as other using (query_id, segment, page_offset, position)
    where one.doc_id <> other.doc_id and one.satisfied + other.satisfied > 0
    group by 1, 2, 3
),

-- `variance` is what chance alone would give.
click_pairs as (
    select
        'cross_rank' as kind,
        query_id,
        preferred_doc_id,
        other_doc_id,
        meetings * gap as strength
    from across_ranks
    where meetings > 0 and gap * gap >= {{ margin * margin }} * variance
    union all
    select
        'within_rank' as kind,
        query_id,
        doc_id as preferred_doc_id,
        rival_id as other_doc_id,
        net_wins as strength
    from within_ranks
    where net_wins > 0.0001 and net_wins * net_wins >= {{ margin * margin }} * variance
),

{% endif %}
-- Both branches have the same columns, in the order of judgments__int_citation_pairs.
preferences as (
    {% if has_click_log() %}
    select
        'clicks' as source,
        {% for name in population_columns() %}
        {{ as_text('null') }} as {{ name }},
        {% endfor %}
        *
    from click_pairs
    {% endif %}
    {{ union_of_sources() }}
    {% if has_input('retrievals') %}
    select
        'citations' as source,
        *
    from {{ ref('judgments__int_citation_pairs') }}
    {% endif %}
),

-- However often a query was asked, its pairs weigh no more than a few average askings' worth.
pairs as (
    select
        preferences.*,
        preferences.strength * least({{ ratio(setting('pair_weight_cap'), 'queries.requests') }}, 1)
            as weight
    from preferences
    inner join {{ ref('judgments__int_query_totals') }} as queries using (source, query_id)
)

select
    pairs.source,
    {{ pair_columns() }}
from pairs
{{ join_query_texts() }}
