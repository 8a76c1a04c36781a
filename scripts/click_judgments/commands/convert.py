"""`judgments convert`: turn logged Anthropic and OpenAI exchanges into retrieval rows."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from click_judgments.errors import UserError


def command(
    files: Annotated[
        list[Path], typer.Argument(help="JSON or JSON Lines of {request, response}; may be .gz")
    ],
    output: Annotated[Path, typer.Option(help="The file to write")] = Path("retrievals.jsonl"),
    context: Annotated[str | None, typer.Option(help="For records that name none")] = None,
    prompt_template: Annotated[str | None, typer.Option(help="Likewise")] = None,
    chunking_version: Annotated[str | None, typer.Option(help="Likewise")] = None,
    parents: Annotated[
        bool, typer.Option(help="Credit a chunk to the file, source or title that it came from")
    ] = True,
) -> None:
    """Turn logged Anthropic and OpenAI exchanges into retrieval rows."""
    from rich.console import Console
    from rich.progress import Progress

    from click_judgments.agents.answer import REASONS
    from click_judgments.agents.conversion import convert

    defaults = {
        "context": context,
        "prompt_template": prompt_template,
        "chunking_version": chunking_version,
    }
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Converting", total=None)
        tally = convert(files, output, defaults, parents, lambda: progress.advance(task))
    for reason, count in tally.set_aside.most_common():
        print(f"Set aside {count:,} as {reason}: {REASONS[reason]}.")
        print(f"  The first is in {tally.first_seen[reason]}.")
    if not tally.answers:
        raise UserError("No answer could be converted, so nothing was written.")
    print(f"Wrote {tally.rows:,} rows of {tally.answers:,} answers. Build them with:")
    print(shlex.join(["judgments", "build", "--retrievals", str(output)]))
