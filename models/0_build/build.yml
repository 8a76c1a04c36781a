models:
  - name: judgments__builds
    description: Ledger. One row per run that started, with its settings. Checks them before anything else.
    config:
      meta: {grain: [build_id]}

  - name: judgments__erasures
    description: Ledger. One row per erased query, as a hash of its text.
    config:
      meta: {grain: rows}

  - name: judgments__retractions
    description: One row per retracted version.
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
        description: The version withdrawn.
      - name: reason
        data_type: string
        description: As given.
      - name: retracted_at
        data_type: timestamp
        description: In UTC.
