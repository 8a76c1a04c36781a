unit_tests:
  - name: the_chain_multiplies_mantel_haenszel_ratios
    description: >
      From 1 to 2: (10 x 100 / 200 + 30 x 100 / 400) / (40 x 100 / 200 + 20 x 300 / 400) = 12.5 / 35.
      From 2 to 3: one half. Nothing links 3 to 4, so 5 is out of reach.
    model: judgments__int_chained_curves
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    given:
      - input: ref('judgments__int_fit_counts')
        format: csv
        rows: |
          source,method,segment,page_offset,pair_key,position,impressions,clicks
          clicks,em,all,0,1,1,100,40
          clicks,em,all,0,1,2,100,10
          clicks,em,all,0,2,1,100,20
          clicks,em,all,0,2,2,300,30
          clicks,em,all,0,3,2,100,20
          clicks,em,all,0,3,3,100,10
          clicks,em,all,0,4,4,100,20
          clicks,em,all,0,4,5,100,10
    expect:
      rows:
        - {position: 2, propensity: 0.357142857}
        - {position: 3, propensity: 0.178571429}

  - name: auto_takes_swaps_then_em_then_the_seed
    description: Each source here is one case. ln(0.5 / 0.3) = 0.51 is over three standard errors of 0.1.
    model: judgments__int_curve_choices
    config: *demo_only
    overrides:
      vars: {judgments__propensity_method: auto}
    given:
      - input: ref('judgments__int_curves')
        format: csv
        rows: |
          source,method,pairing,segment,page_offset,position,impressions,basis,propensity,log_se
          precise,swaps,swaps,all,0,2,1,measured,0.5,0.05
          precise,em,em,all,0,2,1,measured,0.5,0.01
          contradicted,swaps,swaps,all,0,2,1,measured,0.5,0.1
          contradicted,em,em,all,0,2,1,measured,0.3,0.01
          consistent,swaps,swaps,all,0,2,1,measured,0.5,0.1
          consistent,em,em,all,0,2,1,measured,0.4,0.01
          vague,em,em,all,0,2,1,measured,0.4,0.26
      - input: ref('judgments__int_positions')
        rows:
          - {source: precise, clicks: 1000}
          - {source: contradicted, clicks: 1000}
          - {source: consistent, clicks: 1000}
          - {source: vague, clicks: 1000}
    expect:
      rows:
        - {source: precise, method: swaps}
        - {source: contradicted, method: swaps}
        - {source: consistent, method: em}
        - {source: vague, method: seed}
