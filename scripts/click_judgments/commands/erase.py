"""`judgments erase`: remove one query's text from the warehouse."""

from pathlib import Path
from shutil import copymode
from tempfile import TemporaryDirectory
from typing import Annotated

import duckdb
import typer

from click_judgments import warehouse
from click_judgments.dbt_runner import run_operation


def command(
    query: Annotated[str, typer.Argument(help="The query, in any case or spacing")],
) -> None:
    """Erase one query's text for good. Its grades and counts stay, under its query_id."""
    target = warehouse.writable_target(must_exist=True)
    run_operation(target, "judgments_erase", {"query": query})
    if target.is_file:
        rewrite(target.database)
    print("Erased. Remove it from your raw logs and from earlier exports too.")


def rewrite(database: Path) -> None:
    """DuckDB leaves old values in a file's free blocks, so the file is copied and replaced."""
    with TemporaryDirectory(dir=database.parent) as folder, duckdb.connect() as db:
        copy = Path(folder) / database.name
        for name, path in [("erased", database), ("rewritten", copy)]:
            db.execute(f"attach {duckdb.ConstantExpression(str(path))} as {name}")
        db.execute("copy from database erased to rewritten; detach rewritten")
        copymode(database, copy)
        copy.replace(database)
