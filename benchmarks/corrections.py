"""What the corrections for stopping and for trust do to the curve and the grades."""

from typing import Any

import numpy as np

from benchmarks.accuracy_fit import curve_error, kappa
from benchmarks.accuracy_runs import USED_CURVE
from benchmarks.grading import regrade, simulated
from click_judgments.rendering.sql_models import Models
from click_judgments.simulator import Options, make_world

SEEDS = (201, 202)  # not the seeds that the corrections were designed on
SITE: dict[str, Any] = {"requests": 200_000, "queries": 800, "days": 4, "graded_queries": 0}
USERS: dict[str, dict[str, Any]] = {
    "position model": {},
    "personalised, no swaps": {"personalisation": 0.15},
    "70% stop": {"stop_when_satisfied": 0.7},
    "20% trust": {"trust": 0.2},
    "40% trust": {"trust": 0.4},
}
GRADED = """
    select doc_id, ours.grade, truth.grade as true_grade
    from {{ ref('judgments__candidates') }} as ours
    inner join truth using (query, doc_id)
    where ours.grade is not null
"""
CORRECTIONS = """
    select 'stop' as name from judgments__stopping where is_corrected
    union all select 'trust' from judgments__trust where is_corrected
"""

Grades = dict[str, tuple[int, int]]


def measure(models: Models, options: Options) -> tuple[Grades, float]:
    """Each graded pair with its true grade, and the curve's error."""
    grades = {row["doc_id"]: (row["grade"], row["true_grade"]) for row in models.rows(GRADED)}
    curve = [row["propensity"] for row in models.rows(USED_CURVE)]
    return grades, curve_error(curve, make_world(options))


def kappa_on_shared_pairs(grades: Grades, other: Grades) -> float:
    return kappa(*np.transpose([grades[doc_id] for doc_id in grades.keys() & other.keys()]))


def main() -> None:
    print("users                    curve error      kappa            corrected")
    for users, behaviour in USERS.items():
        figures, fired = [], []
        for seed in SEEDS:
            options = Options(seed=seed, **SITE, **behaviour)
            with simulated(options) as (models, _):
                grades, error = measure(models, options)
                fired += [row["name"] for row in models.rows(CORRECTIONS)]
                regrade(models, "5_propensity", correct_stopping=False, correct_trust=False)
                plain, plain_error = measure(models, options)
            kappas = kappa_on_shared_pairs(plain, grades), kappa_on_shared_pairs(grades, plain)
            figures.append([plain_error, error, *kappas])
        means = "{:5.1%} -> {:5.1%}   {:.3f} -> {:.3f}".format(*np.mean(figures, axis=0))
        print(f"{users:<24} {means}   {', '.join(fired) or 'never'}", flush=True)


if __name__ == "__main__":
    main()
