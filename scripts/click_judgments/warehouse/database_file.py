"""Opens a DuckDB file, saying plainly when another process holds it, and puts it in order."""

import os
from pathlib import Path

import duckdb

from click_judgments.errors import UserError
from click_judgments.files import replacing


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


def limit_memory(db: duckdb.DuckDBPyConnection) -> None:
    try:
        db.execute("set memory_limit = ?", [os.getenv("JUDGMENTS_MEMORY", "3.5GiB")])
    except duckdb.Error as error:
        raise UserError("JUDGMENTS_MEMORY must be a size, such as 8GiB.") from error


def save(path: Path) -> None:
    """Moves the write-ahead log into the file, which is all that a backup takes."""
    try:
        with open_file(path, read_only=False) as db:
            db.execute("checkpoint")
    except duckdb.Error as error:
        raise UserError(
            f"{path} could not be written, and its last changes are only in {path.name}.wal: "
            f"{str(error).splitlines()[0]}"
        ) from error


def rewrite(path: Path) -> None:
    """DuckDB leaves deleted values in a file's free blocks, so the file is copied and replaced."""
    save(path)
    try:
        # The old file stays locked until the new one has its place.
        with open_file(path, read_only=False) as db, replacing(path) as draft:
            [(name,)] = db.execute("select current_database()").fetchall()
            old = '"' + name.replace('"', '""') + '"'
            db.execute(f"attach {duckdb.ConstantExpression(str(draft))} as judgments_draft")
            db.execute(f"copy from database {old} to judgments_draft")
            db.execute("checkpoint judgments_draft; detach judgments_draft")
    except duckdb.Error as error:
        raise UserError(
            f"{path} is whole, but could not be rewritten, so its free blocks may keep deleted "
            f"text: {str(error).splitlines()[0]}"
        ) from error


def remove_scratch(path: Path) -> None:
    """The raw rows that a build leaves beside the file when it stops early."""
    for file in path.with_suffix(".scratch").glob("*.judgments__*.parquet"):
        file.unlink()
