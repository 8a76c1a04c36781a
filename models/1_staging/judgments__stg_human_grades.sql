-- depends_on: {{ ref('judgments__builds') }}
{{ staged('human_grades', has_input('human_grades'), is_cheap=false) }}
-- One row per human grade read, mapped onto the scale of 0 to 3.
{% set columns = {
    'query': 'text', 'query_hash': 'hash', 'context': 'id', 'doc_id': 'id', 'grade': 'id',
    'source': 'id', 'rater': 'id', 'anchor_set': 'id',
    'judgments_queue': 'id', 'judgments_list': 'id',
} %}

with logged as (
    {{ read_input(
        'human_grades', columns,
        required=[['query', 'query_hash'], 'doc_id'],
        aliases={'query': ['query_text'], 'grade': ['rating']},
        reshape=one_row_per_grade
    ) }}
),

{% if setting('human_grade_map') %}
grade_map as (
    {{ human_grade_map() }}
),
{% endif %}

labelled as (
    select
        *,
        lower(trim(grade)) as label,
        {{ plain_number("replace(grade, ',', '.')") }} as number,
        coalesce({{ says_nothing('grade') }}, true) as is_blank
    from logged
),

mapped as (
    select
        labelled.*,
        {% if setting('human_grade_map') %}
        -- What `judgments queue` wrote is on our scale already.
        case
            when labelled.judgments_queue is not null then labelled.number
            else coalesce(by_label.grade, by_number.grade)
        end as mapped_grade,
        by_label.label is not null or by_number.number is not null
        or coalesce(labelled.judgments_queue is not null and labelled.number between 0 and 3, false)
            as is_covered
        {% else %}
        labelled.number as mapped_grade,
        coalesce(labelled.number between 0 and 3, false) as is_covered
        {% endif %}
    from labelled
    {% if setting('human_grade_map') %}
    left join grade_map as by_label on labelled.label = by_label.label
    left join grade_map as by_number on labelled.number = by_number.number
    {% endif %}
),

checked as (
    select
        *,
        case
            -- Quepid writes a query that nobody has rated as a row of one cell.
            when fault = 'missing_doc_id' and is_blank then 'no_grade'
            when fault is not null then fault
            when not is_covered and not is_blank
                then {{ refusal('judgments__human_grades has the grade ', 'grade',
                    ', which judgments__human_grade_map does not cover.'
                    if setting('human_grade_map') else
                    ', but grades run from 0 to 3. Map your scale onto that with '
                    ~ 'judgments__human_grade_map, such as {E: 3, S: 2, C: 1, I: 0}.') }}
            when mapped_grade is null then 'no_grade'
        end as grade_fault
    from mapped
),

topped as (
    select
        *,
        {{ (not setting('human_grade_map')) | lower }} and judgments_queue is null
        and max(case when grade_fault is null then mapped_grade end) over same_list <= 1
            as ends_at_one,
        grade_fault is null and mapped_grade not in (0, 1) as is_fraction
    from checked
    window same_list as (partition by anchor_set, judgments_list)
),

-- Lists with nothing above 1 run from 0 to 1 if any of them in the set has a fraction.
scaled as (
    select
        *,
        case
            when ends_at_one and bool_or(is_fraction) over alike
                then round(3e6 * mapped_grade) / 1e6
            else mapped_grade
        end as scaled_grade
    from topped
    window alike as (partition by anchor_set, ends_at_one)
)

select
    'human_grades' as input,
    coalesce(query, query_hash) as query,
    coalesce(context, 'all') as context,
    doc_id,
    case when grade_fault is null then scaled_grade end as grade,
    lower(source) as source,
    rater,
    anchor_set,
    grade_fault as fault,
    case when grade_fault is not null then coalesce(detail, 'document ' || doc_id) end as detail
from scaled
