version: 2

models:
  - name: ga4_timeline
    description: One row per item of an event, or per event without items, with the input that it feeds.
  - name: ga4_impressions
    description: One row per search result shown, and one per search that found nothing.
  - name: ga4_clicks
    description: One row per search result clicked.
  - name: ga4_events
    description: One row per item of any other event.
