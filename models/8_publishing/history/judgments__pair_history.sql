{{ view() }}
-- depends_on: {{ ref('judgments__current') }}
-- Every preference pair ever published.
select
    pairs.source,
    versions.version,
    versions.is_current,
    {{ pair_columns() }}
from {{ ref_in_view('judgments__stored_pairs') }} as pairs
inner join ({{ published_versions() }}) as versions using (source, build_id)
left join {{ ref_in_view('judgments__query_texts') }} as texts
    -- A stored click pair may be of a query that too few users asked. Its text is not shown.
    on pairs.query_id = texts.query_id and (texts.is_kept or pairs.source = 'citations')
where versions.product = 'pairs'
