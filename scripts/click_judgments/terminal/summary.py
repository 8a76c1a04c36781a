"""What a finished run has to say, for `build`, `check`, `agreement` and `report`."""

import duckdb

from click_judgments.project import project_dir
from click_judgments.rendering.macros import Macros
from click_judgments.terminal.display import cell, interval, print_table
from click_judgments.warehouse import Row, rows

# Each way to a position curve: its name in a chart's legend, and how the curve came about.
CURVES = {
    "swaps": ("random swaps", "measured from random swaps"),
    "em": ("natural moves", "measured from results that moved"),
    "chain": ("step by step", "measured between neighbouring positions"),
    "seed": ("assumed", "assumed, or taken from your file"),
    "flat": ("no correction", "left flat"),
}
# A table that an earlier release built lacks these columns until the next build.
AGREEMENT = """
    from (
        from judgments__agreement
        union all by name
        select
            null as balanced_accuracy, null as balanced_accuracy_low,
            null as balanced_accuracy_high, null as is_two_level, null as baseline_lead
        where false
    )
    order by source desc, is_gating desc, anchor_set desc, labels <> 'derived', labels desc
"""


def agreement_rows(db: duckdb.DuckDBPyConnection) -> list[Row]:
    """Each source's gating set comes first, and within a set our labels before the baselines."""
    return rows(db, AGREEMENT)


def log_review(macros: Macros) -> list[Row]:
    """What the logs can answer, and what to start logging."""
    file = project_dir() / "analyses/internal/judgments__log_review.sql"
    return rows(macros.db, macros.render(file.read_text("utf-8")))


def print_audit(db: duckdb.DuckDBPyConnection) -> None:
    print_table(
        rows(
            db,
            """
            select
                input,
                sum(row_count)::bigint as "rows read",
                coalesce(sum(row_count) filter (outcome = 'used'), 0)::bigint as used,
                string_agg(format('{:,} {}', row_count, outcome), ', ' order by -row_count, outcome)
                    filter (outcome <> 'used') as "set aside"
            from judgments__input_audit
            group by input
            order by 2 desc, 1
            """,
        )
    )


def print_findings(db: duckdb.DuckDBPyConnection, *tables: str) -> None:
    for table in tables:
        for found in rows(db, f"from {table} order by level, source, name, message"):
            print(f"[{found['level']}] {found['source']}: {cell(found['message'])}")


def describe_curve(db: duckdb.DuckDBPyConnection, source: str) -> str:
    used = rows(db, "from judgments__propensities where is_used and source = ? limit 1", [source])
    if not used:
        return "unknown; nothing was shown."
    method = used[0]["method"]
    return f"{CURVES[method][1]} ({method}), since {used[0]['reason']}"


def describe_agreement(db: duckdb.DuckDBPyConnection, source: str) -> str:
    ours, *baselines = (r for r in agreement_rows(db) if r["source"] == source and r["is_gating"])
    if not ours["pairs"]:
        return f"{ours['status']}; no pair has both our grade and a human one."
    scale = (
        "as relevant or not"
        if ours["is_two_level"]
        else f"within one {interval(ours, 'within_one')}"
    )
    behind = " A baseline is ahead." if any(row["baseline_lead"] for row in baselines) else ""
    return (
        f"{ours['status']}; {scale}, kappa {interval(ours, 'kappa')}, "
        f"on {ours['pairs']:,} pairs.{behind}"
    )
