"""The forecast against the truth, on the simulated shop. Exits 1 when a target is missed.

python -m benchmarks.forecasts [--seeds N]...
"""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import typer

from click_judgments.settings.simulation import SHOP
from click_judgments.simulator import World, write
from click_judgments.simulator.shop import make_shop
from click_judgments.simulator.world import Array, stream

CLEAR, LEAST_DECIDED, LARGEST_ERROR, QUERIES = 0.05, 0.85, 0.02, 10_000
HEAD_ONLY = "better on the head, much worse on the tail"


def judgments(*arguments: Any) -> tuple[str, float]:
    started = time.perf_counter()
    command = [sys.executable, "-m", "click_judgments", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 2 or "Traceback" in result.stderr:
        sys.exit(result.stderr)
    return result.stdout, time.perf_counter() - started


def built_shop(world: World, folder: Path) -> float:
    """The seconds that the build took."""
    os.environ["JUDGMENTS_DB"] = str(folder / "warehouse.duckdb")
    inputs = write(world, folder).inputs
    return judgments("build", *(f"--{name}={path}" for name, path in inputs.items()))[1]


def satisfied_clicks(world: World, scores: Array) -> float:
    """Per search, over all of the traffic."""
    shown = np.argsort(-scores)[:, : world.options.positions]
    rates = np.take_along_axis(world.relevance, shown, axis=1)
    return float(world.popularity @ rates @ world.curves[0])


def challengers(world: World) -> dict[str, Array]:
    features, quality = world.features, world.quality[0]
    live = features["live_score"]
    noise = stream(world.options, 11).standard_normal(live.shape)
    rating = features["rating"] - features["rating"].mean()
    on_page = live >= np.sort(live)[:, -world.options.positions, None]
    is_head = (np.cumsum(world.popularity) < 0.3)[:, None]
    return {
        **{f"reranks by rating, {w}": live + w * rating + on_page for w in (0.006, 0.01, 0.05)},
        "uses ratings a little": live + 0.015 * rating,
        "uses ratings": live + 0.06 * rating,
        "weighs the brand more": live + 0.2 * features["brand_match"],
        "loves good photos": live + 0.4 * features["photo"],
        "perfect": quality,
        "ignores the brand": live - 0.12 * features["brand_match"],
        "a little noisy": live + 0.08 * noise,
        "noisy": live + 0.2 * noise,
        HEAD_ONLY: np.where(is_head, live + 0.05 * rating, live + 0.5 * noise),
    }


def write_run(world: World, scores: Array, queries: Array, path: Path) -> Path:
    slots = np.argsort(-scores[queries])[:, : world.options.positions]
    rows = [
        {"query": world.queries[query], "doc_id": world.doc_id(query, slot), "rank": rank}
        for query, ranked in zip(queries.tolist(), slots.tolist(), strict=True)
        for rank, slot in enumerate(ranked, 1)
    ]
    duckdb.from_arrow(pa.Table.from_pylist(rows)).write_csv(str(path))
    return path


def measure(seed: int, folder: Path) -> Counter[str]:
    world = make_shop(replace(SHOP, seed=seed))
    build_seconds = built_shop(world, folder)
    judgments("queries", "--size", QUERIES, "--output", folder / "queries.csv")
    numbers = {text: number for number, text in enumerate(world.queries)}
    drawn = duckdb.read_csv(str(folder / "queries.csv")).select("query").fetchall()
    queries = np.array([numbers[text] for (text,) in drawn])
    baseline = write_run(world, world.features["live_score"], queries, folder / "live.csv")
    value = satisfied_clicks(world, world.features["live_score"])

    counts, times = Counter[str](), []
    for name, scores in challengers(world).items():
        truth = satisfied_clicks(world, scores) / value - 1
        run = write_run(world, scores, queries, folder / "new.csv")
        output, seconds = judgments("evaluate", run, "--baseline", baseline, "--json")
        times.append(seconds)
        found = json.loads(output)
        [verdict] = [row["verdict"] for row in found["comparisons"] if row["verdict"]]
        [forecast] = [row for row in found["forecasts"] if row["outcome"] == "satisfied_clicks"]
        told = "{change:+.1%} ({change_low:+.1%} to {change_high:+.1%})".format(**forecast)
        print(f"  {name}: truly {truth:+.1%}, forecast {told}, {verdict}", flush=True)

        right, wrong = ("pass", "regression") if truth >= 0 else ("regression", "pass")
        counts["rankers"] += 1
        counts["wrong"] += verdict == wrong or (name == HEAD_ONLY and verdict != right)
        counts["clear"] += abs(truth) >= CLEAR
        counts["decided"] += abs(truth) >= CLEAR and verdict == right
        counts["held"] += forecast["change_low"] <= truth <= forecast["change_high"]
        if name.startswith("reranks") and 0.02 <= truth <= CLEAR:
            counts["modest"] += 1
            counts["off"] += abs(forecast["change"] - truth) > LARGEST_ERROR
    share = float(np.median(times)) / build_seconds
    print(f"  evaluate takes {share:.2f} of the build's {build_seconds:.0f} s")
    counts["slow"] += share >= 0.25
    return counts


def main(seeds: list[int] = [201, 202, 203]) -> None:  # noqa: B006
    total = Counter[str]()
    for seed in seeds:
        print(f"Seed {seed}")
        with TemporaryDirectory() as folder:
            total.update(measure(seed, Path(folder)))
    print(
        "{decided} of {clear} clear rankers decided, and {wrong} of {rankers} wrongly. {held} "
        "intervals hold the truth. {off} of {modest} modest gains are over 2 points off. "
        "Too slow on {slow} seeds.".format_map(total)
    )
    is_missed = total["wrong"] or total["off"] or total["slow"] or not total["modest"]
    sys.exit(bool(is_missed) or total["decided"] < LEAST_DECIDED * total["clear"])


if __name__ == "__main__":
    typer.run(main)
