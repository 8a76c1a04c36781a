{{ view() }}
-- Each grade that came, went or changed from one version to the next, retracted or not.
with changes as (
    select
        changes.*,
        versions.version,
        versions.published_at,
        texts.context,
        texts.query
    from {{ ref_in_view('judgments__stored_changes') }} as changes
    inner join {{ ref_in_view('judgments__versions') }} as versions using (source, build_id)
    {{ join_query_texts() }}
)

select
    source,
    version,
    published_at,
    query_id,
    context,
    query,
    doc_id,
    title,
    url,
    old_grade,
    grade,
    impressions,
    is_beyond_noise
from ({{ with_titles('changes') }}) as titled
