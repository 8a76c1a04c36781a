anchors:
  - &double "{{ 'double' if target.type == 'spark' else 'double precision' }}"

models:
  - name: judgments__review_candidates
    description: >
      What `judgments queue` chooses from. One row per source, query and document, for queries that
      enough users asked.
    config:
      meta: {grain: [source, query_id, doc_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`."
      - name: query_id
        data_type: bigint
        description: A hash of context and query.
      - name: context
        data_type: string
        description: What makes the same words another need; else `all`.
      - name: query
        data_type: string
        description: The normalised text.
      - name: doc_id
        data_type: string
        description: The document.
      - name: grade
        data_type: integer
        description: The grade of this run; null if withheld.
      - name: human_grade
        data_type: integer
        description: The newest human grade, if any.
      - name: reason
        data_type: string
        description: "`withheld`, `contradicts_ranker` or `grade_uncertain`; null if not in doubt."
      - name: priority
        data_type: *double
        description: Doubt, in grades, times the square root of the query's requests.

  - name: judgments__source_disagreements
    description: >
      Documents that one source favours and the other does not. One row per query and document
      that both showed.
    config:
      meta: {grain: [query_id, doc_id]}
      access: public
      contract: {enforced: true}
    columns:
      - name: query_id
        data_type: bigint
        description: A hash of context and query.
      - name: context
        data_type: string
        description: What makes the same words another need; else `all`.
      - name: query
        data_type: string
        description: The normalised text.
      - name: doc_id
        data_type: string
        description: The parent, or the chunk if it has none.
      - name: disagreement
        data_type: string
        description: "`cited_not_clicked` or `clicked_not_cited`."
      - name: is_supported
        data_type: boolean
        description: Whether both sources have evidence enough for a grade.
      - name: answers
        data_type: bigint
        description: Answers that were given it.
      - name: citations
        data_type: bigint
        description: Answers that cited it.
      - name: citation_grade
        data_type: integer
        description: Null when withheld.
      - name: impressions
        data_type: bigint
        description: Requests that showed it.
      - name: satisfied_clicks
        data_type: bigint
        description: Requests in which a click on it was satisfied.
      - name: click_grade
        data_type: integer
        description: Null when withheld.

  - name: judgments__source_readiness
    description: >
      Which source has enough data to trust, and for what. One row per source of this run.
    config:
      meta: {grain: [source]}
      access: public
      contract: {enforced: true}
    columns:
      - name: source
        data_type: string
        description: "`clicks` or `citations`. The two are never blended."
      - name: usable_events
        data_type: bigint
        description: Satisfied clicks, or citations, in the window.
      - name: has_enough_events
        data_type: boolean
        description: Whether they reach `judgments__min_events`.
      - name: has_enough_for_curve
        data_type: boolean
        description: Whether there are the 300 clicks or citations that a fit needs.
      - name: curve_method
        data_type: string
        description: The curve in use.
      - name: labels
        data_type: bigint
        description: Documents graded.
      - name: label_status
        data_type: string
        description: Their status against human grades.
      - name: pairs
        data_type: bigint
        description: Preference pairs.
      - name: pair_status
        data_type: string
        description: Their status against human grades.
      - name: usable_for
        data_type: string
        description: "`grades_and_pairs`, `grades`, `pairs` or `nothing`."

  - name: judgments__citation_drift
    description: >
      How the agent's citing changed. One row per model, prompt template and chunking of the
      window.
    config:
      meta: {grain: [model, prompt_template, chunking_version]}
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
      meta: {grain: [query_id, doc_id]}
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
