{{ config(materialized='ephemeral') }}
-- Findings about how the site and its users behave, each with what was done about it.
with visibility as (
    {{ ref_or_empty('judgments__int_bounce_visibility', has_click_log(), boolean='are_all_tabs') }}
),

site as (
    select
        habits.*,
        habits.clicks_in_tabs + case
            when (select bool_or(visibility.are_all_tabs) from visibility)
                then habits.clicks_then_click
            else 0
        end as tabs
    from {{ ref('judgments__int_site_habits') }} as habits
),

set_aside as (
    select
        outcome,
        sum(row_count) as row_count
    from {{ ref('judgments__input_audit') }}
    where input in ('impressions', 'ubi', 'human_grades')
    group by outcome
),

withheld as (
    select
        count(case when withheld_reason = 'clocks_disagree' then 1 end) as for_clocks,
        count(case when withheld_reason = 'ids_differ' then 1 end) as for_ids
    from {{ ref('judgments__candidates') }}
),

-- A plus may be meant, as in `c++`, so such a query counts only if its plain form was asked too.
encoded as (
    select texts.query_id
    from {{ ref('judgments__query_texts') }} as texts
    left join {{ ref('judgments__query_texts') }} as plain
        on texts.context = plain.context and replace(texts.query, '+', ' ') = plain.query
    where
        (texts.query like '%+%' and plain.query_id is not null)
        or replace(texts.query, '%20', '') <> texts.query
)

select
    'tabs' as name,
    'note' as level,
    {{ message('<tabs> of <described_clicks> clicks opened tabs, whose dwell cannot be
        known.' ~ (' They are estimated from the other clicks.' if setting('score') == 'auto'
        else ' judgments__score: auto would allow for that.')) }} as message
from site
where tabs >= 20 and 20 * tabs >= described_clicks
union all
select
    'clocks_disagree' as name,
    'warn' as level,
    {{ message('The clock of the clicks disagrees with that of the searches or the returns. Dwell
        across two clocks is unknown, and <withheld.for_clocks> pairs are withheld for lack of any
        other. Log all by one clock, or log dwell_seconds.') }} as message
from site
cross join withheld
where
    withheld.for_clocks > 0
    or (site.clicks_out_of_order >= 20 and 10 * site.clicks_out_of_order >= site.described_clicks)
union all
select
    'ids_differ' as name,
    'warn' as level,
    {{ message('Ids differ between the feeds: clicks or successes name documents that were not
        shown, so <for_ids> pairs that they may belong to are withheld. Log the id that the list
        showed, or give each variant its parent_id in judgments__documents.') }} as message
from withheld
where for_ids > 0
union all
select
    'encoded_queries' as name,
    'warn' as level,
    {{ message('<count(*)> queries look URL-encoded, with + or %20 for a space, and are graded
        apart from their plain spelling. Decode queries before they are logged.') }} as message
from encoded
having count(*) > 0
union all
select
    outcome as name,
    case when outcome in ('replaced_at_once', 'placeholder_query') then 'note' else 'warn' end
        as level,
    case outcome
        when 'replaced_at_once'
            then {{ message('<row_count> impressions are set aside because their list was replaced
                at once, as by each keystroke in a live search box. Nobody had time to see it.') }}
        when 'placeholder_query'
            then {{ message('<row_count> impressions are set aside because their query is a
                placeholder, such as (not set) or *, which stands for many needs.') }}
        when 'shared_positions'
            then {{ message('<row_count> impressions are set aside because their request has
                several results at each position, as when a page has two lists. Number the results
                through the page, or give each list its own context. If position is the row of a
                grid, set judgments__keep_shared_positions: true.') }}
        when 'lucene_ids'
            then {{ message('<row_count> UBI hits and queries are set aside, because the hits are
                internal numbers that no event names. Set object_id_field in your requests.') }}
        when 'id_spelt_otherwise'
            then {{ message('<row_count> human grades match nothing shown, probably because their
                doc_id differs from that of the log in case, dashes, leading zeros or a path.') }}
        else {{ message('<row_count> human grades match nothing shown, because the log has their
            query only in another context.') }}
    end as message
from set_aside
where outcome in (
    'replaced_at_once', 'placeholder_query', 'shared_positions', 'id_spelt_otherwise',
    'other_context', 'lucene_ids'
)
