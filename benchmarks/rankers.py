"""Do the labels lead to the right decision about a ranker? See docs/accuracy.md.

python -m benchmarks.rankers [--requests N] [--seeds N]
"""

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import typer
from scipy.optimize import brentq
from scipy.stats import kendalltau

from click_judgments import warehouse
from click_judgments.evaluation.labels import HUMAN, provide
from click_judgments.labels.label_sets import LabelSet, read_version
from click_judgments.rendering.sql_models import Models, in_memory
from click_judgments.simulator import Options, World, make_world, simulate
from click_judgments.simulator.rankers import live_ranker, ranker, true_ndcg, write_runs
from click_judgments.simulator.raters import rate
from click_judgments.simulator.world import Array

RANKERS = 30
CHALLENGERS = 10
SAMPLES = 400


@dataclass(frozen=True)
class Study:
    folder: Path
    world: World
    labels: LabelSet
    raw_ctr: LabelSet


def prepare(folder: Path, options: Options) -> Study:
    """Builds the log twice, the second time graded by raw CTR. A finished build is kept."""
    os.environ["JUDGMENTS_DB"] = str(folder / "warehouse.duckdb")
    if not (folder / "built").exists():
        log = simulate(options, folder)
        build = [sys.executable, "-m", "click_judgments", "build"]
        build += [f"--{name}={log.inputs[name]}" for name in ("impressions", "clicks", "events")]
        for settings in ("{}", "{judgments__score: ctr, judgments__accept_changes: true}"):
            subprocess.run([*build, "--vars", settings], check=True, stdout=subprocess.DEVNULL)
        (folder / "built").touch()
    return Study(folder, make_world(options), read_version(None, 1), read_version(None, 2))


@contextmanager
def scoring(
    study: Study, runs: Mapping[str, Array], labels: LabelSet, depth: int, **settings: Any
) -> Iterator[Models]:
    path = write_runs(study.world, runs, study.folder / "runs.csv", depth)
    with in_memory({"runs": str(path), **settings}) as models:
        provide(models, [labels], has_warehouse=False)
        yield models


def quality(world: World, scores: Array) -> float:
    return float(true_ndcg(world, scores).mean())


def ordering(study: Study) -> dict[str, float]:
    """The rankers differ in noise, in kinship with the live ranker and in love of clickbait."""
    world, chance = study.world, np.random.default_rng(study.world.options.seed)
    runs = {
        str(n): ranker(world, n, noise, kinship=chance.uniform(0, 1), bait=chance.uniform(0, 0.8))
        for n, noise in enumerate(np.linspace(0.05, 0.8, RANKERS))
    }
    truth = [quality(world, scores) for scores in runs.values()]
    live = quality(world, live_ranker(world))
    figures = {"rankers that beat the live one": float(sum(value > live for value in truth))}
    for name, labels in (("our labels", study.labels), ("raw CTR", study.raw_ctr)):
        with scoring(
            study, runs | {"live": live_ranker(world)}, labels, 10, baseline_run="live"
        ) as models:
            found = models.rows("select * from {{ ref('judgments__run_metrics') }}")
        value = {(row["run_id"], row["metric"]): row["value"] for row in found}
        for metric in ("FilledNDCG@10", "JudgedNDCG@10", "nDCG@10"):
            tau = kendalltau(truth, [value[run, metric] for run in runs]).statistic
            figures[f"Kendall's tau, {metric}, {name}"] = tau
    return figures


def as_good_as(world: World, target: float, seed: int, kinship: float, among: Any = True) -> Array:
    """`among` marks the documents that the ranker may return."""

    def made(noise: float) -> Array:
        return np.where(
            among, ranker(world, seed, noise, kinship, bait=min(2.5 * noise, 0.5)), -np.inf
        )

    return made(brentq(lambda noise: quality(world, made(noise)) - target, 0, 3, xtol=1e-4))


