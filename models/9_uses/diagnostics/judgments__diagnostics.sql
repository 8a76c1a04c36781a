{{ config(post_hook="{{ click_judgments.announce_diagnostics() }}") }}
-- What this run's diagnostics found, in words. None of it stops publishing.
with position_rates as (
    {{ ref_or_empty('judgments__position_rates', has_click_log(),
        text='source', integer='position', double='corrected_ratio', boolean='is_flat') }}
),

swap_checks as (
    {{ ref_or_empty('judgments__swap_checks', has_click_log(),
        text='name', boolean='looks_random') }}
),

weight_audit as (
    {{ ref_or_empty('judgments__weight_audit', has_click_log(),
        text='weights', bigint='impressions', double='clip effective_sample_size',
        boolean='is_used') }}
),

agreement_trend as (
    {{ ref_or_empty('judgments__agreement_trend', has_input('human_grades'),
        text='source series', double='kappa', boolean='is_in_fall') }}
),

worst_position as (
    select * from position_rates
    where not is_flat
    order by abs(ln(corrected_ratio)) desc, position asc
    limit 1
),

stopping as (
    select
        stopping.source,
        stopping.continuation,
        stopping.is_corrected and choices.pairing <> 'none' as is_corrected
    from {{ ref('judgments__stopping') }} as stopping
    inner join {{ ref('judgments__int_curve_choices') }} as choices
        on stopping.source = choices.source
    where stopping.is_detected
),

falls as (
    select
        source,
        replace(series, '_', ' ') as series,
        count(*) as steps,
        cast(max(kappa) as decimal(4, 2)) as highest,
        cast(min(kappa) as decimal(4, 2)) as lowest
    from agreement_trend
    where is_in_fall
    group by source, series
),

crowded_queries as (
    select count(*) - {{ setting('max_pair_documents') }} as left_out
    from {{ ref('judgments__candidates') }}
    where {{ is_pairable() }}
    group by query_id
    having count(*) > {{ setting('max_pair_documents') }}
),

findings as (
    select
        source,
        'curve_not_flat' as name,
        'warn' as level,
        {{ message('After correction, the same results are clicked <%corrected_ratio> as often at
            position <position> as at position 1. The curve does not fit
            these clicks.') }} as message
    from worst_position
    union all
    select
        source,
        'users_stop' as name,
        case when is_corrected then 'note' else 'warn' end as level,
        {{ message('Users stop once satisfied: a click above a result takes away
            <%(1 - continuation)> of its clicks.') }}
        || case when is_corrected then ' This is' else ' This is not' end || ' corrected for.'
            as message
    from stopping
    union all
    select
        source,
        'users_trust' as name,
        case when is_corrected then 'note' else 'warn' end as level,
        {{ message('About <%trusting_share> of the clicks on first place come
            whatever is there.') }}
        || case when is_corrected then ' This is' else ' This is not' end || ' corrected for.'
            as message
    from {{ ref('judgments__trust') }}
    where is_detected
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
    from swap_checks
    where not looks_random
    union all
    select
        'clicks' as source,
        'heavy_' || weights || '_weights' as name,
        'warn' as level,
        {{ message('Weighted by <weights>, the log is worth <%(effective_sample_size / impressions)>
            of its impressions. See judgments__weight_audit.') }} as message
    from weight_audit
    where
        (is_used or (weights = 'display_probability' and clip is null))
        and effective_sample_size < 0.1 * impressions
        -- Random swaps have rare moves by design, and the fit does not weight them.
        and (weights = 'position' or not exists (select 1 from swap_checks))
    union all
    select
        source,
        'agreement_falling' as name,
        'warn' as level,
        {{ message('Agreement with human grades has fallen steadily over the last <steps> <series>:
            kappa went from <highest> to <lowest>.') }} as message
    from falls
    union all
    select
        'clicks' as source,
        'pairs_limited' as name,
        'note' as level,
        {{ message('Documents in no preference pair, since their query has more than
            judgments__max_pair_documents: <sum(left_out)>. Such queries: <count(*)>.') }}
            as message
    from crowded_queries
    having count(*) > 0
)

select
    {{ as_text('source') }} as source,
    {{ as_text('name') }} as name,
    {{ as_text('case when ' ~ is_one_of('name', setting('muted_diagnostics'))
        ~ " then 'note' else level end") }} as level,
    {{ as_text('message') }} as message
from findings
