"""What each correction, and extra weight for successes, does to the curve and the grades.

    python -m benchmarks.corrections

Every log goes through the dbt project, once with the corrections and once without.
"""

import json
import os
import pickle
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from benchmarks.accuracy_fit import ROOT, curve_error, kappa
from click_judgments.simulator import Log, Options, simulate

SEEDS = (201, 202)  # not the seeds that the corrections were designed on
SITE: dict[str, Any] = {"requests": 200_000, "queries": 800, "days": 4, "graded_queries": 0}
USERS: dict[str, dict[str, Any]] = {
    "position model": {},
    "no returns logged": {"log_returns": False},
    "personalised, no swaps": {"personalisation": 0.15},
    "70% stop": {"stop_when_satisfied": 0.7},
    "20% trust": {"trust": 0.2},
    "40% trust": {"trust": 0.4},
}
SUCCESS_WEIGHTS = (1.5, 2, 3, 5)
UNCORRECTED = {"correct_stopping": False, "correct_trust": False}
CORRECTIONS = """
    select 'stop' from judgments__stopping where is_corrected
    union all select 'trust' from judgments__trust where is_corrected
"""

Grades = dict[str, tuple[int, int]]


def dbt(manifest: Any, settings: dict[str, Any], *arguments: str) -> Any:
    variables = json.dumps({f"judgments__{name}": value for name, value in settings.items()})
    # A run writes into its manifest, so each gets a copy.
    runner = dbtRunner(pickle.loads(pickle.dumps(manifest)))
    result = runner.invoke([*arguments, "--quiet", "--vars", variables])
    if DuckDBConnectionManager._ENV is not None:
        DuckDBConnectionManager._ENV.close()
    DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
    if not result.success:
        raise RuntimeError("dbt failed") from result.exception
    return result.result


def build(manifest: Any, log: Log, select: str, **settings: Any) -> tuple[Grades, float, list[str]]:
    """Each graded pair with its true grade, the curve's error, and the corrections made."""
    kinds = ("--resource-type", "model", "--resource-type", "seed")
    dbt(manifest, log.inputs | settings, "build", "--select", select, *kinds)
    with duckdb.connect(os.environ["JUDGMENTS_DB"]) as db:
        grades = db.execute(
            "select doc_id, ours.grade, truth.grade from judgments__candidates as ours"
            " join read_parquet(?) as truth using (query, doc_id) where ours.grade is not null",
            [str(log.path("truth_pairs"))],
        ).fetchall()
        curve = db.sql("from judgments__propensities where is_used").order("position")
        error = curve_error(curve.fetchnumpy()["propensity"], log.world)
        made = [name for (name,) in db.sql(CORRECTIONS).fetchall()]
    return {doc_id: (ours, true) for doc_id, ours, true in grades}, error, made


def kappa_on_shared_pairs(grades: Grades, other: Grades) -> float:
    return kappa(*np.transpose([grades[doc_id] for doc_id in grades.keys() & other.keys()]))


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        database = folder / "warehouse.duckdb"
        os.environ.update(JUDGMENTS_DB=str(database), DBT_LOG_PATH=name, DBT_TARGET_PATH=name)
        os.environ.update(DBT_PROJECT_DIR=str(ROOT), DBT_PROFILES_DIR=str(ROOT))
        manifest = dbt(
            None, dict.fromkeys(("impressions", "clicks", "events"), "x.parquet"), "parse"
        )
        by_weight = defaultdict(list)
        print("users                    curve error      kappa            corrected")
        for users, behaviour in USERS.items():
            figures, fired = [], []
            for seed in SEEDS:
                database.unlink(missing_ok=True)
                log = simulate(Options(seed=seed, **SITE, **behaviour), folder / f"{users}{seed}")
                grades, error, made = build(manifest, log, "+judgments__candidates")
                for weight in () if behaviour else SUCCESS_WEIGHTS:
                    weighted, *_ = build(
                        manifest, log, "judgments__candidates", success_weight=weight
                    )
                    by_weight[weight].append(kappa_on_shared_pairs(weighted, grades))
                plain, plain_error = grades, error
                if made:
                    refit = "judgments__stopping+,+judgments__candidates"
                    plain, plain_error, _ = build(manifest, log, refit, **UNCORRECTED)
                kappas = kappa_on_shared_pairs(plain, grades), kappa_on_shared_pairs(grades, plain)
                figures.append([plain_error, error, *kappas])
                fired += made
            means = "{:5.1%} -> {:5.1%}   {:.3f} -> {:.3f}".format(*np.mean(figures, axis=0))
            print(f"{users:<24} {means}   {', '.join(fired) or 'never'}", flush=True)
        for weight, scores in by_weight.items():
            print(f"position model, success_weight {weight}: kappa {np.mean(scores):.3f}")


if __name__ == "__main__":
    main()
