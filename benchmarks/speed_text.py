"""The CPU that staging a text file takes, beside DuckDB's own reading of it."""

import time
from collections.abc import Callable
from pathlib import Path

import duckdb

from click_judgments.rendering.sql_models import in_memory


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def staging_over_reading(log: Path, file: Path) -> float:
    """Writes a week of the log's impressions in the format that the file's name gives."""
    week = [str(day) for day in sorted(log.glob("impressions/*.parquet"))[:7]]
    duckdb.execute(f"copy (from read_parquet(?)) to '{file}'", [week])
    with in_memory({"impressions": str(file)}) as models:
        theirs = cpu_seconds(lambda: models.db.execute(f"create table read as from '{file}'"))
        return cpu_seconds(lambda: models.ref("judgments__stg_impressions")) / theirs
