"""`judgments forget`: take days that were counted by mistake out of the counts."""

import sys
from datetime import date
from typing import Annotated

import typer

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.warehouse.dbt_runner import run_operation

COUNTED = """
    select count(*) as days, min(day) as first, max(day) as last, sum(impressions) as impressions
    from judgments__counted_days
    where day between ? and ?
"""


def command(
    first: Annotated[str, typer.Argument(metavar="DAY", help="A UTC day, such as 2026-01-31")],
    last: Annotated[
        str | None, typer.Argument(metavar="[LAST_DAY]", help="The last of several days")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask")] = False,
) -> None:
    """Take days out of the daily counts for good. Published versions stay as they are."""
    target = warehouse.writable_target(must_exist=True)
    days = [as_day(first), as_day(last or first)]
    if not yes:
        # Always asked, since logs may have been removed after the last build saw them.
        with warehouse.connect("judgments__counted_days") as db:
            [counted] = warehouse.rows(db, COUNTED, days)
        if not counted["days"]:
            raise UserError("no day from {} to {} was counted.".format(*days))
        print(
            "This takes out the counts of {impressions:,} impressions, from {first} to {last}. "
            "Where their logs are gone, they are lost for good. Go on? [y/N]".format(**counted),
            flush=True,
        )
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise UserError("nothing was taken out. To go on without the question, pass --yes.")
    arguments = {"first": str(days[0]), "last": str(days[1]), "confirm": True}
    print(*run_operation(target, "judgments_forget", arguments))


def as_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError as error:
        raise UserError(f"give a day such as 2026-01-31, not {text}.") from error
