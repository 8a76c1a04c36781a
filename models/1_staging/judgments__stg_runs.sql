-- depends_on: {{ ref('judgments__builds') }}
{{ staged('runs', has_input('runs'), is_cheap=false) }}
-- One row per result of a ranker's run, under our names and types.
{% set name = setting('run_name') %}

with logged as (
    {{ read_input(
        'runs',
        'run_id id, query text, query_hash hash, context id, doc_id id, score number, rank number,
        trec_topic id',
        required=([] if name else ['run_id'])
            + ['query or query_hash', 'doc_id', 'score or rank'],
        aliases=dict(
            rank=['position', 'doc_position'], query=['query_text'], run_id=['snapshot_name'])
    ) }}
),

-- judgments__run_name names the rows only if none has a run_id.
named as (
    select
        *,
        case
            when count(run_id) over () = 0 then {{ quoted(name) if name else 'null' }}
            else run_id
        end as run_name
    from logged
)

select
    'runs' as input,
    run_name as run_id,
    -- The topic numbers of our own qrels say more than their text, which lacks the context.
    case
        when {{ matches('trec_topic', '^[0-9]{12,19}$') }} then trec_topic
        else coalesce(query, query_hash)
    end as query,
    coalesce(context, 'all') as context,
    doc_id,
    score,
    rank,
    trec_topic is not null as is_trec,
    case
        -- A query for which the ranker found nothing.
        when fault = 'missing_doc_id' and score is null and rank is null and run_name is not null
            then 'no_results'
        when fault is not null then fault
        when run_name is null then 'missing_run_id'
    end as fault,
    detail
from named
