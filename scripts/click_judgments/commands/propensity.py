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
from click_judgments.exports.text import spreadsheet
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
LARGEST_SEGMENT = """
    select segment from judgments__positions where page_offset = 0
    group by segment order by sum(impressions) desc, segment limit 1
"""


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
        write_seed(*refit(), output)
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


def refit() -> tuple[list[warehouse.Row], str]:
    """Runs the project's own curve models, the Python fit included, on a copy of the counts.
    Gives the curves, and the segment that is shown most on first pages."""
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
            [(largest,)] = db.execute(LARGEST_SEGMENT).fetchall()
            return warehouse.rows(db, CURVES), largest


def write_seed(curves: list[warehouse.Row], largest: str, output: Path | None) -> None:
    used = [row for row in curves if row["is_used"]]
    if used[0]["method"] == "seed":
        raise UserError(f"there is no curve to pin: {used[0]['reason']}")
    is_own_seed = not (output or is_installed_copy() or warehouse.target().project)
    path = (
        project_dir() / "seeds" / f"{SEED}.csv"
        if is_own_seed
        else output or Path("position_propensities.csv")
    )
    path.write_text(seed_text(used, largest), encoding="utf-8", newline="")
    print_curves(used)
    print(
        f"Wrote {path}. To use it, set judgments__propensity_method to seed"
        + ("." if is_own_seed else ", and judgments__seed_curve to that file or a ref() to it.")
    )


def seed_text(used: list[warehouse.Row], largest: str) -> str:
    """The general curve, which is the largest segment's, then every other segment and page."""
    general, others = [], []
    for row in used:
        # A seed is never corrected for users who stop, so it has to include them.
        point = (row["position"], f"{row['propensity'] * row['presence']:.6f}")
        if row["segment"] == largest and row["page_offset"] == 0:
            general.append(point)
        else:
            others.append((*point, row["segment"], row["page_offset"]))
    if not others:
        return spreadsheet(("position", "propensity"), general)
    header = ("position", "propensity", "segment", "page_offset")
    return spreadsheet(header, [*((*point, "", 0) for point in general), *others])
