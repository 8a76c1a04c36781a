"""Tables for the terminal. Cells are plain text, whatever a user's query or id holds."""

import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

PIPED_WIDTH = 1000
LONGEST_TITLE = 40


def cell(value: Any) -> str:
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(value))


def shortened(text: str | None) -> str | None:
    return text if len(text or "") <= LONGEST_TITLE else f"{text!s:.{LONGEST_TITLE - 3}}..."


def interval(row: Mapping[str, Any], name: str) -> str:
    value, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    if value is None:
        return "-"
    return f"{value:.2f}" if low is None else f"{value:.2f} ({low:.2f} to {high:.2f})"


def print_table(rows: Sequence[Mapping[str, Any]], fit: bool = False) -> None:
    """Piped rows stay on one line each, unless they must `fit` a terminal wherever they go."""
    if not rows:
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in rows[0]:
        is_number = any(type(row[name]) in (int, float) for row in rows)
        table.add_column(Text(name), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(cell(value)) for value in row.values()))
    is_narrow = fit or Console().is_terminal
    Console(width=shutil.get_terminal_size().columns if is_narrow else PIPED_WIDTH).print(table)


def say(remark: str) -> None:
    """Remarks go to standard error, so that a command's result can be piped."""
    print(remark, file=sys.stderr)


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Shows a bar on a terminal, and gives the function that updates it."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        yield partial(bar.update, bar.add_task(description, total=total))
