{{ view() }}
-- depends_on: {{ ref('judgments__current') }}
-- Every label ever published, retracted versions included.
{{ labels_of(ref_in_view('judgments__versions')) }}
