"""`judgments forget`: take days that were counted by mistake out of the counts."""

from typing import Annotated

import typer

from click_judgments import warehouse
from click_judgments.dbt_runner import run_operation


def command(
    first: Annotated[str, typer.Argument(metavar="DAY", help="A UTC day, such as 2026-01-31")],
    last: Annotated[
        str | None, typer.Argument(metavar="[LAST_DAY]", help="The last of several days")
    ] = None,
) -> None:
    """Take days out of the daily counts for good. Published versions stay as they are."""
    target = warehouse.writable_target(must_exist=True)
    print(*run_operation(target, "judgments_forget", {"first": first, "last": last}))
