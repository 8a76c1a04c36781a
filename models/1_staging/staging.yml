models:
  - name: judgments__stg_text_files
    description: >
      One row per input that has text files, with the scratch Parquet files that hold their rows.
    config:
      meta: {grain: [input]}
      materialized: table
      tags: [judgments_scratch]
      pre_hook: "{{ click_judgments.hand_over_text_files() }}"
      # YAML can call no macro, so this repeats `may_be_text` and `is_demo`.
      enabled: >-
        {%- set logs = ['impressions', 'clicks', 'events', 'human_grades', 'retrievals', 'runs', 'ubi'] -%}
        {%- set typed = '(?i)\\b(ref|source)\\s*\\(|\\.(parquet|pq|parq)$' -%}
        {%- set found = namespace(text=false, demo=project_name == 'click_judgments') -%}
        {%- for name in logs + ['documents', 'model_scores', 'query_aliases', 'seed_curve'] -%}
          {%- set value = var('judgments__' ~ name, none) -%}
          {%- set found.demo = found.demo and (value is none or name not in logs) -%}
          {%- for location in (value if value is iterable and value is not string else [value])
            if location and not modules.re.search(typed, location | string) -%}
            {%- set found.text = true -%}
          {%- endfor -%}
        {%- endfor -%}
        {{ target.type == 'duckdb' and (found.text or found.demo) }}

  - name: judgments__stg_impressions
    description: >
      One row per result read, under our column names. Nothing is dropped, merged or normalised
      here, except that a UBI result in both a hit list and an impression event is one row.
    config:
      meta: {grain: rows}
    columns:
      - &input
        name: input
        description: The var that the row came from, without its prefix.
      - name: query
        description: The text as logged, or the query_hash in lower case.
      - name: position
        description: As logged, from 0 or 1. Positions from UBI start at 1.
      - name: shown_at
        description: UTC.
      - name: segment
        description: The value of the column that judgments__segment_by names.
      - &is_record
        name: is_record
        description: >
          Whether the row stands for one record in the audit. A result that only a UBI hit list
          names does not; its query record is counted in judgments__stg_ubi_other_records.
      - &fault
        name: fault
        description: Null for a sound row, else why it cannot be used.
      - &detail
        name: detail
        description: For a faulty row, the value at fault and where the row is to be found.

  - name: judgments__stg_clicks
    description: One row per click read.
    config:
      meta: {grain: rows}
    columns: [*input, *is_record, *fault, *detail]

  - name: judgments__stg_events
    description: One row per later action read, its event_type in lower case.
    config:
      meta: {grain: rows}
    columns: [*input, *is_record, *fault, *detail]

  - name: judgments__stg_human_grades
    description: One row per grade read, on the scale 0-3. A blank grade has the fault no_grade.
    config:
      meta: {grain: rows}
    columns: [*input, *fault, *detail]

  - name: judgments__stg_retrievals
    description: One row per row of the retrievals.
    config:
      meta: {grain: rows}

  - name: judgments__stg_runs
    description: One row per row of `judgments__runs`, with its `fault` if it has one.
    config:
      meta: {grain: rows}

  - name: judgments__int_run_results
    description: One row per row of the runs, with its `outcome`, and its `position` if it is used.
    config:
      meta: {grain: rows}

  - name: judgments__stg_documents
    description: One row per row of `judgments__documents`.
    config:
      meta: {grain: rows}

  - name: judgments__int_variants
    description: One row per document that has one parent.
    config:
      meta: {grain: [doc_id]}

  - name: judgments__stg_model_scores
    description: One row per row of `judgments__model_scores`.
    config:
      meta: {grain: rows}

  - name: judgments__stg_query_aliases
    description: One row per row of `judgments__query_aliases`.
    config:
      meta: {grain: rows}
