"""`judgments score`: a model's scores for the results of runs."""

from pathlib import Path
from typing import Annotated

import typer

from click_judgments.errors import UserError
from click_judgments.settings.options import (
    Assignments,
    Judgments,
    Runs,
    Vars,
    with_files,
)
from click_judgments.terminal.display import progress, say


@with_files("documents", "human_grades", "query_aliases", "topics")
def command(
    runs: Runs,
    output: Annotated[Path, typer.Option(help="A .csv or .jsonl file, which is added to")],
    model: Annotated[str, typer.Option(help="A cross-encoder, or the endpoint's model")],
    endpoint: Annotated[
        str | None, typer.Option(metavar="URL", help="An OpenAI-compatible API to send pairs to")
    ] = None,
    depth: Annotated[int, typer.Option(min=1, help="Results to score for each query")] = 10,
    workers: Annotated[int, typer.Option(min=1, help="With --endpoint: requests at a time")] = 4,
    temperature: Annotated[float, typer.Option(min=0, help="With --endpoint")] = 0,
    judgments: Judgments = None,
    variables: Vars = "{}",
    assignments: Assignments = None,
    **inputs: str | None,
) -> None:
    """Write model scores for the runs' top results, and for labelled pairs to calibrate on."""

    from click_judgments.documents import described
    from click_judgments.evaluation import request
    from click_judgments.exports.text import refuse_overwriting
    from click_judgments.model_scoring import cross_encoder, pairs
    from click_judgments.model_scoring import endpoint as chat
    from click_judgments.model_scoring.score_file import ScoreFile
    from click_judgments.rendering.sql_models import parse_settings

    if endpoint is not None and not endpoint.startswith(("http://", "https://")):
        raise UserError("--endpoint must be a URL that starts with http:// or https://.")
    settings = parse_settings(variables, assignments, **inputs)
    if not (documents := inputs["documents"] or settings.get("documents")):
        raise UserError("give --documents, or name them in judgments.yml.")
    refuse_overwriting(output, *runs, judgments, *inputs.values(), but="model_scores")
    file = ScoreFile(output, model)
    labels = request.choose_labels(judgments, needs_warehouse=False)
    with request.loaded(runs, None, labels, settings) as (models, _):
        wanted = described(pairs.wanted(models, labels, depth), settings)
    done = file.resume()
    missing = [p for p in wanted if (p["context"], p["query"], p["doc_id"]) not in done]
    before = len(wanted) - len(missing)
    allowed = [pair for pair in missing if not (endpoint and pair["is_private"])]
    ready = [pair for pair in allowed if pair["title"] or pair["text"]]
    if wanted and not any(pair["title"] or pair["text"] for pair in wanted):
        raise UserError(f"{documents} has no title or text for any of the runs' documents.")

    say(f"Scoring {len(ready):,} pairs with {model}.")
    if endpoint:
        scores = chat.scores(ready, model, endpoint, workers, temperature, before)
    else:
        scores = cross_encoder.scores(ready, model)
    scored = 0
    if ready:
        with progress("Scoring", len(ready)) as update:
            for score, pair in zip(scores, ready, strict=True):
                update(advance=1)
                if score is not None:
                    file.append(pair, score)
                    scored += 1
    say(f"Wrote {scored:,} model-labelled scores to {output}.")
    for count, why in [
        (before, "were scored before"),
        (len(missing) - len(allowed), "were not sent, since their query may be private"),
        (len(allowed) - len(ready), f"have no title or text in {documents}"),
        (len(ready) - scored, "got a reply that is not a grade, and will be tried again next time"),
    ]:
        if count:
            say(f"{count:,} pairs {why}.")
    if ready and not scored + before:
        raise UserError(f"no reply of {model} was a grade from 0 to 3.")
