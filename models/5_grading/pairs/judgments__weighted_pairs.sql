-- However often a query was asked, its pairs weigh no more than a few average askings' worth.
with query_totals as (
    select * from {{ ref('judgments__query_totals') }}
),

pairs as (
    select
        'citations' as source,
        'citation' as kind,
        query_id,
        preferred_doc_id,
        other_doc_id,
        {{ population_columns() | join(', ') }},
        strength
    from {{ ref('judgments__citation_pairs') }}
    union all
    select
        'clicks' as source,
        kind,
        query_id,
        preferred_doc_id,
        other_doc_id,
        {% for name in population_columns() %}
        {{ as_text('null') }} as {{ name }},
        {% endfor %}
        strength
    from {{ ref('judgments__click_pairs') }}
)

select
    {{ as_text('pairs.source') }} as source,
    {{ as_text('pairs.kind') }} as kind,
    pairs.query_id,
    pairs.preferred_doc_id,
    pairs.other_doc_id,
    pairs.strength * least({{ ratio(setting('pair_weight_cap'), 'query_totals.requests') }}, 1)
        as weight,
    pairs.{{ population_columns() | join(', pairs.') }}
from pairs
inner join query_totals
    on pairs.source = query_totals.source and pairs.query_id = query_totals.query_id
