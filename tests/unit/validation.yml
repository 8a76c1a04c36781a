unit_tests:
  - name: raters_count_as_their_median_and_the_newest_set_gates
    model: judgments__int_human_labels
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    overrides:
      vars: {judgments__anchor_set: null}
    given:
      - input: ref('judgments__int_human_ratings')
        format: csv
        rows: |
          anchor_set,applies_to,query_id,doc_id,grade,is_duplicate
          v10,clicks,1,three,0,false
          v10,clicks,1,three,3,false
          v10,clicks,1,three,3,false
          v10,clicks,1,two,1,false
          v10,clicks,1,two,2,false
          v10,clicks,1,two,2,true
          v9,clicks,1,older,0,false
    expect:
      rows:
        - {doc_id: three, grade: 3, raters: 3, is_gating: true}
        - {doc_id: two, grade: 1, raters: 2, is_gating: true}
        - {doc_id: older, grade: 0, raters: 1, is_gating: false}

  - name: preferences_compare_scores_and_ties_count_half
    description: >
      Humans prefer a and b to c and d. Our scores get a-c and a-d right, tie b-c and get b-d wrong.
      The ranker had only a-c right.
    model: judgments__int_agreement_figures
    config: *demo_only
    given:
      - input: ref('judgments__int_compared_labels')
        format: csv
        rows: |
          source,anchor_set,labels,query_id,doc_id,human_grade,grade,score,mean_position
          clicks,x,derived,1,a,3,3,0.9,2
          clicks,x,derived,1,b,3,1,0.2,4
          clicks,x,derived,1,c,0,1,0.2,3
          clicks,x,derived,1,d,0,2,0.5,1
    expect:
      rows:
        - {pairs: 4, exact: 0.25, pairwise_accuracy: 0.625, mistakes_caught: 0.5, balanced_accuracy: 0.75}

  - name: kappa_is_quadratic_weighted
    description: >
      Ours 0, 1, 2, 3 against 0, 2, 1, 3. Squared disagreement averages 0.5, and 2.5 by chance, so
      kappa is 0.8. Four pairs cannot beat chance.
    model: judgments__int_agreement_figures
    config: *demo_only
    given:
      - input: ref('judgments__int_compared_labels')
        format: csv
        rows: |
          source,anchor_set,labels,query_id,is_two_level,grade,human_grade
          clicks,x,derived,1,false,0,0
          clicks,x,derived,1,false,1,2
          clicks,x,derived,1,false,2,1
          clicks,x,derived,1,false,3,3
    expect:
      rows:
        - {exact: 0.5, within_one: 1, kappa: 0.8, beats_shuffling: false}

  - name: the_gate_follows_its_table
    description: Each set of human grades here is one case.
    model: judgments__int_verdicts
    config: *demo_only
    overrides:
      vars: {judgments__agreement_warn: 0.85, judgments__agreement_fail: 0.75}
      macros:
        label_kinds: [derived]
        stored: select 'clicks' as source, 'pass' as status, 'published' as outcome
    given:
      - input: ref('judgments__int_human_labels')
        format: csv
        rows: |
          source,anchor_set,is_gating,is_two_level,query_id,doc_id
          clicks,at_warn,false,false,1,shown
          clicks,at_fail,false,false,1,shown
          clicks,under_fail,false,false,1,shown
          clicks,chance,false,false,1,shown
          clicks,uneven,false,false,1,shown
          clicks,uneven_in_nine,false,false,1,shown
          clicks,four_queries,false,false,1,shown
          clicks,binary,false,true,1,shown
          clicks,few,false,false,1,shown
          clicks,unmatched,false,false,1,never_shown
          citations,broken,false,false,1,shown
      - input: ref('judgments__int_evidence')
        rows:
          - {source: clicks, query_id: 1, doc_id: shown}
          - {source: citations, query_id: 1, doc_id: shown}
      - input: ref('judgments__int_agreement_figures')
        format: csv
        rows: |
          source,anchor_set,subject,queries,pairs,within_one,beats_shuffling,kappa_low
          clicks,at_warn,derived,5,30,0.85,true,0.01
          clicks,at_fail,derived,5,30,0.75,true,0.01
          clicks,under_fail,derived,2,30,0.74,true,0
          clicks,chance,derived,2,30,0.99,false,0.01
          clicks,uneven,derived,10,30,0.99,true,0
          clicks,uneven_in_nine,derived,9,30,0.99,true,0
          clicks,four_queries,derived,4,30,0.99,true,0.01
          clicks,binary,derived,5,30,,true,0.01
          clicks,few,derived,5,29,0.1,false,0
          citations,broken,derived,5,30,0.99,true,0.01
      - {input: ref('judgments__int_pair_figures'), rows: []}
      - input: ref('judgments__int_input_checks')
        rows:
          - {source: citations, name: faulty_rows, level: fail}
          - {source: clicks, name: faulty_rows, level: warn}
    expect:
      format: csv
      rows: |
        anchor_set,product,status
        at_warn,grades,pass
        at_fail,grades,warn
        under_fail,grades,fail
        chance,grades,fail
        uneven,grades,fail
        uneven_in_nine,grades,unanchored
        four_queries,grades,unanchored
        binary,grades,pass
        few,grades,unanchored
        unmatched,grades,fail
        broken,grades,fail
        ,grades,fail
        ,grades,fail
        ,pairs,fail
        ,pairs,fail
        ,pairs,fail
        ,pairs,unanchored
