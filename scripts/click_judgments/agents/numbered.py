"""Answers that cite by number, as in `[1]`, `[2][5]` or `[1, 3]`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from click_judgments.agents.exchange import Chunk, Json, SetAsideError, passage

CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
ITEM = r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?"
MARKER = re.compile(rf"[\[【]\^?\s*{ITEM}(?:\s*[,;，]\s*{ITEM})*\s*[\]】]")


def by_number(passages: list[str | Json]) -> dict[int, Chunk]:
    if not isinstance(passages, list):
        raise SetAsideError("unreadable")
    chunks = {}
    for place, given in enumerate(passages, 1):
        fields: Json = {"text": given} if isinstance(given, str) else dict(given)
        number, rank = int(fields.pop("number", place)), fields.pop("original_position", None)
        if number in chunks:
            raise SetAsideError("unreadable")
        chunks[number] = replace(passage(fields), original_position=rank)
    return chunks


def citations(answer: str, chunks: dict[int, Chunk]) -> Iterator[list[Chunk]]:
    """The chunks of each number or range, or none where it points at nothing."""
    for marker in MARKER.finditer(CODE.sub("", answer)):
        for start, end in re.findall(ITEM, marker[0]):
            first, last = int(start), int(end or start)
            is_known = first in chunks and last in chunks
            yield [chunk for n, chunk in chunks.items() if is_known and first <= n <= last]
