models:
  - name: judgments__int_logged_requests
    description: One row per request id, query and day that this run reads, before any is judged.
    config:
      meta: {grain: [request_key]}

  - name: judgments__int_logged_queries
    description: One row per context and spelling that this run reads, with its normalised query.
    config:
      meta: {grain: [context, spelling]}

  - name: judgments__int_overused_ids
    description: One row per request id and day on which 100 or more searches share that id.
    config:
      meta: {grain: [request_id_key, day]}

  - name: judgments__int_click_horizon
    description: One row, with the time from which requests wait for a lagging click feed, if any.
    config:
      meta: {grain: []}

  - name: judgments__int_repeating_ids
    description: One row per request id under which some document was logged more than once.
    config:
      meta: {grain: [request_id_key]}

  - name: judgments__int_requests
    description: One row per request that this run reads, with `outcome`, which is `used` or a reason.
    config:
      meta: {grain: [request_key]}

  - name: judgments__int_continuity
    description: One row, with the signs that the inputs are another log than the one counted.
    config:
      meta: {grain: []}

  - name: judgments__int_irregular_impressions
    description: One row per impression that this run sets aside, or keeps of a repeated result.
    config:
      meta: {grain: rows}

  - name: judgments__int_logged_clicks
    description: One row per click that this run reads, with a key that identical rows share.
    config:
      meta: {grain: rows}

  - name: judgments__int_replaced_lists
    description: One row per request that its user followed with another query.
    config:
      meta: {grain: [request_key]}

  - name: judgments__int_overlaid_lists
    description: One row per request that has several documents at two or more positions.
    config:
      meta: {grain: [request_key]}
