"""What a finished run has to say, for `build` and `check`."""

import duckdb

from click_judgments.display import cell, interval, print_table
from click_judgments.warehouse import rows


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
    return f"{used[0]['method']}, since {used[0]['reason']}" if used else "none; nothing was shown."


def describe_agreement(db: duckdb.DuckDBPyConnection, source: str) -> str:
    [row] = rows(
        db,
        "from judgments__agreement where is_gating and labels = 'derived' and source = ?",
        [source],
    )
    if not row["pairs"]:
        return f"{row['status']}; no pair has both our grade and a human one."
    return (
        f"{row['status']}; within one {interval(row, 'within_one')}, "
        f"kappa {interval(row, 'kappa')}, on {row['pairs']:,} pairs."
    )
