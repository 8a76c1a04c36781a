-- depends_on: {{ ref('judgments__builds') }}
-- depends_on: {{ ref('judgments__position_propensities') }}
{{ config(post_hook="{{ click_judgments.stop_on_bad_seed() }}") }}
with given as (
    {% if has_input('seed_curve') %}
    {{ read_input('seed_curve', {'position': 'position', 'propensity': 'number'},
        required=['position', 'propensity']) }}
    {% else %}
    select * from {{ ref('judgments__position_propensities') }}
    {% endif %}
)

select
    position,
    coalesce(lead(position) over (order by position) - 1, 2147483647) as last_position,
    {{ ratio('propensity', 'first_value(propensity) over (order by position)') }} as propensity
from given
