"""Gives the forecast's models the counts of the last build."""

from click_judgments import warehouse
from click_judgments.rendering.sql_models import Models

TOTALS = """source, query_id, requests,
    requests / sum(requests) over (partition by source) as traffic_share"""
RANKED_PAIRS = """
select source, query_id, doc_id, impressions, examinations, estimated_satisfied, trusted_clicks,
    successes
from judgments__candidates
semi join ranked using (query_id)
"""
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
            models.provide_table(table, db.table(table).select(columns).to_arrow_table())
    rankings = models.db.table(models.ref("judgments__int_rankings"))
    ranked = rankings.select("query_id").distinct().to_arrow_table()
    with warehouse.connect("judgments__candidates", queries=ranked["query_id"].to_pylist()) as db:
        db.register("ranked", ranked)
        models.provide_table("judgments__candidates", db.sql(RANKED_PAIRS).to_arrow_table())
    models.forget(["judgments__forecasts"])
