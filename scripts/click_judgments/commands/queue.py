"""`judgments queue`: the pairs most worth a human's time, and their way back in."""

from pathlib import Path
from typing import Annotated

import typer

from click_judgments.errors import UserError
from click_judgments.settings.options import (
    Assignments,
    Judgments,
    Overwrite,
    Source,
    Vars,
    with_files,
)
from click_judgments.terminal.display import say


@with_files("human_grades", "model_scores", "query_aliases", "topics")
def command(
    output: Annotated[
        Path | None,
        typer.Option(
            help="A Quepid book (.json) or a spreadsheet (.csv); with --rated, the grades (.csv)",
            show_default="queue.json",
        ),
    ] = None,
    run: Annotated[
        str | None, typer.Option(help="Queue what would settle this run's comparison")
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(help="With --run: the run to compare with")
    ] = None,
    documents: Annotated[str | None, typer.Option(help="Titles and text for the raters")] = None,
    judgments: Judgments = None,
    size: Annotated[int, typer.Option(min=1, help="Pairs to queue")] = 300,
    random_share: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            help="The part drawn at random",
            show_default="1, and 0.33 once 300 are rated",
        ),
    ] = None,
    source: Source = None,
    context: Annotated[str | None, typer.Option(help="Only this context")] = None,
    rated: Annotated[Path | None, typer.Option(help="The rated book or spreadsheet")] = None,
    key: Annotated[Path, typer.Option(help="With --rated: that queue's key")] = Path(
        "queue.key.jsonl"
    ),
    anchor_set: Annotated[str | None, typer.Option(help="With --rated: name the round")] = None,
    overwrite: Overwrite = False,
    variables: Vars = "{}",
    assignments: Assignments = None,
    **inputs: str | None,
) -> None:
    """Write the pairs most worth a human's time, or take their ratings back."""
    from click_judgments.documents import described
    from click_judgments.evaluation import request, scoring
    from click_judgments.rendering.sql_models import parse_settings
    from click_judgments.review import files, for_comparison, for_labels

    settings = parse_settings(variables, assignments, documents=documents, **inputs)
    if run is None and (baseline or judgments or any(inputs.values())):
        raise UserError("--baseline, --judgments and the inputs of a comparison go with --run.")
    if rated is not None:
        if not (anchor_set and output):
            raise UserError("--rated needs --anchor-set, such as 2026-04, and --output.")
        say(files.write_grades(rated, key, anchor_set, output, overwrite, settings))
        return
    if anchor_set:
        raise UserError("--anchor-set goes with --rated.")
    if run is None:
        pairs = for_labels.choose(size, random_share, source, context)
    else:
        needs_warehouse = not settings.get("human_grades")
        labels = request.choose_labels(judgments, source, needs_warehouse=needs_warehouse)
        deciding = settings | ({"gate_labels": source} if source else {})
        with request.loaded([run], baseline, labels, deciding) as (models, _):
            scoring.refuse_unmatched(models)
            pairs = for_comparison.choose(models, labels, size, context)
    say(files.write_queue(described(pairs, settings), output or Path("queue.json"), overwrite))
