{{ config(materialized='ephemeral') }}
-- Each source's current grades, with those of a flatter and a steeper curve where it is assumed.
with standing as (
    {{ current_versions() }}
),

on_measured_curves as (
    select * from standing
    where is_curve_assumed is not true
),

on_assumed_curves as (
    select * from standing
    where is_curve_assumed
),

measured as (
    {{ labels_of('on_measured_curves') }}
),

assumed as (
    {{ labels_of('on_assumed_curves') }}
),

bracketed as (
    {{ with_curve_grades('assumed') }}
)

select
    source,
    version,
    query_id,
    context,
    query,
    doc_id,
    absence,
    grade,
    grade as grade_if_flatter,
    grade as grade_if_steeper
from measured
union all
select
    source,
    version,
    query_id,
    context,
    query,
    doc_id,
    absence,
    grade,
    grade_if_flatter,
    grade_if_steeper
from bracketed
