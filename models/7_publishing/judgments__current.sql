{{ config(materialized='view') }}
-- Whatever selects the labels also publishes in full.
-- depends_on: {{ ref('judgments__run_log') }}
with versions as (
    select * from {{ lasting(ref('judgments__versions')) }}
),

retractions as (
    select * from {{ lasting(ref('judgments__retractions')) }}
),

standing as (
    select
        versions.source,
        max(versions.version) as version,
        max(versions.build_id) as build_id
    from versions
    left join retractions using (source, version)
    where retractions.version is null
    group by versions.source
)

{{ labels_of('standing') }}
