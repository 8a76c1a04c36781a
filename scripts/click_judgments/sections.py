"""Titled tables, for the terminal or as Markdown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

Cell = str | int | float | None
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Verbatim(str):
    """A user's text, which must not be read as markup."""


@dataclass(frozen=True)
class Section:
    title: Sequence[str]
    header: Sequence[Cell]
    body: Sequence[Sequence[Cell]]
    note: str = ""


def plain(cell: Cell) -> str:
    if isinstance(cell, str):
        return UNPRINTABLE.sub(" ", cell)
    return "-" if cell is None else f"{cell:,}" if isinstance(cell, int) else f"{cell:.4f}"


def show(sections: Iterable[Section]) -> None:
    console = Console()
    for section in sections:
        console.print(Text("".join(map(plain, section.title)), style="bold"))
        if section.note:
            console.print(Text(section.note))
        columns = [Column(Text(plain(cell)), overflow="fold") for cell in section.header]
        table = Table(*columns, box=SIMPLE_HEAD)
        for row in section.body:
            table.add_row(*(Text(plain(cell)) for cell in row))
        console.print(table)


def inline(cell: Cell) -> str:
    """A code span is the one place where GitHub makes no link, image or mention."""
    text = plain(cell)
    if not isinstance(cell, Verbatim) or not text:
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def markdown(sections: Iterable[Section]) -> str:
    def line(cells: Sequence[Cell]) -> str:
        return "| " + " | ".join(inline(cell).replace("|", r"\|") for cell in cells) + " |"

    blocks = []
    for section in sections:
        table = [section.header, ["---"] * len(section.header), *section.body]
        title = "### " + "".join(map(inline, section.title))
        blocks += [title, section.note, "\n".join(map(line, table))]
    return "\n\n".join(filter(None, blocks)) + "\n"
