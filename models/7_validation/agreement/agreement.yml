anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__rater_agreement
    description: >
      How well raters agree with each other, as a yardstick for `judgments__agreement`. One row per
      anchor set in which two named raters graded the same pair.
    config:
      meta: {grain: [anchor_set]}
      access: public
      contract: {enforced: true}
    columns:
      - name: anchor_set
        data_type: string
        description: As given, or `default`.
      - name: raters
        data_type: bigint
        description: Raters who share a pair with another.
      - name: pairs
        data_type: bigint
        description: Pairs with two or more raters.
      - name: queries
        data_type: bigint
        description: The queries of those pairs.
      - name: exact
        data_type: *double
        description: How often two raters of a pair give the same grade.
      - name: within_one
        data_type: *double
        description: How often they differ by one at most; null if the set has two levels.
      - name: kappa
        data_type: *double
        description: Quadratic-weighted kappa between them.

  - name: judgments__agreement
    description: >
      How well our labels, and three baselines on the same pairs, agree with human grades. One row
      per source, kind of labels and anchor set.
    config:
      meta: {grain: [source, labels, anchor_set]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: labels
        data_type: string
        description: >
          `derived` (ours; where human grades calibrate them, as fitted without that query),
          `uncalibrated` (ours without that), `model` (model-labelled, on the pairs that it scored),
          or the baseline `raw_ctr`, `logged_rank` or `constant`.
      - name: anchor_set
        data_type: string
        description: The set of human grades; `default` if unnamed, null if there are none.
      - name: is_gating
        data_type: boolean
        description: Whether this anchor set decides on publishing.
      - name: queries
        data_type: bigint
        description: Queries that the pairs come from.
      - name: pairs
        data_type: bigint
        description: Pairs with both a derived and a human grade.
      - name: exact
        data_type: *double
        description: Share of pairs with the same grade.
      - name: exact_low
        data_type: *double
        description: Lower end of its 95% interval, with the query as the unit.
      - name: exact_high
        data_type: *double
        description: Upper end of that interval.
      - name: within_one
        data_type: *double
        description: Share of pairs at most one grade apart; null for two-level human grades.
      - name: within_one_low
        data_type: *double
        description: Lower end of its 95% interval, with the query as the unit.
      - name: within_one_high
        data_type: *double
        description: Upper end of that interval.
      - name: kappa
        data_type: *double
        description: Quadratic-weighted kappa.
      - name: kappa_low
        data_type: *double
        description: Lower end of its 95% interval, with the query as the unit.
      - name: kappa_high
        data_type: *double
        description: Upper end of that interval.
      - name: pairwise_accuracy
        data_type: *double
        description: Of two documents that humans graded differently, how often the score agrees; a tie is half.
      - name: pairwise_accuracy_low
        data_type: *double
        description: Lower end of its 95% interval, with the query as the unit.
      - name: pairwise_accuracy_high
        data_type: *double
        description: Upper end of that interval.
      - name: balanced_accuracy
        data_type: *double
        description: >
          The mean of pairwise accuracy where the logged ranker had the order right and where it had
          it wrong. The logged rank scores 0.5, so the excess is what the labels add.
      - name: balanced_accuracy_low
        data_type: *double
        description: Lower end of its 95% interval, with the query as the unit.
      - name: balanced_accuracy_high
        data_type: *double
        description: Upper end of that interval.
      - name: mistakes_caught
        data_type: *double
        description: Pairwise accuracy where the logged ranker had the order wrong.
      - name: mistakes_caught_low
        data_type: *double
        description: Lower end of its 95% interval, with the query as the unit.
      - name: mistakes_caught_high
        data_type: *double
        description: Upper end of that interval.
      - name: is_two_level
        data_type: boolean
        description: Whether the humans used two grades, so that all labels are compared as relevant or not.
      - name: baseline_lead
        data_type: string
        description: For a baseline that is ahead of our labels, a sentence that says on which figures.
      - name: reason
        data_type: string
        description: The rule behind the status.
      - name: status
        data_type: string
        description: "`pass`, `warn`, `fail` or `unanchored`."

  - name: judgments__int_compared_labels
    description: One row per source, anchor set, kind of labels, query and document.
    config:
      meta: {grain: [anchor_set, labels, source, query_id, doc_id]}

  - name: judgments__int_agreement_figures
    description: One row per source, anchor set and kind of labels that has pairs to compare.
    config:
      meta: {grain: [source, subject, anchor_set]}

  - name: judgments__pair_agreement
    description: >
      How well this run's pairs agree with human grades. One row per source and kind.
    config:
      meta: {grain: [source, kind]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: kind
        data_type: string
        description: "`all`, which gates, or one kind of click pair."
      - name: anchor_set
        data_type: string
        description: The human grades that gate it.
      - name: queries
        data_type: bigint
        description: Queries that the compared pairs come from.
      - name: pairs
        data_type: bigint
        description: Pairs whose documents humans graded differently.
      - name: accuracy
        data_type: *double
        description: The share of the compared pairs' weight that agrees with the human grades.
      - name: accuracy_low
        data_type: *double
        description: Lower end of its 95% interval, with the query as the unit.
      - name: accuracy_high
        data_type: *double
        description: Upper end of that interval.
      - name: position_only_accuracy
        data_type: *double
        description: The same for always preferring the document that was listed higher.
      - name: mistakes_caught
        data_type: *double
        description: Accuracy over the pairs that the logged order had wrong.
      - name: reason
        data_type: string
        description: The rule behind the status.
      - name: status
        data_type: string
        description: "`pass`, `warn`, `fail` or `unanchored`."

  - name: judgments__int_pair_figures
    description: One row per source and kind that has pairs to compare.
    config:
      meta: {grain: [source, subject]}

  - name: judgments__int_verdicts
    description: One row per source, product (`grades` or `pairs`), kind of either, and anchor set.
    config:
      meta: {grain: [source, product, subject, anchor_set]}

  - name: judgments__int_model_scores
    description: One row per model, query and document that it scored.
    config:
      meta: {grain: [model, query_id, doc_id]}
