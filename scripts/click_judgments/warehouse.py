"""Read access to the built tables."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from click_judgments.errors import UserError

Row = dict[str, Any]


def database_path() -> Path:
    return Path(os.environ.get("JUDGMENTS_DB", "warehouse.duckdb")).resolve()


@contextmanager
def connect(*tables: str) -> Iterator[duckdb.DuckDBPyConnection]:
    """A DuckDB connection on which the named tables can be read."""
    path = database_path()
    if not path.exists():
        raise UserError(f"{path} does not exist. Run `judgments build`, or set JUDGMENTS_DB.")
    with duckdb.connect(str(path), read_only=True) as db:
        yield db


def rows(db: duckdb.DuckDBPyConnection, sql: str, parameters: Any = None) -> list[Row]:
    result = db.execute(sql, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, values, strict=True)) for values in result.fetchall()]
