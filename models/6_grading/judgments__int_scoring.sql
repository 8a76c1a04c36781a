{{ config(materialized='ephemeral') }}
-- What each source's version records of how its grades were made.
{% set decimal = 'cast(cast(%s as decimal(18, 6)) as ' ~ dialect().text ~ ')' %}
with sources as (
    {{ one_row_each('source', given_sources()) }}
),

fit as (
    {{ calibration() }}
)

select
    sources.source,
    case when sources.source = 'clicks' then site.returns_logged end as returns_logged,
    case
        when sources.source = 'citations' then 'not_for_citations'
        else coalesce(fit.outcome, 'no_human_grades')
    end as calibration,
    case
        when fit.outcome = 'used'
            then
                '{"intercept": ' || {{ decimal % 'fit.intercept' }}
                {% for name in signal_names() %}
                || ', "{{ name }}": ' || {{ decimal % ('fit.' ~ name ~ '_weight') }}
                {% endfor %}
                || '}'
        else '{"share_of_best": 1}'
    end as weights,
    case
        when fit.outcome = 'used'
            then
                '[' || {{ decimal % 'fit.cutoff_1' }} || ', ' || {{ decimal % 'fit.cutoff_2' }}
                || ', ' || {{ decimal % 'fit.cutoff_3' }} || ']'
        else '{{ tojson(setting("grade_cutoffs")) }}'
    end as cutoffs
from sources
cross join {{ ref('judgments__int_site_habits') }} as site
left join fit on sources.source = fit.source
