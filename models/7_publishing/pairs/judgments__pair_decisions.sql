-- The gate for pairs. A source that has too few repeated questions for any grade still passes it.
with pairs as (
    select * from {{ ref('judgments__weighted_pairs') }}
),

decisions as (
    select * from {{ ref('judgments__decisions') }}
),

agreement as (
    select * from {{ ref('judgments__pair_agreement') }}
    where kind = 'all'
),

earlier as (
    {{ stored('judgments__pair_versions', {
        'source': 'text', 'version': 'integer', 'label_version': 'integer', 'content_hash': 'text',
    }) }}
),

versions as (
    {{ pair_version_states('earlier', ref('judgments__retractions')) }}
),

{% set content = [
    as_text('query_id'), 'kind', as_text(millionths('weight')), as_text('length(preferred_doc_id)'),
    'preferred_doc_id', 'other_doc_id', "coalesce(model, '')", "coalesce(prompt_template, '')",
    "coalesce(chunking_version, '')",
] %}
{% set row_hash = dialect().hash60("concat_ws(':', " ~ content | join(', ') ~ ')') %}
contents as (
    select
        source,
        count(*) as pairs,
        cast(sum({{ millionths('weight') }}) as bigint) as weight_millionths,
        md5({{ as_text('sum(cast(' ~ row_hash ~ ' as decimal(28, 0)))') }}) as content_hash
    from pairs
    group by source
),

precedents as (
    select
        versions.source,
        max(versions.version) as last_version,
        bool_or(versions.is_current and versions.content_hash = contents.content_hash)
            as is_unchanged,
        bool_or(versions.is_retracted and versions.content_hash = contents.content_hash)
            as was_retracted
    from versions
    left join contents on versions.source = contents.source
    group by versions.source
)

select
    decisions.source,
    decisions.build_id,
    coalesce(precedents.last_version, 0) + 1 as next_version,
    case decisions.outcome
        when 'published' then decisions.next_version
        when 'unchanged' then decisions.current_version
    end as label_version,
    coalesce(contents.pairs, 0) as pairs,
    contents.weight_millionths,
    contents.content_hash,
    agreement.status,
    case
        when decisions.outcome = 'refused' then 'refused'
        when decisions.satisfied_clicks < {{ setting('min_events') }} then 'held'
        when agreement.status = 'fail' then 'refused'
        when contents.pairs is null then 'held'
        when precedents.is_unchanged then 'unchanged'
        when
            (
                precedents.was_retracted
                or (decisions.outcome = 'held' and decisions.retracted_as is not null)
            )
            and not {{ setting('accept_changes') | lower }}
            then 'retracted'
        else 'published'
    end as outcome
from decisions
inner join agreement on decisions.source = agreement.source
left join contents on decisions.source = contents.source
left join precedents on decisions.source = precedents.source
