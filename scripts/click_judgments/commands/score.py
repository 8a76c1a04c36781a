"""`judgments score`: a model's scores for the results of runs."""

from pathlib import Path
from typing import Annotated

import typer

from click_judgments.errors import UserError
from click_judgments.settings.options import Assignments, Judgments, QueryAliases, Vars


def command(
    runs: Annotated[
        list[str],
        typer.Argument(metavar="RUN...", help="Files of results, or run_ids in the warehouse"),
    ],
    output: Annotated[Path, typer.Option(help="A .csv or .jsonl file, which is added to")],
    model: Annotated[str, typer.Option(help="A cross-encoder, or the endpoint's model")],
    documents: Annotated[
        str | None, typer.Option(help="A file of doc_id, with title or text")
    ] = None,
    endpoint: Annotated[
        str | None, typer.Option(metavar="URL", help="An OpenAI-compatible API to send pairs to")
    ] = None,
    depth: Annotated[int, typer.Option(min=1, help="Results to score for each query")] = 10,
    workers: Annotated[int, typer.Option(min=1, help="With --endpoint: requests at a time")] = 4,
    temperature: Annotated[float, typer.Option(min=0, help="With --endpoint")] = 0,
    judgments: Judgments = None,
    human_grades: Annotated[str | None, typer.Option(help="A file of human grades")] = None,
    query_aliases: QueryAliases = None,
    topics: Annotated[str | None, typer.Option(help="Query texts, for TREC runs")] = None,
    variables: Vars = "{}",
    assignments: Assignments = None,
) -> None:
    """Write model scores for the runs' top results, and for labelled pairs to calibrate on."""
    from rich.console import Console
    from rich.progress import track

    from click_judgments.documents import described
    from click_judgments.evaluation import request
    from click_judgments.exports.text import refuse_overwriting
    from click_judgments.model_scoring import cross_encoder, pairs
    from click_judgments.model_scoring import endpoint as chat
    from click_judgments.model_scoring.score_file import ScoreFile
    from click_judgments.rendering.sql_models import parse_settings

    if endpoint is not None and not endpoint.startswith(("http://", "https://")):
        raise UserError("--endpoint must be a URL that starts with http:// or https://.")
    settings = parse_settings(
        variables,
        assignments,
        documents=documents,
        human_grades=human_grades,
        topics=topics,
        query_aliases=query_aliases,
    )
    if not (documents := documents or settings.get("documents")):
        raise UserError("give --documents, or name them in judgments.yml.")
    given = (judgments, documents, human_grades, query_aliases, topics)
    refuse_overwriting(output, *runs, *given, but="model_scores")
    file = ScoreFile(output, model)
    labels = request.choose_labels(judgments, needs_warehouse=False)
    with request.loaded(runs, None, labels, settings) as (models, _):
        wanted = described(pairs.wanted(models, labels, depth), settings)
    done = file.resume()
    missing = [p for p in wanted if (p["context"], p["query"], p["doc_id"]) not in done]
    allowed = [pair for pair in missing if not (endpoint and pair["is_private"])]
    ready = [pair for pair in allowed if pair["title"] or pair["text"]]
    if wanted and not any(pair["title"] or pair["text"] for pair in wanted):
        raise UserError(f"{documents} has no title or text for any of the runs' documents.")

    typer.echo(f"Scoring {len(ready):,} pairs with {model}.", err=True)
    if endpoint:
        scores = chat.scores(ready, model, endpoint, workers, temperature)
    else:
        scores = cross_encoder.scores(ready, model)
    scored = 0
    if ready:
        shown = track(scores, "Scoring", len(ready), console=Console(stderr=True), transient=True)
        for score, pair in zip(shown, ready, strict=True):
            if score is not None:
                file.append(pair, score)
                scored += 1
    typer.echo(f"Wrote {scored:,} model-labelled scores to {output}.", err=True)
    for count, why in [
        (len(wanted) - len(missing), "were scored before"),
        (len(missing) - len(allowed), "were not sent, since their query may be private"),
        (len(allowed) - len(ready), f"have no title or text in {documents}"),
        (len(ready) - scored, "got a reply that is not a grade, and will be tried again next time"),
    ]:
        if count:
            typer.echo(f"{count:,} pairs {why}.", err=True)
    if ready and not scored:
        raise UserError(f"no reply of {model} was a grade from 0 to 3.")
