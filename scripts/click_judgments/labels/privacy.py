"""Which query text may leave the machine. Every command asks here, by macros/privacy.sql."""

import os
from collections.abc import Sequence

import duckdb

from click_judgments import warehouse
from click_judgments.rendering.macros import Macros
from click_judgments.settings.config import configured
from click_judgments.warehouse import Row

TABLES = ("judgments__builds", "judgments__query_texts")
LOGS = {"impressions", "ubi", "retrievals"}
GIVEN = "(select unnest($1) as query, unnest($2) as query_id) as given"


def rule(db: duckdb.DuckDBPyConnection, macro: str, *arguments: str) -> str:
    return str(Macros(db, {}).call(macro, *arguments, warehouse.required_build(db)["settings"]))


def common_texts() -> dict[int, str]:
    """All that a shared file may name, by `query_id`."""
    with warehouse.connect(*TABLES) as db:
        return dict(db.execute(rule(db, "last_common_queries")).fetchall())


def screened(records: Sequence[Row], common: dict[int, str]) -> list[Row]:
    return [row | {"query": common.get(row["query_id"])} for row in records]


def has_warehouse() -> bool:
    """A warehouse that is named but not found is an error, and no leave to send everything."""
    return warehouse.is_at_hand() or "JUDGMENTS_DB" in os.environ or bool(LOGS & set(configured()))


def private_texts(queries: Sequence[Row], labels: Sequence[Row]) -> set[str]:
    """Of queries with a text and the `ids` that a log may know them by, the texts that must stay.
    In a judgment file's `labels`, a private query is one with no text."""
    named = {row["query_id"] for row in labels if row["query"] is not None}
    unnamed = {row["query_id"] for row in labels} - named
    private = {row["query"] for row in queries if unnamed.intersection(row["ids"])}
    given = {(row["query"], query_id) for row in queries for query_id in row["ids"] if query_id}
    if given and has_warehouse():
        with warehouse.connect(
            *TABLES, "judgments__erasures", optional=["judgments__seen_texts"]
        ) as db:
            found = db.execute(rule(db, "private_texts", GIVEN), [*zip(*given, strict=True)])
            private |= {text for (text,) in found.fetchall()}
    return private
