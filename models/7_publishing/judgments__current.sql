{{ config(materialized='view') }}
-- The build closes with this view, so that whatever selects the labels also publishes in full.
-- depends_on: {{ ref('judgments__pairs') }}
-- depends_on: {{ ref('judgments__rater_agreement') }}
-- depends_on: {{ ref('judgments__rejected_rows') }}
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
