{{ config(enabled=has_input('runs')) }}
-- The labels that the gate decides on, once for each curve that it must hold under. By default they
-- are the combined labels of clicks, or of citations if only those have grades.
{% set wanted = setting('gate_labels') %}
with combined as (
    select * from {{ ref('judgments__combined') }}
),

published as (
    select * from {{ ref('judgments__int_published_grades') }}
),

chosen_source as (
    select source
    from combined
    group by source
    order by bool_or(origin = source) desc, source desc
    limit 1
),

labels as (
    {% if wanted in ['clicks', 'citations'] %}
    select
        *,
        source as origin,
        {{ as_double('grade') }} as gain,
        {{ as_double('grade_if_flatter') }} as gain_if_flatter,
        {{ as_double('grade_if_steeper') }} as gain_if_steeper,
        {{ as_double('0') }} as gain_se,
        {{ as_double('null') }} as model_score
    from published
    where source = '{{ wanted }}'
    {% else %}
    select combined.*
    from combined
    inner join chosen_source on combined.source = chosen_source.source
    where combined.origin = 'human' or {{ (wanted != 'human') | lower }}
    {% endif %}
),

curves as (
    select 'used' as curve
    union all
    select other.curve
    from ({{ one_row_each('curve', ['flatter', 'steeper']) }}) as other
    where exists (
        select 1 from labels
        where labels.gain <> labels.gain_if_flatter or labels.gain <> labels.gain_if_steeper
    )
),

versions as (
    select
        source,
        max(version) as version
    from published
    where {{ (wanted != 'human') | lower }}
    group by source
)

select
    {{ as_text(quoted('combined' if wanted == 'auto' else wanted)) }} as labels,
    labels.source,
    versions.version,
    {{ as_text('curves.curve') }} as curve,
    labels.query_id,
    labels.context,
    labels.query,
    labels.doc_id,
    labels.origin,
    case curves.curve
        when 'used' then labels.gain
        when 'flatter' then labels.gain_if_flatter
        else labels.gain_if_steeper
    end as gain,
    labels.gain_se,
    labels.model_score,
    published.absence is not null and labels.origin <> 'human' as is_absent
from labels
left join versions on labels.source = versions.source
left join published
    on
        labels.source = published.source and labels.query_id = published.query_id
        and labels.doc_id = published.doc_id
cross join curves
where published.absence is distinct from 'replaced'
