anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__pairs
    description: >
      This run's preference pairs, whether or not they were published. One row per source, kind,
      query, preferred and other document.
    config:
      meta: {grain: [source, kind, query_id, preferred_doc_id, other_doc_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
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
        description: The normalised text.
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

  - name: judgments__int_citation_pairs
    description: One row per query, cited and uncited document.
    config:
      meta: {grain: [query_id, preferred_doc_id, other_doc_id]}