def verdicts(study: Study) -> dict[str, Counter[str]]:
    """Challengers range from unrelated to the live ranker's twin. Each may return any document,
    or only reorders the live ranker's top ten."""
    world, found = study.world, {}
    live = live_ranker(world)
    level = quality(world, live)
    top_ten = live >= np.sort(live, axis=1)[:, -10:-9]
    for documents, among, changes in [
        ("any documents", True, (0.03, 0, -0.05, -0.10)),
        ("the same documents", top_ten, (0.03, 0, -0.05)),
    ]:
        for change in changes:
            runs = {
                str(n): as_good_as(world, level + change, 1000 + n, kinship, among)
                for n, kinship in enumerate(np.linspace(0, 0.95, CHALLENGERS))
            }
            with scoring(
                study, runs | {"old": live}, study.labels, 10, baseline_run="old"
            ) as models:
                rows = models.rows("select verdict from {{ ref('judgments__run_comparisons') }}")
            found[f"{change:+.2f}, {documents}"] = Counter(
                r["verdict"] for r in rows if r["verdict"]
            )
    return found


def human_grades(study: Study) -> list[warehouse.Row]:
    """The simulated raters' median for every document of every labelled query."""
    world, options = study.world, study.world.options
    everything = replace(
        options, graded_queries=options.queries, grades_per_query=options.documents
    )
    given = rate(replace(world, options=everything))["grade"]
    medians = np.median(given.reshape(*world.grades.shape, -1), axis=-1).astype(int)
    ids = {row["query"]: row["query_id"] for row in study.labels.grades}
    return [
        {"query_id": ids[text], "query": text, "context": "all", "source": "clicks"}
        | {"doc_id": world.doc_id(query, slot), "grade": grade, "is_gating": True}
        for query, text in enumerate(world.queries)
        if text in ids
        for slot, grade in enumerate(medians[query].tolist())
    ]


def human_estimates(study: Study) -> dict[str, float]:
    """Draws the graded queries many times. The truth is the human nDCG over all of them."""
    world, humans = study.world, human_grades(study)
    figures: dict[str, float] = {}
    ids = {row["query"]: row["query_id"] for row in humans}
    popularity = world.popularity[[text in ids for text in world.queries]]
    chance = np.random.default_rng(world.options.seed)
    runs = {"new": ranker(world, 1, noise=0.3, kinship=0.5, bait=0.5)}
    for name, labels in (("our labels", study.labels), ("raw CTR", study.raw_ctr)):
        with scoring(study, runs, labels, 10) as models:
            models.provide_rows("judgments__int_human_labels", HUMAN, humans)
            scores = models.ref("judgments__query_metrics")
            models.provide("scores", f"select * from {scores} where metric ilike '%ndcg@10'")
            [human] = models.rows(
                "select avg(value) as truth from scores "
                "where labels = 'human' and metric = 'nDCG@10'"
            )
            for choice, size, shares in [
                ("20 at random", 20, None),
                ("100 at random", 100, None),
                ("100 by popularity", 100, popularity / popularity.sum()),
            ]:
                drawn = [
                    {"sample": sample, "query_id": query_id}
                    for sample in range(SAMPLES)
                    for query_id in chance.choice(list(ids.values()), size, False, shares).tolist()
                ]
                models.provide_rows("drawn", {"sample": "int", "query_id": "bigint"}, drawn)
                models.provide(
                    scores,
                    f"""
                    select scores.* replace (range as run_id) from scores, range({SAMPLES})
                    where (labels != 'human' and metric != 'nDCG@10')
                        or (range, query_id) in (from drawn)
                    """,
                )
                [row] = models.rows(
                    f"""
                    select
                        avg(($truth between estimate_low and estimate_high)::int) as coverage,
                        avg(narrower_by) as "narrower by"
                    from ({models.sql("judgments__human_estimates")})
                    """,
                    human,
                )
                figures |= {f"{key}, {name}, graded {choice}": row[key] for key in row}
    return figures


def main(requests: int = 500_000, seeds: int = 3, folder: Path = Path(".bench/rankers")) -> None:
    figures: dict[str, list[float]] = {}
    counts: dict[str, Counter[str]] = {}
    for seed in range(seeds):
        print(f"Seed {seed}", file=sys.stderr)
        options = Options(seed=seed, requests=requests)
        study = prepare(folder.resolve() / f"{requests}-{seed}", options)
        for name, value in (ordering(study) | human_estimates(study)).items():
            figures.setdefault(name, []).append(value)
        for name, counter in verdicts(study).items():
            counts.setdefault(name, Counter()).update(counter)
    for name, values in figures.items():
        print(f"{name:<56}{np.mean(values):.3f}  ({min(values):.3f} to {max(values):.3f})")
    for name, counter in counts.items():
        print(f"{name:<28}", *(f"{v} {counter[v]}" for v in ("pass", "inconclusive", "regression")))


if __name__ == "__main__":
    typer.run(main)
