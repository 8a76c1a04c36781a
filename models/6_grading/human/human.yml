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
