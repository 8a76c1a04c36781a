version: 2

sources:
  - name: metarank
    description: Metarank's JSON events, loaded into DuckDB with one column for each key.
    tables:
      - name: events
