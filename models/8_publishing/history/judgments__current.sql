{{ view() }}
-- The labels to use: each source's newest version that was not retracted.
-- The dependency only sets the order, so that +judgments__current selects all of publishing.
-- depends_on: {{ ref('judgments__run_log') }}
{{ current_labels() }}
