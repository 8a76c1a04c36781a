anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__versions
    description: What each version was made with. One row per source and version. Append-only.
    config:
      meta: {grain: [source, version]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: version
        data_type: integer
        description: 1, 2, ... for each source.
      - name: content_hash
        data_type: string
        description: A hash of its grades, the same on every warehouse.
      - name: published_at
        data_type: timestamp
        description: In UTC.
      - name: build_id
        data_type: bigint
        description: The run that published it.
      - name: is_demo
        data_type: boolean
        description: Whether it comes from the simulated demo.
      - name: status
        data_type: string
        description: "`pass`, `warn` or `unanchored`."
      - name: labels
        data_type: bigint
        description: Graded pairs.
      - name: queries
        data_type: bigint
        description: Queries with a graded pair.
      - name: settings
        data_type: string
        description: Every setting, as JSON.
      - name: curve_method
        data_type: string
        description: The method of its position curve.
      - name: curve
        data_type: string
        description: That curve, as a JSON list.
      - name: window_start
        data_type: date
        description: First day with counts in the window; null for a log without times.
      - name: window_end
        data_type: date
        description: Last such day.
      - name: dwell_measured
        data_type: boolean
        description: False if no click had a dwell time, so that every click counted.
      - name: model
        data_type: string
        description: Each model whose citations it counts, joined by commas; null for clicks.
      - name: prompt_template
        data_type: string
        description: Likewise each prompt template.
      - name: chunking_version
        data_type: string
        description: Likewise each chunking.
      - name: anchor_set
        data_type: string
        description: The human grades that gated it.
      - name: human_grades
        data_type: bigint
        description: Pairs in that set.
      - name: human_grades_hash
        data_type: string
        description: A hash of that set.
      - name: pairs
        data_type: bigint
        description: Pairs that it was compared on.
      - name: exact
        data_type: *double
        description: See `judgments__agreement`.
      - name: within_one
        data_type: *double
        description: See `judgments__agreement`.
      - name: kappa
        data_type: *double
        description: See `judgments__agreement`.
      - name: pairwise_accuracy
        data_type: *double
        description: See `judgments__agreement`.
      - name: mistakes_caught
        data_type: *double
        description: See `judgments__agreement`.
      - name: is_curve_assumed
        data_type: boolean
        description: Whether its grades rest on a curve that nobody measured. Null in format 1.
      - name: returns_logged
        data_type: string
        description: "`yes`, `partly` or `no`, as decided from the log. Null for citations and format 1."
      - name: calibration
        data_type: string
        description: "`used` if human grades chose the weights and cut-offs, else why not. Null in format 1."
      - name: weights
        data_type: string
        description: The weight of each signal, and any intercept, as JSON. Null in format 1.
      - name: cutoffs
        data_type: string
        description: The lowest weighted sums for grades 1, 2 and 3, as JSON. Null in format 1.
      - name: aliases
        data_type: string
        description: >
          The aliases that it was pooled by, as a JSON list of each alias's `query_id` and its
          pool's. Null before release 0.3.0.

  - name: judgments__stored_labels
    description: >
      Ledger. One row per source, run, query and document that a run set out to publish.
    config:
      meta: {grain: [build_id, source, query_id, doc_id]}

  - name: judgments__run_log
    description: Every run, failed and unchanged ones too. One row per run and source.
    config:
      meta: {grain: [build_id, source]}
      access: public
      contract: {enforced: true}
    data_tests:
      - click_judgments.judgments_gate:
          name: judgments__sound_input
          arguments: {topic: sound_input}
      - click_judgments.judgments_gate:
          name: judgments__position_curve
          arguments: {topic: position_curve}
      - click_judgments.judgments_gate:
          name: judgments__enough_evidence
          arguments: {topic: enough_evidence}
      - click_judgments.judgments_gate:
          name: judgments__human_agreement
          arguments: {topic: human_agreement}
      - click_judgments.judgments_gate:
          name: judgments__stable_labels
          arguments: {topic: stable_labels}
    columns:
      - name: build_id
        data_type: bigint
        description: 1, 2, ... in order of starting.
      - name: invocation_id
        data_type: string
        description: dbt's id of the run.
      - name: source
        data_type: string
        description: "`clicks` or `citations`; null if the run did not finish."
      - name: started_at
        data_type: timestamp
        description: In UTC.
      - name: finished_at
        data_type: timestamp
        description: In UTC; null if the run did not finish.
      - name: status
        data_type: string
        description: "`pass`, `warn`, `fail`, `unanchored`; `error` if it did not finish; or `partial`."
      - name: outcome
        data_type: string
        description: >
          `published`, `unchanged`, `held` (with a warning), `refused`, `unfinished`, or `partial`
          for a selection of models that could not publish.
      - name: version
        data_type: integer
        description: The version that it published, if any.
      - name: pair_version
        data_type: integer
        description: The version of preference pairs that it published, if any.
      - name: findings
        data_type: string
        description: The names of the checks that fired.
      - name: window_start
        data_type: date
        description: First day with counts in the window; null for a log without times.
      - name: window_end
        data_type: date
        description: Last such day.
      - name: requests
        data_type: bigint
        description: Used requests in the window.
      - name: impressions
        data_type: bigint
        description: Used impressions in the window.
      - name: clicks
        data_type: bigint
        description: Clicked results among them.
      - name: satisfied_clicks
        data_type: bigint
        description: Satisfied ones among those.
      - name: candidates
        data_type: bigint
        description: Pairs shown.
      - name: labels
        data_type: bigint
        description: Pairs graded.
      - name: changed_grades
        data_type: bigint
        description: Pairs whose grade differs from the version that was current.
      - name: anchor_set
        data_type: string
        description: The human grades that gated it.
      - name: pairs
        data_type: bigint
        description: Pairs compared with them.
      - name: queries
        data_type: bigint
        description: The queries of those pairs. Null for a run of 0.1.0.
      - name: exact
        data_type: *double
        description: See `judgments__agreement`.
      - name: within_one
        data_type: *double
        description: See `judgments__agreement`.
      - name: kappa
        data_type: *double
        description: See `judgments__agreement`.
      - name: pairwise_accuracy
        data_type: *double
        description: See `judgments__agreement`.
      - name: mistakes_caught
        data_type: *double
        description: See `judgments__agreement`.

  - name: judgments__finished_runs
    description: Ledger. One row per run that finished, and source.
    config:
      meta: {grain: [build_id, source]}

  - name: judgments__pair_history
    description: >
      Every published version of pairs. One row per source, version, kind, query, preferred and
      other document. Append-only.
    config:
      meta: {grain: [source, version, kind, query_id, preferred_doc_id, other_doc_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: version
        data_type: integer
        description: 1, 2, ... for each source, apart from the versions of grades.
      - name: is_current
        data_type: boolean
        description: Whether this is the source's newest version that was not retracted.
      - name: kind
        data_type: string
        description: "`citation`, `within_rank` or `cross_rank`."
      - name: query_id
        data_type: bigint
        description: A hash of context and query.
      - name: context
        data_type: string
        description: What makes the same words another need; else `all`.
      - name: query
        data_type: string
        description: The normalised text; null once a rare question has left the window.
      - name: preferred_doc_id
        data_type: string
        description: The better document.
      - name: other_doc_id
        data_type: string
        description: The document that it beat.
      - name: weight
        data_type: *double
        description: Above 0; corrected for position and capped per query.
      - name: split
        data_type: string
        description: "`train` or `test`, by query."
      - name: model
        data_type: string
        description: Each model behind the pair, joined by commas; null for clicks.
      - name: prompt_template
        data_type: string
        description: Likewise each prompt template.
      - name: chunking_version
        data_type: string
        description: Likewise each chunking.

  - name: judgments__pair_versions
    description: >
      What each version of pairs was made with. One row per source and version. Append-only.
    config:
      meta: {grain: [source, version]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: version
        data_type: integer
        description: 1, 2, ... for each source, apart from the versions of grades.
      - name: content_hash
        data_type: string
        description: A hash of its pairs and weights, the same on every warehouse.
      - name: published_at
        data_type: timestamp
        description: In UTC.
      - name: build_id
        data_type: bigint
        description: The run that published it.
      - name: label_version
        data_type: integer
        description: The version of grades from the same evidence, if any. Retracting that withdraws this.
      - name: status
        data_type: string
        description: "`pass`, `warn` or `unanchored`."
      - name: pairs
        data_type: bigint
        description: Its pairs.
      - name: settings
        data_type: string
        description: Every setting, as JSON.
      - name: window_start
        data_type: date
        description: First day with counts in the window; null for a log without times.
      - name: window_end
        data_type: date
        description: Last such day.
      - name: anchor_set
        data_type: string
        description: The human grades that gate it.
      - name: compared_pairs
        data_type: bigint
        description: Pairs whose documents humans graded differently.
      - name: accuracy
        data_type: *double
        description: The share of the compared pairs' weight that agrees with the human grades.
      - name: position_only_accuracy
        data_type: *double
        description: The same for always preferring the document that was listed higher.
      - name: aliases
        data_type: string
        description: >
          The aliases that it was pooled by, as a JSON list of each alias's `query_id` and its
          pool's. Null before release 0.3.0.

  - name: judgments__stored_pairs
    description: Ledger. One row per run and pair that it set out to publish.
    config:
      meta: {grain: [build_id, source, kind, query_id, preferred_doc_id, other_doc_id]}

  - name: judgments__history
    description: >
      Every label ever published, retracted versions included. One row per version, source, query
      and document. Append-only.
    config:
      meta: {grain: [version, source, query_id, doc_id]}
      access: public
      contract: {enforced: true}
    columns: &label_columns
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: version
        data_type: integer
        description: The version that holds this label.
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
      - name: grade
        data_type: integer
        description: From 0 to 3. A candidate that is withheld has none.
      - name: score
        data_type: *double
        description: >
          What is graded: the score that `judgments__score` names, with any extra weight for
          successes; or, where human grades calibrate it, the blend, which a withheld pair lacks.
      - name: share_of_best
        data_type: *double
        description: The uncalibrated score over the query's best, or over the weak-query floor if higher.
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
      - name: examinations
        data_type: *double
        description: Sum of propensity over impressions, less users who had left satisfied.
      - name: relevance
        data_type: *double
        description: Satisfied clicks over examinations. It can pass 1.
      - name: relevance_low
        data_type: *double
        description: Lower end of its 95% Poisson interval.
      - name: relevance_high
        data_type: *double
        description: Upper end of that interval.
      - name: known_clicks
        data_type: *double
        description: Clicks among which a bounce would have shown in the log.
      - name: bounces
        data_type: bigint
        description: Those that it shows to have been short.
      - name: estimated_satisfied
        data_type: *double
        description: Satisfied clicks as `auto` estimates them, from the known ones.
      - name: sole_clicks
        data_type: *double
        description: Clicks that were the only one of their request.
      - name: uncalibrated_score
        data_type: *double
        description: The score before any calibration by human grades.
      - name: absence
        data_type: string
        description: >
          Null for a result that is still shown. `dropped` if its query no longer shows it, and
          `replaced` if the rest of its list went with it, as when ids change.
      - name: traffic_share
        data_type: *double
        description: The query's share of the window's searches. Null in a version of 0.2.0 or earlier.

  - name: judgments__current
    description: >
      The labels to use: each source's newest version that was not retracted. One row per source,
      query and document. A document that is absent is unknown, not irrelevant.
    config:
      meta: {grain: [source, query_id, doc_id]}
      access: public
      contract: {enforced: true}
    columns: *label_columns

  - name: judgments__stored_changes
    description: Ledger. One row per source, run, query and document whose grade differs from before.
    config:
      meta: {grain: [source, build_id, query_id, doc_id]}
