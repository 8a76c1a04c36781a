{{ config(materialized='view') }}
-- depends_on: {{ ref('judgments__current') }}
with versions as (
    select * from {{ lasting(ref('judgments__versions')) }}
)

{{ labels_of('versions') }}
