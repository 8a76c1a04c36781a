"""The studies behind the defaults. In memory, and on other seeds than the accuracy benchmark's."""

from dataclasses import replace

import numpy as np

from benchmarks.accuracy_fit import curve_error, fit, kappa
from click_judgments.simulator import Counts, Options, World, count, make_world
from click_judgments.simulator.world import Array, as_grade

SEEDS = (101, 102, 103)
EVIDENCE = (4, 6, 8, 10, 15, 20)
FLOORS = (0, 0.5, 0.7, 0.8, 0.9, 1)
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

    def supported(least_examinations: float) -> tuple[Array, Array, float]:
        kept = examinations >= least_examinations
        kept &= kept.sum(axis=1, keepdims=True) >= 2
        best = np.where(kept, relevance, 0).max(axis=1, keepdims=True)
        return kept, best, float(np.median(best[kept.any(axis=1)]))

    good_rate = supported(20)[2]
    true_scale = world.chances(np.ones(1), np.zeros(1, bool), np.arange(len(truth)))[1]
    rows = []
    for evidence in EVIDENCE:
        kept, best, typical = supported(evidence / good_rate)
        scales = [*(np.maximum(best, max(floor * typical, 1e-9)) for floor in FLOORS), true_scale]
        kappas = [kappa(as_grade(relevance / scale)[kept], truth[kept]) for scale in scales]
        rows.append([kept.sum() / (examinations > 0).sum(), *kappas])
    return np.array(rows)


def main() -> None:
    for name, options in USERS.items():
        tables, errors = [], []
        for seed in SEEDS:
            world = make_world(replace(options, seed=seed))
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
