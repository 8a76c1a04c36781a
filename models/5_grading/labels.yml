# The three tables of labels stand together, because they share their columns.
anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__candidates
    description: >
      Every pair that the window showed, graded or withheld, whether or not the run published. One
      row per source, query and document.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - &source
        name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - &query_id
        name: query_id
        data_type: bigint
        description: A hash of context and query, the same on every warehouse.
      - &context
        name: context
        data_type: string
        description: What makes the same words another need, such as a market; else `all`.
      - &query
        name: query
        data_type: string
        description: The normalised text, or its hash if only that was logged.
      - &query_type
        name: query_type
        data_type: string
        description: As logged, if it was.
      - &doc_id
        name: doc_id
        data_type: string
        description: The document, as text.
      - &impressions
        name: impressions
        data_type: bigint
        description: Requests that showed the document.
      - &clicks
        name: clicks
        data_type: bigint
        description: Requests in which it was clicked, or answers that cited it.
      - &satisfied_clicks
        name: satisfied_clicks
        data_type: bigint
        description: Requests in which a click on it was satisfied.
      - &successes
        name: successes
        data_type: bigint
        description: Requests in which a success event followed the click.
      - &users
        name: users
        data_type: bigint
        description: At least this many distinct users were shown it.
      - &mean_position
        name: mean_position
        data_type: *double
        description: Where the logged ranker showed it, on average.
      - name: ctr
        data_type: *double
        description: Clicks over impressions.
      - name: weighted_clicks
        data_type: *double
        description: Sum of 1 / propensity over satisfied clicks. It grows with exposure.
      - &examinations
        name: examinations
        data_type: *double
        description: Sum of propensity over impressions, less users who had left satisfied.
      - name: evidence
        data_type: *double
        description: Satisfied clicks that a good result would have earned from those examinations.
      - &relevance
        name: relevance
        data_type: *double
        description: Satisfied clicks over examinations. It can pass 1.
      - &relevance_low
        name: relevance_low
        data_type: *double
        description: Lower end of its 95% Poisson interval.
      - &relevance_high
        name: relevance_high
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
      - &score
        name: score
        data_type: *double
        description: The column that `judgments__score` names, with any extra weight for successes.
      - &share_of_best
        name: share_of_best
        data_type: *double
        description: The score over the query's best, or over the weak-query floor if that is higher.
      - &grade
        name: grade
        data_type: integer
        description: From 0 to 3. A candidate that is withheld has none.
      - name: withheld_reason
        data_type: string
        description: "`too_little_evidence`, `too_few_users`, `only_supported_document` or `query_text_not_kept`."

  - name: judgments__history
    description: >
      Every label ever published, retracted versions included. One row per version, source, query
      and document. Append-only.
    config:
      access: public
      contract: {enforced: true}
    columns: &label_columns
      - *source
      - name: version
        data_type: integer
        description: The version that holds this label.
      - *query_id
      - *context
      - *query
      - *query_type
      - *doc_id
      - *grade
      - *score
      - *share_of_best
      - *impressions
      - *clicks
      - *satisfied_clicks
      - *successes
      - *users
      - *mean_position
      - *examinations
      - *relevance
      - *relevance_low
      - *relevance_high

  - name: judgments__current
    description: >
      The labels to use: each source's newest version that was not retracted. One row per source,
      query and document. A document that is absent is unknown, not irrelevant.
    config:
      access: public
      contract: {enforced: true}
    columns: *label_columns

  - name: judgments__evidence
    description: One row per source, query and document, with position divided out.
  - name: judgments__scores
    description: The same, with each score.
  - name: judgments__support
    description: The same, with whether there is enough behind it for a grade.
