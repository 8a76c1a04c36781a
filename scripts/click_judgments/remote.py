"""Copies tables from any dbt target into DuckDB, so that commands need one SQL dialect."""

import contextlib
import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from click_judgments.dbt_runner import Target, environment, explain, invoke
from click_judgments.errors import UserError
from click_judgments.project import project_dir


def copy_tables(source: Target, tables: Sequence[str], db: duckdb.DuckDBPyConnection) -> None:
    from dbt.adapters.factory import get_adapter_by_type
    from dbt_common.exceptions import DbtBaseException

    with environment(source), contextlib.chdir(source.project or project_dir()):
        manifest = invoke(source, ["parse"], {})
        adapter: Any = get_adapter_by_type(manifest.metadata.adapter_type)  # type: ignore[no-untyped-call]
        try:
            with adapter.connection_named("judgments"):
                for table in tables:
                    node = manifest.nodes.get(f"model.click_judgments.{table}")
                    relation = node and adapter.get_relation(node.database, node.schema, node.alias)
                    if not relation:
                        raise UserError(f"the warehouse has no {table}. Run a build to its end.")
                    copy_table(adapter, relation, table, db)
        except DbtBaseException as error:
            raise UserError(explain(str(error))) from error


def copy_table(adapter: Any, relation: Any, table: str, db: duckdb.DuckDBPyConnection) -> None:
    # DuckDB knows the other warehouses' names for types, but would give `numeric` three decimals.
    types = {
        column.name: "double" if column.dtype == "numeric" else column.dtype
        for column in adapter.get_columns_in_relation(relation)
    }
    _, cursor = adapter.add_query(f"select {', '.join(types)} from {relation}")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "rows.jsonl"
        with path.open("w") as file:
            for row in cursor.fetchall():
                print(json.dumps(dict(zip(types, row, strict=True)), default=str), file=file)
        db.read_json(str(path), columns=types, format="newline_delimited").to_table(table)
