models:
  - name: judgments__int_site_habits
    description: One row, with how the clicks of the window ended and whether returns are logged.
    config:
      meta: {grain: []}

  - name: judgments__int_satisfaction
    description: One row per clicked pair, with its estimated satisfied clicks.
    config:
      meta: {grain: [query_id, doc_id]}
