"""The release gate on the runs of a TREC Deep Learning track. Exits 1 when a target is missed.

    python -m benchmarks.real_rankers FOLDER

The folder holds runs.csv.gz, NIST's grades as human_grades.csv.gz, and model_scores.csv.gz. Clicks
on one live run are simulated from NIST's grades, which the gate itself is not given.
"""

import os
import sys
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np
import typer
from scipy.stats import kendalltau

from benchmarks.forecasts import judgments
from click_judgments.evaluation.request import Labels, choose_labels, loaded
from click_judgments.evaluation.scoring import evaluate
from click_judgments.review import for_comparison
from click_judgments.simulator import Options, make_world, write
from click_judgments.warehouse import Row

CLEAR, LEAST_DECIDED, LEAST_TAU = 0.05, 0.85, 0.85
# Where each live ranker stands among the runs, from the worst (0) to the best (1).
LIVE = {"weak": 0.1, "middling": 0.5, "strong": 0.9}
QUALITY_OF_GRADE = np.array([0.03, 0.27, 0.57, 0.9])
QUEUE_SIZES = (25, 50, 100, 150, 200, 300, 400, 600, 900)
NDCG = """
    with ideal as (
        select query, sum(grade / log2(place + 1)) as dcg
        from (
            select *, row_number() over (partition by query order by grade desc) as place from nist
        )
        where place <= 10
        group by query
    )
    select run_id, sum(coalesce(grade, 0) / log2(rank + 1) / dcg) / (select count(*) from ideal)
    from runs inner join ideal using (query) left join nist using (query, doc_id)
    where rank <= 10
    group by run_id
    order by 2, 1
"""


@dataclass(frozen=True)
class Track:
    folder: Path
    work: Path
    db: duckdb.DuckDBPyConnection
    grades: dict[tuple[str, str], int]
    ndcg: dict[str, float]


def read_track(folder: Path, work: Path) -> Track:
    db = duckdb.connect()
    for table, name in {"runs": "runs", "nist": "human_grades"}.items():
        db.read_csv(str(folder / f"{name}.csv.gz"), dtype={"doc_id": "text"}).to_table(table)
    graded = db.sql("select query, doc_id, grade from nist").fetchall()
    grades = {(query, doc_id): grade for query, doc_id, grade in graded}
    return Track(folder, work, db, grades, dict(db.sql(NDCG).fetchall()))


def click_labels(track: Track, live: str, swaps: float) -> Labels:
    """What the project publishes from 1,000 simulated searches for each query."""
    lists = track.db.execute(
        "select query, list(doc_id order by rank) from runs where run_id = ? and rank <= 10 "
        "group by query having count(*) = 10 order by query",
        [live],
    ).fetchall()
    queries = len(lists)
    options = Options(requests=1000 * queries, queries=queries, documents=10, zipf=0, days=7)
    world = make_world(replace(options, releases=1, swaps=swaps, clickbait=0, unretrieved=0))
    truth = [[track.grades.get((query, doc), 0) for doc in docs] for query, docs in lists]
    world = replace(
        world,
        queries=[query for query, _ in lists],
        doc_ids=[doc for _, docs in lists for doc in docs],
        quality=QUALITY_OF_GRADE[truth][None],
        ranker_error=np.broadcast_to(-10.0 * np.arange(10), world.ranker_error.shape),
    )
    inputs = write(world, track.work / "log", overwrite=True).inputs
    os.environ["JUDGMENTS_DB"] = str(track.work / "warehouse.duckdb")
    Path(os.environ["JUDGMENTS_DB"]).unlink(missing_ok=True)
    judgments(
        "build", *(f"--{name}={inputs[name]}" for name in ("impressions", "clicks", "events"))
    )
    return choose_labels(None)


def decisions(runs: Path, live: str, labels: Labels, **settings: Any) -> list[Row]:
    return evaluate([str(runs)], live, labels, settings).decisions


def tally(track: Track, live: str, found: list[Row]) -> Counter[str]:
    counts = Counter[str]()
    for row in found:
        lead = track.ndcg[row["run_id"]] - track.ndcg[live]
        right, wrong = ("pass", "regression") if lead >= 0 else ("regression", "pass")
        counts["runs"] += 1
        counts["wrong"] += row["verdict"] == wrong and (lead >= 0 or lead <= -CLEAR)
        counts["clear"] += abs(lead) >= CLEAR
        counts["decided"] += abs(lead) >= CLEAR and row["verdict"] == right
    return counts


