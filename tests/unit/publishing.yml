unit_tests:
  - name: sudden_changes_raise_alarms_and_ordinary_ones_do_not
    description: Each source here is one case; the day before had 1,000 requests and 500 clicks.
    model: judgments__int_alarms
    config: &demo_only
      enabled: "{{ project_name == 'click_judgments' and var('judgments__impressions', none) is none and var('judgments__ubi', none) is none and var('judgments__retrievals', none) is none }}"
    overrides:
      vars:
        judgments__max_volume_fall: 0.5
        judgments__max_click_rate_fall: 0.3
        judgments__max_changed_grades: 0.4
      macros:
        settings_json: "{}"
        stored: >
          select unnest(['steady', 'empty', 'early', 'unclicked', 'regraded', 'gap', 'weekdays'])
              as source,
            1 as build_id, 'published' as outcome, 1000 as requests, 500 as clicks,
            date '2026-03-01' as window_end, 1000 as last_day_requests
        traffic: |
          select source, date '2026-03-01' as day, 1000 as requests, 500 as clicks,
            timestamp '2026-03-01 23:59:00' as last_shown_at
          from unnest(['steady', 'empty', 'early', 'unclicked', 'regraded']) as cases (source)
          union all
          select source, date '2026-03-02', requests, clicks, date '2026-03-02' + to_hours(hour)
          from (values
            ('steady', 500, 210, 23), ('empty', 499, 250, 23), ('early', 50, 25, 2),
            ('unclicked', 1000, 300, 23), ('regraded', 1000, 500, 23)
          ) as days (source, requests, clicks, hour)
          union all
          select source, date '2026-03-01' + unnest(offsets), 1000, 500, timestamp '2026-03-01 23:59:00'
          from (values
            ('gap', [-6, -5, -4, -3, -2, -1, 0, 2]), ('weekdays', [-8, -7, -4, -3, -2, -1, 0, 3])
          ) as days (source, offsets)
    given:
      - input: ref('judgments__builds')
        rows:
          - {build_id: 1, label_settings: "{}"}
      - input: ref('judgments__input_audit')
        rows: []
      - input: ref('judgments__int_proposals')
        format: csv
        rows: |
          product,source,window_end,requests,clicks,regraded,changed_grades,current_version,is_recalibrated
          grades,steady,2026-03-02,1500,710,100,40,1,false
          grades,empty,2026-03-02,1499,750,100,0,1,false
          grades,early,2026-03-02,1050,525,100,0,1,false
          grades,unclicked,2026-03-02,2000,800,100,0,1,false
          grades,regraded,2026-03-02,2000,1000,100,41,1,false
          grades,gap,2026-03-03,2000,1000,100,0,1,false
          grades,weekdays,2026-03-04,2000,1000,100,0,1,false
    expect:
      rows:
        - {source: empty, name: volume_fell}
        - {source: gap, name: volume_fell}
        - {source: unclicked, name: click_rate_fell}
        - {source: regraded, name: grades_jumped}
