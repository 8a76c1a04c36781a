"""Recognises whose body a response is, and hands it to that provider's reader."""

from typing import Any

from click_judgments.agents import anthropic, bedrock, chat_completions, cohere, gemini, openai
from click_judgments.agents.bodies import decoded, events_of, listed
from click_judgments.agents.exchange import Exchange, Json, SetAsideError, Turn

GEMINI_FIELDS = {"candidates", "promptFeedback", "prompt_feedback"}
ROLES = {"user", "assistant", "model", "system", "developer", "tool", "function"}


def read(record: Json, waiting: openai.Waiting) -> Exchange:
    request = decoded(record.get("request", {}))
    # A message of an unknown role might be the question, so it cannot be passed over.
    messages = request.get("messages") or request.get("contents") or request.get("input") or []
    if any(isinstance(one, dict) and one.get("role", "user") not in ROLES for one in messages):
        raise SetAsideError("unreadable")
    if "passages" in record and "response" not in record:
        asked = openai.turns_of(request.get("messages", []))
        return Exchange([*asked, Turn("assistant", record["answer"])])
    response = decoded(record.get("response", record))
    if isinstance(response, str):
        if "passages" in record and not response.lstrip().startswith(("data:", "event:", "{")):
            return read({"request": request, "passages": [], "answer": response}, waiting)
        response = events_of(response)
    bodies = listed(response)
    if any(map(is_error, bodies)):
        raise SetAsideError("failed")

    first = bodies[0]
    kind = first.get("type", "")
    if GEMINI_FIELDS & first.keys():
        return gemini.read(request, bodies)
    if "choices" in first:
        return chat_completions.read(request, bodies)
    if "messageStart" in first or isinstance(first.get("output"), dict):
        return bedrock.read(request, response)
    if "output" in first or kind.startswith("response."):
        return openai.read(request, response, waiting)
    if kind == "message-start" or {"finish_reason", "message"} <= first.keys():
        return cohere.read(request, response)
    return anthropic.read(request, response)


def is_error(body: Any) -> bool:
    """Cohere and Bedrock report an error as a bare `message`."""
    return (
        body.get("type") == "error"
        or bool(body.get("error") or body.get("Error"))
        or isinstance(body.get("message"), str)
    )
