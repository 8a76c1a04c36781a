{{ enabled_with('runs') }}
-- The labels that the release gate decides on. By default they are the combined labels of clicks,
-- or of citations if only those have grades. If the position curve is only assumed, each label is
-- repeated for a flatter and a steeper `curve`, since a verdict must hold under all three.
{% set wanted = setting('gate_labels') %}
with published as (
    {{ published_grades() }}
),

labels as (
    {% if wanted in ['clicks', 'citations'] %}
    select
        *,
        0 as gain_se,
        {{ as_double('null') }} as model_score
    from published
    where source = '{{ wanted }}'
    {% else %}
    select * from {{ ref('judgments__combined') }}
    where (origin = 'human' or {{ wanted != 'human' }}) and source = (
        select combined.source from {{ ref('judgments__combined') }} as combined
        group by combined.source
        order by bool_or(combined.origin = combined.source) desc, combined.source desc
        limit 1
    )
    {% endif %}
),

versions as (
    select distinct
        source,
        version
    from published
    where {{ wanted != 'human' }}
)

select
    '{{ 'combined' if wanted == 'auto' else wanted }}' as labels,
    source,
    query_id,
    doc_id,
    versions.version,
    labels.curve,
    labels.context,
    labels.query,
    labels.origin,
    labels.gain_se,
    labels.model_score,
    labels.curve_gain as gain,
    published.absence is not null and labels.origin <> 'human' as is_absent
from ({{ under_each_curve('labels') }}) as labels
left join versions using (source)
left join published using (source, query_id, doc_id)
where
    published.absence is distinct from 'replaced'
    and (labels.curve = 'used' or exists (
        select 1 from labels as moved
        where moved.gain <> moved.gain_if_flatter or moved.gain <> moved.gain_if_steeper
    ))
