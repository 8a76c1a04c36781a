"""`judgments queue`: the pairs most worth a human's time, and their way back in."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from click_judgments.errors import UserError


def command(
    output: Annotated[
        Path | None,
        typer.Option(
            help="A Quepid book (.json) or case (.csv); with --rated, the human grades (.csv)",
            show_default="queue.json",
        ),
    ] = None,
    size: Annotated[int, typer.Option(min=1, help="Pairs to queue")] = 300,
    random_share: Annotated[
        float, typer.Option(min=0, max=1, help="The part drawn at random, for the gate")
    ] = 0.33,
    source: Annotated[
        Literal["clicks", "citations"] | None, typer.Option(show_default="clicks, else citations")
    ] = None,
    context: Annotated[str | None, typer.Option(help="Only this context")] = None,
    rated: Annotated[Path | None, typer.Option(help="Quepid's export of a rated queue")] = None,
    key: Annotated[Path, typer.Option(help="With --rated: that queue's key")] = Path(
        "queue.key.jsonl"
    ),
    anchor_set: Annotated[str | None, typer.Option(help="With --rated: name the round")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace existing files")] = False,
) -> None:
    """Write the pairs most worth a human's time, or take their ratings back."""
    from click_judgments import review_queue

    if rated is None:
        if anchor_set:
            raise UserError("--anchor-set goes with --rated.")
        pairs = review_queue.choose(size, random_share, source, context)
        told = review_queue.write_queue(pairs, output or Path("queue.json"), overwrite)
    elif anchor_set and output:
        told = review_queue.write_grades(rated, key, anchor_set, output, overwrite)
    else:
        raise UserError("--rated needs --anchor-set, such as 2026-04, and --output.")
    typer.echo(told, err=True)
