anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__combined
    description: >
      One set of labels for each source: a pair's human grade, else the source's current grade,
      else a calibrated model score. One row per source, query and document.
    config:
      meta: {grain: [source, query_id, doc_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: >
          `clicks` or `citations`. The two are never blended.
      - name: query_id
        data_type: bigint
        description: A hash of context and query, the same on every warehouse.
      - name: context
        data_type: string
        description: What makes the same words another need, such as a market; else `all`.
      - name: query
        data_type: string
        description: The normalised text. In the read copy, null if too few users asked it.
      - name: doc_id
        data_type: string
        description: The document, as text.
      - name: grade
        data_type: integer
        description: The gain, rounded to a grade from 0 to 3.
      - name: gain
        data_type: *double
        description: The same, with the fractions of a human or model-labelled one.
      - name: origin
        data_type: string
        description: >
          `human`, `clicks`, `citations` or `model`.
      - name: gain_if_flatter
        data_type: *double
        description: The gain under a much flatter curve, if the curve is assumed.
      - name: gain_if_steeper
        data_type: *double
        description: The same under a much steeper one.
      - name: gain_se
        data_type: *double
        description: The standard error of a model-labelled gain's calibration; else 0.
      - name: model
        data_type: string
        description: The model in use that scored the pair, if any.
      - name: model_score
        data_type: *double
        description: Its score, as given.

  - name: judgments__model_agreement
    description: >
      How well each model's scores agree with the labels, and whether it is used. One row per
      source, model and labels.
    config:
      meta: {grain: [source, model, labels]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: >
          `clicks` or `citations`. The two are never blended.
      - name: model
        data_type: string
        description: As given, or `unnamed`.
      - name: labels
        data_type: string
        description: >
          The source's own grades (`clicks` or `citations`), `human`, or both (`combined`).
      - name: queries
        data_type: bigint
        description: Queries with two scored documents of different grades.
      - name: pairs
        data_type: bigint
        description: Such pairs of documents.
      - name: pairwise_accuracy
        data_type: *double
        description: The mean share of a query's pairs that it orders rightly; chance is 0.5.
      - name: pairwise_accuracy_low
        data_type: *double
        description: The lower end of its 95% interval.
      - name: pairwise_accuracy_high
        data_type: *double
        description: The upper end.
      - name: is_used
        data_type: boolean
        description: Whether it beats chance clearly enough to label pairs.

  - name: judgments__int_trusted_labels
    description: One row per source, query and document with a human grade or the source's own.
    config:
      meta: {grain: [source, query_id, doc_id]}

  - name: judgments__int_model_gains
    description: One row per source, query and document that a model in use scored.
    config:
      meta: {grain: [source, query_id, doc_id]}
