anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__source_readiness
    description: >
      Which source has enough data to trust, and for what. One row per source of this run.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: usable_events
        data_type: bigint
        description: Satisfied clicks, or citations, in the window.
      - name: has_enough_events
        data_type: boolean
        description: Whether they reach `judgments__min_events`.
      - name: has_enough_for_curve
        data_type: boolean
        description: Whether there are the 300 clicks or citations that a fit needs.
      - name: curve_method
        data_type: string
        description: The curve in use.
      - name: labels
        data_type: bigint
        description: Documents graded.
      - name: label_status
        data_type: string
        description: Their status against human grades.
      - name: pairs
        data_type: bigint
        description: Preference pairs.
      - name: pair_status
        data_type: string
        description: Their status against human grades.
      - name: usable_for
        data_type: string
        description: "`grades_and_pairs`, `grades`, `pairs` or `nothing`."
