"""Access to the built tables, wherever they are."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from click_judgments.errors import UserError
from click_judgments.settings.config import default_database
from click_judgments.warehouse.database_file import LockedError, open_file
from click_judgments.warehouse.dbt_runner import Target
from click_judgments.warehouse.remote import copy_tables

Row = dict[str, Any]
# As in macros/storage/format.sql.
FORMAT_VERSION = 2


def database_path() -> Path:
    return Path(os.environ.get("JUDGMENTS_DB") or default_database()).resolve()


def target() -> Target:
    folders = (os.environ.get(f"JUDGMENTS_{name}_DIR") for name in ("PROFILES", "PROJECT"))
    profiles, project = (Path(folder).resolve() if folder else None for folder in folders)
    return Target(database_path(), os.environ.get("DBT_TARGET"), profiles, project)


def is_at_hand() -> bool:
    """A server is taken to be there, and a file only if it exists."""
    where = target()
    return not where.is_file or where.database.exists()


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
def connect(
    *tables: str, optional: Sequence[str] = (), queries: Sequence[int] = ()
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A DuckDB connection on which the named tables can be read. An `optional` one is absent if
    the last build did not have its input. A server is asked only for the `queries`, if any."""
    where = target()
    # Each table's name, and the one that it had in format 1, where working tables had no prefix.
    wanted = {
        name: (name, name.replace("int_assumed_curve", "seed_curve").replace("__int_", "__"))
        for name in (*tables, *optional)
    }
    if where.is_file:
        db = open_or_read_copy(where.database, tables, optional)
    else:
        db = duckdb.connect()
        copy_tables(where, wanted | {"judgments__builds": ("judgments__builds",)}, db, queries)
    with db:
        if (found := stored_format(db)) > FORMAT_VERSION:
            raise UserError(
                f"this warehouse is in format {found}, and this release knows formats up to "
                f"{FORMAT_VERSION}. Upgrade click_judgments."
            )
        present = table_names(db)
        for name, (_, old_name) in wanted.items():
            if name not in present and old_name in present:
                db.execute(f"create temporary view {name} as from {old_name}")
            elif name not in present and name in tables:
                raise UserError(f"the warehouse has no {name}. Run `judgments build` to its end.")
        yield db


def open_or_read_copy(
    path: Path, tables: Sequence[str], optional: Sequence[str]
) -> duckdb.DuckDBPyConnection:
    try:
        return open_file(existing(path), read_only=True)
    except LockedError:
        copies = {t: path.with_suffix(".published") / f"{t}.parquet" for t in (*tables, *optional)}
        if not tables or not all(copies[table].exists() for table in tables):
            raise
    db = duckdb.connect()
    for table, copy in copies.items():
        if copy.exists():
            db.read_parquet(str(copy)).to_table(table)
    return db


def rows_of(db: duckdb.DuckDBPyConnection, table: str, rest: str = "", *values: Any) -> list[Row]:
    """`rest` follows the table's name in the query. A table that was not built has no rows."""
    return rows(db, f"from {table} {rest}", values) if table in table_names(db) else []


def stored(table: str, rest: str = "", *values: Any) -> list[Row]:
    """The same, on a connection of its own."""
    with connect(optional=[table]) as db:
        return rows_of(db, table, rest, *values)


def table_names(db: duckdb.DuckDBPyConnection) -> set[str]:
    return {name for (name,) in db.execute("show tables").fetchall()}


def last_build(db: duckdb.DuckDBPyConnection) -> Row:
    """Empty if none is recorded."""
    found = rows_of(db, "judgments__builds", "order by build_id desc limit 1")
    return found[0] if found else {}


def required_build(db: duckdb.DuckDBPyConnection) -> Row:
    """The last build, with its settings parsed."""
    if not (build := last_build(db)):
        raise UserError("no run is recorded in this warehouse. Run `judgments build` first.")
    return build | {"settings": json.loads(build["settings"])}


def stored_format(db: duckdb.DuckDBPyConnection) -> int:
    """Format 1 did not record itself."""
    return int(last_build(db).get("format_version") or 1)


def rows(db: duckdb.DuckDBPyConnection, sql: str, parameters: Any = None) -> list[Row]:
    result = db.execute(sql, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, values, strict=True)) for values in result.fetchall()]
