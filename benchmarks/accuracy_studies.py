"""The studies behind the defaults, on other seeds than the accuracy benchmark's."""

from dataclasses import replace

import numpy as np

from benchmarks.accuracy_fit import curve_error, fit
from benchmarks.grading import against_truth, regrade, simulated
from click_judgments.simulator import Options, count, make_world

SEEDS = (101, 102, 103)
LOG = Options(requests=500_000)
SWEEPS = {
    "min_evidence": (4, 6, 8, 10),
    "weak_query_floor": (0, 0.5, 0.7, 0.8, 0.9, 1),
    "success_weight": (1, 1.5, 2, 3, 5),
}
USERS = {
    "position model": LOG,
    "stop once satisfied": replace(LOG, stop_when_satisfied=0.7),
    "trust the top": replace(LOG, trust=0.2),
}


def sweep_settings() -> None:
    figures: dict[str, list[tuple[float, float]]] = {}
    for seed in SEEDS:
        with simulated(replace(LOG, seed=seed)) as (models, _):
            for name, values in SWEEPS.items():
                for value in values:
                    regrade(models, "6_grading", **dict.fromkeys(SWEEPS) | {name: value})
                    figures.setdefault(f"{name} {value}", []).append(against_truth(models))
    for setting, found in figures.items():
        print("{}: kappa {:.3f} on {:.0%} of pairs".format(setting, *np.mean(found, axis=0)))


def compare_clicks_for_the_curve() -> None:
    for name, options in USERS.items():
        errors = []
        for seed in SEEDS:
            world = make_world(replace(options, seed=seed))
            counts = count(world)
            fits = [fit(counts, "em", satisfied) for satisfied in (False, True)]
            errors.append([curve_error([p.propensity for p in points], world) for points in fits])
        on_all, on_satisfied = np.mean(errors, axis=0)
        print(f"{name}: curve error {on_all:.1%} on all clicks, {on_satisfied:.1%} on satisfied")


if __name__ == "__main__":
    sweep_settings()
    compare_clicks_for_the_curve()
