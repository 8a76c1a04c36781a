unit_tests:
  - name: judgments__stopping_compares_the_same_result_at_the_same_place
    description: >
      Rates after a click are 10% and 25%, against 20% and 50% without one: half the clicks are
      lost, and 1,250 of those 2,000 showings followed a satisfied click, so 0.8 of such users left.
    model: judgments__stopping
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    overrides:
      vars: {judgments__correct_stopping: true, judgments__propensity_method: auto}
    given:
      - input: ref('judgments__int_position_counts')
        format: csv
        rows: |
          source,query_id,impressions,clicks,impressions_after_click,clicks_after_click
          clicks,1,2000,300,1000,100
          clicks,1,4000,1750,1000,250
      - input: ref('judgments__int_positions')
        rows:
          - {impressions_after_click: 2000, impressions_after_satisfied: 1250}
    expect:
      rows:
        - {continuation: 0.5, leaving_share: 0.8, is_corrected: true}

  - name: judgments__a_segment_too_thin_to_pool_takes_the_largest_curve
    model: judgments__int_positions
    config: *demo_only
    overrides:
      vars: {judgments__min_segment_clicks: 100}
    given:
      - input: ref('judgments__int_position_counts')
        rows:
          - {source: clicks, segment: desktop, clicks: 100}
          - {source: clicks, segment: mobile, clicks: 500}
          - {source: clicks, segment: tv, clicks: 60}
          - {source: clicks, segment: watch, clicks: 39}
    expect:
      rows:
        - {segment: desktop, curve_segment: desktop}
        - {segment: mobile, curve_segment: mobile}
        - {segment: tv, curve_segment: mobile}
        - {segment: watch, curve_segment: mobile}

  - name: judgments__a_steady_fall_is_told_from_a_wobble
    description: A rerun in the middle of the fall does not hide it.
    model: judgments__agreement_trend
    config: *demo_only
    given:
      - input: ref('judgments__finished_runs')
        format: csv
        rows: |
          source,build_id,pairs,kappa
          clicks,1,100,0.60
          clicks,2,100,0.80
          clicks,3,100,0.78
          clicks,4,100,0.78
          clicks,5,100,0.75
          clicks,6,100,0.72
          citations,1,100,0.80
          citations,2,100,0.70
          citations,3,100,0.82
          citations,4,100,0.72
      - {input: ref('judgments__agreement'), rows: []}
      - {input: ref('judgments__run_log'), rows: []}
      - {input: ref('judgments__int_human_labels'), rows: []}
    expect:
      format: csv
      rows: |
        source,build_id,is_in_fall
        clicks,1,false
        clicks,2,true
        clicks,3,true
        clicks,4,true
        clicks,5,true
        clicks,6,true
        citations,1,false
        citations,2,false
        citations,3,false
        citations,4,false
