"""OpenAI's Responses API with file search. A citation names a file, so a file is the chunk."""

from datetime import UTC, datetime
from typing import Any

from click_judgments.agents.answer import (
    Answer,
    Chunk,
    Json,
    SetAsideError,
    blocks_of,
    is_stream,
    stream_events,
    text_of,
)

LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")


def read(request: Json, response: Any) -> Answer:
    body = last_body(stream_events(response)) if is_stream(response) else response
    if body.get("error") or body.get("status") == "failed":
        raise SetAsideError("failed")
    if body.get("status") not in ("completed", None):
        raise SetAsideError("cut_short")
    output = body["output"]
    if any(item["type"] in ("function_call", "custom_tool_call") for item in output):
        raise SetAsideError("not_final")

    given = request.get("input") or []
    earlier = [{"role": "user", "content": given}] if isinstance(given, str) else given
    searches = [item for item in [*earlier, *output] if item.get("type") == "file_search_call"]
    searches = [search for search in searches if search.get("status") != "failed"]
    files = [result["file_id"] for search in searches for result in search.get("results") or []]
    cited = {
        annotation["file_id"]
        for item in output
        if item["type"] == "message"
        for block in blocks_of(item["content"])
        for annotation in block.get("annotations") or []
        if annotation["type"] == "file_citation"
    }
    if cited - set(files) or any(search.get("results") is None for search in searches):
        raise SetAsideError("candidates_not_logged")

    # Without the request, the agent's own first search is the nearest thing to the question.
    questions = [text_of(item["content"]) for item in earlier if item.get("role") == "user"]
    searched = [query for search in searches for query in search.get("queries") or []]
    both = request | {key: value for key, value in body.items() if value is not None}
    created = body.get("created_at")
    return Answer(
        answer_id=body["id"],
        query=next(filter(None, [*reversed(questions), *searched]), ""),
        chunks=[Chunk(file, cited=file in cited) for file in dict.fromkeys(files)],
        columns={
            "model": both.get("model"),
            "user_id": both.get("safety_identifier") or both.get("user"),
            "answered_at": created and datetime.fromtimestamp(created, UTC).isoformat(),
            "prompt_template": prompt_name(both.get("prompt") or {}),
        },
    )


def last_body(events: list[Json]) -> Any:
    for event in events:
        if event["type"] in LAST_EVENTS:
            return event["response"]
    raise SetAsideError("cut_short")


def prompt_name(prompt: Json) -> str | None:
    return "@".join(str(prompt[key]) for key in ("id", "version") if prompt.get(key)) or None
