anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__diagnostics
    description: >
      What this run's diagnostics found. One row per finding; none of them stops publishing.
    config:
      meta: {grain: [source, name, message]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`."
      - name: name
        data_type: string
        description: Which diagnostic; `judgments__muted_diagnostics` takes these names.
      - name: level
        data_type: string
        description: "`warn`, or `note` for what is corrected for or muted."
      - name: message
        data_type: string
        description: The finding in words.

  - name: judgments__weight_audit
    description: >
      How much of the click log is left after weighting. One row per kind of weight and clip level.
    config:
      meta: {grain: [weights, clip]}
      access: public
      contract: {enforced: true}
    columns:
      - name: weights
        data_type: string
        description: "`position` for 1 / propensity, or `display_probability` for 1 / that column."
      - name: clip
        data_type: *double
        description: The most that one impression may weigh; null when unclipped.
      - name: is_used
        data_type: boolean
        description: Whether the grades rest on these weights and this clip.
      - name: impressions
        data_type: bigint
        description: Impressions that have a weight.
      - name: unweighted_impressions
        data_type: bigint
        description: Impressions whose probability is missing, 0 or above 1.
      - name: clipped_impressions
        data_type: bigint
        description: Impressions whose weight the clip lowered.
      - name: effective_sample_size
        data_type: *double
        description: The square of the sum of weights, over the sum of their squares.
      - name: click_rate
        data_type: *double
        description: Clicks over impressions, without weights.
      - name: weighted_click_rate
        data_type: *double
        description: The weight of clicked impressions over the weight of all.
      - name: max_weight
        data_type: *double
        description: The largest weight, after clipping.

  - name: judgments__position_rates
    description: >
      Click rates of the same pairs down the first page, on queries that the curve was not fitted
      on. One row per position that those queries link to position 1.
    config:
      meta: {grain: [position]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: Always `clicks`.
      - name: position
        data_type: integer
        description: Place on the first page.
      - name: pairs
        data_type: bigint
        description: Pairs seen both here and one place higher.
      - name: queries
        data_type: bigint
        description: The queries of those pairs.
      - name: clicks
        data_type: bigint
        description: Their clicks at those two places.
      - name: raw_rate
        data_type: *double
        description: Clicks per impression that the results in first place would get here.
      - name: corrected_rate
        data_type: *double
        description: The same per examination. It is level if the curve is right.
      - name: corrected_rate_low
        data_type: *double
        description: Lower end of its 95% interval, given the rate in first place.
      - name: corrected_rate_high
        data_type: *double
        description: Upper end of that interval.
      - name: corrected_ratio
        data_type: *double
        description: The corrected rate over that of position 1.
      - name: is_flat
        data_type: boolean
        description: False if that ratio is off by over a factor of 1.2 and over 3 standard errors.

  - name: judgments__swap_checks
    description: Whether logged swaps look random. One row per check; none if no result was moved.
    config:
      meta: {grain: [name]}
      access: public
      contract: {enforced: true}
    columns:
      - name: name
        data_type: string
        description: >
          `mirrored`, `same_users`, or `even_over_` with `days`, `positions` or `results`.
      - name: departure
        data_type: *double
        description: How far the swaps are from random, as a share; 0 is ideal.
      - name: tolerance
        data_type: *double
        description: The departure that is let pass.
      - name: z
        data_type: *double
        description: The evidence for a departure, in standard errors.
      - name: looks_random
        data_type: boolean
        description: False if the departure is over its tolerance and `z` is over 4.

  - name: judgments__agreement_trend
    description: >
      Agreement with human grades over time. One row per source and run, and per source and anchor
      set, that compared 30 pairs or more.
    config:
      meta: {grain: [source, series, step]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`."
      - name: series
        data_type: string
        description: >
          `runs`, each as it was then; or `anchor_sets`, each against this run's grades.
      - name: step
        data_type: bigint
        description: 1, 2, ... within the series, oldest first.
      - name: build_id
        data_type: bigint
        description: The run; null for an anchor set.
      - name: window_end
        data_type: date
        description: The last day of the run's window; null for an anchor set.
      - name: anchor_set
        data_type: string
        description: The human grades that were compared.
      - name: pairs
        data_type: bigint
        description: Pairs with both grades.
      - name: queries
        data_type: bigint
        description: The queries of those pairs. Null for a run of 0.1.0.
      - name: exact
        data_type: *double
        description: Share with the same grade.
      - name: within_one
        data_type: *double
        description: Share that differ by one at most; null for two-level human grades.
      - name: kappa
        data_type: *double
        description: Quadratic-weighted kappa.
      - name: pairwise_accuracy
        data_type: *double
        description: Share of human preferences that the scores order the same way.
      - name: mistakes_caught
        data_type: *double
        description: The same, over preferences that the logged ranker got wrong.
      - name: is_in_fall
        data_type: boolean
        description: Whether the point is part of a steady fall that lasts to the newest one.

  - name: judgments__grade_sensitivity
    description: >
      The grades that change within the curve's 95% interval. One row per source, query and
      document.
    config:
      meta: {grain: [source, query_id, doc_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`."
      - name: query_id
        data_type: bigint
        description: A hash of context and query.
      - name: context
        data_type: string
        description: What makes the same words another need; else `all`.
      - name: query
        data_type: string
        description: The normalised text.
      - name: doc_id
        data_type: string
        description: The document.
      - name: mean_position
        data_type: *double
        description: Where the logged ranker showed it, on average.
      - name: grade
        data_type: integer
        description: The grade of this run.
      - name: grade_if_steep
        data_type: integer
        description: The grade with every propensity at the low end of its interval.
      - name: grade_if_shallow
        data_type: integer
        description: The grade with every propensity at the high end.
