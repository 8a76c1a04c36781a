"""Cohere's Chat API v2: documents beside the messages or in tool results, cited by id."""

from typing import Any

from click_judgments.agents.bodies import decoded, listed, search_terms, text_of
from click_judgments.agents.exchange import (
    Chunk,
    Exchange,
    Json,
    SetAsideError,
    Turn,
    passage,
    require_finished,
)

ENDINGS = {"COMPLETE": None, "STOP_SEQUENCE": None, "TOOL_CALL": "not_final", "ERROR": "failed"}


def read(request: Json, response: Json | list[Json]) -> Exchange:
    body = assemble(response) if isinstance(response, list) else response
    require_finished(body.get("finish_reason"), ENDINGS)
    by_id: dict[str, Chunk] = {}

    def given(documents: list[Any], prefix: str) -> list[Chunk]:
        """Cohere cites a document that has no id by its place, as in `doc:0`."""
        chunks = []
        for n, document in enumerate(documents):
            own_id, fields = unwrapped(document)
            chunks.append(passage(fields, own_id))
            by_id[chunks[-1].chunk_id] = by_id[f"{prefix}:{n}"] = chunks[-1]
        is_off = request.get("citation_options", {}).get("mode", "").upper() in ("OFF", "DISABLED")
        return [] if is_off else chunks

    documents = given(request.get("documents", []), "doc")
    turns = []
    for message in [*request.get("messages", []), body["message"] | {"role": "assistant"}]:
        if message["role"] == "user":
            turns.append(Turn("user", text_of(message["content"])))
        elif message["role"] == "tool":
            results = listed(decoded(message["content"]))
            # A citation of `call:0` may then mean the first result, or the whole text.
            if isinstance(message["content"], str) and len(results) > 1:
                raise SetAsideError("cited_as_one")
            turns.append(Turn("tool", chunks=given(results, message["tool_call_id"])))
        elif message["role"] == "assistant":
            turns.append(agent_turn(message, by_id))
    return Exchange(turns, {"answer_id": body.get("id"), "model": request.get("model")}, documents)


def unwrapped(document: Any) -> tuple[Any, Json]:
    """A document's own id, if it has one, and its fields."""
    match document:
        case {"type": "document", "document": inner} | {"type": "text", "text": inner}:
            return unwrapped(decoded(inner))
        case {"data": data}:
            return document.get("id"), unwrapped(decoded(data))[1]
        case dict():
            return None, document
    return None, {"text": str(document)}


def agent_turn(message: Json, by_id: dict[str, Chunk]) -> Turn:
    # A citation in the model's plan or reasoning is no part of its answer.
    ids = [
        source.get("id")
        for citation in message.get("citations", [])
        if citation.get("type", "TEXT_CONTENT") == "TEXT_CONTENT"
        for source in citation.get("sources", [])
    ]
    calls = [call.get("function", {}).get("arguments") for call in message.get("tool_calls", [])]
    return Turn(
        "assistant",
        text_of(message.get("content")),
        citations=[[by_id[name]] if name in by_id else [] for name in ids],
        searched_for=[term for call in calls for term in search_terms(call)],
    )


def assemble(events: list[Json]) -> Json:
    text, citations = "", []
    for event in events:
        match event["type"]:
            case "content-delta":
                text += event["delta"]["message"]["content"].get("text", "")
            case "citation-start":
                citations.append(event["delta"]["message"]["citations"])
            case "message-end":
                message = {"content": text, "citations": citations}
                return {**event["delta"], "id": events[0].get("id"), "message": message}
    raise SetAsideError("cut_short")
