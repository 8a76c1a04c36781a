{{ enabled_with('runs') }}
-- One row per run, source, outcome, curve and query: what the run would `gain` over the baseline in
-- one search for it. A result earns its rate, say 0.2 satisfied clicks per examination,
-- times the attention that its rank gets. So moving it from a rank that a quarter of users see to
-- one that all do gains 0.15 a search. This is inverse propensity scoring (Joachims et al., 2017).
with
-- The curve is also tried flatter and steeper, by raising it to a power. A measured place may be
-- off by its standard error. A curve that is wholly assumed gets the powers 0.25 and 1.5.
{% set fall = 'abs(ln(propensity))' %}
powers as (
    {% for curve, sign, doubt in [('used', 0, 0), ('flatter', -1, 0.75), ('steeper', 1, 0.5)] %}
    select
        source,
        '{{ curve }}' as curve,
        1 + {{ sign }} * least(
            sum(impressions * coalesce(log_se, {{ doubt }} * {{ fall }}))
            / greatest(sum(impressions * {{ fall }}), 1e-9), {{ doubt }}
        ) as exponent
    from {{ ref('judgments__int_used_curves') }}
    group by source
    {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- The looks that a rank gets per search. A second page gets few, since few searches reach it.
ranks as (
    select
        source,
        curve,
        position,
        sum(impressions * power(propensity * presence, exponent))
        / max(sum(impressions)) over (partition by source, curve) as attention
    from {{ ref('judgments__int_used_curves') }}
    inner join powers using (source)
    group by source, curve, position
),

lists as (
    select * from {{ ref('judgments__int_rankings') }}
),

sizes as (
    select
        run_id,
        max(position) as depth,
        count(distinct query) as queries
    from {{ ref('judgments__int_run_results') }}
    where outcome in ('used', 'no_results')
    group by run_id
),

-- Both runs are cut to the depth of the shallower. A query that the run leaves out found nothing,
-- unless it leaves out most of the baseline's, and so was run on a smaller sample.
covered as (
    select
        own.run_id,
        baseline.query_id,
        greatest(least(own.depth, theirs.depth), {{ setting('metric_depth') }}) as depth
    from lists as baseline
    inner join sizes as theirs using (run_id)
    inner join sizes as own on baseline.run_id <> own.run_id
    left join lists as answer
        on
            own.run_id = answer.run_id and baseline.query_id = answer.query_id
            and answer.position = 1
    where
        baseline.run_id = {{ baseline_run() }} and baseline.position = 1
        and (answer.run_id is not null or 2 * own.queries >= theirs.queries)
),

places as (
    select
        covered.run_id,
        query_id,
        lists.doc_id,
        covered.depth,
        min(case when lists.run_id = covered.run_id then lists.position end) as own_rank,
        min(case when lists.run_id <> covered.run_id then lists.position end) as baseline_rank
    from covered
    inner join lists using (query_id)
    where lists.run_id in (covered.run_id, {{ baseline_run() }}) and lists.position <= covered.depth
    group by 1, 2, 3, 4
),

-- `own` and `theirs` are a result's looks under the run and the baseline. `hits` and `exposure` are
-- what it earned and how often it was examined, and are null if it was never shown. A find is a
-- result that the run has in its top three, and the baseline in its lower half or not at all.
results as (
    select
        places.*,
        places.own_rank <= 3 and 2 * coalesce(places.baseline_rank, places.depth) > places.depth
            as is_find,
        powers.source,
        powers.curve,
        outcomes.outcome,
        coalesce(here.attention, 0) as own,
        coalesce(there.attention, 0) as theirs,
        case outcomes.outcome
            when 'successes' then pairs.successes
            else pairs.estimated_satisfied - pairs.trusted_clicks
        end as hits,
        pairs.impressions * power(pairs.examinations / pairs.impressions, powers.exponent)
            as exposure
    from places
    cross join powers
    left join {{ ref('judgments__candidates') }} as pairs using (source, query_id, doc_id)
    {% for name, rank in {'here': 'own_rank', 'there': 'baseline_rank'}.items() %}
    left join ranks as {{ name }}
        on
            powers.source = {{ name }}.source and powers.curve = {{ name }}.curve
            and places.{{ rank }} = {{ name }}.position
    {% endfor %}
    cross join ({{ one_row_each('outcome', ['satisfied_clicks', 'successes']) }}) as outcomes
)

select
    run_id,
    source,
    outcome,
    curve,
    query_id,
    {% for name, figure in {
        'gain': '(own - theirs) * hits / exposure',
        'noise': 'case when hits > 0 then power((own - theirs) / exposure, 2) * hits end',
        'baseline_value': 'theirs * hits / exposure',
        'baseline_seen': 'case when exposure > 0 then theirs end',
        'find_rates': 'case when is_find then hits / exposure end',
        'unseen': 'case when exposure is null then own end',
        'raised': 'case when exposure is null and own > theirs then own - theirs end',
        'lowered': 'case when exposure is null and own < theirs then theirs - own end',
    }.items() %}
    coalesce(sum({{ figure }}), 0) as {{ name }},
    {% endfor %}
    avg(case when baseline_rank <= 3 then hits / exposure end) as baseline_top,
    count(case when is_find then exposure end) as finds,
    sum(own) as attention,
    sum(theirs) as baseline_attention
from results
group by run_id, source, outcome, curve, query_id
