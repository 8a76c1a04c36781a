"""Builds the project's own models on a DuckDB connection, without starting dbt.

This is what lets a command work from files alone and still agree with the dbt tables. It knows no
earlier build: a ledger is a plain table here.
"""

import functools
import glob
import json
import runpy
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import duckdb

from click_judgments.errors import UserError
from click_judgments.project import project_dir
from click_judgments.rendering.macros import Macros
from click_judgments.settings.config import configured
from click_judgments.settings.names import INPUTS, PREFIX, is_table, listed
from click_judgments.settings.options import given_variables
from click_judgments.warehouse import Row, rows
from click_judgments.warehouse.database_file import limit_memory

# A build's own, which the commands that start from its labels have no use for.
FOR_BUILDS = {"impressions", "clicks", "events", "ubi", "retrievals", "seed_curve"}
FOR_BUILDS |= {"runs", "run_name", "baseline_run"}
TEXT_FILES = "judgments__stg_text_files"

loaded = functools.cache(runpy.run_path)


@functools.cache
def model_files() -> dict[str, Path]:
    files = [*project_dir().glob("models/**/judgments__*"), *project_dir().glob("seeds/*.csv")]
    return {file.stem: file for file in files if file.suffix in (".sql", ".py", ".csv")}


class Models(Macros):
    """Each model is built when first referred to, unless a table of its name was provided."""

    def __init__(self, db: duckdb.DuckDBPyConnection, settings: Mapping[str, Any]) -> None:
        super().__init__(db, settings)
        self.built: set[str] = set()
        self.scratch = TemporaryDirectory()
        # As dbt would, or else stored, which is quicker where several models read the same one.
        self.inlines_ephemerals = True
        self.context |= {
            "ref": self.ref,
            "text_copies": self.text_copies,
            "is_built": self.built.__contains__,
            "is_partial_run": lambda: False,
        }

    def sql(self, name: str) -> str:
        return self.render(model_files()[name].read_text("utf-8"))

    def ref(self, name: str) -> str:
        if name not in self.built:
            file = model_files()[name]
            if file.suffix == ".csv":
                self.provide(name, "from read_csv(?, types = {propensity: double})", [str(file)])
            elif name == TEXT_FILES:
                self.text_copies()
            elif file.suffix == ".py":
                self.run_python(name, lambda parent: self.db.table(self.ref(parent)))
            else:
                self.build(name)
        return name

    def run_python(self, name: str, ref: Callable[[str], Any]) -> str:
        model = loaded(str(model_files()[name]))["model"]
        self.provide_table(name, model(SimpleNamespace(ref=ref), self.db))
        return name

    def text_copies(self, *inputs: str) -> str:
        """Reads the text files of these inputs, or of all. Settings may change between calls."""
        stem = f"{self.scratch.name}/{uuid.uuid4().hex}"
        self.db.execute(self.call("hand_over_text_files", inputs, stem))
        return self.run_python(TEXT_FILES, str)

    def build(self, name: str) -> None:
        with self.configured() as config:
            sql = self.sql(name)
        self.store(name, sql, config)
        if "post_hook" in config:
            self.context["this"] = name
            self.render(config["post_hook"].replace("click_judgments.", ""))

    def store(self, name: str, sql: str, config: Mapping[str, Any]) -> None:
        kind = config.get("materialized")
        if kind == "judgments_view" or (kind == "ephemeral" and self.inlines_ephemerals):
            self.db.execute(f"create or replace view {name} as {sql}")
            self.built.add(name)
        else:
            first, *others = self.call("batches", sql)
            self.provide(name, first)
            for part in others:
                self.db.execute(f"insert into {name} {part}")

    def forget(self, names: Iterable[str]) -> None:
        """Makes the next `ref` build these models again."""
        self.built.difference_update(names)

    def provide(self, name: str, sql: str, parameters: Any = None) -> None:
        self.db.execute(f"create or replace table {name} as {sql}", parameters)
        self.built.add(name)

    def provide_table(self, name: str, table: Any) -> None:
        self.db.register("given", table)
        self.provide(name, "from given")
        self.db.unregister("given")

    def provide_rows(self, name: str, columns: Mapping[str, str], records: Sequence[Row]) -> None:
        """Goes through a file, as DuckDB binds Python values one at a time."""
        path = Path(self.scratch.name, "rows.jsonl")
        path.write_text("".join(json.dumps({c: r.get(c) for c in columns}) + "\n" for r in records))
        reader = "from read_json(?, format = 'newline_delimited', columns = ?)"
        self.provide(name, reader, [str(path), dict(columns)])

    def rows(self, sql: str, parameters: Any = None) -> list[Row]:
        """The result of a query that may use `ref` and the project's macros."""
        return rows(self.db, self.render(sql), parameters)


@contextmanager
def first_build(settings: Mapping[str, Any]) -> Iterator[Models]:
    """The models as the first `dbt build` of an empty warehouse would make them."""
    with TemporaryDirectory() as spill, duckdb.connect(config={"temp_directory": spill}) as db:
        db.execute("set enable_progress_bar = false; set TimeZone = 'UTC'")
        limit_memory(db)
        try:
            yield Models(db, settings)
        except (duckdb.InvalidInputException, duckdb.IOException) as error:
            raise UserError(in_one_line(error)) from error


@contextmanager
def in_memory(settings: Mapping[str, Any]) -> Iterator[Models]:
    """For a few models, on tables that the caller provides. There is no log, and no demo."""
    with first_build(settings) as models:
        models.context["project_name"] = ""
        models.inlines_ephemerals = False
        models.built.add("judgments__builds")
        yield models


def in_one_line(error: Exception) -> str:
    return str(error).splitlines()[0].split("click_judgments: ")[-1]


def as_pattern(name: str) -> str:
    """The readers take globs and tables, and a file's name must pass for neither."""
    return glob.escape(str(Path(name).absolute())) if Path(name).is_file() else name


def parse_settings(text: str, assignments: Sequence[str] | None, **options: Any) -> dict[str, Any]:
    """The settings of judgments.yml, then of `--vars` and `--set`, then the given options, all
    without their prefix. What a build read from a table is taken from the warehouse."""
    settings = {
        name: value
        for name, value in configured().items()
        if name not in FOR_BUILDS and not any(is_table(str(v)) for v in listed(value))
    }
    given = given_variables([text], assignments or [])
    settings |= {name.removeprefix(PREFIX): value for name, value in given.items()}
    settings |= {
        name: as_pattern(value) if name in INPUTS else value
        for name, value in options.items()
        if value is not None
    }
    if settings:
        with in_memory(settings) as models:
            models.call("check_settings")
    return settings
