models:
  - name: judgments__daily_weights
    description: Ledger. One row per day and band of weights from `display_probability`.
    config:
      meta: {grain: [day, max_weight]}

  - name: judgments__daily_counts
    description: >
      Ledger. One row per day, query, document, segment, page, position and original position.
    config:
      meta: {grain: [day, query_id, doc_id, segment, page_offset, position, original_position]}

  - name: judgments__daily_queries
    description: Ledger. One row per day and query, with its users and why its clicks counted.
    config:
      meta: {grain: [day, query_id]}

  - name: judgments__daily_audit
    description: Ledger. One row per day, feed, input and outcome.
    config:
      meta: {grain: [day, feed, input, is_record, outcome]}

  - name: judgments__daily_experiments
    description: One row per day, online test, arm and bucket of users, with its searches and how they went.
    config:
      meta: {grain: [day, experiment, is_team, arm, bucket]}
