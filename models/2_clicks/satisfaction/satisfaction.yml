anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__int_clicks
    description: One row per distinct click that this run reads.
    config:
      meta: {grain: [click_key]}

  - name: judgments__int_events
    description: One row per event that this run reads; `kind` is `return`, `success` or a reason.
    config:
      meta: {grain: rows}

  - name: judgments__int_successes
    description: One row per success event, with the request whose click it satisfies, if any.
    config:
      meta: {grain: rows}

  - name: judgments__int_activities
    description: >
      One row per click whose dwell is wanted, and per step that is tied, with the next step.
    config:
      meta: {grain: rows}

  - name: judgments__int_dwell
    description: One row per used click. Dwell is null if the user was not seen again.
    config:
      meta: {grain: rows}

  - name: judgments__int_clicked_results
    description: >
      One row per request and clicked document of this run. `satisfied_by` says why the click
      counts: `success`, `dwell`, `no_return` or `no_times`. It is null for a bounce.
    config:
      meta: {grain: [request_key, doc_key]}

  - name: judgments__click_outcomes
    description: >
      Why a click did or did not count as satisfied. One row per distinct click of the newest days
      that this run counted, up to about two million impressions.
    config:
      meta: {grain: rows}
      access: public
      contract: {enforced: true}
    columns:
      - name: request_id
        data_type: string
        description: As logged.
      - name: doc_id
        data_type: string
        description: As logged.
      - name: clicked_at
        data_type: timestamp
        description: In UTC, if it was logged.
      - name: day
        data_type: date
        description: The click's day in UTC, if known.
      - name: query_id
        data_type: bigint
        description: Its query, if it found its search.
      - name: position
        data_type: integer
        description: Where the result stood, counted from 1.
      - name: dwell_seconds
        data_type: *double
        description: The longest known dwell of any click on that result in that request.
      - name: is_satisfied
        data_type: boolean
        description: Whether the result counts as satisfied. It counts once, however often it was clicked.
      - name: reason
        data_type: string
        description: >
          `success`, `dwell`, `no_return` or `no_times` if it is satisfied; else `short_dwell`, or
          `set_aside`, for which `judgments__rejected_rows` has the cause.
      - name: dwell_end
        data_type: string
        description: >
          What ended the visit: `return` (or a logged dwell), `click`, `search` or `nothing`. Or why
          its length is unknown in any log: `tab`, `clocks_disagree` or `no_times`.

  - name: judgments__int_irregular_rows
    description: >
      One row per impression, click or event that is set aside, and per impression of an irregular
      request.
    config:
      meta: {grain: rows}
