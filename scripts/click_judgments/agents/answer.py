"""What every provider's exchange comes down to."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

REASONS = {
    "unreadable": "not a request and response of either provider",
    "failed": "the provider returned an error",
    "not_final": "a tool call, not yet the answer",
    "cut_short": "the answer or its stream ended early, so it might have cited more",
    "citations_lost": "the stream had citations that the log did not keep",
    "candidates_not_logged": "the log lacks some of what the agent was given",
    "no_candidates": "the agent was given nothing that it could cite",
    "no_query": "no question was found",
}


class SetAsideError(Exception):
    """An exchange that would give wrong evidence. Its argument is a key of `REASONS`."""


@dataclass
class Chunk:
    chunk_id: str
    parent_id: str | None = None
    cited: bool = False


@dataclass
class Answer:
    answer_id: str
    query: str
    chunks: list[Chunk]
    columns: Json = field(default_factory=dict)


def is_stream(response: Any) -> bool:
    return isinstance(response, str | list)


def stream_events(stream: str | list[Json]) -> list[Json]:
    """The events of a stream that was logged as server-sent text, or already as a list."""
    if isinstance(stream, list):
        return stream
    payloads = re.findall(r"^data: ?(\{.*)$", stream.replace("\r", "\n"), re.MULTILINE)
    try:
        return [json.loads(payload) for payload in payloads]
    except ValueError:
        raise SetAsideError("cut_short") from None


def blocks_of(content: str | list[Json] | None) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def text_of(content: str | list[Json] | None) -> str:
    texts = (b["text"] for b in blocks_of(content) if b.get("type") in ("text", "input_text"))
    return " ".join(texts).strip()
