-- Random swaps are believed when they are precise, or when they contradict the observational fit,
-- which personalisation can mislead. Precision is the mean standard error of log propensity over
-- the top ten, where a position that no fit reaches counts as 0.5. A forced method is for clicks.
{% set wanted = setting('propensity_method') %}
{% set family = ['chain'] if wanted == 'chain' or not dialect().runs_python else ['em', 'swaps'] %}
{% set wants_flat = setting('citation_curve') == 'flat' %}
with top_ten as (
    select * from {{ ref('judgments__int_curves') }}
    where pairing <> 'none' and page_offset = 0 and position between 2 and 10
),

fits as (
    select
        own.source,
        own.method,
        own.pairing,
        sum(own.impressions * coalesce(own.log_se, 0.5)) / nullif(sum(own.impressions), 0)
            as mean_log_se,
        coalesce(bool_or(
            own.basis = 'measured'
            and abs(ln(own.propensity / observed.propensity)) > 3 * own.log_se
        ), false) as contradicts_observed,
        -- People do not look at a later place much more often than at the first.
        -- So a curve that surely rises a quarter above first place is a broken fit.
        own.source = 'clicks' and max(own.propensity / exp(2 * own.log_se)) > 1.25 as is_impossible
    from top_ten as own
    left join top_ten as observed
        on
            own.source = observed.source
            and own.segment = observed.segment
            and own.position = observed.position
            and (own.method = 'chain') = (observed.method = 'chain')
            and own.pairing = 'swaps'
            and observed.pairing = 'em'
            and observed.log_se is not null
    where {{ is_one_of('own.method', family) }}
    group by own.source, own.method, own.pairing
),

preferences as (
    select
        *,
        case
            when is_impossible or (source = 'citations' and {{ wants_flat }}) then null
            {% if wanted in ['em', 'swaps', 'seed'] %}
            when source = 'clicks' then case when method = '{{ wanted }}' then 1 end
            {% endif %}
            -- An error of 0.05 (about 10% either way) is precise; past 0.25 a fit says too little.
            when pairing = 'swaps' and (mean_log_se <= 0.05 or contradicts_observed) then 1
            when pairing = 'swaps' and source = 'citations' and mean_log_se <= 0.1 then 1
            when pairing = 'em' and mean_log_se <= 0.25 then 2
            when mean_log_se <= 0.25 then 3
            when source = 'clicks' and {{ wanted == 'chain' }}
                then case when pairing = 'em' then 4 else 5 end
        end as preference
    from fits
),

chosen as (
    select
        *,
        row_number() over (partition by source order by preference, mean_log_se) as choice
    from preferences
    where preference is not null
),

sources as (
    select
        source,
        sum(clicks) as clicks,
        sum(moved_impressions) as moved_impressions
    from {{ ref('judgments__int_positions') }}
    group by source
)

select
    sources.source,
    coalesce(chosen.method, case when sources.source = 'citations' then 'flat' else 'seed' end)
        as method,
    coalesce(chosen.pairing, 'none') as pairing,
    chosen.mean_log_se,
    case
        when sources.source = 'citations' and {{ wants_flat }}
            then 'judgments__citation_curve chose it.'
        when
            sources.source = 'citations' and chosen.preference is null
            and sources.clicks >= {{ min_clicks_to_fit() }}
            then {{ message('the order of the chunks varied too little. Shuffle them for some
                answers and log original_position (docs/citations.md).') }}
        when
            sources.source = 'clicks' and {{ wanted != 'auto' }}
            and (chosen.preference is not null or {{ wanted == 'seed' }})
            then 'judgments__propensity_method chose it.'
        when chosen.preference = 1 and chosen.contradicts_observed
            then 'the random swaps contradict the observational fit, as under personalisation.'
        when chosen.preference in (1, 3) then 'the random swaps are precise enough.'
        when chosen.preference = 2 then 'enough results were seen at several positions.'
        when sources.source = 'clicks' and (select bool_or(fits.is_impossible) from fits)
            then 'the fitted curve rises down the list, which cannot be true.'
        when sources.clicks < {{ min_clicks_to_fit() }}
            then {{ message('the log has <sources.clicks> <sources.source>, and a fit needs '
                ~ min_clicks_to_fit() ~ '.') }}
        when {{ wanted == 'swaps' }} and sources.moved_impressions = 0
            then 'no swaps were logged. Log original_position for randomly swapped results.'
        else
            'too few clicked results were seen at more than one position. Swap neighbouring results'
            || ' for 2% of sessions and log original_position, so that position bias can be'
            || ' measured (docs/swaps.md).'
    end as reason
from sources
left join chosen on sources.source = chosen.source and chosen.choice = 1
