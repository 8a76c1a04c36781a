"""Puts one simulated log through the dbt project, or through the peer."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np

from benchmarks.accuracy_fit import ROOT
from click_judgments.simulator import World, days, write

USED_CURVE = """
    select method, propensity from judgments__propensities
    where is_used and source = 'clicks' and position <= 10 order by position
"""


def run(*command: Any, **environment: Any) -> str:
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}")
    return done.stdout


def build(world: World, model: str, sql: str) -> list[Any]:
    """Builds a model and its parents with default settings, and answers a query about it."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        log = write(world, folder, "daily")
        inputs = {f"judgments__{table}": path for table, path in log.inputs.items()}
        run(
            Path(sys.executable).with_name("dbt"),
            *("build", "--select", f"+{model}", "--vars", json.dumps(inputs)),
            *("--resource-type", "model", "--resource-type", "seed"),
            JUDGMENTS_DB=folder / "warehouse.duckdb",
            DBT_PROJECT_DIR=ROOT,
            DBT_PROFILES_DIR=ROOT,
            DBT_TARGET_PATH=folder / "target",
            DBT_LOG_PATH=folder / "logs",
        )
        with duckdb.connect(folder / "warehouse.duckdb") as db:
            db.read_parquet(str(log.path("truth_pairs"))).create_view("truth")
            return db.execute(sql).fetchall()


def peer_curves(world: World, python: Path) -> dict[str, list[float]]:
    """The peer reads one row per impression, with all clicks, as our fit does."""
    positions = np.arange(1, world.options.positions + 1)
    rows = np.concatenate(
        [
            np.stack(np.broadcast_arrays(day.query[:, None], day.slot, positions, day.clicked))
            .reshape(4, -1)
            .astype(np.int32)
            for day in days(world)
        ],
        axis=1,
    )
    with TemporaryDirectory() as folder:
        path = Path(folder) / "log.npz"
        np.savez(path, query_id=rows[0], doc_id=rows[1], position=rows[2], click=rows[3])
        return dict(json.loads(run(python, ROOT / "benchmarks/accuracy_peer.py", path)))
