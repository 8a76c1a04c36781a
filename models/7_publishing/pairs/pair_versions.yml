anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__pair_history
    description: >
      Every published version of pairs. One row per source, version, kind, query, preferred and
      other document. Append-only.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: version
        data_type: integer
        description: 1, 2, ... for each source, apart from the versions of grades.
      - name: is_current
        data_type: boolean
        description: Whether this is the source's newest version that was not retracted.
      - name: kind
        data_type: string
        description: "`citation`, `within_rank` or `cross_rank`."
      - name: query_id
        data_type: bigint
        description: A hash of context and query.
      - name: context
        data_type: string
        description: What makes the same words another need; else `all`.
      - name: query
        data_type: string
        description: The normalised text; null once a rare question has left the window.
      - name: preferred_doc_id
        data_type: string
        description: The better document.
      - name: other_doc_id
        data_type: string
        description: The document that it beat.
      - name: weight
        data_type: *double
        description: Above 0; corrected for position and capped per query.
      - name: split
        data_type: string
        description: "`train` or `test`, by query."
      - name: model
        data_type: string
        description: Each model behind the pair, joined by commas; null for clicks.
      - name: prompt_template
        data_type: string
        description: Likewise each prompt template.
      - name: chunking_version
        data_type: string
        description: Likewise each chunking.

  - name: judgments__pair_versions
    description: >
      What each version of pairs was made with. One row per source and version. Append-only.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: version
        data_type: integer
        description: 1, 2, ... for each source, apart from the versions of grades.
      - name: content_hash
        data_type: string
        description: A hash of its pairs and weights, the same on every warehouse.
      - name: published_at
        data_type: timestamp
        description: In UTC.
      - name: build_id
        data_type: bigint
        description: The run that published it.
      - name: label_version
        data_type: integer
        description: The version of grades from the same evidence, if any. Retracting that withdraws this.
      - name: status
        data_type: string
        description: "`pass`, `warn` or `unanchored`."
      - name: pairs
        data_type: bigint
        description: Its pairs.
      - name: settings
        data_type: string
        description: Every setting, as JSON.
      - name: window_start
        data_type: date
        description: First day with counts in the window; null for a log without times.
      - name: window_end
        data_type: date
        description: Last such day.
      - name: anchor_set
        data_type: string
        description: The human grades that gate it.
      - name: compared_pairs
        data_type: bigint
        description: Pairs whose documents humans graded differently.
      - name: accuracy
        data_type: *double
        description: The share of the compared pairs' weight that agrees with the human grades.
      - name: position_only_accuracy
        data_type: *double
        description: The same for always preferring the document that was listed higher.

  - name: judgments__pair_checks
    description: One row per finding about the pairs.
  - name: judgments__pair_decisions
    description: One row per source, with whether its pairs are published.
  - name: judgments__stored_pairs
    description: Ledger. One row per run and pair that it set out to publish.
