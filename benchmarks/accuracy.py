"""Measures curves, grades and intervals against known truth. Exits 1 when a target is missed."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import accuracy_runs as runs
from benchmarks.accuracy_fit import covered, curve_error, fit
from benchmarks.grading import WITH_300_GRADES, against_truth, regrade, simulated
from click_judgments.simulator import Options, World, count, make_world

CURVE_LOGS = {
    "Ranker releases, 200k requests": (Options(), 0.03),
    "The same over 50k queries": (Options(queries=50_000), 0.04),
    "Fixed ranker, 2% swaps, 1M requests": (
        Options(requests=1_000_000, releases=1, swaps=0.02),
        0.09,
    ),
    "Personalised ranking, 10% swaps, 1M requests": (
        Options(requests=1_000_000, releases=1, swaps=0.1, personalisation=0.2),
        0.06,
    ),
}
LARGE = Options(requests=500_000, **WITH_300_GRADES)
UNRETURNED = replace(LARGE, log_returns=False)
# Each log's least kappa without human grades and with 300, and the least gain of the latter over
# the score `relevance`. Neither may do worse than that score, or grade fewer pairs.
GRADE_LOGS = {
    "Returns logged": (LARGE, 0, 0.82, 0),
    "Click times only": (UNRETURNED, 0.72, 0.77, 0),
    "Click times only, users stop": (replace(UNRETURNED, stop_when_satisfied=0.7), 0, 0, 0.05),
    "Returns logged, 40% open tabs": (replace(LARGE, tabs=0.4), 0, 0, 0),
    "Click times only, 25% open everything": (replace(UNRETURNED, open_everything=0.25), 0, 0, 0),
}
COVERAGE_LOGS = {
    "Releases, 20k requests": Options(requests=20_000, queries=500),
    "Long tail, 5k requests over 3k queries": Options(requests=5_000, queries=3_000),
    "High click rate": Options(requests=10_000, queries=200, click_rate=1.5),
    "Two devices": Options(requests=10_000, queries=200, mobile=0.4),
    "Personalised, 20% swaps, 20k requests": Options(
        requests=20_000, queries=200, releases=1, swaps=0.2, personalisation=0.2
    ),
}
COVERAGE_TARGET, COVERAGE_SEEDS = (0.90, 0.98), 100

Result = tuple[str, bool]


def worlds(options: Options, seeds: int) -> Iterator[World]:
    return (make_world(replace(options, seed=seed)) for seed in range(1, seeds + 1))


def fit_alone(world: World) -> list[tuple[str, float]]:
    method = "swaps" if world.options.swaps else "em"
    return [(method, point.propensity) for point in fit(count(world), method)]


def curves(seeds: int, peer: Path | None, without_dbt: bool) -> Iterator[Result]:
    for name, (options, target) in CURVE_LOGS.items():
        errors, methods = [], []
        peer_errors: dict[str, list[float]] = {}
        for world in worlds(options, seeds):
            rows = (
                fit_alone(world)
                if without_dbt
                else runs.build(world, "judgments__propensities", runs.USED_CURVE)
            )
            methods.append(rows[0][0])
            errors.append(curve_error([propensity for _, propensity in rows], world))
            for estimator, curve in (runs.peer_curves(world, peer) if peer else {}).items():
                peer_errors.setdefault(estimator, []).append(curve_error(curve, world))
        ours = float(np.mean(errors))
        each = ", ".join(f"{m} {e:.1%}" for m, e in zip(methods, errors, strict=True))
        text, met = f"{name}: error {ours:.1%} ({each}), target {target:.0%}", ours <= target
        if peer:
            best, estimator = min((float(np.mean(e)), n) for n, e in peer_errors.items())
            text, met = f"{text}, best peer {best:.1%} ({estimator})", met and ours < best
        yield text, met


def three_ways(options: Options) -> list[tuple[float, float]]:
    with simulated(options) as (models, human_grades):
        figures = []
        for settings in ({"score": "relevance"}, {"score": None}, {"human_grades": human_grades}):
            regrade(models, "6_grading", **settings)
            figures.append(against_truth(models))
        return figures


def grades(seeds: int) -> Iterator[Result]:
    for name, (options, least_alone, least_calibrated, least_gain) in GRADE_LOGS.items():
        figures = [three_ways(replace(options, seed=seed)) for seed in range(1, seeds + 1)]
        (plain, alone, calibrated), shares = np.mean(figures, axis=0).T
        yield (
            f"{name}: kappa {plain:.3f} by `relevance`, {alone:.3f} by `auto`, {calibrated:.3f} "
            f"with 300 simulated grades; {', '.join(f'{share:.1%}' for share in shares)} graded",
            alone >= max(plain, least_alone)
            and calibrated >= max(plain + least_gain, least_calibrated)
            and min(shares[1:]) >= shares[0],
        )


def coverage() -> Iterator[Result]:
    low, high = COVERAGE_TARGET
    for name, options in COVERAGE_LOGS.items():
        method = "swaps" if options.swaps else "em"
        hits = [
            hit
            for world in worlds(replace(options, days=1), COVERAGE_SEEDS)
            for hit in covered(fit(count(world), method), world)
        ]
        rate = float(np.mean(hits))
        yield (
            f"{name}: intervals cover {rate:.1%}, target {low:.0%} to {high:.0%}",
            low <= rate <= high,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["curves", "grades", "coverage"])
    parser.add_argument("--seeds", type=int, default=3, help="logs of each kind, but for coverage")
    parser.add_argument("--peer", type=Path, help="a Python that has ultr-bias-toolkit")
    parser.add_argument("--without-dbt", action="store_true", help="fit curves in memory")
    arguments = parser.parse_args()
    parts = {
        "curves": curves(arguments.seeds, arguments.peer, arguments.without_dbt),
        "grades": grades(arguments.seeds),
        "coverage": coverage(),
    }
    missed = False
    for part in [arguments.only] if arguments.only else parts:
        print(f"Measuring {part}", flush=True)
        for text, met in parts[part]:
            print(f"  {'met   ' if met else 'MISSED'} {text}", flush=True)
            missed |= not met
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
