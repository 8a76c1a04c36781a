"""Builds the project's own SQL models on a DuckDB connection, without starting dbt.

This is what lets a command work from files alone and still agree with the dbt tables.
"""

import datetime
import functools
import glob
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, NoReturn

import duckdb
import jinja2
import yaml

from click_judgments.errors import UserError
from click_judgments.project import project_dir
from click_judgments.warehouse import Row, rows

MACRO = re.compile(r"\{%-?\s*macro\s+(\w+).*?\{%-?\s*endmacro\s*-?%\}", re.DOTALL)
JINJA = jinja2.Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])


class Returned(Exception):
    """Carries the value of dbt's `return` out of a macro."""


def return_value(value: Any) -> NoReturn:
    raise Returned(value)


def stop(message: str) -> NoReturn:
    raise UserError(message.removeprefix("click_judgments: "))


@functools.cache
def macro_sources() -> dict[str, str]:
    texts = [file.read_text("utf-8") for file in (project_dir() / "macros").rglob("*.sql")]
    return {found[1]: found[0] for text in texts for found in MACRO.finditer(text)}


@functools.cache
def model_source(name: str) -> str:
    return next((project_dir() / "models").rglob(f"{name}.sql")).read_text("utf-8")


@functools.cache
def compiled(source: str) -> Any:
    return JINJA.compile(source)


class Models:
    """Each model becomes a table when first referred to, unless one of its name was provided."""

    def __init__(self, db: duckdb.DuckDBPyConnection, settings: Mapping[str, Any]) -> None:
        self.db = db
        # The readers insist on a log, though none is read here.
        self.settings: dict[str, Any] = {"impressions": "unread.csv", **settings}
        self.built = {"judgments__builds"}
        self.macros: dict[str, Any] = {}
        self.context: dict[str, Any] = {
            **JINJA.globals,
            **{name: functools.partial(self.call, name) for name in macro_sources()},
            "adapter": SimpleNamespace(dispatch=lambda name, _: self.context[f"duckdb__{name}"]),
            "config": lambda **_: "",
            "env_var": lambda _, default: default,
            "exceptions": SimpleNamespace(raise_compiler_error=stop),
            "execute": True,
            "flags": SimpleNamespace(WHICH="build", EMPTY=False),
            "fromjson": json.loads,
            "fromyaml": lambda text, _=None: yaml.safe_load(text),
            "invocation_args_dict": {},
            "modules": SimpleNamespace(re=re, datetime=datetime),
            "project_name": "",
            "ref": self.ref,
            "render": str,
            "return": return_value,
            "run_query": self.run_query,
            "set": set,
            "target": SimpleNamespace(type="duckdb"),
            "tojson": json.dumps,
            "var": lambda name, default=None: self.settings.get(
                name.removeprefix("judgments__"), default
            ),
            "zip": zip,
        }
        self.provide("judgments__erasures", "select 0::bigint as text_hash where false")

    def template(self, source: str) -> jinja2.Template:
        return jinja2.Template.from_code(JINJA, compiled(source), self.context)

    def call(self, macro: str, /, *arguments: Any, **keywords: Any) -> Any:
        if macro not in self.macros:
            self.macros[macro] = getattr(self.template(macro_sources()[macro]).module, macro)
        try:
            return self.macros[macro](*arguments, **keywords)
        except Returned as returned:
            return returned.args[0]

    def run_query(self, sql: str) -> list[Any]:
        return self.db.execute(sql).fetchall()

    def sql(self, name: str) -> str:
        return self.template(model_source(name)).render()

    def ref(self, name: str) -> str:
        if name not in self.built:
            self.provide(name, self.sql(name))
        return name

    def provide(self, name: str, sql: str, parameters: Any = None) -> None:
        self.db.execute(f"create or replace table {name} as {sql}", parameters)
        self.built.add(name)

    def provide_rows(self, name: str, columns: Mapping[str, str], records: Sequence[Row]) -> None:
        """Goes through a file, as DuckDB binds Python values one at a time."""
        with TemporaryDirectory() as folder:
            path = Path(folder) / "rows.jsonl"
            path.write_text(
                "".join(json.dumps({c: row.get(c) for c in columns}) + "\n" for row in records)
            )
            self.provide(
                name,
                "select * from read_json(?, format = 'newline_delimited', columns = ?)",
                [str(path), dict(columns)],
            )

    def rows(self, sql: str, parameters: Any = None) -> list[Row]:
        """The result of a query that may use `ref` and the project's macros."""
        return rows(self.db, self.template(sql).render(), parameters)


@contextmanager
def in_memory(settings: Mapping[str, Any]) -> Iterator[Models]:
    with TemporaryDirectory() as spill, duckdb.connect(config={"temp_directory": spill}) as db:
        db.execute("set enable_progress_bar = false")
        try:
            yield Models(db, settings)
        except (duckdb.InvalidInputException, duckdb.IOException) as error:
            raise UserError(str(error).splitlines()[0].split("click_judgments: ")[-1]) from error


def as_pattern(name: str) -> str:
    """The readers take globs and tables, and a file's name must pass for neither."""
    return glob.escape(str(Path(name).absolute())) if Path(name).is_file() else name


def parse_settings(text: str) -> dict[str, Any]:
    """Reads dbt's `--vars`, and gives the settings without their prefix."""
    try:
        given = yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise UserError(f"--vars is not YAML: {error}") from error
    if not isinstance(given, dict):
        raise UserError("--vars must be a mapping, such as {judgments__relevant_grade: 2}.")
    settings = {str(name).removeprefix("judgments__"): value for name, value in given.items()}
    if settings:
        with in_memory({}) as models:
            unknown = settings.keys() - models.call("all_settings").keys()
        if unknown:
            raise UserError(f"judgments__{min(unknown)} is not a setting.")
    return settings
