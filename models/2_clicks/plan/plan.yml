models:
  - name: judgments__int_request_times
    description: One row per request id that an undated click or event names, with its first showing.
    config:
      meta: {grain: [request_id]}

  - name: judgments__int_logged_days
    description: One row per feed, input and day of the raw logs, with the rows that they hold now.
    config:
      meta: {grain: [feed, input, is_record, day]}

  - name: judgments__days
    description: >
      One row per day that is logged or was ever counted: whether this run recounts it, and whether
      it is in the window. Rows without a time have the day 1900-01-01.
    config:
      meta: {grain: [day]}
