"""Holds the analysts' tables to the simulator's truth: `python -m benchmarks.answers`."""

from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np

from benchmarks.grading import simulated
from click_judgments import warehouse
from click_judgments.rendering.macros import Macros
from click_judgments.rendering.sql_models import Models, first_build
from click_judgments.simulator import Options, make_world, simulate
from click_judgments.terminal.display import print_table

LOGS: dict[str, dict[str, Any]] = {
    "returns logged": {},
    "click times only": {"log_returns": False},
    "users stop": {"stop_when_satisfied": 0.7},
    "one ranking, so an assumed curve": {"releases": 1},
}
# Right means that the result's true rank, among those graded, lies on the side that it is sent to.
MISPLACED = """
    with truly as (
        select query, doc_id, rank() over (partition by query order by truth.relevance desc) as rank
        from truth
        semi join {{ ref('judgments__current') }} using (query, doc_id)
    )
    select
        count(*) as misplaced,
        avg(if(action = 'boost', rank < mean_position, rank > mean_position)::int) as "right",
        avg(if(action = 'boost', rank > mean_position, rank < mean_position)::int) as "wrong way"
    from {{ ref('judgments__misplaced_results') }}
    inner join truly using (query, doc_id)
"""
# The same reordering, with the true curve and the true rates, one ranking at a time.
MISSED = """
    with shown as (
        select query, request_id, position, propensity, truth.relevance
        from {{ ref('judgments__stg_impressions') }}
        inner join truth using (query, doc_id)
        inner join true_curve using (position)
        semi join {{ ref('judgments__current') }} using (query, doc_id)
    ),
    lists as (
        select
            query,
            list_dot_product(list(propensity order by position), list_reverse_sort(list(relevance)))
            - sum(propensity * relevance) as missed
        from shown
        group by query, request_id
    )
    select any_value(missed_clicks) as ours, sum(missed) as truth
    from lists
    inner join {{ ref('judgments__query_health') }} using (query)
    group by query
"""
REGRADES = """
    select
        count(*) filter (not is_broken) as "regraded by chance",
        count(*) filter (not is_broken and is_beyond_noise) as "of those marked",
        count(*) filter (is_broken) as "regraded and broken",
        count(*) filter (is_broken and is_beyond_noise) as "of these marked"
    from (select *, {is_broken} as is_broken from ({changes}))
    where grade <> old_grade
"""


def figures(models: Models) -> dict[str, Any]:
    ours, truth = np.array([list(row.values()) for row in models.rows(MISSED)]).T
    worst_ours, worst_truly = (set(np.argsort(-side)[:20]) for side in (ours, truth))
    return models.rows(MISPLACED)[0] | {
        "missed clicks over true": float(ours.sum() / truth.sum()),
        "of the 20 worst queries": len(worst_ours & worst_truly),
    }


def measure(options: Options) -> dict[str, Any]:
    curve = make_world(options).curves[0].tolist()
    with simulated(options) as (models, _):
        models.inlines_ephemerals = False
        models.provide_rows(
            "true_curve",
            {"position": "integer", "propensity": "double"},
            [{"position": n, "propensity": p} for n, p in enumerate(curve, 1)],
        )
        return figures(models)


def regrades(options: Options, days_apart: int, broken_share: float) -> dict[str, Any]:
    """Compares two versions. Between them, some documents stop being clicked or bought."""
    first_end = options.start + timedelta(days=options.days - 1 - days_apart)
    is_broken = f"hash(doc_id) % 1000 < {1000 * broken_share}"
    with TemporaryDirectory() as folder, duckdb.connect() as db:
        feeds = simulate(options, Path(folder)).inputs
        inputs = {"impressions": feeds["impressions"]}
        # A cart that is left in would count as a satisfied click.
        for name, time in {"clicks": "clicked_at", "events": "occurred_at"}.items():
            inputs[name] = f"{folder}/kept_{name}.parquet"
            db.read_parquet(feeds[name]).filter(
                f"not ({is_broken} and {time}::date > '{first_end}')"
            ).write_parquet(inputs[name])
        for build, end in enumerate([first_end, None], 1):
            with first_build(inputs | {"as_of": end}) as models:
                for name in ("stored_labels", "versions"):
                    rows = models.db.table(models.ref(f"judgments__{name}"))
                    rows.project(f"* replace ({build} as build_id)").write_parquet(
                        f"{folder}/{name}_{build}.parquet"
                    )
        ledgers = [f"'{folder}/{name}_*.parquet'" for name in ("stored_labels", "versions")]
        step = "(select 'clicks' as source, 1 as old_build_id, 2 as build_id)"
        changes = Macros(db, {}).call("grade_changes", step, *ledgers)
        return warehouse.rows(db, REGRADES.format(changes=changes, is_broken=is_broken))[0]


def main() -> None:
    print_table(
        [
            {"log": name} | measure(Options(seed=seed, **changes))
            for seed, (name, changes) in enumerate(LOGS.items(), 11)
        ]
    )
    print_table(
        [
            {"days apart": days} | regrades(Options(seed=15), days, broken_share)
            for days, broken_share in [(1, 0.0), (7, 0.05)]
        ]
    )


if __name__ == "__main__":
    main()
