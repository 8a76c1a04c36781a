"""`judgments diff`: what changed between two versions."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated

import duckdb
import typer

from click_judgments.errors import UserError
from click_judgments.files import replace_files
from click_judgments.settings.options import Source

WHICH = "A version, a date such as 2026-03-01, or a jsonl export"


def command(
    old: Annotated[
        str | None, typer.Argument(help=WHICH, show_default="the one before NEW")
    ] = None,
    new: Annotated[str | None, typer.Argument(help=WHICH, show_default="current")] = None,
    source: Source = None,
    top: Annotated[int, typer.Option(min=0, help="Changed grades to list")] = 20,
    output: Annotated[Path | None, typer.Option(help="Write every change here, as CSV")] = None,
) -> None:
    """Show what changed between two versions of the labels, the real changes first."""
    from click_judgments import warehouse
    from click_judgments.exports import changes, judgment_file
    from click_judgments.exports.text import refuse_overwriting, table
    from click_judgments.labels.label_sets import LabelSet, read_version, version_on
    from click_judgments.terminal import sections
    from click_judgments.warehouse import titles

    files = [name for name in (old, new) if name and not (name.isdecimal() or as_date(name))]
    exported = {name: judgment_file.read(Path(name), source) for name in files}
    chosen = exported[files[0]].source if files else source

    def read(name: str | None) -> LabelSet:
        if name is None:
            return read_version(chosen, None)
        day = as_date(name)
        return exported.get(name) or read_version(
            chosen, version_on(chosen, day) if day else int(name)
        )

    after = read(new)
    if after.version is None:
        raise UserError(f"{after.title} has no grades, and only grades are compared.")
    if old is None and after.version == 1:
        raise UserError(f"{after.title} is the first. There is nothing to compare it with.")
    before = read(old) if old else read_version(after.source, after.version - 1)
    with (
        duckdb.connect()
        if old in exported and new in exported
        else warehouse.connect(*changes.EVIDENCE, optional=[titles.TABLE])
    ) as db:
        real = changes.beyond_noise(db, before, after)
        found = titles.titled(db, changes.changes(before.grades, after.grades, real))
    if output:
        refuse_overwriting(output, *exported)
        replace_files({output: table(changes.COLUMNS, found)})
    sections.show(changes.sections(before, after, found, top), fit=True)


def as_date(name: str) -> date | None:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", name):
        return None
    try:
        return date.fromisoformat(name)
    except ValueError as error:
        raise UserError(f"{name} is not a date: {error}.") from error
