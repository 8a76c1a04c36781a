name: click_judgments
version: 0.2.0
config-version: 2
profile: click_judgments
require-dbt-version: [">=1.10.8", "<2.0.0"]

flags:
  send_anonymous_usage_stats: false

models:
  click_judgments:
    +materialized: "{{ 'table' if target.type == 'spark' else 'judgments_table' }}"
    +pre-hook: "{{ click_judgments.guard_warehouse() }}"
    5_propensity:
      judgments__int_fitted_curves:
        +materialized: table
        +enabled: "{{ target.type == 'duckdb' }}"
    8_publishing:
      history:
        judgments__run_log:
          +post-hook: "{{ click_judgments.close_build() }}"
        judgments__current:
          +post-hook: "{{ click_judgments.close_build() }}"
