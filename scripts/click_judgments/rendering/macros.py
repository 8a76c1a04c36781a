"""Renders the project's macros for DuckDB, with stand-ins for what dbt gives them."""

import datetime
import functools
import json
import re
import uuid
from collections import namedtuple
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, NoReturn

import duckdb
import jinja2
import yaml

from click_judgments.errors import UserError
from click_judgments.project import project_dir
from click_judgments.settings.names import PREFIX

MACRO = re.compile(r"\{%-?\s*macro\s+(\w+).*?\{%-?\s*endmacro\s*-?%\}", re.DOTALL)
JINJA = jinja2.Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])


class Returned(Exception):
    """Carries the value of dbt's `return` out of a macro."""


class Result(list[Any]):
    @property
    def rows(self) -> list[Any]:
        return self


class Variables:
    """dbt's `var`, over settings that have no prefix and may change."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.settings = settings

    def __call__(self, name: str, default: Any = None) -> Any:
        return self.settings.get(name.removeprefix(PREFIX), project_vars().get(name, default))

    def has_var(self, name: str) -> bool:
        return name.removeprefix(PREFIX) in self.settings

    def to_dict(self) -> dict[str, Any]:
        return {PREFIX + name: value for name, value in self.settings.items()}


def return_value(value: Any) -> NoReturn:
    raise Returned(value)


def stop(message: str) -> NoReturn:
    raise UserError(message.removeprefix("click_judgments: "))


@functools.cache
def project_vars() -> Any:
    return yaml.safe_load((project_dir() / "dbt_project.yml").read_text("utf-8"))["vars"]


@functools.cache
def macro_sources() -> dict[str, str]:
    texts = [file.read_text("utf-8") for file in (project_dir() / "macros").rglob("*.sql")]
    return {found[1]: found[0] for text in texts for found in MACRO.finditer(text)}


@functools.cache
def compiled(source: str) -> Any:
    return JINJA.compile(source)


class Macros:
    def __init__(self, db: duckdb.DuckDBPyConnection, settings: Mapping[str, Any]) -> None:
        self.db = db
        self.settings = dict(settings)
        self.macros: dict[str, Any] = {}
        self.configs: list[dict[str, Any]] = [{}]
        variables = Variables(self.settings)
        project = SimpleNamespace(cli_vars={}, vars=variables, project_name="click_judgments")
        self.context: dict[str, Any] = {
            **JINJA.globals,
            **{name: functools.partial(self.call, name) for name in macro_sources()},
            "adapter": SimpleNamespace(
                config=project, dispatch=lambda name, _: self.context[f"duckdb__{name}"]
            ),
            "config": lambda **given: self.configs[-1].update(given) or "",
            "env_var": lambda _, default: default,
            "exceptions": SimpleNamespace(raise_compiler_error=stop),
            "execute": True,
            "flags": SimpleNamespace(WHICH="build", EMPTY=False, FULL_REFRESH=False),
            "fromjson": json.loads,
            "fromyaml": lambda text, _=None: yaml.safe_load(text),
            "graph": {},
            "invocation_args_dict": {"project_dir": str(project_dir())},
            "invocation_id": str(uuid.uuid4()),
            "is_built": lambda name: (name,) in db.execute("show tables").fetchall(),
            "log": lambda *_, **__: "",
            "model": SimpleNamespace(resource_type="rendered"),
            "modules": SimpleNamespace(
                re=re, datetime=datetime, pytz=SimpleNamespace(utc=datetime.UTC)
            ),
            "peek": {},
            "project_name": "click_judgments",
            "ref": str,
            "relation_of": str,
            "render": str,
            "return": return_value,
            "run_query": self.run_query,
            "run_started_at": datetime.datetime.now(datetime.UTC),
            "set": set,
            "target": SimpleNamespace(type="duckdb"),
            "tojson": json.dumps,
            "var": variables,
            "zip": zip,
        }

    def template(self, source: str) -> jinja2.Template:
        return jinja2.Template.from_code(JINJA, compiled(source), self.context)

    def render(self, source: str) -> str:
        return self.template(source).render()

    def call(self, macro: str, /, *arguments: Any, **keywords: Any) -> Any:
        if macro not in self.macros:
            self.macros[macro] = getattr(self.template(macro_sources()[macro]).module, macro)
        try:
            return self.macros[macro](*arguments, **keywords)
        except Returned as returned:
            return returned.args[0]

    def run_query(self, sql: str) -> Result:
        result = self.db.execute(sql)
        row = namedtuple("row", [column[0] for column in result.description], rename=True)  # type: ignore[misc]
        return Result(map(row._make, result.fetchall()))

    @contextmanager
    def configured(self) -> Iterator[dict[str, Any]]:
        """Gathers what a model passes to `config`."""
        self.configs.append({})
        try:
            yield self.configs[-1]
        finally:
            self.configs.pop()