def grades_to_settle(track: Track, live: str, run: str, labels: Labels) -> list[tuple[Any, ...]]:
    """With no model: the queue's order, then a random order of both runs' unjudged results."""
    runs, rated = track.work / "two.csv", track.work / "rated.csv"
    track.db.sql("from runs where run_id in (?, ?)", params=[live, run]).write_csv(str(runs))
    with loaded([str(runs)], live, labels, {}) as (models, _):
        queued = for_comparison.choose(models, labels, max(QUEUE_SIZES), None)
    settled = []
    for order in (queued, list(np.random.default_rng(0).permutation(np.array(queued)))):
        for size in QUEUE_SIZES:
            pairs = [(pair["query"], pair["doc_id"]) for pair in order[:size]]
            track.db.sql(
                "select unnest($1) as query, unnest($2) as doc_id, unnest($3) as grade, "
                "'queue-chosen' as anchor_set",
                params=[
                    *map(list, zip(*pairs, strict=True)),
                    [track.grades.get(p, 0) for p in pairs],
                ],
            ).write_csv(str(rated))
            counts = tally(track, live, decisions(runs, live, labels, human_grades=str(rated)))
            if counts["decided"] or counts["wrong"] or size >= len(order):
                break
        settled.append((len(pairs), counts["decided"], counts["wrong"]))
    return settled


def measure_gate(track: Track, lives: dict[str, str], swaps: float) -> bool:
    total, taus = Counter[str](), []
    scores = str(track.folder / "model_scores.csv.gz")
    for name, live in lives.items():
        labels = click_labels(track, live, swaps)
        for model, settings in {"no model": {}, "model scores": {"model_scores": scores}}.items():
            found = decisions(track.folder / "runs.csv.gz", live, labels, **settings)
            counts = tally(track, live, found)
            truth = [track.ndcg[row["run_id"]] for row in found]
            tau = kendalltau(truth, [row["value"] for row in found]).statistic
            total.update(counts if settings else {"wrong": counts["wrong"]})
            taus += [tau] if settings else []
            told = "{wrong} wrong of {runs}, {decided} of {clear} clear ones decided".format_map(
                counts
            )
            print(f"  {name} ({live}, {track.ndcg[live]:.2f}), {model}: {told}, tau {tau:.2f}")
    share = total["decided"] / total["clear"]
    print(f"  In all: {total['wrong']} wrong; with model scores, {share:.0%} decided", flush=True)
    return not total["wrong"] and share >= LEAST_DECIDED and min(taus) >= LEAST_TAU


def measure_queue(track: Track, lives: dict[str, str]) -> None:
    """For each live ranker, three challengers that differ clearly: the extremes and the median."""
    results = []
    for live in lives.values():
        labels = click_labels(track, live, swaps=0.2)
        clear = [run for run, ndcg in track.ndcg.items() if abs(ndcg - track.ndcg[live]) >= CLEAR]
        for run in (clear[1], clear[len(clear) // 2], clear[-1]):
            results.append(grades_to_settle(track, live, run, labels))
    for name, found in zip(("the queue", "at random"), np.swapaxes(results, 0, 1), strict=True):
        sizes, decided, wrong = found.T
        print(
            f"  {name}: {decided.sum()} of {len(sizes)} settled, {wrong.sum()} wrongly, after a "
            f"median of {np.median(sizes):.0f} grades ({sorted(sizes.tolist())})"
        )


def main(folder: Path, queue: bool = True) -> None:
    with TemporaryDirectory() as work:
        track = read_track(folder.resolve(), Path(work))
        ordered = list(track.ndcg)
        lives = {name: ordered[round(place * (len(ordered) - 1))] for name, place in LIVE.items()}
        print("The curve measured, by swaps in a fifth of the searches")
        is_met = measure_gate(track, lives, swaps=0.2)
        print("The curve assumed")
        measure_gate(track, lives, swaps=0)
        if queue:
            print("NIST's grades that it takes to settle a comparison")
            measure_queue(track, lives)
    sys.exit(not is_met)


if __name__ == "__main__":
    typer.run(main)
