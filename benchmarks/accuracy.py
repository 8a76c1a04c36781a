"""Measures curves, grades and intervals against known truth. Exits 1 when a target is missed."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import accuracy_runs as runs
from benchmarks.accuracy_fit import covered, curve_error, fit, kappa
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
GRADE_LOGS = {
    "500k requests, 2,000 queries": Options(requests=500_000),
    "The same, users stop once satisfied": Options(requests=500_000, stop_when_satisfied=0.7),
}
KAPPA_TARGET, GRADED_TARGET = 0.84, 0.35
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


def grades(seeds: int) -> Iterator[Result]:
    for name, options in GRADE_LOGS.items():
        figures = []
        for world in worlds(options, seeds):
            shown = runs.build(world, "judgments__candidates", runs.GRADES)
            graded = np.array([pair for pair in shown if pair[0] is not None])
            figures.append((kappa(graded[:, 0], graded[:, 1]), len(graded) / len(shown)))
        agreement, share = np.mean(figures, axis=0)
        yield (
            f"{name}: kappa {agreement:.3f} on {share:.1%} of pairs shown, "
            f"target {KAPPA_TARGET} on {GRADED_TARGET:.0%}",
            agreement >= KAPPA_TARGET and share >= GRADED_TARGET,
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
