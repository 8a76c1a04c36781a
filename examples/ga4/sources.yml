version: 2

sources:
  - name: ga4
    description: The events of a GA4 export, copied into DuckDB with their nested columns.
    tables:
      - name: events
