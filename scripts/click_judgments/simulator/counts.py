"""A simulated log as counts, for studies that need no files."""

from dataclasses import dataclass

import numpy as np

from click_judgments.simulator.searches import days
from click_judgments.simulator.world import Array, World


@dataclass(frozen=True)
class Counts:
    """One entry per pair, device, original position and position that was shown.

    `pair` is query * options.documents + slot, an index into `world.grades.ravel()`.
    """

    pair: Array
    device: Array
    original_position: Array
    position: Array
    impressions: Array
    clicks: Array
    satisfied_clicks: Array


def count(world: World) -> Counts:
    options = world.options
    shape = (options.queries * options.documents, len(world.curves), *[options.positions] * 2)
    keys, totals = [], []
    for day in days(world):
        pair = day.query[:, None] * options.documents + day.slot
        place = np.arange(options.positions)
        key = np.ravel_multi_index(
            (pair, day.device[:, None], day.original_position - 1, place), shape
        )
        distinct, sums = add_up(
            key.ravel(), [np.ones(key.size), day.clicked.ravel(), day.satisfied.ravel()]
        )
        keys.append(distinct)
        totals.append(sums)
    distinct, sums = add_up(np.concatenate(keys), list(np.concatenate(totals, axis=1)))
    pair, device, original, place = np.unravel_index(distinct, shape)
    return Counts(pair, device, original + 1, place + 1, *sums)


def add_up(key: Array, columns: list[Array]) -> tuple[Array, Array]:
    """The distinct keys, and each column's sum by key."""
    distinct, index = np.unique(key, return_inverse=True)
    return distinct, np.stack([np.bincount(index, c) for c in columns]).astype(np.int64)
