version: 2

models:
  - name: segment_sessions
    description: One row per event, with its visitor and session.
  - name: segment_timeline
    description: One row per event, with its request and the input that it feeds.
  - name: segment_impressions
    description: One row per list of search results, and one per search that found nothing.
  - name: segment_clicks
    description: One row per click on a search result.
  - name: segment_events
    description: One row per product added, other list viewed, or other click.
