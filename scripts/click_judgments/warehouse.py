"""Access to the built tables, wherever they are."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from click_judgments.database_file import LockedError, open_file
from click_judgments.dbt_runner import Target
from click_judgments.errors import UserError
from click_judgments.remote import copy_tables

Row = dict[str, Any]
# As in macros/storage/format.sql.
FORMAT_VERSION = 2


def database_path() -> Path:
    return Path(os.environ.get("JUDGMENTS_DB", "warehouse.duckdb")).resolve()


def target() -> Target:
    profiles, project = (os.environ.get(f"JUDGMENTS_{n}_DIR") for n in ("PROFILES", "PROJECT"))
    return Target(
        database=database_path(),
        name=os.environ.get("DBT_TARGET"),
        profiles=Path(profiles).resolve() if profiles else None,
        project=Path(project).resolve() if project else None,
    )


def writable_target(must_exist: bool = False) -> Target:
    """The target, once it is known that no other process holds its file."""
    where = target()
    if where.is_file and (must_exist or where.database.exists()):
        open_file(existing(where.database), read_only=False).close()
    return where


def existing(path: Path) -> Path:
    if not path.exists():
        raise UserError(f"{path} does not exist. Run `judgments build`, or set JUDGMENTS_DB.")
    return path


@contextmanager
def connect(*tables: str, where: Target | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
    """A DuckDB connection on which the named tables can be read."""
    where = where or target()
    if not where.is_file:
        with duckdb.connect() as db:
            copy_tables(where, sorted({"judgments__builds", *tables}), db)
            refuse_newer_format(db)
            yield db
        return
    try:
        db = open_file(existing(where.database), read_only=True)
    except LockedError:
        copies = [where.database.with_suffix(".published") / f"{t}.parquet" for t in tables]
        if not copies or not all(copy.exists() for copy in copies):
            raise
        db = duckdb.connect()
        for copy in copies:
            db.read_parquet(str(copy)).to_table(copy.stem)
    with db:
        refuse_newer_format(db)
        for table in sorted(set(tables) - table_names(db)):
            raise UserError(f"{where.database} has no {table}. Run `judgments build` to its end.")
        yield db


def table_names(db: duckdb.DuckDBPyConnection) -> set[str]:
    return {name for (name,) in db.execute("show tables").fetchall()}


def stored_format(db: duckdb.DuckDBPyConnection) -> int:
    """Format 1 did not record itself."""
    if "judgments__builds" in table_names(db):
        for build in rows(db, "from judgments__builds order by build_id desc limit 1"):
            return int(build.get("format_version") or 1)
    return 1


def refuse_newer_format(db: duckdb.DuckDBPyConnection) -> None:
    if (found := stored_format(db)) > FORMAT_VERSION:
        raise UserError(
            f"this warehouse is in format {found}, and this release knows formats up to "
            f"{FORMAT_VERSION}. Upgrade click_judgments."
        )


def rows(db: duckdb.DuckDBPyConnection, sql: str, parameters: Any = None) -> list[Row]:
    result = db.execute(sql, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, values, strict=True)) for values in result.fetchall()]
