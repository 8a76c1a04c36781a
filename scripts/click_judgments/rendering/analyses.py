"""Runs the project's analyses on the warehouse, with the settings of its last build."""

import difflib
from pathlib import Path

import duckdb

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.project import project_dir
from click_judgments.rendering.macros import Macros
from click_judgments.settings.names import PREFIX
from click_judgments.warehouse import Row

# A build does not record its inputs, but each leaves a table.
SIGNS = {
    "impressions": "judgments__click_outcomes",
    "human_grades": "judgments__int_human_labels",
    "runs": "judgments__int_run_results",
    "query_aliases": "judgments__int_aliases",
}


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
        given = {input_name: "built" for input_name, table in SIGNS.items() if table in present}
        macros = Macros(db, warehouse.required_build(db)["settings"] | given)
        macros.context |= {"ref": str, "project_name": ""}
        with macros.configured() as config:
            sql = macros.render(source)
        if not config.get("enabled", True):
            lacking = [n for n in SIGNS if n not in given and (SIGNS[n] in sql or n in source)]
            raise UserError(f"{name} needs a build with {' and '.join(lacking)}.")
        try:
            columns = [column[0] for column in db.execute(f"describe {sql}").fetchall()]
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            raise UserError(f"{name} needs a whole build. Run `judgments build`.") from error
        return columns, warehouse.rows(db, sql)


def tables_of(source: str) -> list[str]:
    """All that an analysis would read, if the build had every input."""
    tables = set(SIGNS.values())

    def ref(name: str) -> str:
        tables.add(name)
        return name

    with duckdb.connect() as db:
        macros = Macros(db, dict.fromkeys(SIGNS, "built"))
        macros.context["ref"] = ref
        macros.render(source)
    return sorted(tables)
