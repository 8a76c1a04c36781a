{{ view() }}
-- One row per source, query and document, with every rate and the `score` that is graded. It is a
-- view, since a long tail has millions of pairs and a build needs only those that can get a grade.
{% set evidence = ref_in_view('judgments__int_evidence') %}
{% set score, prior_weight = setting('score'), setting('sdbn_prior_weight') %}
{#- Successes are rarer than clicks, so grading on them takes more examinations. #}
{% set hits = "case when source = 'clicks' and '%s' = 'success'
    then successes else satisfied_clicks end"
    % score %}
with
{% if has_click_log() %}
-- The results of queries that were asked once, which judgments__int_evidence leaves out.
asked_once as (
    select
        'clicks' as source,
        counts.pooled_id as query_id,
        {% for name in 'doc_id segment page_offset position impressions impressions_to_last_click
            impressions_after_satisfied clicks satisfied_clicks successes users_a users_b'.split() %}
        counts.{{ name }},
        {% endfor %}
        counts.day as first_day,
        counts.day as last_day
    from ({{ window_counts() }}) as counts
    where not exists (
        select 1 from {{ evidence }} as listed
        where listed.source = 'clicks' and listed.query_id = counts.pooled_id
    )
),

{% endif %}
pairs as (
    select
        *,
        false as is_asked_once
    from {{ evidence }}
    {% if has_click_log() %}
    union all
    select
        *,
        true as is_asked_once
    from ({{ evidence_of('asked_once') }}) as tail
    {% endif %}
),

-- What a good result of this site earns per examination, in hits. A hit is a satisfied click, or a
-- success if those are graded. It is the mean of the pairs' rates, weighted by their hits. Each
-- rate is (hits - 1) / examinations, so that one lucky hit adds nothing. The sum of all hits comes
-- from the places, which include the queries that were asked once.
good_results as (
    select
        source,
        least(round(1e6 * coalesce(sum(repeats) / nullif(sum(hits), 0), 0)) / 1e6, 1) as relevance
    from (
        select
            source,
            0 as hits,
            {{ hits }} * ({{ hits }} - 1) / examinations as repeats
        from {{ evidence }}
        union all
        select
            source,
            {{ hits }} as hits,
            0 as repeats
        from {{ ref_in_view('judgments__int_positions') }}
    ) as parts
    group by source
),

-- A citation is never in doubt, so it has no row in `satisfaction`. For clicks, the `pooled_share`
-- of similar pairs is preferred to the pair's own imputed one.
counts as (
    select
        pairs.*,
        -- The satisfied clicks that a good result would have earned from these examinations. It
        -- adapts to the site, and does not depend on the pair's own clicks.
        round(pairs.examinations * good_results.relevance * 1e6) / 1e6 as evidence,
        case
            when satisfaction.pooled_share is not null
                then round(1e6 * greatest(pairs.clicks * pooled_share, pairs.successes)) / 1e6
            else coalesce(satisfaction.imputed_satisfied, pairs.satisfied_clicks)
        end as estimated_satisfied,
        coalesce(satisfaction.imputed_satisfied, pairs.satisfied_clicks) as imputed_satisfied,
        coalesce(satisfaction.known_clicks, pairs.clicks) as known_clicks,
        coalesce(satisfaction.bounces, 0) as bounces,
        coalesce(satisfaction.sole_clicks, 0) as sole_clicks,
        coalesce(satisfaction.stray_successes, 0) as stray_successes,
        -- The users who were shown it, as the larger of two lower bounds: the count from its own
        -- masks, and the query's users less the requests that did not show it.
        greatest(pairs.users, queries.users - (queries.requests - pairs.impressions)) as pair_users,
        texts.context,
        texts.query,
        texts.query_type
    from pairs
    inner join good_results using (source)
    inner join {{ ref_in_view('judgments__int_query_totals') }} as queries
        using (source, query_id)
    {{ join_query_texts() }}
    left join (
        {{ ref_or_empty('judgments__int_satisfaction', has_click_log(), text='doc_id',
            bigint='query_id bounces stray_successes',
            double='known_clicks sole_clicks imputed_satisfied pooled_share') }}
    ) as satisfaction
        on
            pairs.source = 'clicks' and pairs.query_id = satisfaction.query_id
            and pairs.doc_id = satisfaction.doc_id
),

rates as (
    select
        *,
        {{ ratio('clicks', 'impressions') }} as ctr,
        greatest(satisfied_clicks - trusted_clicks, 0) / examinations as relevance,
        -- `trusted_clicks` are those expected of users who open the first result whatever it is.
        -- They say nothing of relevance, so they are taken off here and above.
        estimated_satisfied / examinations
        * greatest(1 - coalesce(trusted_clicks / nullif(satisfied_clicks, 0), 0), 0) as estimate,
        case when source = 'clicks' then successes / examinations end as success,
        case
            when source = 'clicks'
                then {{ ratio('clicks + %s' % (setting('sdbn_prior_grade') * prior_weight),
                    'impressions_to_last_click + %s' % prior_weight) }}
        end as sdbn,
        {{ as_double('nullif(satisfied_clicks, 0)') }} as seen,
        {{ as_double('satisfied_clicks + 1') }} as one_more
    from counts
)

select
    *,
    {% if score in ['ctr', 'weighted_clicks'] %}
    {{ score }} as score,
    {% else %}
    -- Citations have no stopping rule and no successes.
    case
        when source = 'citations' then relevance
        else {{ score if score in ['sdbn', 'success'] else '%s + %s * success'
            % ('estimate' if score == 'auto' else score, setting('success_weight') - 1) }}
    end as score,
    {% endif %}
    -- Byar's form of the 95% Poisson interval, which is exact at no clicks.
    greatest(
        coalesce(seen * power(1 - 1 / (9 * seen) - 1.96 / (3 * sqrt(seen)), 3), 0)
        - trusted_clicks, 0
    ) / examinations as relevance_low,
    greatest(case
        when satisfied_clicks = 0 then 3.688879
        else one_more * power(1 - 1 / (9 * one_more) + 1.96 / (3 * sqrt(one_more)), 3)
    end - trusted_clicks, 0) / examinations as relevance_high
from rates
