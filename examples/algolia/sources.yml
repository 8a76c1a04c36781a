version: 2

sources:
  - name: algolia
    description: Algolia's JSON, loaded into DuckDB with one column for each key.
    tables:
      - name: searches
        description: >
          One row per search response, requested with clickAnalytics, and with the `userToken`
          and `timestamp` that you add when you log it.
      - name: events
        description: One row per event sent to the Insights API.
