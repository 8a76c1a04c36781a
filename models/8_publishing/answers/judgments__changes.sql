{{ view() }}
-- Each grade that came, went or changed from one version to the next, retracted or not.
with changes as (
    select
        changes.*,
        versions.version,
        versions.published_at,
        texts.context,
        texts.query
    from {{ for_view(ref('judgments__stored_changes')) }} as changes
    inner join {{ for_view(ref('judgments__versions')) }} as versions using (source, build_id)
    left join {{ for_view(ref('judgments__query_texts')) }} as texts using (query_id)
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
