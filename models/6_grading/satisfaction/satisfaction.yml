models:
  - name: judgments__int_site_habits
    description: One row, with how the clicks of the window ended and whether returns are logged.
    config:
      meta: {grain: []}

  - name: judgments__int_query_habits
    description: One row per query with clocks that disagree, or with lost clicks.
    config:
      meta: {grain: [query_id]}

  - name: judgments__int_bounce_visibility
    description: One row per position that was clicked.
    config:
      meta: {grain: [position]}

  - name: judgments__int_seen_bounces
    description: One row per clicked pair, with the bounces that the log shows.
    config:
      meta: {grain: [query_id, doc_id]}

  - name: judgments__int_known_clicks
    description: One row per clicked pair, with its band of click rate.
    config:
      meta: {grain: [query_id, doc_id]}

  - name: judgments__int_pooled_shares
    description: One row per well-examined clicked pair, if there are enough of them.
    config:
      meta: {grain: [query_id, doc_id]}

  - name: judgments__int_satisfaction
    description: One row per clicked pair, with its estimated satisfied clicks.
    config:
      meta: {grain: [query_id, doc_id]}
