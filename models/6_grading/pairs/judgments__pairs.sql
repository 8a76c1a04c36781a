{{ config(materialized='view') }}
-- This run's preference pairs with their query text, whether or not they were published.
select
    pairs.source,
    {{ pair_columns() }}
from {{ for_view(ref('judgments__int_weighted_pairs')) }} as pairs
left join {{ for_view(ref('judgments__query_texts')) }} as texts on pairs.query_id = texts.query_id
