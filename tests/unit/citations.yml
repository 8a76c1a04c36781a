unit_tests:
  - name: judgments__a_cited_child_credits_its_parent
    model: judgments__int_answer_docs
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    given:
      - input: ref('judgments__int_answer_chunks')
        rows:
          - {answer_key: 1, doc_id: p, position: 1, is_cited: false, outcome: used, is_fault: false}
          - {answer_key: 1, doc_id: q, position: 2, is_cited: false, outcome: used, is_fault: false}
          - {answer_key: 1, doc_id: p, position: 3, is_cited: true, outcome: used, is_fault: false}
          - {answer_key: 1, doc_id: p, position: 4, is_cited: true, outcome: duplicate, is_fault: false}
    expect:
      rows:
        - {doc_id: p, position: 1, is_cited: true, chunks: 2, cited_chunks: 1}
        - {doc_id: q, position: 2, is_cited: false, chunks: 1, cited_chunks: 0}

  - name: judgments__the_newest_model_is_the_last_to_start_that_still_answers
    description: A gives the very last answer, B runs beside it, and C was rolled back.
    model: judgments__int_answers
    config: *demo_only
    overrides:
      vars: {judgments__citation_populations: newest}
    given:
      - input: ref('judgments__int_logged_answers')
        format: sql
        rows: |
          select
              cast(id as bigint) as answer_key, 1 as query_id, 'all' as context,
              'q' as normalised_query, false as is_ahead,
              cast(moment as timestamp) as answered_at, cast(moment as date) as day, id as asker,
              model, 'p' as prompt_template, 'c' as chunking_version,
              nullif('x', 'x') as negative_outcome, 1 as first_position, 2 as chunks,
              1 as cited_chunks, false as is_shuffled, true as is_in_window
          from (
              values
              ('1', 'A', '2026-03-01 10:00:00'), ('2', 'B', '2026-03-02 10:00:00'),
              ('3', 'C', '2026-03-03 10:00:00'), ('4', 'B', '2026-03-08 23:00:00'),
              ('5', 'A', '2026-03-09 01:00:00')
          ) as given (id, model, moment)
    expect:
      rows:
        - {answer_key: 1, outcome: other_population}
        - {answer_key: 2, outcome: used}
        - {answer_key: 3, outcome: other_population}
        - {answer_key: 4, outcome: used}
        - {answer_key: 5, outcome: other_population}
