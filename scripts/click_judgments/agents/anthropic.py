"""Anthropic's Messages API: documents, search results and web results, and what cites them."""

import hashlib
import json
from collections.abc import Iterator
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

UNFINISHED = {
    "tool_use": "not_final",
    "pause_turn": "not_final",
    "max_tokens": "cut_short",
    "model_context_window_exceeded": "cut_short",
}


def read(request: Json, response: Any) -> Answer:
    message = assemble(stream_events(response)) if is_stream(response) else response
    if message.get("type") == "error":
        raise SetAsideError("failed")
    if message.get("stop_reason") in UNFINISHED:
        raise SetAsideError(UNFINISHED[message["stop_reason"]])
    content = message["content"]
    if is_stream(response) or request.get("stream"):
        require_streamed_citations(content, is_raw=is_stream(response))

    turns = [*request.get("messages", []), {"role": "assistant", "content": content}]
    candidates = Candidates()
    for turn in turns:
        for block in given_blocks(blocks_of(turn["content"])):
            candidates.add(block)

    # What the agent wrote between its tool calls is part of the same answer.
    asked = max((n for n, turn in enumerate(turns) if is_question(turn)), default=-1)
    for turn in turns[asked + 1 :]:
        for block in blocks_of(turn["content"]):
            for citation in (block.get("type") == "text" and block.get("citations")) or []:
                for chunk in candidates.cited_by(citation):
                    chunk.cited = True

    user = (request.get("metadata") or {}).get("user_id")
    return Answer(
        answer_id=message["id"],
        query=text_of(turns[asked]["content"]) if asked >= 0 else "",
        chunks=candidates.in_order,
        columns={"model": message.get("model") or request.get("model"), "user_id": user},
    )


def assemble(events: list[Json]) -> Json:
    message: Json = {}
    blocks: dict[int, Json] = {}
    for event in events:
        match event["type"]:
            case "error":
                return event
            case "message_start":
                message = dict(event["message"])
            case "content_block_start":
                blocks[event["index"]] = dict(event["content_block"])
            case "content_block_delta" if event["delta"]["type"] == "citations_delta":
                block = blocks.setdefault(event["index"], {"type": "text"})
                block["citations"] = [*(block.get("citations") or []), event["delta"]["citation"]]
            case "message_delta":
                message |= event["delta"]
            case "message_stop" if "id" in message and sorted(blocks) == list(range(len(blocks))):
                return message | {"content": [blocks[index] for index in sorted(blocks)]}
    raise SetAsideError("cut_short")


def require_streamed_citations(content: list[Json], is_raw: bool) -> None:
    """A cited block opens with an empty list, which its deltas then fill. Where the logger put
    the message together itself, an answer without any citation may have lost them all."""
    citations = [block.get("citations") for block in content if block["type"] == "text"]
    if [] in citations if is_raw else not any(citations):
        raise SetAsideError("citations_lost")


def is_question(turn: Json) -> bool:
    kinds = {block.get("type") for block in blocks_of(turn["content"])}
    return turn["role"] == "user" and "tool_result" not in kinds and bool(text_of(turn["content"]))


def given_blocks(blocks: list[Json]) -> Iterator[Json]:
    """Everything that can be cited, in the order that the indexes count it."""
    for block in blocks:
        kind, content = block.get("type", ""), block.get("content")
        if kind in ("document", "search_result", "web_search_result"):
            yield block
        elif kind == "web_fetch_result":
            yield block["content"] | {"url": block["url"]}
        elif kind.endswith("tool_result") and isinstance(content, list | dict):
            yield from given_blocks(content if isinstance(content, list) else [content])


def named(parent: str | None, content: Any) -> Chunk:
    """The API gives a chunk no id, so its content names it."""
    digest = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]
    return Chunk(f"{parent}#{digest}" if parent else digest, parent)


class Candidates:
    def __init__(self) -> None:
        self.in_order: list[Chunk] = []
        self.documents: list[tuple[Json, list[Chunk]]] = []
        self.search_results: list[tuple[Json, list[Chunk]]] = []
        self.by_url: dict[str, Chunk] = {}

    def add(self, block: Json) -> None:
        if block["type"] == "web_search_result":
            if block["url"] not in self.by_url:
                self.by_url[block["url"]] = Chunk(block["url"])
                self.in_order.append(self.by_url[block["url"]])
            return
        if block["type"] == "search_result":
            chunks = [named(block["source"], text_of(block["content"]))]
            self.search_results.append((block, chunks))
        else:
            chunks = document_chunks(block)
            self.documents.append((block, chunks))
        # What cannot be cited takes up an index, but is no evidence.
        if (block.get("citations") or {}).get("enabled"):
            self.in_order += chunks

    def cited_by(self, citation: Json) -> list[Chunk]:
        match citation["type"]:
            case "web_search_result_location":
                found = [self.by_url[citation["url"]]] if citation["url"] in self.by_url else []
            case "search_result_location":
                index = citation["search_result_index"]
                found = at(self.search_results, index, "source", citation.get("source"))
            case "char_location" | "page_location" | "content_block_location":
                index = citation["document_index"]
                found = at(self.documents, index, "title", citation.get("document_title"))
                found = found[citation.get("start_block_index") : citation.get("end_block_index")]
            case _:
                raise SetAsideError("unreadable")
        if not found:
            raise SetAsideError("candidates_not_logged")
        return found


def document_chunks(block: Json) -> list[Chunk]:
    source = block["source"]
    parent = block.get("url") or source.get("file_id") or source.get("url") or block.get("title")
    if source["type"] == "content":
        parts = [part.get("text") or part.get("source") for part in blocks_of(source["content"])]
        parent = parent or named(None, parts).chunk_id
        return [named(parent, part) for part in parts]
    if parent and "data" not in source:
        return [Chunk(parent)]
    return [named(parent, source["data"])]


def at(given: list[tuple[Json, list[Chunk]]], index: int, key: str, name: Any) -> list[Chunk]:
    """A log that trimmed earlier turns shifts every index, which the name gives away."""
    if not 0 <= index < len(given):
        return []
    block, chunks = given[index]
    return [] if name and block.get(key) and name != block[key] else chunks
