{{ enabled_with('documents') }}
-- Each document's title, URL and stock, which outlast the staged rows. Its text does not.
select
    coalesce(context, 'all') as context,
    doc_id,
    min({{ dialect().byte_order('left(title, 300)') }}) as title,
    min({{ dialect().byte_order('url') }}) as url,
    bool_or(in_stock) as in_stock
from {{ ref('judgments__stg_documents') }}
where fault is null and (title is not null or url is not null or in_stock is not null)
group by 1, 2
