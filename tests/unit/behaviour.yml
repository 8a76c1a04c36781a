unit_tests:
  - name: a_click_is_satisfied_by_success_dwell_or_staying_away
    model: judgments__clicked_results
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    overrides:
      vars: {judgments__dwell_seconds: 20}
    given:
      - input: ref('judgments__dwell')
        format: sql
        rows: |
          select *, 1 as request_key, 0 as page_offset, 1 as position, 1 as original_position
          from (values
            ('long', true, 20), ('short', true, 19.9), ('gone', true, null), ('untimed', false, null),
            ('bought', true, 2), ('twice', true, 3), ('twice', true, 40)
          ) as clicks (doc_id, has_time, dwell_seconds)
      - input: ref('judgments__successes')
        rows:
          - {request_key: 1, doc_id: bought}
          - {request_key: 2, doc_id: short}
    expect:
      rows:
        - {doc_id: long, satisfied_by: dwell}
        - {doc_id: short, satisfied_by: null}
        - {doc_id: gone, satisfied_by: no_return}
        - {doc_id: untimed, satisfied_by: no_times}
        - {doc_id: bought, satisfied_by: success}
        - {doc_id: twice, satisfied_by: dwell}
