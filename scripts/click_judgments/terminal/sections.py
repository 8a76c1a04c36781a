"""Titled tables, for the terminal or as Markdown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from click_judgments.terminal import display

Cell = str | int | float | None


class Verbatim(str):
    """A user's text, which must not be read as markup."""


@dataclass(frozen=True)
class Section:
    title: Sequence[str]
    header: Sequence[Cell]
    body: Sequence[Sequence[Cell]]
    note: str = ""


def plain(cell: Cell) -> str:
    return f"{cell:.4f}" if isinstance(cell, float) else display.cell(cell)


def show(sections: Iterable[Section], fit: bool = False) -> None:
    for section in sections:
        print("".join(map(plain, section.title)))
        if section.note:
            print(section.note)
        # A run may bear the name of another column.
        names = [
            plain(cell) + " " * section.header[:n].count(cell)
            for n, cell in enumerate(section.header)
        ]
        display.print_table(
            [dict(zip(names, map(plain, row), strict=True)) for row in section.body], fit
        )
        print()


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
