"""`judgments fetch`: a run from OpenSearch or Elasticsearch, a batch to each `_msearch`."""

import json
import os
from typing import Annotated, Any

import typer
import urllib3

from click_judgments.commands.queries import File, drawn, given, write
from click_judgments.errors import UserError
from click_judgments.exports import search_tools, text
from click_judgments.terminal.display import progress

Text = Annotated[str, typer.Option()]
BATCH = 50
# A search changes nothing, so its POST is safe to repeat.
RETRY = urllib3.Retry(
    5, allowed_methods=None, status_forcelist=(429, 502, 503, 504), backoff_factor=1
)


def command(url: Text, index: Text, request: File, output: File, queries: str = "") -> None:
    """Run queries on OpenSearch or Elasticsearch, and write the run as CSV.

    --request is a JSON search body with {{query}} in it.
    --queries is a file with the column `query`; by default, what `judgments queries` draws.
    JUDGMENTS_AUTHORIZATION gives the Authorization header.

    Rare text is sent to --url and written to the run, so keep the run private.
    """
    text.refuse_overwriting(output, request, queries)
    if output.suffix.lower() != ".csv":
        raise UserError("a run is written as CSV, so end --output in .csv.")
    body = {"size": 24, "_source": False} | search_tools.parse_request(request.read_bytes())
    wanted = given(queries) if queries else drawn()
    # Else an empty name would search every index, and a pattern that fits none would find nothing.
    header = json.dumps({"index": index.split(","), "allow_no_indices": False})
    run = []
    with progress("Searching", len(wanted)) as update:
        while batch := wanted[:BATCH]:
            del wanted[:BATCH]
            lines = "".join(
                f"{header}\n{json.dumps(search_tools.filled(body, row['query']))}\n"
                for row in batch
            )
            try:
                for row, answer in zip(batch, answers(url, lines), strict=True):
                    for rank, doc_id in enumerate(doc_ids(answer), 1):
                        run.append(row | {"doc_id": doc_id, "rank": doc_id and rank})
            except Exception as error:
                raise UserError(f"a search failed, so no run was written: {error!s:.500}") from None
            update(advance=BATCH)
    write(output, run)


def answers(url: str, lines: str) -> Any:
    reply = urllib3.request(
        "POST",
        url.rstrip("/") + "/_msearch",
        body=lines,
        headers={
            "content-type": "application/x-ndjson",
            "authorization": "".join(os.getenv("JUDGMENTS_AUTHORIZATION", "").strip().splitlines()),
        },
        redirect=False,
        retries=RETRY,
        timeout=120,
    )
    if reply.status != 200:
        raise ValueError(reply.status, reply.data)
    return reply.json()["responses"]


def doc_ids(answer: Any) -> list[Any]:
    """In order, or a lone None if the engine truly found nothing."""
    match answer:
        case {"timed_out": False, "_shards": shards} if shards["successful"] == shards["total"]:
            return [hit["_id"] for hit in answer["hits"]["hits"]] or [None]
    raise ValueError(answer)
