"""Runs the project's own fit on simulated counts, without dbt, for studies of many logs."""

import runpy
from pathlib import Path
from typing import Any

import numpy as np

from click_judgments.simulator import Counts, World
from click_judgments.simulator.counts import add_up
from click_judgments.simulator.world import Array

ROOT = Path(__file__).resolve().parent.parent
MODEL = runpy.run_path(str(ROOT / "models/5_propensity/judgments__int_fitted_curves.py"))
Z = 1.959964


def fit_counts(counts: Counts, method: str, satisfied: bool = False) -> dict[str, Array]:
    """The arguments of the fit. Under `swaps`, a pair includes where the ranker had put it."""
    span = counts.position.max() + 1
    pair = counts.pair * span + (counts.original_position if method == "swaps" else 0)
    key, (impressions, clicks) = add_up(
        (pair * 2 + counts.device) * span + counts.position,
        [counts.impressions, counts.satisfied_clicks if satisfied else counts.clicks],
    )
    return {
        "pair_key": key // span // 2,
        "segment": key // span % 2,
        "position": key % span,
        "impressions": impressions,
        "clicks": clicks,
    }


def fit(counts: Counts, method: str, satisfied: bool = False) -> list[Any]:
    return list(MODEL["fit"](**fit_counts(counts, method, satisfied)))


def curve_error(curve: Any, world: World) -> float:
    """Mean relative error below position 1, which is right by definition."""
    return float(np.mean(np.abs(np.asarray(curve)[1:] / world.curves[0, 1:] - 1)))


def covered(points: list[Any], world: World) -> list[bool]:
    """For each point but the reference, whether its 95% interval holds the truth."""
    return [
        abs(np.log(p.propensity / world.curves[p.segment, p.position - 1])) <= Z * p.log_se
        for p in points
        if p.log_se > 0
    ]


def kappa(a: Array, b: Array) -> float:
    """Cohen's kappa with quadratic weights."""
    by_chance = a.var() + b.var() + (a.mean() - b.mean()) ** 2
    return float(1 - np.mean((a - b) ** 2) / by_chance)
