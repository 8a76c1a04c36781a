anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__pair_agreement
    description: >
      How well this run's pairs agree with human grades. One row per source and kind.
    config:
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

  - name: judgments__source_disagreements
    description: >
      Documents that one source favours and the other does not. One row per query and document
      that both showed.
    config:
      access: public
      contract: {enforced: true}
    columns:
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
        description: The parent, or the chunk if it has none.
      - name: disagreement
        data_type: string
        description: "`cited_not_clicked` or `clicked_not_cited`."
      - name: is_supported
        data_type: boolean
        description: Whether both sources have evidence enough for a grade.
      - name: answers
        data_type: bigint
        description: Answers that were given it.
      - name: citations
        data_type: bigint
        description: Answers that cited it.
      - name: citation_grade
        data_type: integer
        description: Null when withheld.
      - name: impressions
        data_type: bigint
        description: Requests that showed it.
      - name: satisfied_clicks
        data_type: bigint
        description: Requests in which a click on it was satisfied.
      - name: click_grade
        data_type: integer
        description: Null when withheld.

  - name: judgments__pair_figures
    description: One row per source and kind that has pairs to compare.
