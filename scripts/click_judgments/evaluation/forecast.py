"""Gives the forecast's models the counts of the last build."""

import duckdb

from click_judgments import warehouse
from click_judgments.rendering.sql_models import Models

TOTALS = """source, query_id, requests,
    requests / sum(requests) over (partition by source) as traffic_share"""
PAIRS = """source, query_id, doc_id, impressions, examinations, estimated_satisfied, trusted_clicks,
    successes"""
SUMMARIES = {
    "judgments__int_query_totals": TOTALS,
    "judgments__int_used_curves": "*",
    "judgments__int_decisions": "*",
}


def provide(models: Models) -> None:
    """A warehouse of format 1 has no estimate of satisfied clicks, and so gives no forecast."""
    with warehouse.connect(optional=list(SUMMARIES)) as db:
        if warehouse.stored_format(db) < 2 or SUMMARIES.keys() - warehouse.table_names(db):
            return
        for table, columns in SUMMARIES.items():
            copy(db, table, columns, models)
    ranked = models.rows("select distinct query_id from {{ ref('judgments__int_rankings') }}")
    with warehouse.connect("judgments__candidates", queries=[r["query_id"] for r in ranked]) as db:
        copy(db, "judgments__candidates", PAIRS, models)
    models.forget(["judgments__forecasts"])


def copy(db: duckdb.DuckDBPyConnection, table: str, columns: str, models: Models) -> None:
    models.provide_table(table, db.sql(f"select {columns} from {table}").to_arrow_table())
