{{ view() }}
-- depends_on: {{ ref('judgments__current') }}
-- Every label ever published, retracted versions included.
{{ labels_of(for_view(ref('judgments__versions'))) }}
