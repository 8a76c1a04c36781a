models:
  - name: judgments__input_audit
    description: >
      What became of every row read. One row per input and outcome; an input's counts add up to its
      rows.
    config:
      meta: {grain: [input, outcome]}
      access: public
      contract: {enforced: true}
    columns:
      - name: input
        data_type: string
        description: The name of the var, without its prefix.
      - name: outcome
        data_type: string
        description: "`used`, or why not."
      - name: row_count
        data_type: bigint
        description: Rows with that outcome.
      - name: is_fault
        data_type: boolean
        description: Whether the rows are broken, as opposed to set aside by a rule.

  - name: judgments__rejected_rows
    description: One row per row set aside, on the days that this run recounted.
    config:
      meta: {grain: rows}
      access: public
      contract: {enforced: true}
    columns:
      - name: input
        data_type: string
        description: The name of the var, without its prefix.
      - name: reason
        data_type: string
        description: Its outcome in `judgments__input_audit`.
      - name: day
        data_type: date
        description: Its day in UTC, if known.
      - name: request_id
        data_type: string
        description: Its request, answer or run, if known.
      - name: query_id
        data_type: bigint
        description: Its query, if known.
      - name: doc_id
        data_type: string
        description: Its document, if known.
      - name: detail
        data_type: string
        description: The value or line at fault, and its file.

  - name: judgments__int_whole_input_rows
    description: One row per row of the human grades, retrievals and runs, and per UBI record that is no action.
    config:
      meta: {grain: rows}

  - name: judgments__int_input_checks
    description: One row per finding about the rows that were read.
    config:
      meta: {grain: [source, name, message]}

  - name: judgments__int_citation_checks
    description: One row per finding about the answers that were read.
    config:
      meta: {grain: [name, message]}
