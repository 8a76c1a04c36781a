"""Rankers of known quality, to be scored by the labels. Scores are indexed [query, slot]."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from click_judgments.exports.text import spreadsheet
from click_judgments.files import replace_files
from click_judgments.simulator.world import Array, World, stream

RUN_COLUMNS = ("run_id", "query", "doc_id", "rank")


def live_ranker(world: World) -> Array:
    """The last release of the ranker that made the log."""
    scores = world.mean_quality + world.ranker_error[-1]
    return np.where(world.is_retrievable, scores, -np.inf)


def ranker(world: World, seed: int, noise: float, kinship: float = 0, bait: float = 0) -> Array:
    """Sees quality through `noise`, and overrates clickbait by `bait`.

    `kinship`, 0 to 1, is how far it repeats the live ranker's mistakes. Unlike the live ranker,
    it can find every document.
    """
    own = stream(world.options, 7, seed).standard_normal(world.is_clickbait.shape)
    inherited = np.where(world.is_clickbait, own, world.ranker_error[-1])
    inherited = inherited / (inherited[~world.is_clickbait].std() or 1)
    error = np.where(world.is_clickbait, own, kinship * inherited + np.sqrt(1 - kinship**2) * own)
    return np.asarray(world.mean_quality + noise * error + bait * world.is_clickbait)


def true_ndcg(world: World, scores: Array, depth: int = 10) -> Array:
    """By query, against the true grades of all documents."""
    grades = world.grades
    discount = 1 / np.log2(np.arange(2, grades.shape[1] + 2))[:depth]
    found = np.take_along_axis(grades, np.argsort(-scores)[:, :depth], axis=1) @ discount
    ideal = -np.sort(-grades)[:, :depth] @ discount
    return np.asarray(found / np.where(ideal > 0, ideal, 1))


def write_runs(world: World, runs: Mapping[str, Array], path: Path, depth: int = 100) -> Path:
    rows = (
        (run_id, world.queries[query], world.doc_id(query, slot), rank)
        for run_id, scores in runs.items()
        for query, slots in enumerate(np.argsort(-scores)[:, :depth].tolist())
        for rank, slot in enumerate(slots, 1)
        if np.isfinite(scores[query, slot])
    )
    replace_files({path: spreadsheet(RUN_COLUMNS, rows)})
    return path


def demo_runs(world: World) -> dict[str, Array]:
    return {
        "live": live_ranker(world),
        "better": ranker(world, 1, noise=0.1),
        "worse": ranker(world, 2, noise=1.2, bait=1),
    }
