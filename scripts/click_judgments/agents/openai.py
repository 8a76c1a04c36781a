"""OpenAI's Responses API with file search and web search. A citation names a whole file or page."""

import re
from collections import Counter
from datetime import UTC, datetime

from click_judgments.agents.bodies import blocks_of, search_terms, text_of
from click_judgments.agents.exchange import (
    Chunk,
    Exchange,
    Json,
    SetAsideError,
    Turn,
    require_finished,
)

LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")
ENDINGS = {"completed": None, "failed": "failed", "content_filter": "refused"}
# By id, each response that waits on the client: its items, and whether earlier ones are missing.
Waiting = dict[str, tuple[list[Json], bool]]


def read(request: Json, response: Json | list[Json], waiting: Waiting) -> Exchange:
    body = last_body(response) if isinstance(response, list) else response
    require_finished(body.get("incomplete_details", {}).get("reason", body.get("status")), ENDINGS)
    both, output = request | body, body["output"]
    previous = both.get("previous_response_id", "")
    earlier, is_partial = waiting.pop(previous, ([], bool(previous or both.get("conversation"))))
    given = request.get("input", [])
    given = [{"role": "user", "content": given}] if isinstance(given, str) else given
    items = [*earlier, *given, *output]
    if not is_final(output):
        waiting[body["id"]] = items, is_partial
        raise SetAsideError("not_final")
    if any(b.get("type") == "refusal" for item in output for b in blocks_of(item.get("content"))):
        raise SetAsideError("refused")
    return Exchange(turns_of(items), columns_of(both), lacks_earlier_turns=is_partial)


def last_body(events: list[Json]) -> Json:
    for event in events:
        if event["type"] in LAST_EVENTS:
            return dict(event["response"])
    raise SetAsideError("cut_short")


def is_final(output: list[Json]) -> bool:
    """A tool that the server ran has its output here too, under the same `call_id`."""
    calls = Counter(item["call_id"] for item in output if "call_id" in item)
    waits = any(
        item["type"] in ("mcp_approval_request", "function_call", "custom_tool_call")
        or (item["type"].endswith("_call") and calls[item.get("call_id")] == 1)
        for item in output
    )
    messages = [item for item in output if item["type"] == "message"]
    return not waits and any(message.get("phase") != "commentary" for message in messages)


def columns_of(body: Json) -> Json:
    created, prompt = body.get("created_at") or body.get("created"), body.get("prompt", {})
    return {
        "answer_id": body["id"],
        "model": body.get("model"),
        "user_id": body.get("safety_identifier") or body.get("user"),
        "answered_at": created and datetime.fromtimestamp(created, UTC).isoformat(),
        "prompt_template": "@".join(str(prompt[key]) for key in ("id", "version") if key in prompt),
    }


def turns_of(items: list[Json]) -> list[Turn]:
    turns = []
    by_id: dict[str, Chunk] = {}
    for item in items:
        kind = item.get("type", "message")
        if item.get("role") == "user":
            turns.append(Turn("user", text_of(item["content"])))
        elif kind == "message" and item.get("role", "assistant") == "assistant":
            cited = [[by_id[name]] if name in by_id else [] for name in cited_in(item)]
            turns.append(Turn("assistant", text_of(item.get("content")), citations=cited))
        elif kind in ("file_search_call", "web_search_call") and item.get("status") != "failed":
            found = files_in(item) if kind == "file_search_call" else pages_in(item)
            by_id |= {chunk.chunk_id: chunk for chunk in found or []}
            turns.append(Turn("assistant", searched_for=search_terms(item.get("action", item))))
            turns.append(Turn("tool", chunks=found or [], lacks_results=found is None))
        elif kind.endswith("_call"):
            turns.append(Turn("assistant", searched_for=search_terms(item.get("arguments"))))
        elif kind.endswith("_output") or item.get("role") == "tool":
            turns.append(Turn("tool"))
    return turns


def cited_in(message: Json) -> list[str]:
    return [
        note["file_id"] if note["type"] == "file_citation" else untracked(note["url"])
        for block in blocks_of(message.get("content"))
        for note in block.get("annotations", [])
        if note["type"] in ("file_citation", "url_citation")
    ]


def files_in(search: Json) -> list[Chunk] | None:
    if "results" not in search:
        return None
    return [
        Chunk(
            result["file_id"],
            title=result.get("filename"),
            text=result.get("text"),
            url=result.get("attributes", {}).get("url"),
            fields=result | result.get("attributes", {}),
        )
        for result in search["results"]
    ]


def pages_in(search: Json) -> list[Chunk] | None:
    """Titles are not taken from citations: a model trained on them would learn who has one."""
    action = search.get("action", {"type": "search"})
    results = {untracked(one["url"]): one for one in search.get("results", []) if "url" in one}
    if action["type"] == "find_in_page":
        return []
    if action["type"] == "search" and "sources" not in action and "results" not in search:
        return None
    sources = [untracked(one["url"]) for one in action.get("sources", [action]) if "url" in one]
    pages = {url: {} for url in sources} | results
    return [
        Chunk(url, title=page.get("title"), text=page.get("snippet"), url=url)
        for url, page in pages.items()
    ]


def untracked(url: str) -> str:
    """A cited link gains a `utm_source` that the same link among the sources may lack."""
    return re.sub(r"[?&]utm_source=(openai|chatgpt\.com)(?=#|$)", "", url)
