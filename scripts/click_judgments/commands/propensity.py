"""`judgments propensity`: the position curves, and pinning one as the seed."""

import itertools
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from click_judgments import warehouse
from click_judgments.database_file import open_file
from click_judgments.dbt_runner import Target, run_dbt
from click_judgments.display import cell, interval, print_table
from click_judgments.errors import UserError
from click_judgments.project import is_installed_copy, project_dir

SEED = "judgments__position_propensities"
COUNTS = (
    "judgments__fit_counts",
    "judgments__positions",
    "judgments__position_counts",
    "judgments__stopping",
)
CURVES = (
    "from judgments__propensities order by source desc, segment, position, is_used desc, method"
)


def command(
    pin: Annotated[
        bool, typer.Option("--pin", help="Fit the curve and write it as the seed")
    ] = False,
    output: Annotated[
        Path | None, typer.Option(help="Where --pin writes", show_default="the project's seed")
    ] = None,
) -> None:
    """Show the position curve by each method, with 95% intervals."""
    if pin:
        write_seed(refit(), output)
    else:
        with warehouse.connect("judgments__propensities") as db:
            print_curves(warehouse.rows(db, CURVES))


def print_curves(curves: list[warehouse.Row]) -> None:
    for (source, segment), group in itertools.groupby(
        curves, lambda r: (r["source"], r["segment"])
    ):
        rows = list(group)
        used = rows[0]
        print(f"{source}, segment {cell(segment)}: uses {used['method']}, since {used['reason']}")
        table: dict[int, warehouse.Row] = {}
        for row in rows:
            line = table.setdefault(
                row["position"], {"position": row["position"], "basis": row["basis"]}
            )
            line[row["method"]] = interval(row, "propensity")
        print_table(list(table.values()))


def refit() -> list[warehouse.Row]:
    """Runs the project's own curve models, the Python fit included, on a copy of the counts."""
    with TemporaryDirectory() as folder:
        scratch = Target(Path(folder) / "pin.duckdb")
        with (
            warehouse.connect(*COUNTS) as source,
            open_file(scratch.database, False) as db,
        ):
            for table in COUNTS:
                source.table(table).filter("source = 'clicks'").write_parquet(f"{folder}/{table}")
                db.read_parquet(f"{folder}/{table}").to_table(table)
            if not warehouse.rows(db, "from judgments__fit_counts limit 1"):
                raise UserError(
                    "there is no curve to pin: too few clicked results changed position."
                )
        models = ["--select", "+judgments__propensities", "--exclude", *(f"+{t}" for t in COUNTS)]
        run_dbt(scratch, ["build", *models, "--exclude-resource-type", "unit_test"], {})
        with warehouse.connect(where=scratch) as db:
            return warehouse.rows(db, CURVES)


def write_seed(curves: list[warehouse.Row], output: Path | None) -> None:
    used = [row for row in curves if row["is_used"] and row["page_offset"] == 0]
    if used[0]["method"] == "seed":
        raise UserError(f"there is no curve to pin: {used[0]['reason']}")
    if len({row["segment"] for row in used}) > 1:
        raise UserError("the seed holds one curve, but judgments__segment_by asks for several.")
    is_own_seed = not (output or is_installed_copy() or warehouse.target().project)
    path = (
        project_dir() / "seeds" / f"{SEED}.csv"
        if is_own_seed
        else output or Path("position_propensities.csv")
    )
    # A seed is never corrected for users who stop, so it has to include them.
    lines = [f"{row['position']},{row['propensity'] * row['presence']:.6f}\n" for row in used]
    path.write_text("position,propensity\n" + "".join(lines))
    print_curves(used)
    print(
        f"Wrote {path}. To use it, set judgments__propensity_method to seed"
        + ("." if is_own_seed else ", and judgments__seed_curve to that file or a ref() to it.")
    )
