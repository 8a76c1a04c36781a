"""`judgments queries`: the queries to run a ranker on."""

from pathlib import Path
from typing import Annotated

import typer

from click_judgments.evaluation import queries


def command(
    output: Annotated[Path, typer.Option(help="The CSV to write")],
    size: Annotated[int, typer.Option(min=0, help="Queries in all")] = queries.SIZE,
) -> None:
    """Write every graded query, and a draw from the rest by traffic. They include rare text."""
    queries.write(output, queries.drawn(size))
