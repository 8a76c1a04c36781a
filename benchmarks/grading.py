"""Counts a log once with the project's own models, and grades it under several settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.accuracy_fit import kappa
from click_judgments.project import project_dir
from click_judgments.rendering.sql_models import Models, first_build
from click_judgments.simulator import Options, simulate

# Thirty queries with ten documents each.
WITH_300_GRADES: dict[str, Any] = {"graded_queries": 30, "grades_per_query": 10}
AGAINST_TRUTH = """
    select candidates.grade, truth.grade as true_grade
    from truth
    left join {{ ref('judgments__candidates') }} as candidates using (query, doc_id)
    where truth.impressions > 0
"""


def regrade(models: Models, first_folder: str = "6_grading", **settings: Any) -> None:
    """Forgets the models from a folder on, and changes settings. None gives the default."""
    for folder in sorted((project_dir() / "models").iterdir()):
        if folder.name >= first_folder:
            models.forget(file.stem for file in folder.rglob("judgments__*"))
    for name, value in settings.items():
        models.settings.pop(name, None)
        models.settings |= {} if value is None else {name: value}


@contextmanager
def simulated(options: Options) -> Iterator[tuple[Models, str]]:
    """The models of a log without its simulated human grades, and the file that has those."""
    with TemporaryDirectory() as folder:
        log = simulate(options, Path(folder))
        feeds = {n: log.inputs[n] for n in ("impressions", "clicks", "events")}
        with first_build(feeds) as models:
            models.db.read_parquet(str(log.path("truth_pairs"))).create_view("truth")
            yield models, str(log.path("human_grades"))


def against_truth(models: Models) -> tuple[float, float]:
    """Kappa on the pairs graded, and their share of the pairs shown."""
    shown = models.rows(AGAINST_TRUTH)
    graded = np.array([list(row.values()) for row in shown if row["grade"] is not None])
    return kappa(graded[:, 0], graded[:, 1]), len(graded) / len(shown)
