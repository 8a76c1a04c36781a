"""Grades and moves against the truth, in a simulated shop that trades. Exits 1 on a miss.

python -m benchmarks.trading FOLDER [--seed N]...

Each finished step is kept in FOLDER. Delete it after a change to the models or the simulator.
"""

import csv
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import duckdb
import numpy as np
import typer

from click_judgments.settings.simulation import SHOP
from click_judgments.simulator import World, write
from click_judgments.simulator.shop import make_shop
from click_judgments.simulator.world import as_grade, stream
from click_judgments.terminal.display import print_table

QUEUE = 200

TABLES = """
    create temp table graded as
    select query_id, doc_id, ours.grade, ours.score, truth.grade as true_grade
    from judgments__candidates as ours
    inner join '{log}/truth_pairs.parquet' as truth using (query, doc_id)
    where ours.grade is not null;

    create temp table products as
    select doc_id, bool_or(placement = 'sponsored') as advertised, bool_or(not in_stock) as sold_out
    from '{log}/impressions.parquet'
    group by doc_id;

    create temp table moves as
    select action, truth.grade as true_grade, documents.in_stock
    from judgments__misplaced_results
    inner join '{log}/truth_pairs.parquet' as truth using (query, doc_id)
    inner join '{log}/documents.parquet' as documents using (doc_id);
"""
# A product's like have the same true grade, and were never advertised or sold out.
GAP = """
    with usual as (
        select true_grade, avg(grade) as usual_grade
        from graded inner join products using (doc_id)
        where not advertised and not sold_out
        group by true_grade
    )

    select avg(grade - usual_grade)
    from graded inner join products using (doc_id) inner join usual using (true_grade)
    where {}
"""
PAIRWISE = """
    with rates as (
        select position, sum(clicks) / sum(impressions) as click_rate
        from judgments__daily_counts
        group by position
    ),

    scored as (
        select * from graded inner join (
            select query_id, doc_id, sum(clicks) / sum(impressions * click_rate) as coec
            from judgments__daily_counts inner join rates using (position)
            group by query_id, doc_id
        ) using (query_id, doc_id)
    )

    select avg((1 + sign(better.{0} - worse.{0})) / 2)
    from scored as better inner join scored as worse using (query_id)
    where better.true_grade > worse.true_grade
"""
DROPPED = """
    select coalesce(sum(row_count) filter (outcome != 'used'), 0) / sum(row_count)
    from judgments__input_audit where input = 'events'
"""
FIGURES = {
    "graded pairs": "select count(*) from graded",
    "advertised, against their like": GAP.format("advertised"),
    "once sold out, against their like": GAP.format("sold_out"),
    "pairwise accuracy": PAIRWISE.format("score"),
    "of clicks over expected clicks": PAIRWISE.format("coec"),
    "events dropped": DROPPED,
    "boosts": "select count(*) from moves where action = 'boost'",
    "boosts sold out": "select count(*) from moves where action = 'boost' and not in_stock",
    "buries": "select count(*) from moves where action = 'bury'",
    "buries of a true 3": "select avg((true_grade = 3)::int) from moves where action = 'bury'",
    "moves that bury a true 3": "select avg((action = 'bury' and true_grade = 3)::int) from moves",
    "exact grades": "select avg((grade = true_grade)::int) from graded",
}

Figures = dict[str, float]

TARGETS: dict[str, Callable[[float, Figures], bool]] = {
    "advertised, against their like": lambda gap, _: abs(gap) <= 0.2,
    "once sold out, against their like": lambda gap, _: abs(gap) <= 0.2,
    "pairwise accuracy": lambda ours, found: ours > found["of clicks over expected clicks"],
    "events dropped": lambda share, _: share < 0.01,
    "boosts sold out": lambda boosts, _: boosts == 0,
    "moves that bury a true 3": lambda share, _: share <= 0.02,
    "exact grades": lambda share, _: share >= 0.6,
}


def judgments(folder: Path, *arguments: Any) -> None:
    with (folder / "output.txt").open("a") as output:
        subprocess.run(
            [sys.executable, "-m", "click_judgments", *map(str, arguments)],
            env=os.environ | {"JUDGMENTS_DB": str(folder / "warehouse.duckdb")},
            stdout=output,
            check=True,
        )


