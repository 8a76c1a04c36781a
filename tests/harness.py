"""Runs dbt and `judgments` for the tests, each warehouse in a folder of its own."""

import csv
import fcntl
import functools
import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import duckdb
import pytest

from click_judgments.sql_models import Models
from click_judgments.warehouse import rows

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = Path(os.environ.get("JUDGMENTS_SAMPLES", ROOT.parent / "shared" / "data"))
INPUTS = (
    *("impressions", "clicks", "events", "human_grades", "retrievals", "runs", "ubi"),
    *("documents", "model_scores", "query_aliases"),
)
DEPRECATIONS_ARE_ERRORS = '{"error": ["Deprecations"]}'

# Lets a log of a few rows be graded and published, with a curve that is known.
TINY = {"min_evidence": 0, "min_users": 1, "min_events": 0, "propensity_method": "seed"}


def sample(name):
    if not (SAMPLES / name).exists():
        pytest.skip(f"the public sample {name} is absent; JUDGMENTS_SAMPLES names its folder")
    return SAMPLES / name


def write_csv(path, records):
    """Writes dictionaries as CSV; a key that a record lacks is an empty cell."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(k for r in records for k in r)))
        writer.writeheader()
        writer.writerows(records)
    return path


def as_vars(settings):
    return json.dumps({f"judgments__{k}": v for k, v in settings.items()}, default=str)


@dataclass
class Outcome:
    ok: bool
    output: str
    statuses: dict[str, str]
    seconds: dict[str, float]


def invoke(arguments, manifest=None):
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    lines = []

    def listen(event):
        if event.info.level != "debug":
            lines.append(event.info.msg)

    result = dbtRunner(manifest=manifest, callbacks=[listen]).invoke(
        [*arguments, "--log-level", "none", "--log-level-file", "none", "--no-write-json"]
    )
    if DuckDBConnectionManager._ENV is not None:
        DuckDBConnectionManager._ENV.close()
    DuckDBConnectionManager.close_all_connections()
    return result, "\n".join([*lines, str(result.exception or "")])


@functools.cache
def parsed_project(inputs=INPUTS):
    """The project as parsed for these inputs, as text files. Parsing costs as much as a small
    build, so the processes of a test run share what they parse."""
    path = Path(os.environ.get("JUDGMENTS_PARSED") or tempfile.mkdtemp()) / "-".join(
        ["for", *inputs]
    )
    with path.open("ab") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if not path.stat().st_size:
            with tempfile.TemporaryDirectory() as folder, Warehouse(Path(folder)).environment():
                result, output = invoke(
                    ["parse", "--vars", as_vars(dict.fromkeys(inputs, "x.csv"))]
                )
            assert result.success, output
            path.write_bytes(pickle.dumps(result.result))
    return path.read_bytes()


class Warehouse:
    def __init__(self, folder):
        self.folder = folder
        self.path = folder / "warehouse.duckdb"
        folder.mkdir(parents=True, exist_ok=True)
        self.variables = {
            "JUDGMENTS_DB": str(self.path),
            "DBT_PROJECT_DIR": str(ROOT),
            "DBT_PROFILES_DIR": str(ROOT),
            "DBT_TARGET_PATH": str(folder / "target"),
            "DBT_LOG_PATH": str(folder / "logs"),
            "DBT_USE_COLORS": "false",
            "DBT_WARN_ERROR_OPTIONS": DEPRECATIONS_ARE_ERRORS,
            "PYTHONPATH": str(ROOT / "scripts"),
            "COLUMNS": "200",
        }

    def copy_of(self, other):
        """Starts from another warehouse's state, which saves a build."""
        for file in other.folder.glob("warehouse.duckdb*"):
            if file.is_file():
                shutil.copy(file, self.folder)
        return self

    @contextmanager
    def environment(self):
        project = Path(self.variables["DBT_PROJECT_DIR"])
        with mock.patch.dict(os.environ, self.variables), chdir(project):
            yield

    def dbt(self, *arguments, parse=False, **settings):
        """Runs dbt in this process. Settings go without their prefix.

        `parse=True` parses the project afresh, as ref() inputs need.
        """
        given = tuple(name for name in INPUTS if settings.get(name) is not None)
        manifest = None if parse else pickle.loads(parsed_project(given))
        with self.environment():
            result, output = invoke([*arguments, "--vars", as_vars(settings)], manifest)
        nodes = [r for r in getattr(result.result, "results", []) if hasattr(r, "node")]
        statuses = {r.node.name: str(r.status) for r in nodes}
        seconds = {r.node.name: r.execution_time for r in nodes}
        return Outcome(result.success, output, statuses, seconds)

    def build(self, *arguments, **settings):
        """A `dbt build` that must pass."""
        outcome = self.dbt("build", *arguments, **settings)
        assert outcome.ok, outcome.output
        return outcome

    def run(self, *models, **settings):
        """Builds just these models and their parents. In a new warehouse that needs no dbt."""
        if self.path.exists() or settings.get("parse"):
            self.build(*only(*models), **settings)
            return
        with duckdb.connect(str(self.path)) as db:
            db.execute("set TimeZone = 'UTC'")
            renderer = Models(db, json.loads(json.dumps(settings, default=str)))
            for model in models:
                renderer.ref(f"judgments__{model}")

    def plain_dbt(self, *arguments):
        """Runs dbt as a user does, in a process of its own."""
        return subprocess.run(
            [Path(sys.executable).with_name("dbt"), *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | self.variables,
            capture_output=True,
            text=True,
            check=False,
        )

    def judgments(self, *arguments, **how):
        """Runs the command in a process of its own, from this warehouse's folder."""
        ours = {k: v for k, v in self.variables.items() if not k.startswith("DBT_")}
        return subprocess.run(
            [sys.executable, "-m", "click_judgments", *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | ours,
            capture_output=True,
            text=True,
            check=False,
            **how,
        )

    def rows(self, sql, parameters=None):
        with duckdb.connect(str(self.path)) as db:
            return rows(db, sql, parameters)

    def tuples(self, sql, parameters=None):
        with duckdb.connect(str(self.path)) as db:
            return db.execute(sql, parameters).fetchall()

    def value(self, sql, parameters=None):
        [(value,)] = self.tuples(sql, parameters)
        return value

    def audit(self, name):
        return dict(
            self.tuples(
                "select outcome, row_count from judgments__input_audit where input = ?", [name]
            )
        )


def only(*models):
    """Arguments of `dbt build` for these models and their parents, without data tests."""
    selection = [f"+judgments__{model}" for model in models]
    return ["--select", *selection, "--resource-type", "model", "--resource-type", "seed"]


def host_project(warehouse, sources=(), **project):
    """Points the warehouse at a new dbt project that has ours as a package."""
    host = warehouse.folder / "host"
    package = host / "dbt_packages" / "click_judgments"
    if not package.exists():
        package.parent.mkdir(parents=True)
        package.symlink_to(ROOT)
    (host / "models").mkdir(exist_ok=True)
    project |= {"name": "host", "profile": "click_judgments"}
    project["flags"] = {"send_anonymous_usage_stats": False}
    (host / "dbt_project.yml").write_text(json.dumps(project))
    tables = [{"name": name} for name in sources]
    (host / "models" / "sources.yml").write_text(
        json.dumps({"sources": [{"name": "raw", "tables": tables}]})
    )
    warehouse.variables["DBT_PROJECT_DIR"] = str(host)
