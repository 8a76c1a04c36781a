-- A document's title and address in a context, or null. Only a web address may become a link.
create or replace temporary macro described(wanted_context, wanted_doc_id) as (
    select
        arg_min(
            {
                'title': left(title, 300),
                'url': left(url, 1000),
                'is_link': length(url) <= 1000
                and regexp_full_match(url, '(?i)https?://\S+')
            },
            context = 'all'
        )
    from judgments__titles as titles
    where titles.doc_id = wanted_doc_id and titles.context in (wanted_context, 'all')
)
