{{ config(enabled=has_input('documents')) }}
-- Each document's title and URL, which outlast the staged rows. Its text does not.
select
    coalesce(context, 'all') as context,
    doc_id,
    min({{ dialect().byte_order('left(title, 300)') }}) as title,
    min({{ dialect().byte_order('url') }}) as url
from {{ ref('judgments__stg_documents') }}
where fault is null and (title is not null or url is not null)
group by 1, 2
