"""The rows that the page is made from."""

import re
from importlib.resources import files
from typing import Any

import duckdb

from click_judgments.evaluation.scoring import LOSSES
from click_judgments.labels import privacy
from click_judgments.rendering.macros import Macros
from click_judgments.terminal.summary import agreement_rows, log_review
from click_judgments.warehouse import Row, rows, stored_format, table_names

# Tables that hold no query text, each with the order in which the page lists it.
SMALL_TABLES = {
    "agreement_trend": "series desc, step",
    "checks": "level, source desc, name, message",
    "citation_drift": "is_used desc, answers desc, model, prompt_template, chunking_version",
    "diagnostics": "source desc, name, message",
    "experiments": "experiment, ranker, metric",
    "forecasts": "run_id, source desc, outcome",
    "human_estimates": "run_id, labels",
    "input_audit": "input, outcome <> 'used', row_count desc, outcome",
    "int_decisions": "source desc",
    "pair_agreement": "source desc, kind",
    "position_rates": "position",
    "propensities": "curve_segment, is_used desc, method, position, segment, page_offset",
    "rater_agreement": "anchor_set desc",
    "retractions": "source, version",
    "run_comparisons": "verdict desc nulls last, run_id, labels, metric",
    "run_log": "build_id desc, source desc",
    "run_metrics": "run_id, labels, metric",
    "source_readiness": "source desc",
    "versions": "source desc, version desc",
    "weight_audit": "weights desc, clip desc nulls first",
}
# These are read only through the files in sql/, which take text from `named_queries` alone.
OTHER_TABLES = (
    "builds",
    "candidates",
    "citation_signals",
    "current",
    "daily_audit",
    "int_compared_labels",
    "int_curve_choices",
    "int_human_labels",
    "int_log_review",
    "int_query_totals",
    "misplaced_results",
    "query_health",
    "query_metrics",
    "query_texts",
    "source_disagreements",
    "titles",
)
# Each with the table that it cannot do without.
SUMMARIES = {
    "confusion": "int_compared_labels",
    "disputed": "source_disagreements",
    "losses": "run_comparisons",
    "misplaced": "misplaced_results",
    "position_answers": "diagnostics",
    "regretted": "citation_signals",
} | dict.fromkeys(["published", "sizes", "coverage", "worst_served", "found_nothing"], "current")
TABLES = [f"judgments__{name}" for name in ("agreement", *SMALL_TABLES, *OTHER_TABLES)]
# The others are built only when their input is given.
ALWAYS_BUILT = ("judgments__current", "judgments__source_readiness")

Facts = dict[str, list[Row]]


def sql(name: str) -> str:
    return (files(__package__) / "sql" / f"{name}.sql").read_text("utf-8")


def read_facts(db: duckdb.DuckDBPyConnection) -> Facts:
    built = table_names(db)
    for statement, table in re.findall(
        r"(create temporary view (\w+).*?);", sql("stand_ins"), re.S
    ):
        if table not in built:
            db.execute(statement)
    db.execute(Macros(db, {}).render(sql("described")))
    common = privacy.rule(db, "last_common_queries")
    db.execute(f"create or replace temporary view common_queries as {common}")
    db.execute(sql("named_queries"))
    if "judgments__run_comparisons" in built:
        db.execute(f"create or replace temporary table losses as {LOSSES}", [5])

    def read(query: str, table: str) -> list[Row]:
        return rows(db, query) if f"judgments__{table}" in built else []

    facts = {
        name.removeprefix("int_"): read(f"from judgments__{name} order by {order}", name)
        for name, order in SMALL_TABLES.items()
    }
    facts |= {name: read(sql(name), table) for name, table in SUMMARIES.items()}
    # Format 1 kept the review as a view, and lacks columns that it is made from now.
    kept = "from judgments__int_log_review order by source desc, step"
    review = rows(db, kept) if stored_format(db) == 1 else log_review(Macros(db, {}))
    return facts | {"agreement": agreement_rows(db), "log_review": review}


def where(found: list[Row], **wanted: Any) -> list[Row]:
    return [row for row in found if all(row.get(name) == value for name, value in wanted.items())]


def first(found: list[Row], **wanted: Any) -> Row:
    return next(iter(where(found, **wanted)), {})
