-- depends_on: {{ ref('judgments__builds') }}
{{ staged('human_grades', has_input('human_grades'), is_cheap=false) }}
-- One row per human grade read, mapped onto the scale of 0 to 3.
{#- judgments__human_grade_map by lower-case word, or by value for a number, so that 100 covers
    "100.000". YAML reads the keys yes and no as booleans. #}
{% set grade_map = {} %}
{% for label, grade in setting('human_grade_map').items() %}
    {% if grade is not none and (grade is boolean or grade is not number or not 0 <= grade <= 3) %}
        {% do stop('judgments__human_grade_map must map onto 0-3, but maps %s to %s.'
            % (label, grade)) %}
    {% endif %}
    {% set text = label | string | trim | lower %}
    {% for key in [text | float if modules.re.fullmatch('[+-]?[0-9]*\\.?[0-9]+', text) else text]
        + (['yes' if label else 'no'] if label is boolean else [])
        if grade_map.setdefault(key, grade) != grade %}
        {% do stop('judgments__human_grade_map gives two grades for %s.' % label) %}
    {% endfor %}
{% endfor %}

with logged as (
    {{ read_input(
        'human_grades',
        'query text, query_hash hash, context id, doc_id id, grade id, source id, rater id,
        anchor_set id, judgments_queue id, judgments_list id, subtopic id',
        required=['query or query_hash', 'doc_id'],
        aliases={'query': ['query_text'], 'grade': ['rating']},
        reshape=one_row_per_grade
    ) }}
),

labelled as (
    select
        *,
        lower(trim(grade)) as label,
        {{ plain_number("replace(grade, ',', '.')") }} as number,
        coalesce({{ says_nothing('grade') }}, true) as is_blank
    from logged
),

-- A grade that has no place on our scale gets -1. What `judgments queue` wrote is on it already.
-- In qrels, which alone have a subtopic, junk is 0 and a longer scale is shrunk, which keeps nDCG.
mapped as (
    select
        *,
        case
            when subtopic is not null and number is not null and {{ not grade_map }}
                then
                    greatest(number, 0) * 3
                    / greatest(max(number) over (partition by judgments_list), 3)
            when {{ 'judgments_queue is not null and' if grade_map }} number between 0 and 3
                then number
            {% for key, grade in grade_map.items() %}
            when {{ 'label = ' ~ quoted(key) if key is string else 'number = ' ~ key }}
                then {{ 'null' if grade is none else grade }}
            {% endfor %}
            else -1
        end as mapped_grade
    from labelled
),

checked as (
    select
        *,
        case
            -- Quepid writes a query that nobody has rated as a row of one cell.
            when fault = 'missing_doc_id' and is_blank then 'no_grade'
            when fault is not null then fault
            when mapped_grade = -1 and not is_blank
                then {{ refusal('judgments__human_grades has the grade ', 'grade',
                    ', which judgments__human_grade_map does not cover.'
                    if grade_map else
                    ', but grades run from 0 to 3. Map your scale onto that with '
                    ~ 'judgments__human_grade_map, such as {E: 3, S: 2, C: 1, I: 0}.') }}
            when coalesce(mapped_grade, -1) = -1 then 'no_grade'
        end as grade_fault
    from mapped
),

topped as (
    select
        *,
        {{ (not grade_map) | lower }} and judgments_queue is null
        and max(case when grade_fault is null then mapped_grade end) over (
            partition by anchor_set, judgments_list
        ) <= 1 as ends_at_one,
        grade_fault is null and mapped_grade not in (0, 1) as is_fraction
    from checked
)

select
    'human_grades' as input,
    coalesce(query, query_hash) as query,
    coalesce(context, 'all') as context,
    doc_id,
    case
        when grade_fault is not null then null
        -- Lists with nothing above 1 run from 0 to 1 if any of them in the set has a fraction.
        when ends_at_one and bool_or(is_fraction) over (partition by anchor_set, ends_at_one)
            then round(3e6 * mapped_grade) / 1e6
        -- A document is as good as it is for its best subtopic.
        when min(subtopic) over same_pair < max(subtopic) over same_pair
            then max(mapped_grade) over same_pair
        else mapped_grade
    end as grade,
    lower(source) as source,
    rater,
    anchor_set,
    grade_fault as fault,
    case when grade_fault is not null then coalesce(detail, 'document ' || doc_id) end as detail
from topped
window same_pair as (partition by judgments_list, query, context, doc_id)
