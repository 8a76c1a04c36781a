anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__query_metrics
    description: >
      How well each run serves each labelled query. One row per run, labels, query and metric.
    config:
      meta: {grain: [run_id, labels, query_id, metric]}
      access: public
      contract: {enforced: true}
    columns:
      - &run_id
        name: run_id
        data_type: string
        description: The ranker under test.
      - &labels
        name: labels
        data_type: string
        description: What it is scored against, `clicks`, `citations`, `human` or `combined`.
      - &version
        name: version
        data_type: integer
        description: The version of those labels, or of the citation pairs. Null for `human`.
      - name: query_id
        data_type: bigint
        description: A hash of context and query, the same on every warehouse.
      - name: context
        data_type: string
        description: What makes the same words another need; else `all`.
      - name: query
        data_type: string
        description: The normalised text, or its hash. Null for a question too rare to be kept.
      - &query_type
        name: query_type
        data_type: string
        description: As logged; else `identifier`, `natural_language` or `unknown`, by the text.
      - &metric
        name: metric
        data_type: string
        description: Such as `nDCG@10`. The standard ones are named as in ir_measures.
      - name: value
        data_type: *double
        description: From 0 to 1. It is 0 for a query that the run leaves out.
      - name: results
        data_type: bigint
        description: Distinct documents that the run returned for the query.
      - name: grades
        data_type: bigint
        description: Documents of the query that have a grade.
      - name: coverage
        data_type: *double
        description: >
          Judged results that the metric saw, as a share of the most it could. Null if left out.

  - name: judgments__run_metrics
    description: The score of each run. One row per run, labels and metric.
    config:
      meta: {grain: [run_id, labels, metric]}
      access: public
      contract: {enforced: true}
    columns:
      - *run_id
      - *labels
      - *version
      - *metric
      - name: value
        data_type: *double
        description: The mean of the queries' values.
      - &queries
        name: queries
        data_type: bigint
        description: The labelled queries behind the figures.
      - name: queries_left_out
        data_type: bigint
        description: Those for which the run has no result.
      - name: coverage
        data_type: *double
        description: The mean coverage of the queries that it answered.

  - name: judgments__query_type_metrics
    description: >
      The score of each run by kind of query. One row per run, labels, query type and metric.
    config:
      meta: {grain: [run_id, labels, query_type, metric]}
      access: public
      contract: {enforced: true}
    columns:
      - *run_id
      - *labels
      - *version
      - *query_type
      - *metric
      - name: value
        data_type: *double
        description: The mean of the queries' values.
      - *queries

  - name: judgments__run_comparisons
    description: >
      Each run against `judgments__baseline_run`, paired by query; empty while none is named. One
      row per run, labels and metric.
    config:
      meta: {grain: [run_id, labels, metric]}
      access: public
      contract: {enforced: true}
    columns:
      - *run_id
      - name: baseline_run_id
        data_type: string
        description: The run that it is compared with.
      - *labels
      - *version
      - *metric
      - *queries
      - name: value
        data_type: *double
        description: The mean of the queries' values.
      - name: baseline_value
        data_type: *double
        description: The same for the baseline.
      - name: difference
        data_type: *double
        description: The run minus the baseline.
      - name: difference_low
        data_type: *double
        description: >
          The lower end of its 95% interval. On the deciding row, the worst case's bound at one-sided
          95%, as the upper end is the best case's.
      - name: difference_high
        data_type: *double
        description: The upper end.
      - name: coverage
        data_type: *double
        description: The mean coverage of the queries that the run answered.
      - name: baseline_coverage
        data_type: *double
        description: The same for the baseline.
      - name: verdict
        data_type: string
        description: On the one row of a run that decides, `pass`, `regression` or `inconclusive`.
      - name: reason
        data_type: string
        description: Why, such as `better` or `forecast`; docs/evaluation.md has the rules.
      - name: message
        data_type: string
        description: The verdict in words, with what would settle an inconclusive one.
      - name: worst_case
        data_type: *double
        description: The difference with the unjudged results and the curve against the run.
      - name: best_case
        data_type: *double
        description: The same with them in its favour.
      - name: unjudged_results
        data_type: bigint
        description: Results that differ between the two, and have no label.
      - name: model_results
        data_type: bigint
        description: Those that are model-labelled.
      - name: is_like_model
        data_type: boolean
        description: Whether the run orders nine in ten pairs of its results as the model does.
      - name: traffic_share
        data_type: *double
        description: The share of the searches that the row speaks for. Null with no log.

  - name: judgments__forecasts
    description: >
      What an A/B test of each run against `judgments__baseline_run` would see, from every pair that
      the window showed. One row per run, source and outcome.
    config:
      meta: {grain: [run_id, source, outcome]}
      access: public
      contract: {enforced: true}
    columns:
      - *run_id
      - name: source
        data_type: string
        description: The log that it rests on, `clicks` or `citations`.
      - name: outcome
        data_type: string
        description: "`satisfied_clicks`, which for an agent are citations, or `successes`."
      - name: change
        data_type: *double
        description: The relative change, where 0.03 is 3% more. It is midway between the worst case and the best.
      - name: change_low
        data_type: *double
        description: The worst case for the results never shown and for the curve, less a 95% margin for chance.
      - name: change_high
        data_type: *double
        description: The best case, plus that margin.
      - name: traffic_share
        data_type: *double
        description: The share of the searches that the runs' queries stand for.
      - name: unseen_share
        data_type: *double
        description: The share of the run's attention that goes to results never shown for their query.
      - name: message
        data_type: string
        description: The forecast in a sentence.

  - name: judgments__human_estimates
    description: >
      The nDCG that people would find on all queries with derived labels, once they have graded ten.
      One row per run and source of those labels.
    config:
      meta: {grain: [run_id, labels]}
      access: public
      contract: {enforced: true}
    columns:
      - *run_id
      - name: labels
        data_type: string
        description: The derived labels that help, `clicks` or `citations`.
      - *version
      - *metric
      - *queries
      - name: human_queries
        data_type: bigint
        description: Those that people graded too.
      - name: estimate
        data_type: *double
        description: The human mean, corrected by the derived labels.
      - name: estimate_low
        data_type: *double
        description: The lower end of its 95% interval.
      - name: estimate_high
        data_type: *double
        description: The upper end.
      - name: human_only
        data_type: *double
        description: The human mean as it is.
      - name: human_only_low
        data_type: *double
        description: The lower end of its 95% interval.
      - name: human_only_high
        data_type: *double
        description: The upper end.
      - name: narrower_by
        data_type: *double
        description: The share of that interval that the derived labels save.

  - name: judgments__int_evaluation_labels
    description: One row per labels, query and graded document.
    config:
      meta: {grain: [labels, query_id, doc_id]}

  - name: judgments__int_held_out_pairs
    description: One row per labels, held-out query and preference between two documents.
    config:
      meta: {grain: [labels, query_id, preferred_doc_id, other_doc_id]}

  - name: judgments__int_rankings
    description: One row per run, known query and document, under the ids that the log uses.
    config:
      meta: {grain: [run_id, query_id, doc_id]}

  - name: judgments__int_ranking_scores
    description: One row per run, labels, query and depth, where the run has a judged result.
    config:
      meta: {grain: [run_id, labels, query_id, depth]}

  - name: judgments__int_gate_labels
    description: One row per curve, query and document of the labels that decide.
    config:
      meta: {grain: [curve, query_id, doc_id]}

  - name: judgments__int_compared_results
    description: One row per run, curve, query and result of the run or the baseline.
    config:
      meta: {grain: [run_id, curve, query_id, doc_id]}

  - name: judgments__int_brackets
    description: One row per run, with the range of its lead over the baseline.
    config:
      meta: {grain: [run_id]}

  - name: judgments__int_label_verdicts
    description: One row per run, labels and metric, with what the labels alone say of the run.
    config:
      meta: {grain: [run_id, labels, metric]}

  - name: judgments__int_query_forecasts
    description: One row per run, source, outcome, curve and query, with what the run would gain there.
    config:
      meta: {grain: [run_id, source, outcome, curve, query_id]}
