"""Online tests against the truth, with users of very unequal keenness. Exits 1 on a missed target.

    python -m benchmarks.experiments [--trials N]

Whole logs go through the project's models once for each kind of test. For the many repeated tests,
the simulator's searches are summed into the daily ledger here, and the project's SQL reads that.
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
import typer

from click_judgments.rendering.sql_models import first_build, in_memory
from click_judgments.simulator import Options, World, days, make_world, simulate
from click_judgments.warehouse import Row

SITE = Options(requests=28_000, queries=200, days=28, releases=1, keenness=1, graded_queries=0)
MODEST = 0.3
LEDGER = """
    select
        day, experiment || ' ' || morning as experiment, is_team, arm, bucket, searches, users,
        0 as unnamed_searches, clicked_searches, satisfied_searches, 0 as successful_searches,
        0 as no_result_searches, won_searches, all_users, 0::bigint as some_users
    from (
        select
            day, experiment, is_team, arm, hash(person, experiment) % 256 as bucket,
            count(*) as searches, count(distinct person) as users,
            count_if(clicked) as clicked_searches, count_if(satisfied) as satisfied_searches,
            count_if(won) as won_searches, bit_or(1::bigint << person % 63) as all_users
        from searches
        group by all
    )
    inner join range(28) as mornings (morning) on day <= morning
"""


def searches(world: World, name: str, at_random: bool = False) -> Any:
    """One row per search, or for an interleaved test per search and team."""
    parts, random = [], np.random.default_rng(world.options.seed)
    for day in days(world):
        satisfied = (
            random.random(day.slot.shape) < world.curves[0] / 3 if at_random else day.satisfied
        )
        credit = [(satisfied & (day.arm == arm)).sum(axis=1) for arm in (0, 1)]
        for arm, ranker in enumerate(("control", "challenger")):
            rows = (day.arm == arm).any(axis=1)
            columns = {
                "person": day.user,
                "clicked": day.clicked.any(axis=1),
                "satisfied": satisfied.any(axis=1),
                "won": credit[arm] > credit[1 - arm],
            }
            fixed = {"day": day.day, "experiment": name, "arm": ranker}
            fixed |= {"is_team": world.options.interleaving}
            parts.append(
                pa.table(
                    {column: values[rows] for column, values in columns.items()}
                    | {column: pa.repeat(value, rows.sum()) for column, value in fixed.items()}
                )
            )
    return pa.concat_tables(parts)


def mornings(options: Options, seed: int, at_random: bool = False) -> list[Row]:
    """The table as it is read on each morning of one test."""
    with in_memory({"impressions": "counted"}) as models:
        world = make_world(replace(options, seed=seed))
        models.provide_table("searches", searches(world, str(seed), at_random))
        models.provide("judgments__daily_experiments", LEDGER)
        found = models.rows("from {{ ref('judgments__experiments') }}")
    return [row | {"days": int(row["experiment"].split()[1]) + 1} for row in found]


def share_with_a_winner(options: Options, trials: int, at_random: bool = False) -> float:
    tests = (mornings(options, 1000 + seed, at_random) for seed in range(trials))
    return sum(any(r["verdict"] in ("better", "worse") for r in rows) for rows in tests) / trials


def true_change(options: Options) -> float:
    """In the share of searches with a satisfied click: the same users get each ranker in turn."""
    before, after = (
        np.mean([day.satisfied.any(axis=1).mean() for day in days(make_world(variant))])
        for variant in (replace(options, ab_test=share, requests=140_000) for share in (0, 1))
    )
    return float(after / before - 1)


def coverage(trials: int) -> float:
    held = 0
    for seed in range(2000, 2000 + trials):
        options = replace(SITE, seed=seed, ab_test=0.5, challenger_gain=MODEST)
        truth = true_change(options)
        rows = [row for row in mornings(options, seed) if row["metric"] == "satisfied_rate"]
        held += all(row["change_low"] <= truth <= row["change_high"] for row in rows)
    return held / trials


def searches_to_decide(options: Options) -> float:
    """The median of three tests, each read once a day."""
    needed = []
    for seed in range(3000, 3003):
        won = [row["days"] for row in mornings(options, seed) if row["verdict"] == "better"]
        needed.append(min(won, default=np.inf) * options.requests / options.days)
    return float(np.median(needed))


def whole_log(options: Options) -> tuple[set[str], float]:
    """Its verdicts, and the mean error of the position curve."""
    with TemporaryDirectory() as folder:
        log = simulate(options, Path(folder))
        with first_build(log.inputs) as models:
            verdicts = models.rows("select verdict from {{ ref('judgments__experiments') }}")
            curve = models.rows(
                "from {{ ref('judgments__propensities') }} where is_used order by position"
            )
    fitted = np.array([row["propensity"] for row in curve])
    error = np.abs(fitted / log.world.curves[0] - 1)[1:].mean()
    return {row["verdict"] for row in verdicts}, float(error)


def main(trials: int = 100) -> None:
    met = []

    def report(line: str, is_met: bool = True) -> None:
        met.append(is_met)
        print(f"{'ok' if is_met else 'MISSED':6} {line}", flush=True)

    false = share_with_a_winner(replace(SITE, ab_test=0.5), trials)
    report(f"A/A tests with a winner on any morning, in any metric: {false:.0%}", false <= 0.05)
    held = coverage(trials // 2)
    report(f"Intervals that hold the true change on every morning: {held:.0%}", held >= 0.95)
    drafted = replace(SITE, interleaving=True, requests=5600, challenger_gain=1)
    false = share_with_a_winner(drafted, trials, at_random=True)
    report(f"Interleaved tests with a winner, if users click at random: {false:.0%}", false <= 0.05)
    false = share_with_a_winner(replace(drafted, challenger_gain=0), trials // 10)
    report(f"The same for two equal rankers: {false:.0%}", false <= 0.05)

    gain = replace(SITE, challenger_gain=MODEST, users=100_000)
    report(f"A gain of {true_change(gain):.1%} in searches with a satisfied click is decided after")
    report(f"  {searches_to_decide(replace(gain, interleaving=True)):,.0f} interleaved searches")
    split = replace(gain, ab_test=0.5, requests=560_000)
    report(f"  {searches_to_decide(split):,.0f} searches of an A/B test")

    site = replace(gain, seed=4000, requests=100_000, releases=4, users=0)
    verdicts, _ = whole_log(replace(site, ab_test=0.44, users=20_000))
    report(f"A split of 56 to 44 on 20,000 users: {verdicts}", verdicts == {"invalid"})
    _, usual = whole_log(site)
    for name, test in [
        ("an A/B test", replace(site, ab_test=0.5)),
        ("interleaving", replace(site, interleaving=True)),
    ]:
        verdicts, error = whole_log(test)
        line = f"The curve's error under {name}: {error:.1%}, against {usual:.1%}; {verdicts}"
        report(line, error <= usual + 0.01 and "invalid" not in verdicts)
    sys.exit(not all(met))


if __name__ == "__main__":
    typer.run(main)
