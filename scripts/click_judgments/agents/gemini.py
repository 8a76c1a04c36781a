"""Gemini's generateContent with grounding: the response lists the chunks and what they support."""

import re
from typing import Any

from click_judgments.agents.bodies import listed, search_terms
from click_judgments.agents.exchange import (
    Chunk,
    Exchange,
    Json,
    SetAsideError,
    Turn,
    named,
    require_finished,
)

FILTERS = ("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR")
ENDINGS: dict[str, str | None] = {
    "STOP": None,
    "MALFORMED_FUNCTION_CALL": "failed",
    **dict.fromkeys(FILTERS, "refused"),
}


def read(request: Json, bodies: list[Json]) -> Exchange:
    """A stream is a list of responses, whose indexes count the chunks of them all."""
    bodies = camel_cased(bodies)
    if any("blockReason" in body.get("promptFeedback", {}) for body in bodies):
        raise SetAsideError("refused")
    pieces = [c for body in bodies for c in body.get("candidates", []) if not c.get("index")]
    require_finished(pieces[-1].get("finishReason", "unfinished"), ENDINGS)
    parts = [part for piece in pieces for part in piece.get("content", {}).get("parts", [])]
    if any("functionCall" in part for part in parts):
        raise SetAsideError("not_final")

    def grounding(name: str) -> list[Any]:
        return [one for piece in pieces for one in piece.get("groundingMetadata", {}).get(name, [])]

    chunks = [chunk_of(one) for one in grounding("groundingChunks")]
    cited = [
        n for one in grounding("groundingSupports") for n in one.get("groundingChunkIndices", [])
    ]
    answer = Turn(
        "assistant",
        "".join(texts_in(parts)),
        citations=[[chunks[n]] if 0 <= n < len(chunks) else [] for n in cited],
        searched_for=grounding("retrievalQueries") + grounding("webSearchQueries"),
    )
    columns = {
        "answer_id": bodies[0].get("responseId"),
        "answered_at": bodies[0].get("createTime"),
        "model": bodies[0].get("modelVersion") or request.get("model"),
    }
    turns = [turn_of(content) for content in listed(camel_cased(request.get("contents", [])))]
    return Exchange([*turns, answer], columns, chunks)


def camel_cased(value: Any) -> Any:
    """The Python SDK writes `grounding_chunks` where the API has `groundingChunks`."""
    if isinstance(value, list):
        return [camel_cased(item) for item in value]
    if isinstance(value, dict):
        return {
            re.sub("_([a-z])", lambda letter: letter[1].upper(), name): camel_cased(item)
            for name, item in value.items()
        }
    return value


def texts_in(parts: list[Json]) -> list[str]:
    return [part["text"] for part in parts if "text" in part and not part.get("thought")]


def turn_of(content: str | Json) -> Turn:
    if isinstance(content, str):
        return Turn("user", content)
    parts = listed(content.get("parts", content))
    text = " ".join(texts_in(parts)).strip()
    if content.get("role") == "model":
        calls = [part["functionCall"].get("args") for part in parts if "functionCall" in part]
        return Turn("assistant", text, searched_for=[t for c in calls for t in search_terms(c)])
    return Turn("tool" if any("functionResponse" in part for part in parts) else "user", text)


def chunk_of(grounding_chunk: Json) -> Chunk:
    """Its one field is `retrievedContext`, `web` or `maps`, which are alike."""
    (source,) = grounding_chunk.values()
    title, url = source.get("title"), source.get("uri")
    text = source.get("text") or source.get("ragChunk", {}).get("text")
    metadata = {
        entry["key"]: entry.get("stringValue", entry.get("numericValue"))
        for entry in source.get("customMetadata", [])
    }
    parent = url or source.get("documentName") or title
    if parent and not text:
        return Chunk(parent, title=title, url=url, fields=source | metadata)
    return named(parent, text or source, title=title, text=text, url=url, fields=source | metadata)
