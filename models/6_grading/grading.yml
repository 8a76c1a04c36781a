anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__candidates
    description: >
      Every pair that the window showed, graded or withheld, whether or not the run published. One
      row per source, query and document.
    config:
      meta: {grain: [source, query_id, doc_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: query_id
        data_type: bigint
        description: A hash of context and query, the same on every warehouse.
      - name: context
        data_type: string
        description: What makes the same words another need, such as a market; else `all`.
      - name: query
        data_type: string
        description: The normalised text, or its hash if only that was logged.
      - name: query_type
        data_type: string
        description: As logged, if it was.
      - name: doc_id
        data_type: string
        description: The document, as text.
      - name: impressions
        data_type: bigint
        description: Requests that showed the document.
      - name: clicks
        data_type: bigint
        description: Requests in which it was clicked, or answers that cited it.
      - name: satisfied_clicks
        data_type: bigint
        description: Requests in which a click on it was satisfied.
      - name: successes
        data_type: bigint
        description: Requests in which a success event followed the click.
      - name: users
        data_type: bigint
        description: At least this many distinct users were shown it.
      - name: mean_position
        data_type: *double
        description: Where the logged ranker showed it, on average.
      - name: ctr
        data_type: *double
        description: Clicks over impressions.
      - name: weighted_clicks
        data_type: *double
        description: Sum of 1 / propensity over satisfied clicks. It grows with exposure.
      - name: examinations
        data_type: *double
        description: Sum of propensity over impressions, less users who had left satisfied.
      - name: evidence
        data_type: *double
        description: Satisfied clicks that a good result would have earned from those examinations.
      - name: relevance
        data_type: *double
        description: Satisfied clicks over examinations. It can pass 1.
      - name: relevance_low
        data_type: *double
        description: Lower end of its 95% Poisson interval.
      - name: relevance_high
        data_type: *double
        description: Upper end of that interval.
      - name: trusted_clicks
        data_type: *double
        description: >
          Satisfied clicks owed to first place alone, which `relevance` leaves out. 0 unless trust
          is corrected for.
      - name: success
        data_type: *double
        description: Successes over examinations; null for citations.
      - name: sdbn
        data_type: *double
        description: >
          Clicks over showings at or above a request's lowest click, with the Beta prior; null for
          citations, and where there is neither such a showing nor a prior.
      - name: known_clicks
        data_type: *double
        description: Clicks among which a bounce would have shown in the log.
      - name: bounces
        data_type: bigint
        description: Those that it shows to have been short.
      - name: imputed_satisfied
        data_type: *double
        description: Satisfied clicks with the unknown ones at the pair's own share; pairs use it.
      - name: estimated_satisfied
        data_type: *double
        description: Satisfied clicks as `auto` estimates them, from the known ones.
      - name: sole_clicks
        data_type: *double
        description: Clicks that were the only one of their request.
      - name: uncalibrated_score
        data_type: *double
        description: The score before any calibration by human grades.
      - name: score
        data_type: *double
        description: >
          What is graded: the score that `judgments__score` names, with any extra weight for
          successes; or, where human grades calibrate it, the blend, which a withheld pair lacks.
      - name: share_of_best
        data_type: *double
        description: The uncalibrated score over the query's best, or over the weak-query floor if higher.
      - name: grade
        data_type: integer
        description: From 0 to 3. A candidate that is withheld has none.
      - name: withheld_reason
        data_type: string
        description: >
          `too_little_evidence`, `too_few_users`, `only_supported_document`, `query_text_not_kept`,
          `placeholder_query`, `clocks_disagree` or `ids_differ`.

  - name: judgments__int_evidence
    description: One row per source, query and document, with position divided out.
    config:
      meta: {grain: [source, query_id, doc_id]}

  - name: judgments__int_scores
    description: One row per source, query and document, with each score.
    config:
      meta: {grain: [source, query_id, doc_id]}

  - name: judgments__int_support
    description: One row per source, query and document with enough evidence for a grade.
    config:
      meta: {grain: [source, query_id, doc_id]}
