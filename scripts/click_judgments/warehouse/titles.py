"""Finds a document's title, or its other fields, for rows that name it in some context."""

from collections.abc import Sequence

import duckdb

from click_judgments.warehouse import Row, rows_of

TABLE = "judgments__titles"


def with_fields(records: Sequence[Row], documents: list[Row], *fields: str) -> list[Row]:
    """A document's row for the record's own context comes before its row for all contexts."""
    known = {(r["context"], r["doc_id"]): {name: r[name] for name in fields} for r in documents}
    blank = dict.fromkeys(fields)
    return [
        r | (known.get((r["context"], r["doc_id"])) or known.get(("all", r["doc_id"]), blank))
        for r in records
    ]


def titled(db: duckdb.DuckDBPyConnection, records: Sequence[Row]) -> list[Row]:
    """With the titles that the last build was given."""
    ids = list({row["doc_id"] for row in records})
    found = rows_of(db, TABLE, "where title is not null and doc_id in (select unnest(?))", ids)
    return with_fields(records, found, "title")
