"""`judgments convert`: turn an agent's logged exchanges into retrieval rows and documents."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from click_judgments.errors import UserError
from click_judgments.terminal.display import progress

# So many answers would meet some document twice, if its id lasted.
ENOUGH_TO_RECUR = 50


def command(
    files: Annotated[
        list[Path], typer.Argument(help="JSON or JSON Lines of {request, response}; may be .gz")
    ],
    output: Annotated[Path, typer.Option(help="Where to write the retrieval rows")] = Path(
        "retrievals.jsonl"
    ),
    documents: Annotated[
        Path | None,
        typer.Option(
            help="Where to write the documents' titles and text",
            show_default="beside the output, as NAME.documents.jsonl",
        ),
    ] = None,
    context: Annotated[str | None, typer.Option(help="For records that name none")] = None,
    prompt_template: Annotated[str | None, typer.Option(help="Likewise")] = None,
    chunking_version: Annotated[str | None, typer.Option(help="Likewise")] = None,
    parents: Annotated[
        bool, typer.Option(help="Credit a chunk to the file, source or title that it came from")
    ] = True,
    doc_id: Annotated[
        str | None,
        typer.Option(
            metavar="FIELD", help="Name documents by filename, title, url or an attribute of yours"
        ),
    ] = None,
) -> None:
    """Turn an agent's logged exchanges into retrieval rows and documents.

    Reads Anthropic, OpenAI, Bedrock Converse, Cohere, Gemini, and answers that cite by number.
    """

    from click_judgments.agents.answer import NOTES
    from click_judgments.agents.conversion import convert, documents_beside
    from click_judgments.agents.documents import LONGEST_TEXT
    from click_judgments.agents.exchange import REASONS

    if doc_id and not parents:
        raise UserError("--doc-id names a chunk's parent, so it cannot go with --no-parents.")
    documents = documents or documents_beside(output)
    defaults = {
        "context": context,
        "prompt_template": prompt_template,
        "chunking_version": chunking_version,
    }
    with progress("Converting") as update:
        tally = convert(
            files, output, defaults, parents, lambda: update(advance=1), documents, doc_id
        )
    for name, count in tally.set_aside.most_common() + tally.notes.most_common():
        if name in REASONS:
            print(f"Set aside {count:,} as {name}: {REASONS[name]}.")
        else:
            print(f"{NOTES[name]}: {count:,}.")
        print(f"  The first is in {tally.first_seen[name]}.")
    if not tally.answers:
        raise UserError("No answer could be converted, so nothing was written.")
    lacking = f" The log has no text for {tally.without_text:,}." if tally.without_text else ""
    print(f"Wrote {tally.documents:,} documents to {documents}.{lacking}")
    if tally.shortened:
        print(f"  The text of {tally.shortened:,} was cut at {LONGEST_TEXT:,} characters.")
    if tally.notes["cites_nothing"] + tally.notes["cites_all"] == tally.answers:
        raise UserError("this log gives no evidence: each answer cites all of its chunks or none.")
    if tally.documents == tally.rows and tally.answers >= ENOUGH_TO_RECUR:
        raise UserError("this log gives no evidence: no document recurs. See --doc-id.")
    print(f"Wrote {tally.rows:,} rows of {tally.answers:,} answers. Build them with:")
    inputs = ["--retrievals", str(output), "--documents", str(documents)]
    print(shlex.join(["judgments", "build", *inputs]))
