models:
  - name: judgments__int_logged_requests
    description: One row per request id, query and day that this run reads, before any is judged.
    config:
      meta: {grain: [request_key]}

  - name: judgments__int_requests
    description: One row per request that this run reads, with `outcome`, which is `used` or a reason.
    config:
      meta: {grain: [request_key]}

  - name: judgments__int_continuity
    description: One row, with the signs that the inputs are another log than the one counted.
    config:
      meta: {grain: []}

  - name: judgments__int_repeated_requests
    description: One row per request that its client followed with another, or had made before.
    config:
      meta: {grain: [request_key]}
