{{ config(post_hook="{{ click_judgments.announce_diagnostics() }}") }}
-- What this run's diagnostics found, in words. None of it stops publishing.
with habits as (
    select
        {{ finding('users_stop', 'Users stop once satisfied: a click above a result takes away <%(1
            - continuation)> of its clicks.') }},
        stopping.is_corrected and choices.pairing <> 'none' as is_corrected
    from {{ ref('judgments__stopping') }} as stopping
    inner join {{ ref('judgments__int_curve_choices') }} as choices using (source)
    where stopping.is_detected
    union all
    select
        {{ finding('users_trust', 'About <%trusting_share> of the clicks on first place come
            whatever is there.') }},
        is_corrected
    from {{ ref('judgments__trust') }}
    where is_detected
),

findings as (
    select
        source,
        name,
        case when is_corrected then 'note' else level end as level,
        message || case when is_corrected then ' This is' else ' This is not' end
        || ' corrected for.' as message
    from habits
    {% if has_click_log() %}
    union all
    select
        {{ finding('curve_not_flat', 'After correction, the same results are clicked
            <%corrected_ratio> as often at position <position> as at position 1. The curve does not
            fit these clicks.') }}
    from (
        select * from {{ ref('judgments__position_rates') }}
        where not is_flat
        order by abs(ln(corrected_ratio)) desc, position asc
        limit 1
    ) as worst_position
    union all
    select
        'clicks' as source,
        'swaps_not_' || name as name,
        'warn' as level,
        'The logged swaps do not look random: ' || case name
            when 'mirrored' then 'moves down are not matched by moves up.'
            when 'same_users' then 'swapped pages went to users who click unlike the others.'
            when 'even_over_days' then 'their share of traffic differs widely from day to day.'
            when 'even_over_positions' then 'some positions get far more of them than others.'
            when 'even_over_results' then 'some results get far more of them than others.'
        end as message
    from {{ ref('judgments__swap_checks') }}
    where not looks_random
    union all
    select
        'clicks' as source,
        'heavy_' || weights || '_weights' as name,
        'warn' as level,
        {{ message('Weighted by <weights>, the log is worth <%(effective_sample_size / impressions)>
            of its impressions. See judgments__weight_audit.') }} as message
    from {{ ref('judgments__weight_audit') }}
    where
        (is_used or (weights = 'display_probability' and clip is null))
        and effective_sample_size < 0.1 * impressions
        -- Random swaps have rare moves by design, and the fit does not weight them.
        and (weights = 'position' or not exists (select 1 from {{ ref('judgments__swap_checks') }}))
    union all
    select
        {{ finding('pairs_limited', 'Documents in no preference pair, since their query has more
            than judgments__max_pair_documents: <sum(left_out)>. Such queries: <count(*)>.', 'note',
            "'clicks'") }}
    from (
        select count(*) - {{ setting('max_pair_documents') }} as left_out
        from {{ ref('judgments__int_support') }}
        where {{ is_pairable() }}
        group by query_id
    ) as queries
    where left_out > 0
    having count(*) > 0
    {% endif %}
    {% if has_input('human_grades') %}
    union all
    select
        {{ finding('agreement_falling', "Agreement with human grades has fallen steadily over the
            last <count(*)> <replace(series, '_', ' ')>: kappa went from <cast(max(kappa) as
            decimal(4, 2))> to <cast(min(kappa) as decimal(4, 2))>.") }}
    from {{ ref('judgments__agreement_trend') }}
    where is_in_fall
    group by source, series
    {% endif %}
)

select
    source,
    name,
    case when {{ is_one_of('name', setting('muted_diagnostics')) }} then 'note' else level end
        as level,
    message
from findings
