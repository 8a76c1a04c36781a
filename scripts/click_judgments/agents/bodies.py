"""The ways in which loggers keep a body: as JSON, as text, or as a stream of events."""

import json
import re
from contextlib import suppress
from typing import Any

from click_judgments.agents.exchange import Json, SetAsideError

# Up to the last closing tag, since a chat template may put the opening one in the prompt.
THINKING = re.compile(
    r"\A.*([<[]/(think|thinking|thought|reasoning)[]>]|final<\|message\|>)|<think(ing)?>.*",
    re.DOTALL | re.IGNORECASE,
)


def parsed(text: str) -> Any:
    """An SDK writes null where the API leaves a field out, so nulls are dropped."""
    return json.loads(
        text, object_pairs_hook=lambda pairs: {k: v for k, v in pairs if v is not None}
    )


def decoded(body: Any) -> Any:
    """The JSON in a text, or else what was given."""
    if isinstance(body, str) and body.lstrip().startswith(("{", "[")):
        with suppress(ValueError):
            return parsed(body)
    return body


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def events_of(stream: str) -> list[Json]:
    """The events of server-sent text."""
    payloads = re.findall(r"^data: ?(\{.*)$", stream.replace("\r", "\n"), re.MULTILINE)
    try:
        return [parsed(payload) for payload in payloads]
    except ValueError:
        raise SetAsideError("cut_short") from None


def blocks_of(content: str | list[Json] | None) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def text_of(content: str | list[Json] | None) -> str:
    kinds = ("text", "input_text", "output_text")
    return " ".join(b.get("text", "") for b in blocks_of(content) if b.get("type") in kinds).strip()


def search_terms(arguments: Any) -> list[str]:
    """What a tool call searched for: the arguments with a name that says so."""
    arguments = decoded(arguments)
    if not isinstance(arguments, dict):
        return []
    names = re.compile(r"^q$|quer(y|ies)|question|keywords?$|terms?$|^search$", re.IGNORECASE)
    values = [value for name, value in arguments.items() if names.search(name)]
    terms = [term for value in values for term in listed(value)]
    return [term for term in terms if isinstance(term, str) and term.strip()]
