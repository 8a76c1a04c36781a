-- Every method's curve at every place that was shown. Where a fit says nothing, the seed's shape
-- carries on from the nearest fitted slot above; a later page starts again from its first slot.
-- The seed describes people, so an agent's curve carries on flat.
with seed as (
    select * from {{ ref('judgments__int_assumed_curve') }}
    where segment is null
),

estimates as (
    select
        source,
        'chain' as method,
        pairing,
        segment,
        0 as page_offset,
        position,
        propensity,
        log_se,
        'measured' as basis,
        true as converged
    from {{ ref('judgments__int_chained_curves') }}
    union all
    select
        'clicks' as source,
        'seed' as method,
        'none' as pairing,
        segment,
        page_offset,
        position,
        propensity,
        null as log_se,
        'assumed' as basis,
        true as converged
    from {{ ref('judgments__int_assumed_curve') }}
    where segment is not null
    {% if dialect().runs_python %}
    union all
    select
        source,
        method,
        method as pairing,
        segment,
        page_offset,
        position,
        propensity,
        log_se,
        basis,
        converged
    from {{ ref('judgments__int_fitted_curves') }}
    {% endif %}
),

methods as (
    select
        source,
        method,
        pairing,
        bool_and(converged) as converged
    from estimates
    where pairing <> 'none'
    group by source, method, pairing
    union all
    select distinct
        source,
        case when source = 'citations' then 'flat' else 'seed' end as method,
        'none' as pairing,
        true as converged
    from {{ ref('judgments__int_positions') }}
),

anchors as (
    select
        positions.*,
        methods.method,
        methods.pairing,
        methods.converged,
        estimates.position as anchor_position,
        estimates.propensity as anchor_propensity,
        estimates.log_se,
        estimates.basis,
        estimates.page_offset = positions.page_offset and estimates.position = positions.position
            as is_own,
        row_number() over (
            partition by
                positions.source, methods.method, methods.pairing,
                positions.segment, positions.page_offset, positions.position
            order by estimates.page_offset desc, estimates.position desc
        ) as nearness
    from {{ ref('judgments__int_positions') }} as positions
    inner join methods using (source)
    left join estimates
        on
            methods.source = estimates.source
            and methods.method = estimates.method
            and methods.pairing = estimates.pairing
            and estimates.segment = case
                when methods.pairing = 'none' then positions.segment else positions.curve_segment
            end
            and (
                (
                    positions.page_offset = estimates.page_offset
                    and positions.position = estimates.position
                )
                or (estimates.page_offset = 0 and positions.slot >= estimates.position)
            )
),

filled as (
    select
        anchors.*,
        anchors.pairing <> 'none'
        and (anchors.is_own or (anchors.position = 1 and anchors.basis is null)) as is_estimated,
        case
            when anchors.is_own then anchors.anchor_propensity
            when anchors.source = 'citations' then coalesce(anchors.anchor_propensity, 1)
            -- A result that is logged only once in view has had its bias divided out already.
            when anchors.pairing = 'none' and {{ not is_named('seed_curve') }}
                then
                    at_slot.propensity
                    / greatest(anchors.logged_share, least(at_slot.propensity, 1))
            else coalesce(anchors.anchor_propensity, 1) * at_slot.propensity / at_anchor.propensity
        end as propensity
    from anchors
    inner join seed as at_slot on anchors.slot between at_slot.position and at_slot.last_position
    inner join seed as at_anchor
        on
            coalesce(anchors.anchor_position, 1)
            between at_anchor.position and at_anchor.last_position
    where anchors.nearness = 1
)

select
    source,
    method,
    pairing,
    segment,
    curve_segment,
    page_offset,
    position,
    impressions,
    -- Six decimals make sums of propensities the same in whatever order they are added.
    greatest(round(propensity * 1e6) / 1e6, 0.000001) as propensity,
    case when is_estimated then least(coalesce(log_se, 0), 10) end as log_se,
    case when is_estimated then coalesce(basis, 'measured') else 'assumed' end as basis,
    converged
from filled