def build(folder: Path, log: Path, **inputs: Path) -> None:
    feeds = {name: log / f"{name}.parquet" for name in ("impressions", "clicks", "events")}
    options = [f"--{name.replace('_', '-')}={path}" for name, path in (feeds | inputs).items()]
    judgments(folder, "build", *options)


def rate(world: World, queue: Path, rated: Path) -> None:
    """One simulated rater fills in the spreadsheet."""
    random, options = stream(world.options, 12), world.options
    numbers = {text: query for query, text in enumerate(world.queries)}
    with queue.open(encoding="utf-8-sig") as blank, rated.open("w", newline="") as filled:
        sheet = csv.writer(filled)
        sheet.writerow(["query", "docid", "rating"])
        for row in csv.DictReader(blank):
            query, slot = numbers[row["query"]], int(row["docid"].rpartition("-")[2])
            seen = world.quality[0, query, slot] + random.normal(0, options.rater_noise)
            sheet.writerow([row["query"], row["docid"], as_grade(np.asarray(seen))])


def first_build(folder: Path, log: Path, _: World) -> None:
    build(folder, log, documents=log / "documents.parquet")


def after_the_queue(folder: Path, log: Path, world: World) -> None:
    shutil.copy(folder.with_name(first_build.__name__) / "warehouse.duckdb", folder)
    queue, rated, grades = (folder / f"{name}.csv" for name in ("queue", "rated", "grades"))
    judgments(folder, "queue", f"--size={QUEUE}", f"--output={queue}")
    rate(world, queue, rated)
    back = [f"--rated={rated}", f"--key={queue.with_suffix('.key.jsonl')}", "--anchor-set=first"]
    judgments(folder, "queue", *back, f"--output={grades}")
    build(folder, log, documents=log / "documents.parquet", human_grades=grades)


def columns_hidden(folder: Path, log: Path, _: World) -> None:
    plain = folder / "impressions.parquet"
    shown = duckdb.read_parquet(str(log / plain.name))
    shown.select("* exclude (placement, in_stock)").write_parquet(str(plain))
    build(folder, log, impressions=plain)


def measure(folder: Path, log: Path) -> Figures:
    """A figure of no rows is NaN, which meets no target."""
    with duckdb.connect(folder / "warehouse.duckdb", read_only=True) as db:
        db.execute(TABLES.format(log=str(log).replace("'", "''")))
        found = {name: db.sql(sql).fetchall()[0][0] for name, sql in FIGURES.items()}
    return {name: np.nan if value is None else value for name, value in found.items()}


def study(folder: Path, seed: int) -> dict[str, Figures]:
    world, log = make_shop(replace(SHOP, trading=True, seed=seed)), folder / "log"
    if not (log / "truth_curve.parquet").exists():
        write(world, log, overwrite=True)
    found = {}
    for step in (first_build, after_the_queue, columns_hidden):
        place = folder / step.__name__
        if not (place / "done").exists():
            shutil.rmtree(place, ignore_errors=True)
            place.mkdir()
            step(place, log, world)
            (place / "done").touch()
        found[step.__name__.replace("_", " ")] = measure(place, log)
    return found


def verdict(name: str, found: dict[str, Figures]) -> str:
    """A target holds before and after the queue, but for the one that the queue is there for."""
    if name not in TARGETS:
        return ""
    builds = [found["after the queue"]] + [found["first build"]] * (name != "exact grades")
    return "met" if all(TARGETS[name](figures[name], figures) for figures in builds) else "MISSED"


def main(folder: Path, seed: Annotated[list[int] | None, typer.Option()] = None) -> None:
    missed = False
    for number in seed or (101, 102, 103):
        found = study(folder.resolve() / str(number), number)
        rows = [
            {f"seed {number}": name}
            | {title: f"{round(figures[name], 3):,}" for title, figures in found.items()}
            | {"target": verdict(name, found)}
            for name in FIGURES
        ]
        print_table(rows)
        missed |= any(row["target"] == "MISSED" for row in rows)
    sys.exit(missed)


if __name__ == "__main__":
    typer.run(main)
