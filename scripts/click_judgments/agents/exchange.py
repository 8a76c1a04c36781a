"""What every provider's request and response come down to: turns, chunks and citations."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]

WRAPPER = re.compile(r"metadata|meta|node|payload|_source|content|location|\w+Location")

REASONS = {
    "unreadable": "not a request and response in a format that is read",
    "failed": "the provider returned an error",
    "refused": "the model refused, or a filter stopped it",
    "not_final": "a tool call or a summary of the conversation, not yet the answer",
    "cut_short": "the answer or its stream ended early, so it might have cited more",
    "continued": "it continues a response whose question is not in the log before it",
    "citations_lost": "the stream had citations that the log did not keep",
    "candidates_not_logged": "the log lacks some of what the agent was given",
    "filtered_by_code": "the results went to the agent's code, so what it saw is unknown",
    "cited_as_one": "several tool results were sent as one text",
    "no_candidates": "nothing that can be cited was given for this question",
    "no_query": "no question was found; add `query` to the record",
}


class SetAsideError(Exception):
    """An exchange that would give wrong evidence. Its argument is a key of `REASONS`."""


@dataclass
class Chunk:
    chunk_id: str
    parent_id: str | None = None
    title: str | None = None
    text: str | None = None
    url: str | None = None
    # Whatever else the provider says of it, by which `--doc-id` can name its document.
    fields: Json = field(default_factory=dict)
    original_position: int | None = None
    went_to_code: bool = False

    @property
    def key(self) -> tuple[str | None, str]:
        return self.parent_id, self.chunk_id


@dataclass
class Turn:
    role: Literal["user", "assistant", "tool"]
    text: str = ""
    chunks: list[Chunk] = field(default_factory=list)
    # The chunks that each citation points at: none, where it points at nothing that was logged.
    citations: list[list[Chunk]] = field(default_factory=list)
    searched_for: list[str] = field(default_factory=list)
    lacks_results: bool = False


@dataclass
class Exchange:
    turns: list[Turn]
    columns: Json = field(default_factory=dict)
    # Chunks that were given beside the conversation, and so for its last question.
    chunks: list[Chunk] = field(default_factory=list)
    lacks_earlier_turns: bool = False
    # What the provider itself found and numbered, for the answer's text to cite.
    passages: list[Json] | None = None


def require_finished(ending: str | None, endings: Mapping[str, str | None]) -> None:
    """`endings` gives the reason to set each aside, if any. An unknown one is not trusted."""
    if ending and (reason := endings.get(ending, "cut_short")):
        raise SetAsideError(reason)


def digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


def named(parent: str | None, content: Any, **details: Any) -> Chunk:
    """A chunk that has no id of its own, so that its content names it."""
    return Chunk(f"{parent}#{digest(content)}" if parent else digest(content), parent, **details)


def as_url(source: Any) -> str | None:
    return source if isinstance(source, str) and "://" in source else None


def flattened(fields: Json) -> Json:
    """Frameworks and search engines nest a passage's fields. The outer ones win."""
    inner: Json = {}
    for name, value in fields.items():
        if isinstance(value, dict) and WRAPPER.fullmatch(name):
            inner |= flattened(value)
    return inner | fields


def passage(given: Json, own_id: Any = None) -> Chunk:
    """A chunk from an object whose fields the user or a framework chose."""
    fields = flattened(given)

    def first(names: str) -> str | None:
        values = map(fields.get, names.split())
        return next((str(value) for value in values if isinstance(value, str | int | float)), None)

    text, title = first("text snippet content page_content pageContent"), first("title")
    url, parent = first("url uri"), first("parent_id doc_id")
    details: Json = {"title": title, "text": text, "url": url, "fields": fields}
    own_id = first("chunk_id id id_ _id") if own_id is None else own_id
    if own_id not in (None, ""):
        return Chunk(str(own_id), parent, **details)
    # A retriever's score differs for each question, so no fraction may name a passage.
    content = text or json.loads(json.dumps(given), parse_float=bool)
    return named(parent or url or first("source") or title, content, **details)
