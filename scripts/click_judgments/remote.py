"""Copies tables from any dbt target into DuckDB, so that commands need one SQL dialect."""

import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from click_judgments.dbt_runner import Target, run_dbt

DUCKDB_TYPES = {
    "Integer": "bigint",
    "Number": "double",
    "Boolean": "boolean",
    "Date": "date",
    "DateTime": "timestamp",
}


def copy_tables(source: Target, tables: Sequence[str], db: duckdb.DuckDBPyConnection) -> None:
    for table in tables:
        [result] = run_dbt(source, ["show", "--limit", "-1", "--inline", read_all(table)], {})
        data = result.agate_table
        types = {
            # A column with no values has no type to go by, and text compares with anything.
            column.name: DUCKDB_TYPES.get(type(column.data_type).__name__, "varchar")
            if column.values_without_nulls()
            else "varchar"
            for column in data.columns
        }
        with TemporaryDirectory() as folder:
            path = Path(folder) / "rows.jsonl"
            with path.open("w") as file:
                file.writelines(json.dumps(dict(row), default=str) + "\n" for row in data.rows)
            db.read_json(str(path), columns=types, format="newline_delimited").to_table(table)


def read_all(table: str) -> str:
    return "select * from {{ ref('click_judgments', '" + table + "') }}"
