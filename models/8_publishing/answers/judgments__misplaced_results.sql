{{ view() }}
-- The good results that surely belong higher, and the poor ones that surely belong lower, today.
with graded as (
    {{ best_orders() }}
),

{% if has_click_log() %}
counts as (
    select
        counts.*,
        counts.impressions * curve.propensity as looks,
        counts.day = max(counts.day) over (partition by counts.pooled_id) as is_last_day,
        counts.day > {{ dialect().add_days('max(counts.day) over ()', -10) }} as is_recent
    from ({{ window_counts() }}) as counts
    inner join {{ ref_in_view('judgments__int_used_curves') }} as curve
        using (segment, page_offset, position)
    where curve.source = 'clicks' and counts.pooled_id in (select graded.query_id from graded)
),

-- Where each result stood on the last day that its query was asked, and how it did lately. What was
-- not shown then cannot be moved, and what was pinned is another rule's.
present as (
    select
        'clicks' as source,
        pooled_id as query_id,
        doc_id,
        sum(case when is_last_day then impressions * position end)
        / {{ as_double('sum(case when is_last_day then impressions end)') }} as position_now,
        sum(satisfied_clicks) as recent_satisfied,
        sum(looks) as recent_looks
    from counts
    where is_recent
    group by pooled_id, doc_id
    having bool_or(is_last_day) and not bool_or(is_last_day and coalesce(impressions_pinned, 0) > 0)
),

{% else %}
present as (
    {{ typed_select(none, dict(text='source doc_id', bigint='query_id',
        double='position_now recent_satisfied recent_looks')) }}
),

{% endif %}
-- An assumed curve may overrate what stands low, so there a much flatter one has to agree.
-- Citations have no daily counts, and go by their window.
labels as (
    select
        *,
        coalesce(position_now, mean_position) as position,
        case
            when is_curve_assumed then impressions * power(examinations / impressions, 0.25)
            else examinations
        end as exposure,
        satisfied_rate * examinations as satisfied,
        satisfied_rate * coalesce(recent_satisfied / recent_looks / nullif(relevance, 0), 1)
            as recent_rate,
        coalesce(recent_looks, examinations) as recent_exposure,
        sum(satisfied_rate * examinations) over same_query / sum(examinations) over same_query
            as usual_rate,
        row_number() over (partition by source, query_id order by best_position) as best_place
    from graded
    left join present using (source, query_id, doc_id)
    where absence is null and (position_now is not null or source = 'citations')
    window same_query as (partition by source, query_id)
),

-- A result gains a vote for each worse one that stands above it, and loses one for each better one
-- below it. The gap must be three standard errors over the window, and one in its last ten days.
-- The square root of a Poisson rate has the variance 1 / (4 * exposure), whatever the rate.
balances as (
    select
        source,
        query_id,
        own.doc_id,
        sum(sign(own.grade - other.grade)) as upward
    from labels as own
    inner join labels as other using (source, query_id)
    where
        sign(own.grade - other.grade) * (own.position - other.position) > 0.5
        and sign(own.grade - other.grade)
        * (sqrt(own.satisfied / own.exposure) - sqrt(other.satisfied / other.exposure))
        > 3 * sqrt(0.25 / own.exposure + 0.25 / other.exposure)
        and sign(own.grade - other.grade) * (sqrt(own.recent_rate) - sqrt(other.recent_rate))
        > sqrt(0.25 / own.recent_exposure + 0.25 / other.recent_exposure)
    group by 1, 2, 3
),

misplaced as (
    select * from labels
    inner join balances using (source, query_id, doc_id)
),

-- The rows of the log's last two days that were set aside for their stock.
sold_out as (
    select distinct doc_id from {{ ref_in_view('judgments__rejected_rows') }}
    where reason = 'out_of_stock' and (day is null or day >= (
        select {{ dialect().add_days('max(versions.window_end)', -1) }}
        from {{ ref_in_view('judgments__int_decisions') }} as versions
    ))
)

select
    source,
    query_id,
    context,
    query,
    doc_id,
    title,
    url,
    case when upward > 0 then 'boost' else 'bury' end as action,
    grade,
    position as mean_position,
    cast(best_place as integer) as suggested_position,
    impressions,
    cast(abs(upward) as integer) as passes
from ({{ with_titles('misplaced', fields=['title', 'url', 'in_stock']) }}) as titled
where
    (
        upward < 0 and grade <= 1 and best_place > position + 0.5
        -- To be worse than another is not enough. It must surely be poor for its query, lately.
        -- Poor is under three quarters of the query's usual rate.
        and sqrt(recent_rate) + sqrt(1 / recent_exposure) < sqrt(0.75 * usual_rate)
    )
    or (
        upward > 0 and grade >= 2 and best_place < position - 0.5 and in_stock is not false
        and doc_id not in (select sold_out.doc_id from sold_out)
    )
