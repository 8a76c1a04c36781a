"""Chat Completions, which many servers speak. It has no citations but numbers in the text."""

from click_judgments.agents import openai
from click_judgments.agents.bodies import blocks_of
from click_judgments.agents.exchange import Exchange, Json, SetAsideError, require_finished

ENDINGS = {
    **dict.fromkeys(["stop", "eos", "eos_token", "stop_sequence", "end_turn"]),
    "tool_calls": "not_final",
    "function_call": "not_final",
    "content_filter": "refused",
}


def read(request: Json, bodies: list[Json]) -> Exchange:
    pieces = [c for body in bodies for c in body.get("choices", []) if not c.get("index")]
    endings = [piece["finish_reason"] for piece in pieces if "finish_reason" in piece]
    require_finished(endings[-1] if endings else "unfinished", ENDINGS)
    parts = [piece.get("message") or piece.get("delta", {}) for piece in pieces]
    if any(part.get("refusal") for part in parts):
        raise SetAsideError("refused")
    blocks = [block for part in parts for block in blocks_of(part.get("content"))]
    text = "".join(block["text"] for block in blocks if block["type"] == "text")
    turns = openai.turns_of([*request.get("messages", []), {"role": "assistant", "content": text}])
    # Perplexity numbers the pages that it found. Its older responses give only their URLs.
    last = bodies[-1]
    urls = [{"url": url} for url in last.get("citations", []) if isinstance(url, str)]
    pages = last.get("search_results") or urls
    return Exchange(turns, openai.columns_of(request | last), passages=pages or None)
