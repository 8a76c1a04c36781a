anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__propensities
    description: >
      How often each position is looked at, by every method that could be fitted. One row per
      source, method, segment and position.
    config:
      meta: {grain: [source, method, segment, position]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: method
        data_type: string
        description: "`swaps`, `em`, `chain` or `seed`."
      - name: segment
        data_type: string
        description: A value of the `judgments__segment_by` column, or `all`.
      - name: curve_segment
        data_type: string
        description: The segment whose curve this is; `(other)`, or the largest, for a thin one.
      - name: position
        data_type: integer
        description: Place in the whole list, from 1.
      - name: page_offset
        data_type: integer
        description: Results on the pages before this one.
      - name: propensity
        data_type: *double
        description: Chance of being looked at, relative to position 1. Never 0 or null.
      - name: propensity_low
        data_type: *double
        description: Lower end of the 95% interval; null where the value is assumed.
      - name: propensity_high
        data_type: *double
        description: Upper end of that interval.
      - name: presence
        data_type: *double
        description: >
          Share of showings whose user had not left satisfied: 1 unless stopping is corrected for,
          and null for a curve that is not used. Overall attention is `propensity` times this.
      - name: basis
        data_type: string
        description: "`measured`, `extended` by smoothing, or `assumed` from the seed."
      - name: converged
        data_type: boolean
        description: False if the fit stopped at its limit of rounds.
      - name: is_used
        data_type: boolean
        description: Whether the grades rest on this curve.
      - name: reason
        data_type: string
        description: Why this curve is used; null for the others.

  - name: judgments__int_positions
    description: One row per source, segment, page and position that was shown, with its totals.
    config:
      meta: {grain: [source, segment, page_offset, position]}

  - name: judgments__int_fit_counts
    description: >
      One row per source, method, pair and place, for pairs with a click and two or more places.
      The curves are fitted a second time, as the source `clicks_training`, without the pairs that
      are `is_held_out`.
    config:
      meta: {grain: [source, method, pair_key, segment, page_offset, position]}

  - name: judgments__int_fitted_curves
    description: >
      The `em` and `swaps` fits. One row per source, method, segment, page and position that they
      reach.
    config:
      meta: {grain: [source, method, segment, page_offset, position]}

  - name: judgments__int_chained_curves
    description: The `chain` fit. One row per source, kind of pair, segment and position that it reaches.
    config:
      meta: {grain: [source, pairing, segment, position]}

  - name: judgments__int_assumed_curve
    description: >
      One row per segment, page and position of the seed. The general curve has no segment, and all
      are scaled to its first position.
    config:
      meta: {grain: [segment, page_offset, position]}

  - name: judgments__int_curves
    description: >
      One row per source, method, kind of pair, segment, page and position that was shown.
    config:
      meta: {grain: [source, method, pairing, segment, page_offset, position]}

  - name: judgments__int_curve_choices
    description: One row per source, with the curve that it uses and why.
    config:
      meta: {grain: [source]}

  - name: judgments__stopping
    description: One row, if the clicks can tell whether users stop once satisfied.
    config:
      meta: {grain: []}

  - name: judgments__trust
    description: One row, if the clicks can tell whether users open the first result on trust.
    config:
      meta: {grain: []}

  - name: judgments__int_used_curves
    description: >
      The chosen curve, corrected and clipped. One row per source, segment, page and position.
    config:
      meta: {grain: [source, segment, page_offset, position]}
