click_judgments:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('JUDGMENTS_DB', 'warehouse.duckdb') }}"
      threads: 1
      settings:
        TimeZone: UTC
        memory_limit: "{{ env_var('JUDGMENTS_MEMORY', '4GiB') }}"
