"""`judgments evaluate`: score rankers, and gate a release."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from click_judgments.errors import UserError
from click_judgments.files import replace_files


def gate_option(meaning: str, default: float) -> Any:
    return typer.Option(help=meaning, show_default=str(default), rich_help_panel="Metrics and gate")


def command(
    runs: Annotated[
        list[str],
        typer.Argument(metavar="RUN...", help="Files of results, or run_ids in the warehouse"),
    ],
    baseline: Annotated[
        str | None, typer.Option(metavar="RUN", help="The file or run_id to compare with")
    ] = None,
    judgments: Annotated[
        Path | None, typer.Option(help="A jsonl export to use in place of the warehouse")
    ] = None,
    source: Annotated[
        Literal["clicks", "citations", "human"] | None,
        typer.Option(help="The labels that decide", show_default="clicks, else citations"),
    ] = None,
    version: Annotated[
        int | None, typer.Option(help="Version of those labels", show_default="current")
    ] = None,
    pair_version: Annotated[
        int | None, typer.Option(help="Version of the citation pairs", show_default="of that time")
    ] = None,
    human_grades: Annotated[str | None, typer.Option(help="A file of human grades")] = None,
    topics: Annotated[
        str | None, typer.Option(help="Query texts, for TREC runs with your own topic numbers")
    ] = None,
    markdown: Annotated[Path | None, typer.Option(help="Write the report here too")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure as JSON")] = False,
    top: Annotated[int, typer.Option(min=0, help="Losing queries to list")] = 10,
    depth: Annotated[int | None, gate_option("The k of nDCG@k", 10)] = None,
    tolerance: Annotated[float | None, gate_option("A smaller loss is accepted", 0.01)] = None,
    margin: Annotated[float | None, gate_option("A loss that must be ruled out", 0.05)] = None,
    min_judged: Annotated[float | None, gate_option("Share that must be judged", 0.5)] = None,
    variables: Annotated[
        str, typer.Option("--vars", help="Other settings, as for dbt", show_default=False)
    ] = "{}",
) -> None:
    """Score rankers. With --baseline, exit 1 on a regression and 3 when inconclusive."""
    from rich.console import Console

    from click_judgments import label_sets, sections
    from click_judgments.evaluation import report, scoring
    from click_judgments.exports import judgment_file
    from click_judgments.exports.text import refuse_overwriting
    from click_judgments.sql_models import as_pattern, parse_settings
    from click_judgments.warehouse import database_path

    options = {
        "human_grades": human_grades and as_pattern(human_grades),
        "topics": topics and as_pattern(topics),
        "gate_labels": source,
        "metric_depth": depth,
        "gate_tolerance": tolerance,
        "gate_margin": margin,
        "gate_min_judged": min_judged,
    }
    settings = parse_settings(variables) | {k: v for k, v in options.items() if v is not None}
    derived_source = None if source == "human" else source
    if judgments:
        labels = [judgment_file.read(judgments, derived_source, version)]
        if pair_version not in (None, labels[0].pair_version):
            raise UserError(f"{judgments} does not hold pair version {pair_version}.")
    elif pair_version is not None:
        labels = [label_sets.read_version(derived_source or "citations", version, pair_version)]
    elif version is not None:
        labels = [label_sets.read_version(derived_source, version)]
    else:
        labels = label_sets.read_current(derived_source, required=source != "human")
    if markdown:
        refuse_overwriting(markdown, *runs, baseline, judgments, human_grades, database_path())

    with Console(stderr=True).status("Scoring") as status:
        evaluation = scoring.evaluate(
            runs, baseline, labels, settings, judgments is None, top, status.update
        )
    if markdown:
        replace_files({markdown: sections.markdown(report.sections(evaluation, is_shared=True))})
    if as_json:
        print(json.dumps(asdict(evaluation), indent=1))
    else:
        sections.show(report.sections(evaluation))
    raise typer.Exit(evaluation.exit_code)
