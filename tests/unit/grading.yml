unit_tests:
  - name: examinations_and_weighted_clicks_divide_out_position
    description: 100 x 1 + 300 x 0.25 = 175 examinations; 20 / 1 + 15 / 0.25 = 80 weighted clicks.
    model: judgments__int_evidence
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    given:
      - input: ref('judgments__int_position_counts')
        format: csv
        rows: |
          source,segment,page_offset,query_id,doc_id,position,impressions,satisfied_clicks,impressions_after_satisfied
          clicks,all,0,1,a,1,100,20,0
          clicks,all,0,1,a,5,300,15,0
      - input: ref('judgments__int_used_curves')
        format: sql
        rows: |
          select *, 'clicks' as source, 'all' as segment, 0 as page_offset,
            0.0 as lost_propensity, 1.0 as presence, 0.0 as trusted_clicks
          from (values (1, 1.0), (5, 0.25)) as curve (position, propensity)
      - input: ref('judgments__propensities')
        rows: []
    expect:
      rows:
        - {impressions: 400, examinations: 175, weighted_clicks: 80, mean_position: 4}

  - name: evidence_is_what_a_good_result_would_have_earned
    description: >
      A good result's rate is (11 x 10 / 20 + 9 x 8 / 48 + 0) / 20 = 0.35. So 20 examinations are
      evidence of 7, and 16 of 5.6, whatever their own clicks.
    model: judgments__int_scores
    config: *demo_only
    given:
      - input: ref('judgments__int_evidence')
        format: csv
        rows: |
          source,query_id,doc_id,satisfied_clicks,examinations
          clicks,1,enough,11,20
          clicks,1,plenty,9,48
          clicks,1,thin,0,16
      - input: ref('judgments__int_positions')
        rows:
          - {source: clicks, satisfied_clicks: 20}
      - input: ref('judgments__int_query_totals')
        rows:
          - {source: clicks, query_id: 1}
      - {input: "ref('judgments__query_texts')", rows: []}
      - {input: "ref('judgments__int_satisfaction')", rows: []}
      - {input: "ref('judgments__int_used_curves')", rows: []}
      - {input: "ref('judgments__daily_counts')", rows: []}
      - {input: "ref('judgments__days')", rows: []}
    expect:
      rows:
        - {doc_id: enough, evidence: 7}
        - {doc_id: plenty, evidence: 16.8}
        - {doc_id: thin, evidence: 5.6}

  - name: scores_are_divided_by_the_best_or_the_floor
    description: >
      The queries' best scores are 0.4, 0.5 and 0.1, so the floor is 0.5 x 0.4 = 0.2, and only the
      third query is divided by it.
    model: judgments__int_support
    config: *demo_only
    overrides:
      vars:
        judgments__weak_query_floor: 0.5
        judgments__grade_cutoffs: [0.15, 0.40, 0.75]
        judgments__min_evidence: 6
        judgments__min_users: 3
    given:
      - input: ref('judgments__int_scores')
        format: csv
        rows: |
          source,is_asked_once,query,query_id,doc_id,score,evidence,pair_users
          clicks,false,q,1,a,0.4,6,3
          clicks,false,q,1,b,0.3,6,3
          clicks,false,q,1,c,0.16,6,3
          clicks,false,q,1,d,0.06,6,3
          clicks,false,q,1,e,0.059,6,3
          clicks,false,q,1,thin,1.0,5.6,3
          clicks,false,q,1,private,1.0,6,2
          clicks,false,q,2,f,0.5,6,3
          clicks,false,q,2,g,0.0,6,3
          clicks,false,q,3,weak,0.1,6,3
          clicks,false,q,3,weaker,0.02,6,3
          clicks,false,q,4,alone,0.9,6,3
      - input: ref('judgments__int_query_totals')
        rows:
          - {source: clicks, query_id: 1, users: 9}
          - {source: clicks, query_id: 2, users: 9}
          - {source: clicks, query_id: 3, users: 9}
          - {source: clicks, query_id: 4, users: 9}
      - {input: "ref('judgments__int_evidence')", rows: []}
      - {input: "ref('judgments__daily_queries')", rows: []}
    expect:
      rows:
        - {doc_id: a, divisor: 0.4, withheld_reason: null}
        - {doc_id: b, divisor: 0.4, withheld_reason: null}
        - {doc_id: c, divisor: 0.4, withheld_reason: null}
        - {doc_id: d, divisor: 0.4, withheld_reason: null}
        - {doc_id: e, divisor: 0.4, withheld_reason: null}
        - {doc_id: private, divisor: 0.4, withheld_reason: too_few_users}
        - {doc_id: f, divisor: 0.5, withheld_reason: null}
        - {doc_id: g, divisor: 0.5, withheld_reason: null}
        - {doc_id: weak, divisor: 0.2, withheld_reason: null}
        - {doc_id: weaker, divisor: 0.2, withheld_reason: null}
        - {doc_id: alone, divisor: null, withheld_reason: only_supported_document}
