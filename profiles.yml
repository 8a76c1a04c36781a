click_judgments:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('JUDGMENTS_DB', 'warehouse.duckdb') }}"
      threads: 1
      module_paths: [scripts]
      plugins:
        - module: click_judgments.lock_check
      settings:
        TimeZone: UTC
      # Unlike `settings`, which are set again for every model, these are set once.
      config_options:
        memory_limit: "{{ env_var('JUDGMENTS_MEMORY', '3.5GiB') }}"
        # Trying these takes much of the time of writing a table, and saves little here.
        disabled_compression_methods: fsst,zstd,alprd,roaring,dictionary
    postgres:
      type: postgres
      host: "{{ env_var('PGHOST', 'localhost') }}"
      port: "{{ env_var('PGPORT', '5432') | int }}"
      user: "{{ env_var('PGUSER', 'postgres') }}"
      password: "{{ env_var('PGPASSWORD', '') }}"
      dbname: "{{ env_var('PGDATABASE', 'postgres') }}"
      schema: "{{ env_var('JUDGMENTS_SCHEMA', 'judgments') }}"
      threads: 4
    spark:
      type: spark
      method: session
      host: unused
      schema: "{{ env_var('JUDGMENTS_SCHEMA', 'judgments') }}"
      threads: 4
      server_side_parameters:
        spark.sql.session.timeZone: UTC
        # A killed run can leave a table's folder behind without its table.
        spark.sql.legacy.allowNonEmptyLocationInCTAS: "true"
