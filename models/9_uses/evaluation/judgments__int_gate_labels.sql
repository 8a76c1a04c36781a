{{ config(enabled=has_input('runs')) }}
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

curves as (
    select curve from ({{ one_row_each('curve', ['used', 'flatter', 'steeper']) }}) as all_curves
    where curve = 'used' or exists (
        select 1 from labels
        where labels.gain <> labels.gain_if_flatter or labels.gain <> labels.gain_if_steeper
    )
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
    curves.curve,
    labels.context,
    labels.query,
    labels.origin,
    labels.gain_se,
    labels.model_score,
    case curves.curve
        when 'used' then labels.gain
        when 'flatter' then labels.gain_if_flatter
        else labels.gain_if_steeper
    end as gain,
    published.absence is not null and labels.origin <> 'human' as is_absent
from labels
left join versions using (source)
left join published using (source, query_id, doc_id)
cross join curves
where published.absence is distinct from 'replaced'
