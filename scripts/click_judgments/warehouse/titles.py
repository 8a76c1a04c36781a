"""The titles that the last build was given, for rows that a command shows."""

from collections.abc import Sequence

import duckdb

from click_judgments import warehouse
from click_judgments.warehouse import Row

TABLE = "judgments__titles"


def titled(db: duckdb.DuckDBPyConnection, records: Sequence[Row]) -> list[Row]:
    """A document's title for the row's own context comes before its title for all."""
    found = warehouse.rows_if_built(
        db,
        f"from {TABLE} where title is not null and doc_id in (select unnest(?))",
        [sorted({row["doc_id"] for row in records})],
    )
    titles = {(row["context"], row["doc_id"]): row["title"] for row in found}
    return [
        row
        | {"title": titles.get((row["context"], row["doc_id"]), titles.get(("all", row["doc_id"])))}
        for row in records
    ]
