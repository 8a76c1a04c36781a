{{ enabled_with('retrievals') }}
-- One row per finding about an agent's answers: most are set aside, or they are another site's.
select
    {{ finding('rows_set_aside', '<row_count> rows of retrievals are set aside, more than are used:
        <cause>', source="'citations'") }}
from (
    select
        *,
        sum(case when outcome = 'used' then row_count else 0 end) over (partition by input) as used,
        case outcome
            when 'other_population'
                then 'another model or chunking gave them. See judgments__citation_drift.'
            when 'no_uncited_chunks'
                then {{ message('their answers list no uncited chunk. Log every chunk that the agent
                    was given.') }}
        end as cause
    from {{ ref('judgments__input_audit') }}
) as explained
where cause is not null and row_count > used
union all
-- Ids that share nothing with the last published pairs are more likely another site's than new.
select
    {{ finding('another_log', 'These answers share no question and no document with those published
        before. ' ~ how_to_start_afresh() ~ ' If your ids have really changed, build once with
        judgments__accept_changes: true.', 'warn' if setting('accept_changes') else 'fail',
        "'citations'") }}
from (
    select
        *,
        max(build_id) over () as last_build_id
    from ({{ stored('judgments__stored_pairs', text='source preferred_doc_id',
        bigint='build_id query_id') }}) as pairs
    where source = 'citations'
) as published
{% set cited = "from %s where source = 'citations'" % ref('judgments__int_evidence') %}
where build_id = last_build_id
having
    count(distinct preferred_doc_id) >= 20 and (select count(*) {{ cited }}) > 0
    and not bool_or(
        query_id in (select query_id {{ cited }}) or preferred_doc_id in (select doc_id {{ cited }})
    )
