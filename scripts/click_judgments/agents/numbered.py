"""Answers that cite in their text, as in `[1]`, `[1, 3]`, `[Source 2]` or `[an-id]`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from click_judgments.agents.bodies import THINKING
from click_judgments.agents.exchange import Chunk, Json, SetAsideError, passage

CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
WORD = "source|document|doc|passage|chunk|context|reference|ref|cite|citation|id"
LABEL = re.compile(rf"^[\s^#]*(?:(?:{WORD})s?[ :_#-]*)?", re.IGNORECASE)
MARKER = re.compile(rf"[\[【]([^][【】†]+)[]】†]|\(((?:{WORD})[^()[]+)\)", re.IGNORECASE)
RANGE = re.compile(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?(?:: .*)?")
# `parts[3]` is an index, unless the answer's way is to cite like that, as in `Poles do[2].`
GLUED = r"(?a)\b(\[\d+])+"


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


def citations(answer: str, chunks: dict[int, Chunk]) -> Iterator[tuple[int, int]]:
    """The first and last number of each citation, whether or not a passage has them."""
    prose = CODE.sub("", THINKING.sub("", answer))
    if re.search(r"\s\[\d", prose) or not re.search(GLUED + r"(?! ?[\w\[=])", prose):
        prose = re.sub(GLUED, "", prose)
    by_name = {name: n for n, chunk in chunks.items() for name in chunk.key}
    for marker in MARKER.findall(prose):
        for item in map(str.strip, re.split("[,;，]| and ", "".join(marker))):
            name = item if item in by_name else LABEL.sub("", item)
            if name in by_name and not name.isdigit():
                yield by_name[name], by_name[name]
            elif found := RANGE.fullmatch(name):
                yield int(found[1]), int(found[2] or found[1])
