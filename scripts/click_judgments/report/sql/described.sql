-- A document's title and address in a context, or null. Only a web address may become a link.
create or replace temporary macro described(wanted_context, wanted_doc_id) as (
    select
        any_value({
            'title': left(title, 300),
            'url': left(url, 1000),
            'is_link': length(url) <= 1000 and regexp_full_match(url, '(?i)https?://\S+')
        })
    from ({{ with_titles(
        '(select wanted_context as context, wanted_doc_id as doc_id)', 'judgments__titles'
    ) }})
    where coalesce(title, url) is not null
)
