"""Copies tables from any dbt target into DuckDB, so that commands need one SQL dialect."""

import contextlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from click_judgments.errors import UserError
from click_judgments.project import project_dir
from click_judgments.warehouse.dbt_runner import Target, environment, explain, invoke


def copy_tables(
    source: Target,
    tables: Mapping[str, Sequence[str]],
    db: duckdb.DuckDBPyConnection,
    queries: Sequence[int] = (),
) -> None:
    """Each table is copied from the first of its names that the warehouse has, if any."""
    from dbt.adapters.factory import get_adapter_by_type
    from dbt_common.exceptions import DbtBaseException

    with environment(source), contextlib.chdir(source.project or project_dir()):
        manifest = invoke(source, ["parse"], {})
        adapter: Any = get_adapter_by_type(manifest.metadata.adapter_type)  # type: ignore[no-untyped-call]
        # Without the vars of the build, some of its models are disabled here.
        nodes = {key: found[0] for key, found in manifest.disabled.items()} | manifest.nodes

        def find(name: str) -> Any:
            node = nodes.get(f"model.click_judgments.{name}")
            place = node or nodes["model.click_judgments.judgments__builds"]
            return adapter.get_relation(place.database, place.schema, node.alias if node else name)

        try:
            with adapter.connection_named("judgments"):
                for table, names in tables.items():
                    if relation := next(filter(None, map(find, names)), None):
                        copy_table(adapter, relation, table, db, queries)
        except DbtBaseException as error:
            raise UserError(explain(str(error))) from error


def copy_table(
    adapter: Any, relation: Any, table: str, db: duckdb.DuckDBPyConnection, queries: Sequence[int]
) -> None:
    # DuckDB knows the other warehouses' names for types, but would give `numeric` three decimals.
    types = {
        column.name: "double" if column.dtype == "numeric" else column.dtype
        for column in adapter.get_columns_in_relation(relation)
    }
    only = (
        f"where query_id in ({', '.join(map(str, queries))})"
        if queries and "query_id" in types
        else ""
    )
    _, cursor = adapter.add_query(f"select {', '.join(types)} from {relation} {only}")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "rows.jsonl"
        with path.open("w") as file:
            for row in cursor.fetchall():
                print(json.dumps(dict(zip(types, row, strict=True)), default=str), file=file)
        db.read_json(str(path), columns=types, format="newline_delimited").to_table(table)
