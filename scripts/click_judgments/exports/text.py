"""Lines of JSON, and CSV in which no cell is a formula."""

import csv
import glob
import io
import json
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import Any

from click_judgments.errors import UserError
from click_judgments.settings.config import configured
from click_judgments.settings.names import INPUTS, listed
from click_judgments.warehouse import Row, database_path

FORMULA = re.compile(r"(?![-+]?\d+(\.\d+)?\Z)(\s*[-+=@]|[\t\r])")
LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def json_lines(records: Iterable[Row]) -> str:
    """Ids become text, since many readers round a 60-bit number."""
    lines = (
        json.dumps(
            row | {"query_id": str(row["query_id"])} if "query_id" in row else row,
            ensure_ascii=False,
            default=str,
        )
        for row in records
    )
    return "".join(f"{line}\n" for line in lines).translate(LINE_SEPARATORS)


def spreadsheet(header: Sequence[str], records: Iterable[Iterable[Any]], guard: str = "'") -> str:
    """`guard` goes before any text that a spreadsheet would run."""

    def line(cells: Iterable[Any]) -> str:
        # The writer quotes a carriage return only while it is part of the line ending.
        text = io.StringIO()
        csv.writer(text).writerow(
            guard + cell if isinstance(cell, str) and FORMULA.match(cell) else cell
            for cell in cells
        )
        return text.getvalue().removesuffix("\r\n") + "\n"

    return "".join(map(line, [header, *records]))


def table(
    columns: Sequence[str], records: Iterable[Row], as_csv: bool = True, guard: str = "'"
) -> str:
    """These columns of the records, as CSV or as lines of JSON."""
    chosen = [{name: row[name] for name in columns} for row in records]
    return spreadsheet(columns, map(dict.values, chosen), guard) if as_csv else json_lines(chosen)


def grouped(records: Iterable[Row], *columns: str) -> dict[Any, list[Row]]:
    """By the value of one column, or the tuple of several, in the order of first appearance."""
    groups: dict[Any, list[Row]] = {}
    for row in records:
        groups.setdefault(itemgetter(*columns)(row), []).append(row)
    return groups


def refuse_overwriting(output: Path, *inputs: Path | str | None, but: str = "") -> None:
    """Also guards the warehouse, and the inputs in judgments.yml `but` the one being made."""
    if not output.is_file():
        return
    named = [listed(value) for name, value in configured().items() if name in INPUTS.keys() - {but}]
    found = (file for pattern in chain(inputs, *named) for file in glob.glob(str(pattern)))  # noqa: PTH207
    for given in [*inputs, *found, database_path()]:
        if given and Path(given).is_file() and output.samefile(given):
            raise UserError(f"{output} is one of the inputs. Write to another file.")
