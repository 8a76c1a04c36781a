version: 2

models:
  - name: algolia_impressions
    description: One row per search response.
  - name: algolia_actions
    description: One row per object of an Insights event, or per event without objects.
  - name: algolia_clicks
    description: One row per object clicked after a search.
  - name: algolia_events
    description: One row per object of any other event.
