"""Opens a DuckDB file, and says so plainly when another process holds it."""

from pathlib import Path

import duckdb

from click_judgments.errors import UserError


class LockedError(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is locked by another process, such as a build or an open DuckDB client. "
            "Close it or wait, then try again."
        )


def open_file(path: Path, read_only: bool) -> duckdb.DuckDBPyConnection:
    try:
        return duckdb.connect(str(path), read_only=read_only)
    except duckdb.IOException as error:
        raise (LockedError(path) if "lock" in str(error) else UserError(str(error))) from error
