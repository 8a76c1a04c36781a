{{ ledger() }}
-- A hash of every query that a log has held, in whatever row, so that it is never taken for one
-- that nobody typed. A null stands for queries that cannot be known: those of a line that could
-- not be read, and those from before this table.
with kept_before as (
    {{ stored('judgments__seen_texts', bigint='text_hash') }}
),

-- Sound searches are normalised already. These are the rows of the logs that may be anything.
others as (
    select
        {{ as_text('null') }} as query,
        'unrecorded' as fault
    from ({{ stored('judgments__query_texts', bigint='query_id') }}) as texts
    where not exists (select 1 from kept_before)
    {% for model, columns, is_given in [
        ('int_irregular_rows', 'unplaced_query, outcome', has_click_log()),
        ('stg_ubi_records', 'user_query, fault', has_input('ubi')),
        ('stg_retrievals', 'query, fault', has_input('retrievals')),
    ] if is_given %}
    union
    select {{ columns }} from {{ ref('judgments__' ~ model) }}
    {% endfor %}
    {% if has_click_log() %}
    -- A day that keeps its old counts may still have gained a row.
    union
    select
        impressions.query,
        null as fault
    from {{ ref('judgments__stg_impressions') }} as impressions
    inner join {{ ref('judgments__days') }} as days on cast(impressions.shown_at as date) = days.day
    where not days.is_recounted and days.impressions not in (0, days.counted_impressions)
    {% endif %}
),

texts as (
    select {{ normalised_query('query') }} as query from others
    where
        query is not null or fault in (
            'unrecorded', 'malformed_line', 'nested_too_deep', 'too_many_cells', 'too_many_lines',
            'broken_quotes'
        )
    {% if has_click_log() %}
    union all
    select distinct query from {{ ref('judgments__int_logged_requests') }}
    {% endif %}
)

{% set text = dialect().lower('query') if setting('keep_case') else 'query' %}
select {{ dialect().hash60(text) }} as text_hash
from texts
except
select text_hash from kept_before
