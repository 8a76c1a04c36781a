"""`judgments export`: write a version of the labels for another tool."""

from pathlib import Path
from typing import Annotated, Literal

import typer

Format = Literal[
    "jsonl", "trec", "quepid", "opensearch", "rank-eval", "ranklib", "pairs", "triplets"
]


def command(
    output: Annotated[Path, typer.Option(help="The file to write")],
    format_name: Annotated[Format, typer.Option("--format")] = "jsonl",
    source: Annotated[
        Literal["clicks", "citations"] | None, typer.Option(show_default="clicks, else citations")
    ] = None,
    version: Annotated[int | None, typer.Option(show_default="current")] = None,
    combined: Annotated[
        bool, typer.Option("--combined", help="With human and model-labelled grades merged in")
    ] = False,
    judgments: Annotated[
        Path | None, typer.Option(help="A jsonl export to read in place of the warehouse")
    ] = None,
    context: Annotated[str | None, typer.Option(help="Only this context")] = None,
    split: Annotated[
        Literal["train", "test"] | None, typer.Option(help="Only these queries")
    ] = None,
    index: Annotated[str | None, typer.Option(help="rank-eval: the index, not an alias")] = None,
    request: Annotated[
        Path | None, typer.Option(help="rank-eval: a search body with {{query}} in it")
    ] = None,
    features: Annotated[
        str | None, typer.Option(help="ranklib: a file of query, doc_id and numeric columns")
    ] = None,
    documents: Annotated[
        str | None, typer.Option(help="triplets: a file of doc_id, with title or text")
    ] = None,
) -> None:
    """Write a version of the labels for another tool, or to commit."""
    from click_judgments.exports.formats import Request, export

    wanted = Request(
        format_name, output, context, split, index, request, features, combined, documents
    )
    for line in export(wanted, source, version, judgments):
        typer.echo(line, err=True)
