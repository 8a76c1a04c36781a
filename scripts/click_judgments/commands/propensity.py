"""`judgments propensity`: the position curves, and pinning one as the seed."""

from pathlib import Path
from typing import Annotated, Any

import duckdb
import typer

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.exports.text import grouped, spreadsheet
from click_judgments.files import replace_files
from click_judgments.project import is_installed_copy, project_dir
from click_judgments.terminal.display import cell, interval, print_table

SEED = "judgments__position_propensities"
# With the seed curve, which is copied, these are all that shape the curve of clicks.
CURVE_SETTINGS = (
    "propensity_method",
    "correct_stopping",
    "correct_trust",
    "max_weight",
    "min_segment_clicks",
)
COPIED = {
    "judgments__int_position_counts": "source = 'clicks'",
    "judgments__int_assumed_curve": "true",
}
CURVES = (
    "from judgments__propensities order by source desc, segment, position, is_used desc, method"
)
LARGEST_SEGMENT = """
    select segment from judgments__int_positions where source = 'clicks' and page_offset = 0
    group by segment order by sum(impressions) desc, segment limit 1
"""


def command(
    pin: Annotated[
        bool, typer.Option("--pin", help="Write the last build's curve as the seed")
    ] = False,
    output: Annotated[
        Path | None, typer.Option(help="Where --pin writes", show_default="the project's seed")
    ] = None,
) -> None:
    """Show the position curve by each method, with 95% intervals."""
    if pin:
        write_seed(*curves_to_pin(), output)
    else:
        with warehouse.connect("judgments__propensities") as db:
            print_curves(warehouse.rows(db, CURVES))


def print_curves(curves: list[warehouse.Row]) -> None:
    for (source, segment), rows in grouped(curves, "source", "segment").items():
        used = rows[0]
        print(f"{source}, segment {cell(segment)}: uses {used['method']}, since {used['reason']}")
        table: dict[int, warehouse.Row] = {}
        for row in rows:
            line = table.setdefault(row["position"], {n: row[n] for n in ("position", "basis")})
            line[row["method"]] = interval(row, "propensity")
        print_table(list(table.values()))


def curves_to_pin() -> tuple[list[warehouse.Row], str]:
    """The last build's curves, fitted here with its settings if it had to do without the fit."""
    with warehouse.connect("judgments__builds", "judgments__int_curves") as db:
        fits = warehouse.rows(
            db, "from judgments__int_curves where method in ('em', 'swaps') limit 1"
        )
        given = warehouse.required_build(db)["settings"]
    settings = {name: given[name] for name in CURVE_SETTINGS}
    method = settings["propensity_method"]
    if method != "seed" and (fits or warehouse.target().is_file):
        with warehouse.connect("judgments__propensities", "judgments__int_positions") as db:
            return read_curves(db)
    if method in ("seed", "chain"):
        print(f"The last build used {method} in place of a fit, so the curve is fitted afresh.")
        settings["propensity_method"] = "auto"
    return refit(settings)


def read_curves(db: duckdb.DuckDBPyConnection) -> tuple[list[warehouse.Row], str]:
    """The curves of clicks, and the segment that is shown most on first pages."""
    curves = [row for row in warehouse.rows(db, CURVES) if row["source"] == "clicks"]
    if not curves:
        raise UserError("there is no curve to pin: the last build had no log of clicks.")
    [(largest,)] = db.execute(LARGEST_SEGMENT).fetchall()
    return curves, largest


def refit(settings: dict[str, Any]) -> tuple[list[warehouse.Row], str]:
    """Runs the project's own curve models, the Python fit included, on a copy of the counts."""
    from click_judgments.rendering.sql_models import in_memory

    with in_memory(settings | {"impressions": "counted"}) as models:
        with warehouse.connect(*COPIED) as source:
            for table, rows in COPIED.items():
                copy = f"{models.scratch.name}/{table}"
                source.table(table).filter(rows).write_parquet(copy)
                models.provide(table, "from read_parquet(?)", [copy])
        models.ref("judgments__propensities")
        return read_curves(models.db)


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
    replace_files({path: seed_text(used, largest)})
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
