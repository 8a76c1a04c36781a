anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__run_log
    description: Every run, failed and unchanged ones too. One row per run and source.
    config:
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

  - name: judgments__checks
    description: What this run found wrong, in words. One row per finding; at most notes when all is well.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: topic
        data_type: string
        description: The data test that reports it; none reports `baselines`.
      - name: name
        data_type: string
        description: A short name for the finding.
      - name: level
        data_type: string
        description: "`note`; `warn`; `hold`, which warns and publishes nothing; or `fail`."
      - name: message
        data_type: string
        description: What was found, and what to do.

  - name: judgments__traffic
    description: One row per source and day of the window.
  - name: judgments__proposals
    description: One row per source.
  - name: judgments__alarms
    description: One row per sudden change.
  - name: judgments__log_checks
    description: One row per finding about the logs.
  - name: judgments__label_checks
    description: One row per finding about the labels.
  - name: judgments__decisions
    description: One row per source, with whether it publishes.
  - name: judgments__finished_runs
    description: Ledger. One row per run that finished, and source.
