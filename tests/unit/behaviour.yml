unit_tests:
  - name: a_click_is_satisfied_by_success_dwell_or_staying_away
    model: judgments__int_clicked_results
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    overrides:
      vars: {judgments__dwell_seconds: 20}
    given:
      - input: ref('judgments__int_dwell')
        format: sql
        rows: |
          select 1 as request_key, doc_key, 0 as page_offset, 1 as position, 1 as original_position,
            if(has_time, timestamp '2026-03-02', null) as clicked_at, 1 as end_kind, dwell_seconds,
            false as is_tab, false as follows_stray_return
          from (values
            (1, true, 20), (2, true, 19.9), (3, true, null), (4, false, null), (5, true, 2),
            (6, true, 3), (6, true, 40)
          ) as clicks (doc_key, has_time, dwell_seconds)
      - input: ref('judgments__int_requests')
        rows:
          - {request_key: 1}
      - input: ref('judgments__int_successes')
        rows:
          - {request_key: 1, doc_key: 5}
          - {request_key: 2, doc_key: 2}
    expect:
      rows:
        - {doc_key: 1, satisfied_by: dwell}
        - {doc_key: 2, satisfied_by: null}
        - {doc_key: 3, satisfied_by: no_return}
        - {doc_key: 4, satisfied_by: no_times}
        - {doc_key: 5, satisfied_by: success}
        - {doc_key: 6, satisfied_by: dwell}
