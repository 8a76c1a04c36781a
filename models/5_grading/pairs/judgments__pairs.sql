{{ config(materialized='view') }}
select
    pairs.source,
    {{ pair_columns() }}
from {{ lasting(ref('judgments__weighted_pairs')) }} as pairs
left join {{ lasting(ref('judgments__query_texts')) }} as texts on pairs.query_id = texts.query_id
