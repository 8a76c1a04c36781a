unit_tests:
  - name: judgments__a_ubi_event_belongs_to_the_search_that_it_names_or_else_the_latest
    model: judgments__ubi_linked_records
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    given:
      - input: ref('judgments__ubi_records')
        rows:
          - {record_type: query, query_id: q, user_query: tax, logged_at: "2026-01-01 10:00:00"}
          - {record_type: query, query_id: q, user_query: vat, logged_at: "2026-01-01 11:00:00"}
          - {record_type: click, query_id: q, doc_id: early, logged_at: "2026-01-01 09:59:59"}
          - {record_type: click, query_id: q, doc_id: tied, user_query: va, logged_at: "2026-01-01 11:00:00"}
          - {record_type: click, query_id: q, doc_id: named, user_query: tax, logged_at: "2026-01-01 12:00:00"}
          - {record_type: click, query_id: other, doc_id: alone, user_query: own}
    expect:
      rows:
        - {doc_id: null, query: tax}
        - {doc_id: null, query: vat}
        - {doc_id: early, query: tax}
        - {doc_id: tied, query: vat}
        - {doc_id: named, query: tax}
        - {doc_id: alone, query: own}
