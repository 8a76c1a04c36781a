"""Runs the project's analyses on the warehouse, with the settings of its last build."""

import difflib
from pathlib import Path

import duckdb

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.project import project_dir
from click_judgments.rendering.inputs import INPUT_OF, find_inputs_in
from click_judgments.rendering.macros import Macros
from click_judgments.settings.names import PREFIX
from click_judgments.warehouse import Row


def files() -> dict[str, Path]:
    found = sorted(project_dir().glob("analyses/*.sql"))
    return {file.stem.removeprefix(PREFIX): file for file in found}


def question(file: Path) -> str:
    """The first sentence of its opening comment."""
    lines = [line[3:] for line in file.read_text("utf-8").splitlines() if line.startswith("-- ")]
    return " ".join(lines).split(". ")[0].rstrip(".") + "."


def run(name: str) -> tuple[list[str], list[Row]]:
    """The columns, and the rows."""
    name = name.removeprefix(PREFIX).removesuffix(".sql").replace("-", "_")
    known = files()
    if name not in known:
        close = difflib.get_close_matches(name, known, 1)
        hint = f"Did you mean {close[0]}?" if close else "`judgments analysis` lists them."
        raise UserError(f"there is no analysis named {name}. {hint}")
    source = known[name].read_text("utf-8")
    with warehouse.connect("judgments__builds", optional=tables_of(source)) as db:
        present = warehouse.table_names(db)
        macros = Macros(db, warehouse.required_build(db)["settings"])
        macros.context["project_name"] = ""
        find_inputs_in(present, macros)
        with macros.configured() as config:
            sql = macros.render(source)
        if not config.get("enabled", True):
            lacking = [
                INPUT_OF[table] for table in INPUT_OF if table in sql and table not in present
            ]
            raise UserError(f"{name} needs a build with {' and '.join(lacking)}.")
        try:
            columns = db.sql(sql).columns
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            raise UserError(f"{name} needs a whole build. Run `judgments build`.") from error
        return columns, warehouse.rows(db, sql)


def tables_of(source: str) -> list[str]:
    """All that an analysis would read, if the build had every input."""
    tables = set(INPUT_OF)

    def ref(name: str) -> str:
        tables.add(name)
        return name

    with duckdb.connect() as db:
        macros = Macros(db, {})
        find_inputs_in(INPUT_OF, macros)
        macros.context["ref"] = ref
        macros.render(source)
    return sorted(tables)
