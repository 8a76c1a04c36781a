{{ view() }}
-- depends_on: {{ ref('judgments__current') }}
-- Every preference pair ever published.
with versions as (
    {{ published_versions() }}
)

select
    pairs.source,
    versions.version,
    versions.is_current,
    {{ pair_columns() }}
from {{ for_view(ref('judgments__stored_pairs')) }} as pairs
inner join versions
    on
        pairs.source = versions.source and pairs.build_id = versions.build_id
        and versions.product = 'pairs'
left join {{ for_view(ref('judgments__query_texts')) }} as texts
    -- Format 1 stored click pairs for queries that too few users asked.
    on pairs.query_id = texts.query_id and (texts.is_kept or pairs.source = 'citations')
