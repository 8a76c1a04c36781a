-- depends_on: {{ ref('judgments__builds') }}
{{ staged('retrievals', has_input('retrievals')) }}
-- One row per chunk that an agent was given, under our names and types.
{% set columns %}
    answer_id id, query text, query_hash hash, context id, chunk_id id, parent_id id,
    position position, original_position position, cited boolean, answered_at time, user_id id,
    session_id id, model id, prompt_template id, chunking_version id, outcome id, query_type id
{% endset %}

with logged as (
    {{ read_input(
        'retrievals', columns,
        required=['answer_id', 'query or query_hash', 'chunk_id', 'position', 'cited']
    ) }}
),

{% set outcome = "translate(lower(trim(outcome)), '-_', '')" %}
checked as (
    select
        *,
        fault is null and not {{ is_one_of(outcome, ['accepted'] + negative_outcomes()) }}
            as has_unknown_outcome
    from logged
)

select
    'retrievals' as input,
    answer_id,
    coalesce(query, query_hash) as query,
    coalesce(context, 'all') as context,
    chunk_id,
    -- A chunk is known by its parent too, so a copy of its row that lacks the parent borrows it.
    coalesce(parent_id, min(parent_id) over (partition by answer_id, chunk_id)) as parent_id,
    position,
    original_position,
    cited,
    answered_at,
    user_id,
    session_id,
    model,
    prompt_template,
    chunking_version,
    {{ outcome }} as outcome,
    query_type,
    case when has_unknown_outcome then 'unreadable_outcome' else fault end as fault,
    case when has_unknown_outcome then 'outcome ' || substr(outcome, 1, 100) else detail end
        as detail
from checked
