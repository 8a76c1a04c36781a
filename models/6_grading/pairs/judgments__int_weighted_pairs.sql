-- However often a query was asked, its pairs weigh no more than a few average askings' worth.
with query_totals as (
    select * from {{ ref('judgments__int_query_totals') }}
),

pairs as (
    {% if has_click_log() %}
    select
        'clicks' as source,
        kind,
        query_id,
        preferred_doc_id,
        other_doc_id,
        {{ as_text('null') }} as model,
        {{ as_text('null') }} as prompt_template,
        {{ as_text('null') }} as chunking_version,
        strength
    from {{ ref('judgments__int_click_pairs') }}
    {% endif %}
    {{ union_of_sources() }}
    {% if has_input('retrievals') %}
    select
        'citations' as source,
        'citation' as kind,
        query_id,
        preferred_doc_id,
        other_doc_id,
        model,
        prompt_template,
        chunking_version,
        strength
    from {{ ref('judgments__int_citation_pairs') }}
    {% endif %}
)

select
    {{ as_text('pairs.source') }} as source,
    {{ as_text('pairs.kind') }} as kind,
    pairs.query_id,
    pairs.preferred_doc_id,
    pairs.other_doc_id,
    pairs.strength * least({{ ratio(setting('pair_weight_cap'), 'query_totals.requests') }}, 1)
        as weight,
    pairs.model,
    pairs.prompt_template,
    pairs.chunking_version
from pairs
inner join query_totals
    on pairs.source = query_totals.source and pairs.query_id = query_totals.query_id
