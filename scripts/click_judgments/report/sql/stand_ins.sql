-- Empty views for the tables that a warehouse may lack: the build did not have their input, or an
-- earlier release made it. facts.py runs the statements whose table is absent.
create temporary view judgments__int_human_labels as
select *, true as is_gating from judgments__current where false;

create temporary view judgments__titles as
select context, doc_id, '' as title, '' as url from judgments__current where false;

create temporary view judgments__query_health as
select
    source, query_id, context, query, 0 as requests, 0.0 as traffic_share, 0 as best_grade,
    0.0 as satisfied_rate, 0.0 as no_result_rate, 0.0 as live_ndcg, 0.0 as missed_clicks
from judgments__current
where false;

create temporary view judgments__position_rates as
select
    source, 0 as position, 0 as pairs, 0.0 as corrected_rate, 0.0 as corrected_rate_low,
    0.0 as corrected_rate_high, 0.0 as corrected_ratio, true as is_flat
from judgments__current
where false;
