"""`judgments evaluate`: score rankers, and gate a release."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from click_judgments.files import replace_files
from click_judgments.settings.options import (
    Assignments,
    Judgments,
    Runs,
    Vars,
    with_files,
)
from click_judgments.terminal.display import progress


def gate_option(meaning: str, default: float) -> Any:
    return typer.Option(help=meaning, show_default=str(default), rich_help_panel="Metrics and gate")


@with_files("human_grades", "model_scores", "query_aliases", "topics")
def command(
    runs: Runs,
    baseline: Annotated[
        str | None, typer.Option(metavar="RUN", help="The file or run_id to compare with")
    ] = None,
    judgments: Judgments = None,
    source: Annotated[
        Literal["clicks", "citations", "human"] | None,
        typer.Option(help="The labels that decide", show_default="the combined ones"),
    ] = None,
    version: Annotated[
        int | None, typer.Option(help="Version of those labels", show_default="current")
    ] = None,
    pair_version: Annotated[
        int | None, typer.Option(help="Version of the citation pairs", show_default="of that time")
    ] = None,
    markdown: Annotated[Path | None, typer.Option(help="Write the report here too")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure as JSON")] = False,
    top: Annotated[int, typer.Option(min=0, help="Losing queries to list")] = 10,
    depth: Annotated[int | None, gate_option("The k of nDCG@k", 10)] = None,
    tolerance: Annotated[float | None, gate_option("A smaller loss is accepted", 0.01)] = None,
    margin: Annotated[float | None, gate_option("A loss that must be ruled out", 0.05)] = None,
    min_judged: Annotated[float | None, gate_option("Share that must be judged", 0.5)] = None,
    variables: Vars = "{}",
    assignments: Assignments = None,
    **inputs: str | None,
) -> None:
    """Score rankers. With --baseline, exit 1 on a regression and 3 when inconclusive."""

    from click_judgments.evaluation import report, request, scoring
    from click_judgments.exports.text import refuse_overwriting
    from click_judgments.rendering.sql_models import parse_settings
    from click_judgments.terminal import sections

    settings = parse_settings(
        variables,
        assignments,
        **inputs,
        gate_labels=source,
        metric_depth=depth,
        gate_tolerance=tolerance,
        gate_margin=margin,
        gate_min_judged=min_judged,
    )
    labels = request.choose_labels(
        judgments,
        None if source == "human" else source,
        version,
        pair_version,
        needs_warehouse=not settings.get("human_grades"),
    )
    if markdown:
        refuse_overwriting(markdown, *runs, baseline, judgments, *inputs.values())

    with progress("Scoring"):
        evaluation = scoring.evaluate(runs, baseline, labels, settings, top)
    if markdown:
        replace_files({markdown: sections.markdown(report.sections(evaluation, is_shared=True))})
    if as_json:
        print(json.dumps(asdict(evaluation), indent=1))
    else:
        sections.show(report.sections(evaluation))
    raise typer.Exit(evaluation.exit_code)
