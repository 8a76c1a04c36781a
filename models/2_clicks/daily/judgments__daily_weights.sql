{{ ledger('days') }}
-- depends_on: {{ ref('judgments__int_continuity') }}
-- Sums of 1 / display_probability, split at the clip levels so that each can be applied later.
with impressions as (
    select * from {{ ref('judgments__stg_impressions') }}
    where display_probability is not null and fault is null and {{ is_read('shown_at') }}
),

requests as (
    select * from {{ ref('judgments__int_requests') }}
    where outcome = 'used' and {{ is_recounted('day') }}
),

-- Only an irregular request can hold a result twice. Its highest showing counts.
showings as (
    {% for is_irregular in [false, true] %}
    select
        {% if is_irregular %}
        row_number() over (
            partition by requests.request_key, impressions.doc_id
            order by
                {{ list_position('position', 'impressions') }} asc,
                impressions.display_probability desc
        ) as showing,
        {% else %}
        1 as showing,
        {% endif %}
        requests.day,
        requests.request_key,
        impressions.doc_id,
        impressions.display_probability
    from impressions
    inner join requests on {{ request_key('impressions') }} = requests.request_key
    where
        requests.is_irregular = {{ is_irregular }} and {{ is_free() }}
        and impressions.position + requests.position_shift >= 1
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

weighted as (
    select
        showings.day,
        case when clicked_results.doc_key is null then 0 else 1 end as clicks,
        -- Below 1e-100 the square of a weight would overflow.
        case
            when showings.display_probability between 1e-100 and 1
                then 1 / showings.display_probability
        end as weight
    from showings
    left join {{ ref('judgments__int_clicked_results') }} as clicked_results
        on
            showings.request_key = clicked_results.request_key
            and {{ fast_hash('showings.doc_id') }} = clicked_results.doc_key
    where showings.showing = 1
)

select
    day,
    count(weight) as impressions,
    {{ total('case when weight is not null then clicks end') }} as clicks,
    sum(weight) as weights,
    sum(weight * weight) as squared_weights,
    sum(weight * clicks) as weighted_clicks,
    max(weight) as max_weight
from weighted
group by
    day,
    case
        {% for level in clip_levels() %}
        when weight <= {{ level }} then {{ level }}
        {% endfor %}
    end
