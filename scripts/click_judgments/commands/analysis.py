"""`judgments analysis`: one of the project's ready-made questions."""

from pathlib import Path
from typing import Annotated

import typer

from click_judgments.files import replace_files
from click_judgments.rendering import analyses
from click_judgments.terminal.display import print_table


def command(
    name: Annotated[str | None, typer.Argument(help="Leave it out to list them")] = None,
    top: Annotated[int, typer.Option(min=1, help="Rows to show")] = 20,
    output: Annotated[Path | None, typer.Option(help="Write every row here, as CSV")] = None,
) -> None:
    """Run an analysis on the last build, or list the analyses."""
    from click_judgments.exports.text import refuse_overwriting, table

    if name is None:
        listed = analyses.files().items()
        print_table([{"analysis": n, "shows": analyses.question(f)} for n, f in listed], fit=True)
        return
    columns, rows = analyses.run(name)
    print_table(rows[:top])
    print(f"{min(top, len(rows)):,} of {len(rows):,} rows." if rows else "It found nothing.")
    if output:
        refuse_overwriting(output)
        replace_files({output: table(columns, rows)})
