unit_tests:
  - name: raters_count_as_their_median_and_the_newest_set_gates
    model: judgments__human_labels
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    overrides:
      vars: {judgments__anchor_set: null}
    given:
      - input: ref('judgments__human_ratings')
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
      Humans prefer a to b and c, and b to c. Our scores get a-b right, tie b-c and get a-c right.
      The ranker had b above a, and c above both.
    model: judgments__query_agreement
    config: *demo_only
    given:
      - input: ref('judgments__compared_labels')
        format: csv
        rows: |
          source,anchor_set,labels,query_id,doc_id,human_grade,grade,score,mean_position
          clicks,x,derived,1,a,3,3,0.9,3
          clicks,x,derived,1,b,2,1,0.2,2
          clicks,x,derived,1,c,0,2,0.2,1
    expect:
      rows:
        - {pairs: 3, exact_hits: 1, near_hits: 2, products: 11, preferences: 3, preference_hits: 2.5, mistakes: 3, mistake_hits: 2.5}

  - name: kappa_is_quadratic_weighted
    description: >
      Ours 0, 1, 2, 3 against 0, 2, 1, 3. Squared disagreement averages 0.5, and 2.5 by chance, so
      kappa is 0.8. Four pairs cannot beat chance.
    model: judgments__agreement_figures
    config: *demo_only
    given:
      - input: ref('judgments__query_agreement')
        format: csv
        rows: |
          source,anchor_set,labels,pairs,exact_hits,near_hits,ours,theirs,ours_squared,theirs_squared,products,preferences,preference_hits,mistakes,mistake_hits,well_ranked,well_ranked_hits
          clicks,x,derived,4,2,4,6,6,14,14,13,8,4,4,1,4,3
    expect:
      rows:
        - {exact: 0.5, within_one: 1, kappa: 0.8, pairwise_accuracy: 0.5, balanced_accuracy: 0.5, mistakes_caught: 0.25, beats_shuffling: false}

  - name: the_gate_follows_its_table
    description: Each source here is one case.
    model: judgments__agreement
    config: *demo_only
    overrides:
      vars: {judgments__agreement_warn: 0.85, judgments__agreement_fail: 0.75}
      macros:
        label_kinds: [derived]
        stored: select '' as source, '' as status, '' as outcome where false
    given:
      - input: ref('judgments__anchors')
        format: csv
        rows: |
          source,anchor_set,is_gating,human_grades,is_two_level,matches_nothing
          at_warn,x,true,99,false,false
          at_fail,x,true,99,false,false
          under_fail,x,true,99,false,false
          chance,x,true,99,false,false
          uneven,x,true,99,false,false
          uneven_in_nine,x,true,99,false,false
          four_queries,x,true,99,false,false
          binary,x,true,99,true,false
          few,x,true,99,false,false
          unmatched,x,true,99,false,true
          broken,x,true,99,false,false
      - input: ref('judgments__agreement_figures')
        format: csv
        rows: |
          source,anchor_set,labels,queries,pairs,within_one,beats_shuffling,holds_across_queries
          at_warn,x,derived,5,30,0.85,true,true
          at_fail,x,derived,5,30,0.75,true,true
          under_fail,x,derived,2,30,0.74,true,false
          chance,x,derived,2,30,0.99,false,true
          uneven,x,derived,10,30,0.99,true,false
          uneven_in_nine,x,derived,9,30,0.99,true,false
          four_queries,x,derived,4,30,0.99,true,true
          binary,x,derived,5,30,0.5,true,true
          few,x,derived,5,29,0.1,false,false
          broken,x,derived,5,30,0.99,true,true
      - {input: ref('judgments__baseline_leads'), rows: []}
      - input: ref('judgments__input_faults')
        rows:
          - {source: broken, is_fatal: true}
          - {source: at_warn, is_fatal: false}
    expect:
      rows:
        - {source: at_warn, status: pass}
        - {source: at_fail, status: warn}
        - {source: under_fail, status: fail}
        - {source: chance, status: fail}
        - {source: uneven, status: fail}
        - {source: uneven_in_nine, status: unanchored}
        - {source: four_queries, status: unanchored}
        - {source: binary, status: pass}
        - {source: few, status: unanchored}
        - {source: unmatched, status: fail}
        - {source: broken, status: fail}
