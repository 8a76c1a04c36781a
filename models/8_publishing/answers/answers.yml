anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__query_health
    description: >
      How well each query is served. One row per source and query of the window. The read copy
      leaves out queries that too few users asked.
    config:
      meta: {grain: [source, query_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: The log behind the row, `clicks` or `citations`.
      - name: query_id
        data_type: bigint
        description: A hash of context and query, the same on every warehouse.
      - name: context
        data_type: string
        description: What makes the same words another need, such as a market; else `all`.
      - name: query
        data_type: string
        description: The normalised text.
      - name: users_at_least
        data_type: bigint
        description: >-
          A floor on the users who asked it. Daily counts keep no ids, so for a common query this is
          the count of its busiest day.
      - name: requests
        data_type: bigint
        description: Searches, those that found nothing included; or answers.
      - name: traffic_share
        data_type: *double
        description: Its share of the source's requests.
      - name: click_rate
        data_type: *double
        description: The share of searches with a click. Null for citations.
      - name: satisfied_rate
        data_type: *double
        description: >
          The share of searches with a click that counted as satisfied. Null for citations.
      - name: no_result_rate
        data_type: *double
        description: The share of searches that found nothing. Null for citations.
      - name: graded_results
        data_type: bigint
        description: Results shown in the window that have a current grade.
      - name: best_grade
        data_type: integer
        description: Under 3, the good document may be missing, and no order will help.
      - name: best_relevance
        data_type: *double
        description: The highest relevance among those results.
      - name: live_ndcg
        data_type: *double
        description: >
          nDCG of the graded results where they were shown, against their best order in the same
          places. Null if none has a grade above 0.
      - name: missed_clicks
        data_type: *double
        description: >
          The satisfied clicks that the window would have gained with the graded results in their
          best order. Null if none is graded.

  - name: judgments__misplaced_results
    description: >
      What to boost and what to bury, where the difference is beyond noise. One row per source,
      query and document.
    config:
      meta: {grain: [source, query_id, doc_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: The log behind the row, `clicks` or `citations`.
      - name: query_id
        data_type: bigint
        description: A hash of context and query, the same on every warehouse.
      - name: context
        data_type: string
        description: What makes the same words another need, such as a market; else `all`.
      - name: query
        data_type: string
        description: The normalised text.
      - name: doc_id
        data_type: string
        description: The document, as text.
      - name: title
        data_type: string
        description: From `judgments__documents`, cut at 300 characters.
      - name: url
        data_type: string
        description: From `judgments__documents`.
      - name: action
        data_type: string
        description: >
          `boost` for a grade of 2 or 3, `bury` for 0 or 1.
      - name: grade
        data_type: integer
        description: The current grade.
      - name: mean_position
        data_type: *double
        description: Where it stood, on average, on the last day that its query was asked.
      - name: suggested_position
        data_type: integer
        description: Its place when the query's graded results are sorted by grade.
      - name: impressions
        data_type: bigint
        description: How often it was shown.
      - name: passes
        data_type: integer
        description: How many results it should surely pass, up or down.

  - name: judgments__changes
    description: >
      What changed between versions. One row per source, version after the first, query and
      document whose grade came, went or changed.
    config:
      meta: {grain: [source, version, query_id, doc_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: The log behind the row, `clicks` or `citations`.
      - name: version
        data_type: integer
        description: The version that differs from the one before it.
      - name: published_at
        data_type: timestamp
        description: When that version was published, in UTC.
      - name: query_id
        data_type: bigint
        description: A hash of context and query, the same on every warehouse.
      - name: context
        data_type: string
        description: What makes the same words another need, such as a market; else `all`.
      - name: query
        data_type: string
        description: The normalised text.
      - name: doc_id
        data_type: string
        description: The document, as text.
      - name: title
        data_type: string
        description: From `judgments__documents`, cut at 300 characters.
      - name: url
        data_type: string
        description: From `judgments__documents`.
      - name: old_grade
        data_type: integer
        description: The grade before. Null if it came.
      - name: grade
        data_type: integer
        description: The grade in this version. Null if it went.
      - name: impressions
        data_type: bigint
        description: How often it was shown, in the later version that graded it.
      - name: is_beyond_noise
        data_type: boolean
        description: >
          Whether its rate of satisfied clicks moved with the grade, by more than chance explains.
          False for a grade that came or went.

  - name: judgments__titles
    description: >
      One row per document and context that has a title or a URL.
    config:
      meta: {grain: [context, doc_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: context
        data_type: string
        description: The context that it is for, or `all`.
      - name: doc_id
        data_type: string
        description: The document, as text.
      - name: title
        data_type: string
        description: From `judgments__documents`, cut at 300 characters.
      - name: url
        data_type: string
        description: From `judgments__documents`.
      - name: in_stock
        data_type: boolean
        description: Whether it can be had now.

  - name: judgments__spellings
    description: >
      One row per alias of a query that is held.
    config:
      meta: {grain: [context, spelling]}
      access: public
      contract: {enforced: true}
    columns:
      - name: context
        data_type: string
        description: What makes the same words another need, such as a market; else `all`.
      - name: spelling
        data_type: string
        description: The alias, normalised.
      - name: query_id
        data_type: bigint
        description: The query under which its grades are published.
      - name: query
        data_type: string
        description: That query's text.
      - name: is_common
        data_type: boolean
        description: Whether enough users asked the alias itself. The read copy has only these.

  - name: judgments__experiments
    description: The result of each online test. One row per test, arm other than the control, and metric.
    config:
      meta: {grain: [experiment, ranker, metric]}
      access: public
      contract: {enforced: true}
    columns:
      - name: experiment
        data_type: string
        description: >
          The online test.
      - name: ranker
        data_type: string
        description: >
          The arm, or the team of an interleaved test.
      - name: metric
        data_type: string
        description: >
          `click_rate`, `satisfied_rate`, `success_rate` or `no_result_rate`, each a share of the
          searches. For interleaving `preference`, the share that it won of the searches that had
          a winner.
      - name: control
        data_type: string
        description: >
          The arm that it is compared with.
      - name: searches
        data_type: bigint
        description: >
          The arm's searches, with those that found nothing.
      - name: value
        data_type: *double
        description: >
          The arm's figure.
      - name: control_value
        data_type: *double
        description: >
          The control's.
      - name: change
        data_type: *double
        description: >
          The relative change, where 0.03 is 3% more. Null if the control's figure is 0.
      - name: change_low
        data_type: *double
        description: >
          The lower end of an interval that holds however often it is read. Null under about 30
          users an arm.
      - name: change_high
        data_type: *double
        description: >
          The upper end.
      - name: verdict
        data_type: string
        description: >
          One of `better`, `worse`, `no_clear_difference` and `invalid`.
      - name: message
        data_type: string
        description: >
          The verdict in words, with the reason for an invalid one.

  - name: judgments__int_arms
    description: One row per online test, arm and metric, with its value and standard error.
    config:
      meta: {grain: [experiment, arm, metric]}
