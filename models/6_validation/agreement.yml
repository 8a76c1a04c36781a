anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__agreement
    description: >
      How well our labels, and three baselines on the same pairs, agree with human grades. One row
      per source, kind of labels and anchor set.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: labels
        data_type: string
        description: "`derived` (ours), or the baseline `raw_ctr`, `logged_rank` or `constant`."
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

  - name: judgments__human_ratings
    description: One row per human grade given, with its query identified.
  - name: judgments__human_labels
    description: One row per anchor set, source, query and document, with its raters' median.
  - name: judgments__anchors
    description: One row per source and anchor set.
  - name: judgments__compared_labels
    description: One row per source, anchor set, kind of labels, query and document.
  - name: judgments__query_agreement
    description: One row per source, anchor set, kind of labels and query.
  - name: judgments__agreement_figures
    description: One row per source, anchor set and kind of labels that has pairs to compare.
  - name: judgments__baseline_leads
    description: One row per source, anchor set and baseline that is ahead of our labels.
