anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__versions
    description: What each version was made with. One row per source and version. Append-only.
    config:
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

  - name: judgments__retractions
    description: One row per retracted version.
    config:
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

  - name: judgments__stored_labels
    description: >
      Ledger. One row per source, run, query and document that a run set out to publish.
