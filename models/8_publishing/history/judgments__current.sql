{{ view() }}
-- The labels to use: each source's newest version that was not retracted.
-- Whatever selects the labels also publishes in full.
-- depends_on: {{ ref('judgments__run_log') }}
with versions as (
    {{ published_versions() }}
),

standing as (
    select * from versions
    where product = 'grades' and is_current
)

{{ labels_of('standing') }}
