"""The studies behind the defaults. In memory, and on other seeds than the accuracy benchmark's."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from benchmarks.accuracy_fit import curve_error, fit, kappa
from click_judgments.simulator import Counts, Options, World, count, make_world
from click_judgments.simulator.world import Array, as_grade

SEEDS = (101, 102, 103)
EVIDENCE = (4, 5, 6, 8, 10, 12)
FLOORS = (0, 0.5, 0.7, 0.8, 0.9, 1)
LEVELS = (0.05, 0.27, 0.57, 1.0)
USERS = {
    "position model": Options(requests=500_000),
    "stop once satisfied": Options(requests=500_000, stop_when_satisfied=0.7),
    "trust the top": Options(requests=500_000, trust=0.2),
}


def grade_table(world: World, counts: Counts) -> Array:
    """For each evidence: the share graded, kappa at each floor, and kappa on the true scale."""
    curve = np.array([point.propensity for point in fit(counts, "em")])
    truth = world.grades
    examinations, satisfied = (
        np.bincount(counts.pair, column, truth.size).reshape(truth.shape)
        for column in (counts.impressions * curve[counts.position - 1], counts.satisfied_clicks)
    )
    relevance = satisfied / np.maximum(examinations, 1e-9)
    good_rate = np.sum(relevance * (satisfied - 1)) / satisfied.sum()
    true_scale = world.chances(np.ones(1), np.zeros(1, bool), np.arange(len(truth)))[1]
    rows = []
    for evidence in EVIDENCE:
        kept = examinations * good_rate >= evidence
        kept &= kept.sum(axis=1, keepdims=True) >= 2
        best = np.where(kept, relevance, 0).max(axis=1, keepdims=True)
        typical = np.median(best[kept.any(axis=1)])
        scales = [*(np.maximum(best, max(floor * typical, 1e-9)) for floor in FLOORS), true_scale]
        kappas = [kappa(as_grade(relevance / scale)[kept], truth[kept]) for scale in scales]
        rows.append([kept.sum() / (examinations > 0).sum(), *kappas])
    return np.array(rows)


def on_four_levels(options: Options) -> World:
    """An easier world, in which no document lies near a cut-off."""
    world = make_world(options)
    return replace(world, quality=np.array(LEVELS)[as_grade(world.quality)])


def main() -> None:
    studies: list[tuple[str, Options, Callable[[Options], World]]] = [
        *((name, options, make_world) for name, options in USERS.items()),
        ("four distinct levels of quality", USERS["position model"], on_four_levels),
    ]
    for name, options, make in studies:
        tables, errors = [], []
        for seed in SEEDS:
            world = make(replace(options, seed=seed))
            counts = count(world)
            tables.append(grade_table(world, counts))
            fits = [fit(counts, "em", satisfied) for satisfied in (False, True)]
            errors.append([curve_error([p.propensity for p in points], world) for points in fits])
        on_all, on_satisfied = np.mean(errors, axis=0)
        print(f"\n{name}: curve error {on_all:.1%} on all clicks, {on_satisfied:.1%} on satisfied")
        print("evidence graded", *(f"{floor:>6}" for floor in FLOORS), "true scale")
        for evidence, row in zip(EVIDENCE, np.mean(tables, axis=0), strict=True):
            print(f"{evidence:>8}", *(f"{figure:6.3f}" for figure in row))


if __name__ == "__main__":
    main()
