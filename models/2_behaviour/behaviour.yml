models:
  - name: judgments__request_times
    description: One row per request id that an undated click or event names, with its first showing.
  - name: judgments__logged_days
    description: One row per feed, input and day of the raw logs, with the rows that they hold now.
  - name: judgments__days
    description: >
      One row per day that is logged or was ever counted: whether this run recounts it, and whether
      it is in the window. Rows without a time have the day 1900-01-01.
  - name: judgments__logged_requests
    description: One row per request id, query and day that this run reads, before any is judged.
  - name: judgments__logged_queries
    description: One row per context and spelling that this run reads, with its normalised query.
  - name: judgments__overused_ids
    description: One row per request id and day on which 100 or more searches share that id.
  - name: judgments__click_horizon
    description: One row, with the time from which requests wait for a lagging click feed, if any.
  - name: judgments__repeating_ids
    description: One row per request id under which some document was logged more than once.
  - name: judgments__requests
    description: One row per request that this run reads, with `outcome`, which is `used` or a reason.
  - name: judgments__continuity
    description: One row, with the signs that the inputs are another log than the one counted.
  - name: judgments__irregular_impressions
    description: One row per impression that this run sets aside, or keeps of a repeated result.
  - name: judgments__logged_clicks
    description: One row per click that this run reads, with a key that identical rows share.
  - name: judgments__clicks
    description: One row per distinct click that this run reads.
  - name: judgments__events
    description: One row per event that this run reads; `kind` is `return`, `success` or a reason.
  - name: judgments__successes
    description: One row per success event, with the request whose click it satisfies, if any.
  - name: judgments__returns
    description: One row per return event that this run reads, with the session that it belongs to.
  - name: judgments__activities
    description: One row per click, search and return that has a time, with its session.
  - name: judgments__steps
    description: One row per activity whose dwell is wanted or that is tangled, with the next moment.
  - name: judgments__tangled_dwell
    description: One row per click that is repeated or shares its instant, with the end of its dwell.
  - name: judgments__dwell
    description: One row per used click. Dwell is null if the user was not seen again.
  - name: judgments__clicked_results
    description: >
      One row per request and clicked document of this run. `satisfied_by` says why the click
      counts: `success`, `dwell`, `no_return` or `no_times`. It is null for a bounce.
  - name: judgments__unused_actions
    description: One row per click or event that this run sets aside.
  - name: judgments__daily_counts
    description: >
      Ledger. One row per day, query, document, segment, page, position and original position.
  - name: judgments__daily_queries
    description: Ledger. One row per day and query, with its users and why its clicks counted.
  - name: judgments__daily_audit
    description: Ledger. One row per day, feed, input and outcome.
  - name: judgments__counted_days
    description: Ledger. One row per day, with the raw rows and the settings that it was counted from.
  - name: judgments__erasures
    description: Ledger. One row per erased query, as a hash of its text.
  - name: judgments__query_totals
    description: One row per source and query, with its requests and users.
  - name: judgments__query_texts
    description: Ledger. One row per query whose text is held.
  - name: judgments__position_counts
    description: >
      The window's counts. One row per source, query, document, segment, page, position and
      original position.
