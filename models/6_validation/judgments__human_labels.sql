{% set pinned = setting('anchor_set') %}
with ratings as (
    select * from {{ ref('judgments__human_ratings') }}
    where not is_duplicate
),

sources as (
    select {{ as_text("'clicks'") }} as source
    union all
    select 'citations' as source
),

labels as (
    select
        ratings.anchor_set,
        sources.source,
        ratings.query_id,
        ratings.doc_id,
        min(ratings.context) as context,
        min(ratings.query) as query,
        -- A median halfway between two grades takes the lower.
        cast(ceil({{ dialect().median('ratings.grade') }} - 0.5) as integer) as grade,
        count(*) as raters
    from ratings
    inner join sources on ratings.applies_to in (sources.source, 'any')
    group by 1, 2, 3, 4
),

-- Names are compared as people read them: v10 follows v9, and 2026-10 follows 2026-9.
anchor_sets as (
    select
        source,
        anchor_set,
        row_number() over (
            partition by source
            order by
                anchor_set <> 'default' desc,
                {{ dialect().byte_order(dialect().regexp_replace(
                    dialect().regexp_replace('anchor_set', quoted('([0-9]+)'), quoted('000000000000' ~ dialect().first_group)),
                    quoted('0*([0-9]{12})'), quoted(dialect().first_group))) }} desc,
                anchor_set desc
        ) as recency
    from labels
    group by source, anchor_set
)

select
    labels.*,
    anchor_sets.recency,
    {{ 'labels.anchor_set = ' ~ quoted(pinned) if pinned else 'anchor_sets.recency = 1' }}
        as is_gating
from labels
inner join anchor_sets
    on labels.source = anchor_sets.source and labels.anchor_set = anchor_sets.anchor_set
