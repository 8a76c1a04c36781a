unit_tests:
  - name: judgments__a_run_is_ordered_as_trec_eval_orders_it
    description: By score, then by the greater id. A repeat keeps its best score.
    model: judgments__int_run_results
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    overrides:
      vars: {judgments__keep_case: false}
    given:
      - input: ref('judgments__erasures')
        rows: []
      - input: ref('judgments__stg_runs')
        rows:
          - {run_id: r, context: all, query: Tax, doc_id: a, score: 1}
          - {run_id: r, context: all, query: tax, doc_id: b, score: 1}
          - {run_id: r, context: all, query: tax, doc_id: c, score: 0}
          - {run_id: r, context: all, query: tax, doc_id: c, score: 2}
    expect:
      rows:
        - {doc_id: c, outcome: used, position: 1}
        - {doc_id: b, outcome: used, position: 2}
        - {doc_id: a, outcome: used, position: 3}
        - {doc_id: c, outcome: duplicate, position: null}

  - name: judgments__a_query_left_out_counts_against_the_run
    model: judgments__run_metrics
    config: *demo_only
    given:
      - input: ref('judgments__query_metrics')
        rows:
          - {run_id: r, metric: nDCG@10, value: 0.75, results: 10, coverage: 0.5}
          - {run_id: r, metric: nDCG@10, value: 0, results: 0, coverage: null}
    expect:
      rows:
        - {value: 0.375, queries: 2, queries_left_out: 1, coverage: 0.5}
