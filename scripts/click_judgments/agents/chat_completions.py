"""Chat Completions, which many servers speak. It has no citations but numbers in the text."""

from click_judgments.agents import openai
from click_judgments.agents.exchange import Exchange, Json, SetAsideError, require_finished

ENDINGS = {
    "stop": None,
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
    answer = {"role": "assistant", "content": "".join(part.get("content", "") for part in parts)}
    turns = openai.turns_of([*request.get("messages", []), answer])
    return Exchange(turns, openai.columns_of(request | bodies[-1]))
