-- depends_on: {{ ref('judgments__builds') }}
{{ config(post_hook="{{ click_judgments.stop_on_bad_seed() }}") }}
-- The curve that is assumed where none can be measured, scaled to its first position.
{% do input_locations('seed_curve') %}
{#- `--pin` puts an apostrophe before a name that a spreadsheet would run. -#}
{% set unguarded = dialect().regexp_replace(
    'segment', quoted("^'(\\s*[-+=@])"), quoted(dialect().first_group)) %}
with given as (
    {{ read_input(
        'seed_curve',
        'position position, propensity number, segment id, page_offset position',
        required=['position', 'propensity'],
        otherwise=ref('judgments__position_propensities')
    ) }}
),

-- The rows of the first page that name no segment are the general curve.
places as (
    select
        coalesce({{ unguarded }}, case when page_offset > 0 then 'all' end) as segment,
        coalesce(page_offset, 0) as page_offset,
        position,
        propensity,
        fault
    from given
)

select
    segment,
    page_offset,
    position,
    coalesce(
        lead(position) over (partition by segment, page_offset order by position) - 1, 2147483647
    ) as last_position,
    case
        when fault is null
            then {{ ratio(
                'propensity', 'first_value(propensity) over (order by segment nulls first, position)'
            ) }}
    end as propensity
from places
