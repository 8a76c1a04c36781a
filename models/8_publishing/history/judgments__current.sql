{{ view() }}
-- The labels to use: each source's newest version that was not retracted.
-- It follows the run log, so that selecting +judgments__current builds all that publishing needs.
-- depends_on: {{ ref('judgments__run_log') }}
{{ current_labels() }}
