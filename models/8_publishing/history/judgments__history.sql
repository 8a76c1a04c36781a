{{ view() }}
-- depends_on: {{ ref('judgments__current') }}
-- Every label ever published, retracted versions included.
with versions as (
    select * from {{ for_view(ref('judgments__versions')) }}
)

{{ labels_of('versions') }}
