{{ config(enabled=may_calibrate()) }}
-- Each rated pair graded by the fit that never saw its query, so that no fit marks its own work.
with scored as (
    select
        *,
        {{ blend('pairs', 'fits') }} as score
    from {{ ref('judgments__int_rated_pairs') }} as pairs
    inner join {{ ref('judgments__int_fits') }} as fits using (fold)
)

select
    *,
    {{ fitted_grade('score') }} as grade
from scored
