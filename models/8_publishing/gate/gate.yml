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

  - name: judgments__int_decisions
    description: One row per source and product, with whether it publishes.
    config:
      meta: {grain: [source, product]}
