"""Reads files of logged exchanges, and writes one retrieval row for each chunk given."""

import gzip
import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from click_judgments.agents import anthropic, openai
from click_judgments.agents.answer import Json, SetAsideError, is_stream, stream_events
from click_judgments.errors import UserError
from click_judgments.files import replacing

LINE_SUFFIXES = {".jsonl", ".ndjson"}
OWN_COLUMNS = (
    "answer_id",
    "query",
    "context",
    "user_id",
    "session_id",
    "answered_at",
    "model",
    "prompt_template",
    "chunking_version",
    "outcome",
    "query_type",
)
WRONG_SHAPE = (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError)


@dataclass
class Tally:
    answers: int = 0
    rows: int = 0
    set_aside: Counter[str] = field(default_factory=Counter)
    first_seen: dict[str, str] = field(default_factory=dict)


def convert(
    paths: list[Path],
    output: Path,
    defaults: Json,
    parents: bool = True,
    after_each: Callable[[], None] = lambda: None,
) -> Tally:
    """The output appears whole or not at all, and not at all if no answer could be used."""
    if output.suffix not in LINE_SUFFIXES:
        raise UserError(f"The rows are JSON Lines: name the output {output.stem}.jsonl.")
    if output.exists() and any(output.samefile(path) for path in paths):
        raise UserError(f"{output} is one of the inputs. Write to another file.")
    tally = Tally()
    with replacing(output) as draft:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            for place, record in (found for path in paths for found in records(path)):
                try:
                    rows = rows_of(record, defaults, parents)
                except (SetAsideError, *WRONG_SHAPE) as error:
                    reason = str(error) if isinstance(error, SetAsideError) else "unreadable"
                    tally.set_aside[reason] += 1
                    tally.first_seen.setdefault(reason, place)
                else:
                    file.writelines(json.dumps(row) + "\n" for row in rows)
                    tally.answers += 1
                    tally.rows += len(rows)
                after_each()
        if not tally.answers:
            draft.unlink()
    return tally


def records(path: Path) -> Iterator[tuple[str, Any]]:
    """Each exchange, and where it stands. A line is left as text, so a bad one harms no other."""
    opener: Any = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            if LINE_SUFFIXES & set(path.suffixes):
                lines = enumerate(file, 1)
                yield from ((f"{path}, line {n}", line) for n, line in lines if line.strip())
            else:
                whole = json.load(file)
                for n, record in enumerate(whole if isinstance(whole, list) else [whole], 1):
                    yield f"{path}, record {n}", record
    except (ValueError, EOFError, RecursionError) as error:
        raise UserError(
            f"{path} is not JSON in UTF-8 ({error}). A file with one exchange to a line must be "
            "named .jsonl."
        ) from None


def decoded(body: Any) -> Any:
    """Loggers often keep a body as text."""
    is_json = isinstance(body, str) and body.lstrip().startswith(("{", "["))
    return json.loads(body) if is_json else body


def rows_of(record: Any, defaults: Json, parents: bool) -> list[Json]:
    record = decoded(record)
    own = {name: record.get(name) for name in OWN_COLUMNS} if "response" in record else {}
    request, response = decoded(record.get("request")), decoded(record.get("response", record))
    if is_stream(response):
        response = stream_events(response)
        is_openai = response[0]["type"].startswith("response.")
    else:
        is_openai = "output" in response or ("error" in response and "type" not in response)
    answer = (openai if is_openai else anthropic).read(request or {}, response)

    found = {"answer_id": answer.answer_id, "query": answer.query} | answer.columns
    columns = {
        name: value
        for layer in (found, defaults, own)
        for name, value in layer.items()
        if value not in (None, "")
    }
    if not answer.chunks:
        raise SetAsideError("no_candidates")
    if "query" not in columns:
        raise SetAsideError("no_query")
    return [
        dict.fromkeys(OWN_COLUMNS)
        | columns
        | {
            "chunk_id": chunk.chunk_id,
            "parent_id": chunk.parent_id if parents else None,
            "position": position,
            "cited": chunk.cited,
        }
        for position, chunk in enumerate(answer.chunks, 1)
    ]
