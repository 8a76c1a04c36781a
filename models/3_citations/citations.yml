anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__citation_drift
    description: >
      How the agent's citing changed. One row per model, prompt template and chunking of the
      window.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - name: model
        data_type: string
        description: As logged.
      - name: prompt_template
        data_type: string
        description: As logged.
      - name: chunking_version
        data_type: string
        description: As logged.
      - name: is_used
        data_type: boolean
        description: Whether its answers make labels.
      - name: is_reference
        data_type: boolean
        description: The used population with most answers, which the others are compared with.
      - name: answers
        data_type: bigint
        description: Answers in the window.
      - name: first_answered_at
        data_type: timestamp
        description: In UTC.
      - name: last_answered_at
        data_type: timestamp
        description: In UTC.
      - name: citation_rate
        data_type: *double
        description: Share of chunks cited.
      - name: cites_nothing_share
        data_type: *double
        description: Share of answers without a citation.
      - name: negative_share
        data_type: *double
        description: Share of answers abandoned, edited or re-asked.
      - name: shared_documents
        data_type: bigint
        description: Pairs of question and document that the reference was given too.
      - name: disagreement
        data_type: *double
        description: On those, the chance that one answer of each differs on citing the document.
      - name: drift
        data_type: *double
        description: Root mean square difference in citation rate, less sampling noise. Null unless both answered a question twice.

  - name: judgments__citation_signals
    description: >
      Where citations went wrong or piled up. One row per question and cited document, for the
      model and chunking in use.
    config:
      access: public
      contract: {enforced: true}
    columns:
      - name: context
        data_type: string
        description: What makes the same words another need; else `all`.
      - name: query
        data_type: string
        description: The normalised text; null once a rare question has left the window.
      - name: query_id
        data_type: bigint
        description: A hash of context and query.
      - name: doc_id
        data_type: string
        description: The parent, or the chunk if it has none.
      - name: citing_answers
        data_type: bigint
        description: Answers that cited it, whatever became of them.
      - name: abandoned
        data_type: bigint
        description: Those that the user abandoned.
      - name: edited
        data_type: bigint
        description: Those that the user edited.
      - name: reasked
        data_type: bigint
        description: Those after which the user asked again.
      - name: negative_share
        data_type: *double
        description: These three as a share of the citing answers.
      - name: cited_chunks
        data_type: bigint
        description: Citations of its chunks.
      - name: piled_answers
        data_type: bigint
        description: Answers that cited two or more of its chunks.
      - name: share_of_citations
        data_type: *double
        description: Its share of all chunks that those answers cited.

  - name: judgments__logged_answers
    description: One row per answer id and question, as logged.
  - name: judgments__answers
    description: One row per answer, with `outcome`, which is `used` or a reason.
  - name: judgments__answer_chunks
    description: One row per row of the retrievals, with its outcome.
  - name: judgments__answer_docs
    description: One row per answer of the window and document, siblings merged.
  - name: judgments__citation_counts
    description: One row per query, document, position and original position.
  - name: judgments__citation_fit_counts
    description: One row per method, pool of like chunks and position.
