"""Anthropic's Messages API: documents, search results and web results, and what cites them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from click_judgments.agents.bodies import blocks_of, listed, search_terms, text_of
from click_judgments.agents.exchange import (
    Chunk,
    Exchange,
    Json,
    SetAsideError,
    Turn,
    as_url,
    digest,
    named,
    require_finished,
)

ENDINGS = {
    "end_turn": None,
    "stop_sequence": None,
    "tool_use": "not_final",
    "pause_turn": "not_final",
    "compaction": "not_final",
    "refusal": "refused",
}


def read(request: Json, response: Json | list[Json]) -> Exchange:
    message = assemble(response) if isinstance(response, list) else response
    require_finished(message.get("stop_reason"), ENDINGS)
    content, model = message["content"], message.get("model") or request.get("model")
    for n, block in enumerate(message["content"]):
        if block["type"] == "fallback":
            # Another model took over. What the first one wrote is no part of its answer.
            model = block["to"]["model"]
            content = [b for b in message["content"][:n] if b["type"] != "text"]
            content += message["content"][n:]

    turns = turns_of([*request.get("messages", []), {"role": "assistant", "content": content}])
    is_raw = isinstance(response, list)
    if (is_raw or request.get("stream")) and any(turn.chunks for turn in turns):
        require_streamed_citations(content, is_raw)
    user = request.get("metadata", {}).get("user_id")
    return Exchange(turns, {"answer_id": message["id"], "model": model, "user_id": user})


def assemble(events: list[Json]) -> Json:
    message: Json = {}
    blocks: dict[int, Json] = {}
    for event in events:
        match event["type"]:
            case "message_start":
                message = dict(event["message"])
            case "content_block_start":
                blocks[event["index"]] = dict(event["content_block"])
            case "content_block_delta":
                extend(blocks.setdefault(event["index"], {"type": "text"}), event["delta"])
            case "message_delta":
                message |= event["delta"]
            case "message_stop" if "id" in message and sorted(blocks) == list(range(len(blocks))):
                return message | {"content": [blocks[index] for index in sorted(blocks)]}
    raise SetAsideError("cut_short")


def extend(block: Json, delta: Json) -> None:
    match delta["type"]:
        case "citations_delta":
            block["citations"] = [*block.get("citations", []), delta["citation"]]
        case "text_delta":
            block["text"] = block.get("text", "") + delta["text"]
        case "input_json_delta":
            block["input"] = (block.get("input") or "") + delta["partial_json"]


def require_streamed_citations(content: list[Json], is_raw: bool) -> None:
    """A cited block opens with an empty list, which its deltas then fill. Where the logger put
    the message together itself, an answer without any citation may have lost them all."""
    citations = [block.get("citations") for block in content if block["type"] == "text"]
    if [] in citations if is_raw else not any(citations):
        raise SetAsideError("citations_lost")


def turns_of(messages: list[Json]) -> list[Turn]:
    given = Given()
    turns = []
    for message in messages:
        if message["role"] not in ("user", "assistant"):
            continue
        blocks = blocks_of(message["content"])
        chunks = [chunk for block in blocks for chunk in given.add(block)]
        if message["role"] == "user":
            is_result = any(block.get("type") == "tool_result" for block in blocks)
            turns.append(Turn("tool" if is_result else "user", text_of(blocks), chunks))
            continue
        texts = [block for block in blocks if block.get("type") == "text"]
        cited = [given.cited_by(one) for block in texts for one in block.get("citations", [])]
        searched = [term for block in blocks for term in search_terms(block.get("input"))]
        if chunks:
            turns += [Turn("assistant"), Turn("tool", chunks=chunks)]
        turns.append(Turn("assistant", text_of(blocks), citations=cited, searched_for=searched))
    return turns


class Given:
    """Everything that can be cited so far, as the citations' indexes count it."""

    def __init__(self) -> None:
        self.documents: list[tuple[Json, list[Chunk]]] = []
        self.search_results: list[tuple[Json, list[Chunk]]] = []
        self.by_url: dict[str, Chunk] = {}
        self.calls_by_code: set[str] = set()

    def add(self, block: Json) -> list[Chunk]:
        by_code = block.get("caller", {}).get("type", "direct") != "direct"
        if by_code and "id" in block:
            self.calls_by_code.add(block["id"])
        by_code = by_code or block.get("tool_use_id") in self.calls_by_code
        chunks = [chunk for source in sources_in(block) for chunk in self.numbered(source)]
        return [replace(chunk, went_to_code=by_code) for chunk in chunks]

    def numbered(self, block: Json) -> list[Chunk]:
        title = block.get("title")
        if block["type"] == "web_search_result":
            url = block["url"]
            return [self.by_url.setdefault(url, Chunk(url, title=title, url=url))]
        if block["type"] == "search_result":
            source, text = block["source"], text_of(block["content"])
            fields = {"source": source}
            chunks = [
                named(source, text, title=title, text=text, url=as_url(source), fields=fields)
            ]
            self.search_results.append((block, chunks))
        else:
            chunks = document_chunks(block)
            self.documents.append((block, chunks))
        # What cannot be cited takes up an index, but is no evidence.
        return chunks if block.get("citations", {}).get("enabled") else []

    def cited_by(self, citation: Json) -> list[Chunk]:
        match citation["type"]:
            case "web_search_result_location":
                return [self.by_url[citation["url"]]] if citation["url"] in self.by_url else []
            case "search_result_location":
                index = citation["search_result_index"]
                return at(self.search_results, index, "source", citation.get("source"))
            case "char_location" | "page_location" | "content_block_location":
                index = citation["document_index"]
                found = at(self.documents, index, "title", citation.get("document_title"))
                return found[citation.get("start_block_index") : citation.get("end_block_index")]
        return []


def sources_in(block: Json) -> Iterator[Json]:
    kind, content = block.get("type", ""), block.get("content")
    if kind in ("document", "search_result", "web_search_result"):
        yield block
    elif kind == "web_fetch_result":
        yield block["content"] | {"url": block["url"]}
    elif kind.endswith("tool_result") and isinstance(content, list | dict):
        for inner in listed(content):
            yield from sources_in(inner)


def document_chunks(block: Json) -> list[Chunk]:
    source = block["source"]
    url = block.get("url") or source.get("url")
    parent = source.get("file_id") or url or block.get("title")
    details = {"title": block.get("title"), "url": url}
    if source["type"] == "content":
        parts = blocks_of(source["content"])
        contents = [part.get("text") or part.get("source") for part in parts]
        return [
            named(parent or digest(contents), content, text=part.get("text"), **details)
            for part, content in zip(parts, contents, strict=True)
        ]
    if parent and "data" not in source:
        return [Chunk(parent, **details)]
    text = source["data"] if source["type"] == "text" else None
    return [named(parent, source["data"], text=text, **details)]


def at(given: list[tuple[Json, list[Chunk]]], index: int, key: str, name: Any) -> list[Chunk]:
    """A log that trimmed earlier turns shifts every index, which the name gives away."""
    if not 0 <= index < len(given):
        return []
    block, chunks = given[index]
    return [] if name and block.get(key) and name != block[key] else chunks
