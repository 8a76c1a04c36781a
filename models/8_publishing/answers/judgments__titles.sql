{{ config(enabled=has_input('documents')) }}
-- Each document's title and URL, which outlast the staged rows. Its text does not.
with documents as (
    select
        coalesce(context, 'all') as context,
        doc_id,
        left(title, 300) as title,
        url
    from {{ ref('judgments__stg_documents') }}
    where fault is null and (title is not null or url is not null)
)

select
    {{ as_text('context') }} as context,
    doc_id,
    min({{ dialect().byte_order('title') }}) as title,
    min({{ dialect().byte_order('url') }}) as url
from documents
group by context, doc_id
