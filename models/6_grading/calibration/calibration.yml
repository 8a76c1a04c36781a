models:
  - name: judgments__int_rated_pairs
    description: One row per query and document that both clicks and people graded.
    config:
      meta: {grain: [query_id, doc_id]}

  - name: judgments__int_weights
    description: One row per fold, and fold -1 for all queries.
    config:
      meta: {grain: [fold]}

  - name: judgments__int_fits
    description: One row per fold, with its weights and cut-offs.
    config:
      meta: {grain: [fold]}

  - name: judgments__int_held_out_grades
    description: One row per rated pair, graded without its query.
    config:
      meta: {grain: [query_id, doc_id]}

  - name: judgments__int_calibration
    description: One row, with the fit on all rated pairs and whether it is used.
    config:
      meta: {grain: []}
