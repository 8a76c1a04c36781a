"""`judgments erase`: remove one query's text from the warehouse."""

from pathlib import Path
from typing import Annotated

import typer

from click_judgments import warehouse
from click_judgments.warehouse import database_file
from click_judgments.warehouse.dbt_runner import run_operation


def command(
    query: Annotated[str, typer.Argument(help="The query, in any case or spacing")],
) -> None:
    """Erase one query's text for good. Its grades and counts stay, under its query_id."""
    target = warehouse.writable_target(must_exist=True)
    outcome, *files = run_operation(target, "judgments_erase", {"query": query})
    for line in files:
        database_file.rewrite((target.project or Path()) / line.split(" rewrites ", 1)[1])
    print(outcome, "Remove it from your raw logs and from earlier exports too.")
