"""The file of scores, which grows a line at a time so that a killed run can go on."""

import csv
import json
from pathlib import Path

from click_judgments.errors import UserError
from click_judgments.exports.text import table
from click_judgments.rendering.sql_models import as_pattern, in_memory
from click_judgments.warehouse import Row

COLUMNS = ("query", "context", "doc_id", "score", "model")
HEADER = table(COLUMNS, [])
OPENING = b'{"query": '
SCORED = """
    select distinct context, trim(query) as query, doc_id
    from {{ ref('judgments__stg_model_scores') }}
    where fault is null and model = trim(?)
"""


def parsed(line: bytes) -> Row:
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError):
        return {}


class ScoreFile:
    def __init__(self, path: Path, model: str) -> None:
        if path.suffix.lower() not in (".csv", ".jsonl"):
            raise UserError(f"--output must end in .csv or .jsonl: {path}")
        self.path, self.model, self.is_csv = path, model, path.suffix.lower() == ".csv"

    def resume(self) -> set[tuple[str, ...]]:
        """The pairs that this model has scored. A last line that a kill cut short is dropped."""
        content = self.path.read_bytes() if self.path.exists() else b""
        whole, newline, last = content.rpartition(b"\n")
        if not self.is_ours(whole + newline, last):
            raise UserError(f"{self.path} was not written by `judgments score`. Name another file.")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            if self.is_whole_row(last):
                file.write(b"\n")
            else:
                file.truncate(len(whole + newline))
                if not whole:
                    file.write(HEADER.encode() if self.is_csv else b"")
                    return set()
        with in_memory({"model_scores": as_pattern(str(self.path))}) as models:
            return {tuple(row.values()) for row in models.rows(SCORED, [self.model])}

    def is_ours(self, lines: bytes, last: bytes) -> bool:
        if self.is_csv:
            return lines.startswith(HEADER.encode()) or HEADER.encode().startswith(lines + last)
        is_begun = last.startswith(OPENING) or OPENING.startswith(last)
        records = [*lines.splitlines(), *[last] * self.is_whole_row(last)]
        return is_begun and all(tuple(parsed(record)) == COLUMNS for record in records)

    def is_whole_row(self, last: bytes) -> bool:
        """An editor may save a file without its last line break."""
        if not self.is_csv:
            return bool(parsed(last))
        cells = next(csv.reader([last.decode(errors="replace")]), [])
        return len(cells) >= len(COLUMNS) and not self.model[:-1].startswith(cells[-1])

    def append(self, pair: Row, score: float) -> None:
        row = pair | {"score": score, "model": self.model}
        line = table(COLUMNS, [row], self.is_csv, guard=" ").removeprefix(HEADER)
        with self.path.open("a", encoding="utf-8", newline="") as file:
            file.write(line)
