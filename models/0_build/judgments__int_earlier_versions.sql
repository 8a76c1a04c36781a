{{ config(materialized='ephemeral') }}
-- The versions of grades and of pairs that earlier builds published, with their state.
with versions as (
    {{ stored('judgments__versions', {
        'source': 'text', 'version': 'integer', 'build_id': 'bigint', 'content_hash': 'text',
    }) }}
),

pair_versions as (
    {{ stored('judgments__pair_versions', {
        'source': 'text', 'version': 'integer', 'build_id': 'bigint', 'content_hash': 'text',
        'label_version': 'integer',
    }) }}
)

{{ version_states('versions', 'pair_versions', ref('judgments__retractions')) }}
