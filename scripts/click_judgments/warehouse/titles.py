"""Finds a document's title, or its other fields, for rows that name it in some context."""

import json
from collections.abc import Sequence

import duckdb

from click_judgments.rendering.macros import Macros
from click_judgments.warehouse import Row, rows, table_names

TABLE = "judgments__titles"
# One JSON value, as DuckDB binds the items of a list one at a time.
WANTED = "(select k[1] as context, k[2] as doc_id from unnest(?::json::text[][]) as keys (k))"


def with_fields(
    db: duckdb.DuckDBPyConnection, records: Sequence[Row], documents: str, *fields: str
) -> list[Row]:
    """The fields are None where the table `documents` lacks them, or does not exist."""
    if documents not in table_names(db):
        return [record | dict.fromkeys(fields) for record in records]
    keys = [(record["context"], record["doc_id"]) for record in records]
    query = Macros(db, {}).call("with_titles", WANTED, documents, fields)
    found = {(r["context"], r["doc_id"]): r for r in rows(db, query, [json.dumps(list(set(keys)))])}
    return [record | found[key] for record, key in zip(records, keys, strict=True)]


def titled(db: duckdb.DuckDBPyConnection, records: Sequence[Row]) -> list[Row]:
    """With the titles that the last build was given."""
    return with_fields(db, records, TABLE, "title")
