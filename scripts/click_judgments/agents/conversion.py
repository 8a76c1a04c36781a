"""Reads files of logged exchanges, and writes their retrieval rows and their documents."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from click_judgments.agents import bedrock, openai, providers
from click_judgments.agents.answer import answer_of
from click_judgments.agents.bodies import decoded, listed, parsed
from click_judgments.agents.documents import LONGEST_TEXT, Documents
from click_judgments.agents.exchange import Json, SetAsideError
from click_judgments.errors import UserError
from click_judgments.files import replacing

LINE_SUFFIXES = {".jsonl", ".ndjson"}
WRONG_SHAPE = (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError)
# A model may write [0] by mistake in this share of its answers.
STRAY_ZEROS = 0.05


@dataclass
class Tally:
    answers: int = 0
    rows: int = 0
    documents: int = 0
    without_text: int = 0
    shortened: int = 0
    set_aside: Counter[str] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)
    first_seen: dict[str, str] = field(default_factory=dict)

    def count(self, counter: Counter[str], found: Counter[str], place: str) -> None:
        counter += found
        for name in +found:
            self.first_seen.setdefault(name, place)


def documents_beside(output: Path) -> Path:
    return output.parent / f"{output.stem}.documents.jsonl"


def convert(
    paths: list[Path],
    output: Path,
    defaults: Json,
    parents: bool = True,
    after_each: Callable[[], None] = lambda: None,
    documents: Path | None = None,
    doc_id: str | None = None,
) -> Tally:
    """Both files appear whole or not at all, and not at all if no answer could be used."""
    documents = documents or documents_beside(output)
    check_outputs(paths, output, documents)
    tally, found = Tally(), Documents()
    waiting: openai.Waiting = {}
    with replacing(output) as rows_draft, replacing(documents) as documents_draft:
        with opened(rows_draft) as rows_file, opened(documents_draft) as documents_file:
            for place, line in (each for path in paths for each in records(path)):
                after_each()
                try:
                    record = bedrock.unwrapped(decoded(line))
                    answer = answer_of(record, providers.read(record, waiting), defaults)
                    answer.credit(parents, doc_id)
                    rows = answer.rows()
                except (SetAsideError, *WRONG_SHAPE) as error:
                    reason = str(error) if isinstance(error, SetAsideError) else "unreadable"
                    tally.count(tally.set_aside, Counter([reason]), place)
                    continue
                write(rows_file, rows)
                answer.notes["retitled_chunks"] += sum(map(found.add, answer.chunks))
                answer.notes["cites_nothing"] += not answer.cited
                answer.notes["cites_all"] += all(row["cited"] for row in rows)
                tally.count(tally.notes, answer.notes, place)
                tally.answers += 1
                tally.rows += len(rows)
            write(documents_file, found.rows())
        if tally.notes["from_zero"] > STRAY_ZEROS * tally.answers:
            raise UserError(
                f"answers cite [0], as in {tally.first_seen['from_zero']}. "
                "Give each passage the `number` that it had in the prompt."
            )
        if not tally.answers:
            for draft in {rows_draft, documents_draft} - {output, documents}:
                draft.unlink()
    tally.documents = len(found)
    tally.without_text = sum(not document.texts for document in found.values())
    tally.shortened = sum(len(document.text) > LONGEST_TEXT for document in found.values())
    return tally


def check_outputs(inputs: list[Path], output: Path, documents: Path) -> None:
    for path in (output, documents):
        if path.suffix not in LINE_SUFFIXES:
            raise UserError(f"{path} would hold JSON Lines: name it {path.stem}.jsonl.")
        if path.exists() and any(path.samefile(given) for given in inputs):
            raise UserError(f"{path} is one of the inputs. Write to another file.")
    if output.resolve() == documents.resolve():
        raise UserError(f"--output and --documents both name {output}. Give each its own file.")


def opened(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", newline="\n")


def write(file: TextIO, rows: Iterable[Json]) -> None:
    file.writelines(json.dumps(row) + "\n" for row in rows)


def records(path: Path) -> Iterator[tuple[str, Any]]:
    """Each exchange, and where it stands. A line is left as text, so a bad one harms no other."""
    suffixes = {suffix.lower() for suffix in path.suffixes}
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            if LINE_SUFFIXES & suffixes:
                lines = enumerate(file, 1)
                yield from ((f"{path}, line {n}", line) for n, line in lines if line.strip())
            else:
                for n, record in enumerate(listed(parsed(file.read())), 1):
                    yield f"{path}, record {n}", record
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UserError(f"{path} is not a whole gzip file ({error}).") from None
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{path} is not JSON in UTF-8 ({error}). A file with one exchange to a line must be "
            "named .jsonl."
        ) from None
