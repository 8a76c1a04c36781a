models:
  - name: judgments__counted_days
    description: Ledger. One row per day, with the raw rows and the settings that it was counted from.
    config:
      meta: {grain: [day]}

  - name: judgments__int_query_totals
    description: One row per source and query, with its requests and users.
    config:
      meta: {grain: [source, query_id]}

  - name: judgments__query_texts
    description: Ledger. One row per query whose text is held.
    config:
      meta: {grain: [query_id]}

  - name: judgments__int_position_counts
    description: >
      One row per source, query, document and place in the window. Queries that were asked once
      share one row for each place.
    config:
      meta: {grain: [source, query_id, doc_id, segment, page_offset, position, original_position]}

  - name: judgments__seen_texts
    description: Ledger. One row per query text that a log has held, as a hash.
    config:
      meta: {grain: [text_hash]}

  - name: judgments__int_human_queries
    description: One row per sound human grade, with its query identified.
    config:
      meta: {grain: rows}
