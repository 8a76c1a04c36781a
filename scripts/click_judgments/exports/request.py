"""What to export, and how: the options of `judgments export`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import typer

from click_judgments.settings.options import Judgments, Source

Format = Literal[
    "jsonl",
    "trec",
    "quepid",
    "opensearch",
    "rank-eval",
    "ranklib",
    "training",
    "pairs",
    "triplets",
    "querqy",
]


@dataclass(frozen=True)
class Request:
    output: Annotated[Path, typer.Option(help="The file to write")]
    format: Format = "jsonl"
    source: Source = None
    version: Annotated[int | None, typer.Option(show_default="current")] = None
    combined: Annotated[
        bool, typer.Option("--combined", help="With human and model-labelled grades merged in")
    ] = False
    judgments: Judgments = None
    context: Annotated[str | None, typer.Option(help="Only this context")] = None
    split: Annotated[Literal["train", "test"] | None, typer.Option(help="Only these queries")] = (
        None
    )
    index: Annotated[str | None, typer.Option(help="rank-eval: the index, not an alias")] = None
    request: Annotated[
        Path | None, typer.Option(help="rank-eval: a search body with {{query}} in it")
    ] = None
    features: Annotated[
        str | None, typer.Option(help="ranklib, training: a file of query, doc_id and numbers")
    ] = None
    supported_only: Annotated[
        bool, typer.Option("--supported-only", help="ranklib, training: leave out thin pairs")
    ] = False
    documents: Annotated[
        str | None, typer.Option(help="triplets: a file of doc_id, with title or text")
    ] = None
    id_query: Annotated[str, typer.Option(help="querqy: finds one document")] = 'id:"{{id}}"'

    @property
    def is_of_pairs(self) -> bool:
        return self.format in ("pairs", "triplets")

    @property
    def needs_counts(self) -> bool:
        """Those of the last build, which alone has thin pairs and rates."""
        if self.version is not None or self.judgments or self.combined or not self.features:
            return False
        return self.format == "training" or not self.supported_only
