models:
  - name: judgments__int_human_ratings
    description: One row per human grade given, with its query and document identified.
    config:
      meta: {grain: rows}

  - name: judgments__int_human_labels
    description: >
      One row per anchor set, source, query and document, with its raters' median: rounded as
      `grade`, and in a set that has fractions also unrounded as `fractional_grade`.
    config:
      meta: {grain: [anchor_set, source, query_id, doc_id]}

  - name: judgments__int_human_matches
    description: One row per query and document that people graded, with what the log knows of it.
    config:
      meta: {grain: [query_id, doc_id]}

  - name: judgments__int_human_queries
    description: One row per sound human grade, with its query identified.
    config:
      meta: {grain: rows}
