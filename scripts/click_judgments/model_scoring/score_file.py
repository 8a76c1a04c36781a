"""The file of scores, which grows a line at a time so that a killed run can go on."""

from pathlib import Path

from click_judgments.errors import UserError
from click_judgments.exports.text import json_lines, spreadsheet
from click_judgments.sql_models import as_pattern, in_memory
from click_judgments.warehouse import Row

COLUMNS = ("query", "context", "doc_id", "score", "model")
HEADER = spreadsheet(COLUMNS, [])
SCORED = """
    select distinct context, trim(query) as query, doc_id
    from {{ ref('judgments__stg_model_scores') }}
    where fault is null and model = trim(?)
"""


class ScoreFile:
    def __init__(self, path: Path, model: str) -> None:
        if path.suffix.lower() not in (".csv", ".jsonl"):
            raise UserError(f"--output must end in .csv or .jsonl: {path}")
        self.path, self.model, self.is_csv = path, model, path.suffix.lower() == ".csv"

    def resume(self) -> set[tuple[str, ...]]:
        """The pairs that this model has scored. A last line that a kill cut short is dropped."""
        content = self.path.read_bytes() if self.path.exists() else b""
        opening = HEADER.encode() if self.is_csv else b'{"query": '
        if not (content.startswith(opening) or opening.startswith(content)):
            raise UserError(f"{self.path} was not written by `judgments score`. Name another file.")
        whole = content.rfind(b"\n") + 1
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            file.truncate(whole)
            file.write(opening if self.is_csv and not whole else b"")
        if not whole:
            return set()
        with in_memory({"model_scores": as_pattern(str(self.path))}) as models:
            return {tuple(row.values()) for row in models.rows(SCORED, [self.model])}

    def append(self, pair: Row, score: float) -> None:
        cells = [(pair | {"score": score, "model": self.model})[name] for name in COLUMNS]
        if self.is_csv:
            line = spreadsheet(COLUMNS, [cells], guard=" ").removeprefix(HEADER)
        else:
            line = json_lines([dict(zip(COLUMNS, cells, strict=True))])
        with self.path.open("a", encoding="utf-8", newline="") as file:
            file.write(line)
