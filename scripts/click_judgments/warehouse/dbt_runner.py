"""Runs dbt in this process, and turns its failures into plain messages."""

import contextlib
import gc
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from click_judgments.errors import UserError
from click_judgments.project import project_dir
from click_judgments.terminal.display import progress

OUR_MESSAGE = re.compile(r"click_judgments: (.+?)(?:\n\s*\n|\n\s*>|\n\s*LINE |\Z)", re.DOTALL)


@dataclass(frozen=True)
class Target:
    """Where the tables are: a DuckDB file, or whatever a dbt project and profile say."""

    database: Path
    name: str | None = None
    profiles: Path | None = None
    project: Path | None = None

    @property
    def is_file(self) -> bool:
        return self.name in (None, "duckdb") and not self.profiles and not self.project

    def arguments(self) -> list[str]:
        project = self.project or project_dir()
        arguments = ["--project-dir", str(project), "--log-level", "none", "--no-use-colors"]
        # Nothing is written into the project, which may be an installed package.
        arguments += ["--log-path", str(self.database.with_suffix(".dbt"))]
        if self.profiles or (project / "profiles.yml").exists():
            arguments += ["--profiles-dir", str(self.profiles or project)]
        if self.name or self.is_file:
            arguments += ["--target", self.name or "duckdb"]
        return arguments


@contextlib.contextmanager
def environment(target: Target) -> Iterator[None]:
    """A host's relative paths start in its folder. dbt changes the working directory, and keeps
    the DuckDB file open after a run."""
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager

    before = dict(os.environ)
    os.environ["JUDGMENTS_DB"] = str(target.database)
    os.environ["DBT_TARGET_PATH"] = str(target.database.with_suffix(".dbt"))
    try:
        with contextlib.chdir(target.project or Path.cwd()):
            yield
    finally:
        DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
        os.environ.clear()
        os.environ.update(before)


def as_yaml(values: dict[str, Any]) -> str:
    """dbt reads its options as YAML, which cannot take the surrogate pairs of JSON."""
    return yaml.safe_dump(values, default_flow_style=True)


def invoke(
    target: Target,
    arguments: Sequence[str],
    variables: dict[str, Any],
    follow: Callable[[Any], None] = lambda event: None,
) -> Any:
    """What the dbt command returns. A failed data test is a result; any error is a UserError."""
    from dbt.cli.main import dbtRunner

    # dbt makes millions of short-lived objects; collecting less often speeds up small runs.
    gc.set_threshold(50_000, 20, 100)
    errors = []

    def hear_errors(event: Any) -> None:
        """An operation's result does not say why it failed."""
        if event.info.name in ("RunningOperationCaughtError", "RunningOperationUncaughtError"):
            errors.append(event.data.exc)

    outcome = dbtRunner(callbacks=[follow, hear_errors]).invoke(
        [*arguments, *target.arguments(), "--vars", as_yaml(variables)]
    )
    results = getattr(outcome.result, "results", [])
    errors += [r.message for r in results if r.status == "error" and not is_failed_gate(r)]
    if outcome.exception or errors:
        raise UserError(explain(str(outcome.exception or next(filter(None, errors), "dbt failed"))))
    return outcome.result


def is_failed_gate(result: Any) -> bool:
    """Where a host has lowered the severity of tests, a gate fails by way of an error."""
    return bool(result.status == "fail" or "this gate failed" in (result.message or ""))


def run_dbt(target: Target, arguments: Sequence[str], variables: dict[str, Any]) -> list[Any]:
    """Runs a command with a progress bar, and gives the result of each node."""
    with progress("Starting dbt") as update, environment(target):

        def follow(event: Any) -> None:
            if event.info.name == "LogStartLine":
                step = event.data.node_info.node_name.removeprefix("judgments__")
                update(description=step, completed=event.data.index - 1, total=event.data.total)

        return list(invoke(target, arguments, variables, follow).results)


def explain(error: str) -> str:
    ours = OUR_MESSAGE.search(error)
    return " ".join((ours[1] if ours else error).split())


def run_operation(target: Target, macro: str, arguments: dict[str, Any]) -> list[str]:
    """Gives what the operation says. Keeps no log or artifact, since the arguments may be the very
    text to erase."""
    said = []

    def follow(event: Any) -> None:
        if event.info.name == "JinjaLogInfo":
            said.append(event.data.msg.removeprefix("click_judgments: "))

    command = ["run-operation", f"click_judgments.{macro}", "--args", as_yaml(arguments)]
    with environment(target):
        invoke(target, [*command, "--log-level-file", "none", "--no-write-json"], {}, follow)
    return said
