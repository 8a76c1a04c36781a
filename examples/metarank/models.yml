version: 2

models:
  - name: metarank_actions
    description: One row per ranking or interaction, with the input that it feeds.
  - name: metarank_impressions
    description: One row per ranking that has a query.
  - name: metarank_clicks
    description: One row per click on a search result.
  - name: metarank_events
    description: One row per other interaction or ranking.
