{{ config(materialized='view') }}
with versions as (
    select * from {{ lasting(ref('judgments__versions')) }}
)

{{ labels_of('versions') }}
