{{ enabled_with('retrievals') }}
-- One row per answer, with whether its citations are used, or else why not.
-- This table outlasts the build, so it holds no text and no id from the log.
{% set pinned = {
    'model': setting('citation_model'), 'chunking_version': setting('citation_chunking'),
} %}
{% set first_position = setting('first_position') | string %}
with logged as (
    select
        *,
        {{ dialect().epoch_micros('answered_at') }} as micros,
        is_in_window
        {% for name, value in pinned.items() if value %}
        and coalesce({{ name }} = {{ quoted(value) }}, false)
        {% endfor %}
            as is_eligible,
        coalesce(model, '') as model_key,
        coalesce(chunking_version, '') as chunking_key
    from {{ ref('judgments__int_logged_answers') }}
),

populations as (
    select
        model_key,
        chunking_key,
        min(micros) as first_seen,
        max(max(micros)) over () - max(micros) < 86400000000 as is_live
    from logged
    where is_eligible and micros is not null
    group by model_key, chunking_key
),

-- The newest is the last to start among those that answered in the log's final 24 hours. So two
-- that run side by side do not take turns, and one that was rolled back gives way.
newest as (
    select
        model_key,
        chunking_key
    from populations
    where is_live and first_seen = (
        select max(live.first_seen) from populations as live
        where live.is_live
    )
),

judged as (
    select
        *,
        is_eligible and (
            {{ setting('citation_populations') == 'all' }}
            or (model_key, chunking_key) in (select * from newest)
            or (select count(*) from populations) = 0
        ) as is_chosen_population,
        case
            when normalised_query = '' then 'missing_query'
            when is_ahead then 'dated_ahead'
            when not is_in_window then 'outside_window'
            when first_position = 0 and {{ first_position == '1' }} then 'bad_position'
            when negative_outcome is not null then negative_outcome
            when cited_chunks = 0 then 'cites_nothing'
            -- This cannot be told from a log that holds only what was cited.
            when cited_chunks = chunks then 'no_uncited_chunks'
        end as flaw,
        avg(case when first_position = 0 then 1.0 else 0 end) over () as share_from_zero
    from logged
)

select
    answer_key,
    query_id,
    context,
    day,
    answered_at,
    {{ dialect().hash60('asker') }} as user_hash,
    model,
    prompt_template,
    chunking_version,
    chunks,
    cited_chunks,
    is_shuffled,
    -- 1 for a list that counts from 0.
    {% if first_position == 'auto' %}
    case when first_position = 0 or share_from_zero > 0.95 then 1 else 0 end as position_shift,
    {% else %}
    1 - {{ first_position }} as position_shift,
    {% endif %}
    is_in_window and normalised_query <> '' as is_in_window,
    is_chosen_population,
    flaw is null as is_informative,
    coalesce(flaw, case when is_chosen_population then 'used' else 'other_population' end)
        as outcome
from judged
