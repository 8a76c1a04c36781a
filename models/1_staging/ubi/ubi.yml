models:
  - name: judgments__stg_ubi_other_records
    description: >
      One row per UBI record that is no impression, click or event: query records, the action
      lines of a bulk file, and lines that could not be read.
    config:
      meta: {grain: rows}

  - name: judgments__stg_ubi_records
    description: One row per UBI record read, with its record_type.
    config:
      meta: {grain: rows}

  - name: judgments__stg_ubi_linked_records
    description: One row per UBI query or event, with the text of the search that it belongs to.
    config:
      meta: {grain: rows}

  - name: judgments__stg_ubi_showings
    description: >
      One row per UBI impression event, per hit that has no such event, and per search that found
      nothing.
    config:
      meta: {grain: rows}
