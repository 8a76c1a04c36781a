"""Builds warehouses and runs `judgments` for the tests, each warehouse in a folder of its own.

`build`, `attempt` and `run` render the models. A test that starts dbt itself is marked `dbt`, or
`whole_build` if it is one of the few that `make test` runs.
"""

import csv
import fcntl
import functools
import io
import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from decimal import Decimal
from pathlib import Path
from unittest import mock

import duckdb
import pytest
import yaml

from click_judgments import cli
from click_judgments.errors import UserError
from click_judgments.rendering.sql_models import in_one_line
from click_judgments.warehouse import rows
from rendered import Build, Outcome

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = Path(os.environ.get("JUDGMENTS_SAMPLES", ROOT.parent / "shared" / "data"))
INPUTS = (
    *("impressions", "clicks", "events", "human_grades", "retrievals", "runs", "ubi"),
    *("documents", "model_scores", "query_aliases"),
)
DEPRECATIONS_ARE_ERRORS = '{"error": ["Deprecations"]}'

# Lets a log of a few rows be graded and published, with a curve that is known.
TINY = {"min_evidence": 0, "min_users": 1, "min_events": 0, "propensity_method": "seed"}
# When and where a run happened, and how a warehouse words a faulty row.
VOLATILE = {"invocation_id", "started_at", "finished_at", "published_at", "retracted_at", "detail"}
DBT_COMMANDS = {"build", "erase", "forget", "retract", "--profiles-dir", "--project-dir"}
may_start_dbt = True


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


def expect_dbt():
    assert may_start_dbt, "this test starts dbt, so mark it `dbt`"


def invoke(arguments, manifest=None):
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    expect_dbt()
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
        given = tuple(name for name in (*INPUTS, "seed_curve") if settings.get(name) is not None)
        manifest = None if parse else pickle.loads(parsed_project(given))
        with self.environment():
            result, output = invoke([*arguments, "--vars", as_vars(settings)], manifest)
        nodes = [r for r in getattr(result.result, "results", []) if hasattr(r, "node")]
        statuses = {r.node.name: str(r.status) for r in nodes}
        seconds = {r.node.name: r.execution_time for r in nodes}
        return Outcome(result.success, output, statuses, seconds)

    def dbt_build(self, *arguments, **settings):
        """A `dbt build` that must pass."""
        outcome = self.dbt("build", *arguments, **settings)
        assert outcome.ok, outcome.output
        return outcome

    @contextmanager
    def renderer(self, full_refresh=False, started_at=None, **settings):
        given = {name: value for name, value in settings.items() if value is not None}
        with duckdb.connect(str(self.path), config={"threads": 1}) as db:
            db.execute("set TimeZone = 'UTC'; set force_compression = 'uncompressed'")
            yield Build(db, json.loads(json.dumps(given, default=str)), full_refresh, started_at)

    def attempt(self, **settings):
        """A whole build, which may fail or stop."""
        try:
            with self.renderer(**settings) as build:
                return build.everything()
        except (UserError, duckdb.InvalidInputException) as error:
            return Outcome(False, in_one_line(error), {})

    def build(self, **settings):
        """A whole build that must pass."""
        with self.renderer(**settings) as build:
            outcome = build.everything()
        assert outcome.ok, outcome.output
        return outcome

    def run(self, *models, **settings):
        """Builds just these models and their parents."""
        with self.renderer(**settings) as build:
            build.forget_all_but([])
            for model in models:
                build.build_if_enabled(f"judgments__{model}")

    def regrade(self, folder, *models, **settings):
        """The same on the last run's tables of the folders before that one."""
        earlier = [path for path in (ROOT / "models").iterdir() if path.name < folder]
        with self.renderer(**settings) as build:
            build.forget_all_but({file.stem for path in earlier for file in path.rglob("judg*")})
            for model in models:
                build.ref(f"judgments__{model}")

    def plain_dbt(self, *arguments, **how):
        """Runs dbt as a user does, in a process of its own."""
        expect_dbt()
        return subprocess.run(
            [Path(sys.executable).with_name("dbt"), *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | self.variables,
            capture_output=True,
            text=True,
            check=False,
            **how,
        )

    def judgments(self, *arguments, input="", **how):
        """Runs the command from this warehouse's folder, in its own process if it starts dbt or
        is given a keyword for `subprocess.run`."""
        arguments = list(map(str, arguments))
        ours = {k: v for k, v in self.variables.items() if not k.startswith("DBT_")}
        if DBT_COMMANDS.intersection(arguments):
            expect_dbt()
        elif not how and ours["PYTHONPATH"] == str(ROOT / "scripts"):
            with mock.patch.dict(os.environ, ours), chdir(self.folder):
                return in_this_process(arguments)
        return subprocess.run(
            [sys.executable, "-m", "click_judgments", *arguments],
            cwd=self.folder,
            env=os.environ | ours,
            input=input,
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


def in_this_process(arguments):
    with (
        mock.patch.object(sys, "argv", ["judgments", *arguments]),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as ended,
    ):
        cli.main()
    return subprocess.CompletedProcess(arguments, ended.value.code, out.getvalue(), err.getvalue())


def public_tables():
    return sorted(
        model["name"]
        for file in (ROOT / "models").rglob("*.yml")
        for model in yaml.safe_load(file.read_text()).get("models", [])
        if model.get("config", {}).get("access") == "public"
    )


def comparable(rows):
    def plain(value):
        return float(value) if isinstance(value, Decimal) else value

    kept = [{k: plain(v) for k, v in sorted(row.items()) if k not in VOLATILE} for row in rows]
    return sorted(
        kept, key=lambda row: [f"{v:.4f}" if isinstance(v, float) else str(v) for v in row.values()]
    )


def nearly(row):
    """The row, equal to any other whose floats differ only by rounding."""
    return {
        name: pytest.approx(value, rel=1e-6, abs=2e-6) if isinstance(value, float) else value
        for name, value in row.items()
    }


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
