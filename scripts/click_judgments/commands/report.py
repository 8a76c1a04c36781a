"""`judgments report`: the last run as one page."""

from pathlib import Path
from typing import Annotated

import typer

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.files import replace_files
from click_judgments.terminal.display import progress


def command(
    output: Annotated[Path, typer.Option(help="The HTML file to write")] = Path("report.html"),
) -> None:
    """Write one self-contained page on the last run: its verdict, evidence and queries."""
    from click_judgments.report.facts import ALWAYS_BUILT, TABLES
    from click_judgments.report.page import render

    if output.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--output takes the name of an .html file, not {output}.")
    with (
        progress("Writing the report"),
        warehouse.connect(*ALWAYS_BUILT, optional=TABLES) as db,
    ):
        page = render(db)
    replace_files({output: page})
    print(f"Wrote {output} ({len(page.encode()) / 1e6:.1f} MB).")
