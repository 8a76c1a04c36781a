models:
  - name: judgments__log_review
    description: One row per source and question about the logs, with its answer and what to log.
