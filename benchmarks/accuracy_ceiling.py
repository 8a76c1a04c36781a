"""How well could satisfied clicks grade at best? Bayes' rule, knowing how the log was made."""

import numpy as np

from benchmarks.accuracy_fit import kappa
from benchmarks.accuracy_studies import SEEDS
from click_judgments.simulator import Counts, Options, World, count, make_world
from click_judgments.simulator.world import Array, as_grade

GRADED = 0.35
QUALITY_BINS = np.linspace(0, 1, 41)
QUALITIES = (QUALITY_BINS[1:] + QUALITY_BINS[:-1]) / 2
ENGAGEMENTS = 15
SHRINKAGE_CLICKS = 50


def expected_grades(world: World, counts: Counts, kept: Array) -> Array:
    """Posterior means, given the true curve and the true spread of quality and engagement."""
    rows = kept.ravel()[counts.pair]
    clicks, others = np.zeros((2, kept.size, world.options.positions))
    place = counts.pair[rows], counts.position[rows] - 1
    np.add.at(clicks, place, counts.satisfied_clicks[rows])
    np.add.at(others, place, (counts.impressions - counts.satisfied_clicks)[rows])
    clicks, others, query = clicks[kept.ravel()], others[kept.ravel()], np.nonzero(kept)[0]

    quality = world.quality[0]
    is_weak = quality.max(axis=1) <= 0.3
    weights, means = [], []
    for kind in (is_weak, ~is_weak):
        prior = np.histogram(quality[kept & kind[:, None]], QUALITY_BINS)[0] + 1e-9
        for engagement in np.quantile(
            world.engagement, (np.arange(ENGAGEMENTS) + 0.5) / ENGAGEMENTS
        ):
            chance = np.outer(world.curves[0], 0.4 * engagement * QUALITIES)
            joint = (
                clicks @ np.log(chance) + others @ np.log1p(-chance) + np.log(prior / prior.sum())
            )
            marginal = np.logaddexp.reduce(joint, axis=1)
            means.append(np.exp(joint - marginal[:, None]) @ as_grade(QUALITIES))
            weights.append(np.bincount(query, marginal)[query] + np.log(kind.mean()))
    posterior = np.exp(weights - np.logaddexp.reduce(weights, axis=0))
    return np.asarray(np.sum(posterior * means, axis=0))


def compare(world: World) -> dict[str, float]:
    counts = count(world)
    exposure = counts.impressions * world.curves[0, counts.position - 1]
    examinations, satisfied = (
        np.bincount(counts.pair, column, world.grades.size).reshape(world.grades.shape)
        for column in (exposure, counts.satisfied_clicks)
    )
    kept = examinations >= np.quantile(examinations[examinations > 0], 1 - GRADED)
    truth = world.grades[kept]
    relevance = np.where(kept, satisfied / np.maximum(examinations, 1e-9), 0)
    best = relevance.max(axis=1, keepdims=True)
    typical = np.median(best[kept.any(axis=1)])
    best_clicks = np.take_along_axis(satisfied, relevance.argmax(axis=1)[:, None], axis=1)
    shrunk = typical + (best - typical) * best_clicks / (best_clicks + SHRINKAGE_CLICKS)

    def on_scale(scale: Array) -> float:
        return kappa(as_grade(relevance / np.maximum(scale, 0.8 * typical))[kept], truth)

    # Kappa rewards spread, so the posterior means are stretched by whatever suits the truth best.
    expected = expected_grades(world, counts, kept)
    centre = expected.mean()
    return {
        "share of the query's best": on_scale(best),
        "the best shrunk toward the site's": on_scale(shrunk),
        "Bayes' rule": max(
            kappa(np.clip(np.round(centre + stretch * (expected - centre)), 0, 3), truth)
            for stretch in np.linspace(1, 1.4, 9)
        ),
    }


def main() -> None:
    results = [compare(make_world(Options(seed=seed, requests=500_000))) for seed in SEEDS]
    print(f"Kappa on the {GRADED:.0%} of pairs most examined")
    for name in results[0]:
        print(f"  {np.mean([result[name] for result in results]):.3f} {name}")


if __name__ == "__main__":
    main()
