name: click_judgments
version: 0.3.0
config-version: 2
profile: click_judgments
require-dbt-version: [">=1.10.8", "<2.0.0"]

flags:
  send_anonymous_usage_stats: false

models:
  click_judgments:
    +materialized: "{{ 'table' if target.type == 'spark' else 'judgments_table' }}"
    # DuckDB reuses the space of a replaced table only after a checkpoint. With one after each of the
    # two largest, the file does not hold every working table twice. A checkpoint would hold up
    # the models of other threads.
    4_counts:
      judgments__int_position_counts:
        +post-hook: "{{ click_judgments.save_to_file() if target.threads == 1 }}"
    5_propensity:
      judgments__int_fitted_curves:
        +materialized: table
        +enabled: "{{ target.type == 'duckdb' }}"
    6_grading:
      judgments__int_evidence:
        +post-hook: "{{ click_judgments.save_to_file() if target.threads == 1 }}"
    8_publishing:
      history:
        judgments__run_log:
          +post-hook: "{{ click_judgments.close_build() }}"
        judgments__current:
          +post-hook: "{{ click_judgments.close_build() }}"

vars:
  # Every setting, without its `judgments__` prefix. This is their catalogue, not the place to set one.
  # `kind` is checked by the macro `setting_problem`, with `min`, `max` and `choices` as they apply.
  # `recounts` marks a setting that changes the daily counts, and `operational` one that steers a run
  # without changing how a pair is graded.
  click_judgments_settings:
    # Inputs
    impressions: {kind: input}
    clicks: {kind: input}
    events: {kind: input}
    human_grades: {kind: input}
    ubi: {kind: input}
    retrievals: {kind: input}
    runs: {kind: input}
    documents: {kind: input}
    model_scores: {kind: input}
    query_aliases: {kind: input}
    column_map: {kind: mapping, default: {}}
    human_grade_map: {kind: mapping, default: {}}
    topics: {kind: text, operational: true}
    encoding: {kind: mapping, default: {}, operational: true}
    quoting: {kind: mapping, default: {}, operational: true}
    date_order: {kind: choice, choices: [dmy, mdy]}
    decimal_mark: {kind: choice, choices: [point, comma]}
    ubi_click_actions: {kind: list, default: [click, click_through], recounts: true}
    # Counting
    dwell_seconds: {kind: number, default: 20, recounts: true}
    dwell_unit: {kind: choice, recounts: true, choices: [seconds, milliseconds, microseconds]}
    min_view_seconds: {kind: number, default: 2, recounts: true}
    keep_shared_positions: {kind: boolean, default: false, recounts: true}
    placeholder_queries:
      kind: list
      recounts: true
      default: ['*', '*:*', '***', n/a, (not set), (not provided), (other), (none), (empty),
        '[redacted]', <redacted>, (redacted), '[removed]', '[masked]', '[filtered]', undefined,
        '[object object]', '{search_term_string}', '{searchterms}']
    success_events:
      kind: list
      recounts: true
      default: [add_to_cart, purchase, subscribe, download]
    segment_by: {kind: text, recounts: true}
    keep_case: {kind: boolean, default: false, recounts: true}
    first_position: {kind: choice, default: auto, choices: [auto, 0, 1], recounts: true}
    keep_refined_requests: {kind: boolean, default: false, recounts: true}
    relevance_sorts:
      kind: list
      recounts: true
      default: [relevance, relevancy, default, score, _score, best_match, none]
    paid_placements:
      kind: list
      recounts: true
      default: [sponsored, ad, ads, advert, advertisement, paid, promoted]
    max_daily_searches: {kind: integer, default: 3, min: 1, recounts: true}
    bot_searches_per_hour: {kind: integer, default: 200, recounts: true}
    placeholder_ids:
      kind: list
      recounts: true
      default: [anonymous, anon, guest, unknown, undefined, 'null', none, nil, nan, n/a,
        (not set), '-', '0', '-1', 00000000-0000-0000-0000-000000000000]
    read_copy: {kind: boolean, operational: true}
    lookback_days: {kind: integer, default: 3, max: 36500, operational: true}
    batch_impressions: {kind: integer, default: 12000000, min: 1, operational: true}
    backfill_from: {kind: date, operational: true}
    replace_shrunken_days: {kind: boolean, default: false, operational: true}
    accept_mixed_settings: {kind: boolean, default: false, operational: true}
    window_days: {kind: integer, default: 90, min: 1, max: 100000}
    as_of: {kind: date, operational: true}
    # Labels and their gate
    propensity_method: {kind: choice, default: auto, choices: [auto, swaps, em, chain, seed]}
    seed_curve: {kind: input}
    score:
      kind: choice
      default: auto
      choices: [auto, relevance, weighted_clicks, ctr, sdbn, success]
    grade_cutoffs: {kind: cutoffs, default: [0.15, 0.4, 0.75]}
    min_evidence: {kind: number, default: 6}
    min_users: {kind: integer, default: 3}
    weak_query_floor: {kind: number, default: 0.8, max: 1}
    min_events: {kind: integer, default: 1000, operational: true}
    agreement_warn: {kind: number, default: 0.85, max: 1, operational: true}
    agreement_fail: {kind: number, default: 0.75, max: 1, operational: true}
    anchor_set: {kind: text, operational: true}
    allow_unanchored: {kind: boolean, default: false, operational: true}
    max_volume_fall: {kind: number, default: 0.5, max: 1, operational: true}
    max_click_rate_fall: {kind: number, default: 0.3, max: 1, operational: true}
    max_changed_grades: {kind: number, default: 0.4, max: 1, operational: true}
    accept_changes: {kind: boolean, default: false, operational: true}
    # Citations and pairs
    citation_curve: {kind: choice, default: auto, choices: [auto, flat]}
    citation_populations: {kind: choice, default: newest, choices: [newest, all]}
    citation_model: {kind: text}
    citation_chunking: {kind: text}
    click_pairs: {kind: boolean, default: true, operational: true}
    pair_weight_cap: {kind: number, default: 5, min: 1, operational: true}
    max_pair_documents: {kind: integer, default: 200, min: 2, operational: true}
    min_pair_margin: {kind: number, default: 1, max: 100, operational: true}
    pair_accuracy_warn: {kind: number, default: 0.65, max: 1, operational: true}
    pair_accuracy_fail: {kind: number, default: 0.55, max: 1, operational: true}
    # Rankers
    run_name: {kind: text, operational: true}
    metric_depth: {kind: integer, default: 10, min: 1, max: 1000, operational: true}
    relevant_grade: {kind: integer, default: 1, min: 1, max: 3, operational: true}
    baseline_run: {kind: text, operational: true}
    gate_labels:
      kind: choice
      default: auto
      choices: [auto, clicks, citations, human]
      operational: true
    gate_tolerance: {kind: number, default: 0.01, max: 1, operational: true}
    gate_margin: {kind: number, default: 0.05, max: 1, operational: true}
    gate_min_judged: {kind: number, default: 0.5, max: 1, operational: true}
    # Online tests
    control_ranker: {kind: text, operational: true}
    experiment_splits: {kind: mapping, default: {}, operational: true}
    # Corrections and diagnostics
    correct_stopping: {kind: boolean, default: true}
    correct_trust: {kind: boolean, default: true}
    max_weight: {kind: number, min: 1}
    min_segment_clicks: {kind: integer, default: 1000}
    success_weight: {kind: number, default: 1, min: 1}
    sdbn_prior_grade: {kind: number, default: 0.3, max: 1}
    sdbn_prior_weight: {kind: number, default: 0}
    muted_diagnostics: {kind: list, default: [], operational: true}
