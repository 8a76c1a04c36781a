models:
  - name: judgments__int_logged_answers
    description: One row per answer id and question, as logged.
    config:
      meta: {grain: [answer_key]}

  - name: judgments__int_answers
    description: One row per answer, with `outcome`, which is `used` or a reason.
    config:
      meta: {grain: [answer_key]}

  - name: judgments__int_answer_chunks
    description: One row per row of the retrievals, with its outcome.
    config:
      meta: {grain: rows}

  - name: judgments__int_answer_docs
    description: One row per answer of the window and document, siblings merged.
    config:
      meta: {grain: [answer_key, doc_id]}

  - name: judgments__int_citation_fit_counts
    description: One row per method, pool of like chunks and position.
    config:
      meta: {grain: [method, pair_key, position]}
