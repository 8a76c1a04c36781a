"""Lines of JSON, and CSV in which no cell is a formula."""

import csv
import glob
import io
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from click_judgments.errors import UserError
from click_judgments.settings.config import configured
from click_judgments.settings.names import INPUTS
from click_judgments.warehouse import Row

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


def spreadsheet(header: Sequence[str], records: Iterable[Sequence[Any]], guard: str = "'") -> str:
    """`guard` goes before any text that a spreadsheet would run."""

    def line(cells: Sequence[Any]) -> str:
        # The writer quotes a carriage return only while it is part of the line ending.
        text = io.StringIO()
        csv.writer(text).writerow(
            guard + cell if isinstance(cell, str) and FORMULA.match(cell) else cell
            for cell in cells
        )
        return text.getvalue().removesuffix("\r\n") + "\n"

    return "".join(map(line, [header, *records]))


def refuse_overwriting(output: Path, *inputs: Path | str | None, but: str = "") -> None:
    """The inputs that judgments.yml names are guarded too, `but` for the one that is being made."""
    if not output.is_file():
        return
    named = [value for name, value in configured().items() if name in INPUTS.keys() - {but}]
    patterns = [p for value in named for p in (value if isinstance(value, list) else [value])]
    for given in [*inputs, *(file for p in patterns for file in glob.glob(str(p)))]:  # noqa: PTH207
        if isinstance(given, str | Path) and Path(given).is_file() and output.samefile(given):
            raise UserError(f"{output} is one of the inputs. Write to another file.")
