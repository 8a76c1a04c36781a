models:
  - name: judgments__checks
    description: What this run found wrong, in words. One row per finding; at most notes when all is well.
    config:
      meta: {grain: [source, name, message]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: topic
        data_type: string
        description: The data test that reports it; none reports `baselines` or `habits`.
      - name: name
        data_type: string
        description: A short name for the finding.
      - name: level
        data_type: string
        description: "`note`; `warn`; `hold`, which warns and publishes nothing; or `fail`."
      - name: message
        data_type: string
        description: What was found, and what to do.

  - name: judgments__int_proposals
    description: One row per source and product (`grades` or `pairs`), with what it would publish.
    config:
      meta: {grain: [source, product]}

  - name: judgments__int_alarms
    description: One row per sudden change.
    config:
      meta: {grain: [source, name, message]}

  - name: judgments__int_log_checks
    description: One row per finding about the logs.
    config:
      meta: {grain: [source, name, message]}

  - name: judgments__int_label_checks
    description: One row per finding about the labels.
    config:
      meta: {grain: [source, name, message]}

  - name: judgments__int_decisions
    description: One row per source and product, with whether it publishes.
    config:
      meta: {grain: [source, product]}

  - name: judgments__int_agreement_checks
    description: One row per finding about agreement with human grades.
    config:
      meta: {grain: [source, name]}

  - name: judgments__int_habit_checks
    description: One row per finding about how the site and its users behave.
    config:
      meta: {grain: [name]}
