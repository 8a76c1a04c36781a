"""`judgments diff`: what changed between two versions."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from click_judgments.errors import UserError
from click_judgments.files import replace_files


def command(
    old: Annotated[
        str | None,
        typer.Argument(help="A version, or a jsonl export", show_default="the one before NEW"),
    ] = None,
    new: Annotated[
        str | None, typer.Argument(help="A version, or a jsonl export", show_default="current")
    ] = None,
    source: Annotated[
        Literal["clicks", "citations"] | None, typer.Option(show_default="clicks, else citations")
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="Changed grades to list")] = 20,
    output: Annotated[Path | None, typer.Option(help="Write every change here, as CSV")] = None,
) -> None:
    """Show what changed between two versions of the labels."""
    from click_judgments import sections, warehouse
    from click_judgments.exports import changes, judgment_file
    from click_judgments.exports.text import refuse_overwriting
    from click_judgments.label_sets import LabelSet, read_version

    files = [name for name in (old, new) if name and not name.isdecimal()]
    exported = {name: judgment_file.read(Path(name), source) for name in files}
    chosen = exported[files[0]].source if files else source

    def read(name: str | None) -> LabelSet:
        return exported.get(name or "") or read_version(chosen, int(name) if name else None)

    after = read(new)
    if after.version is None:
        raise UserError(f"{after.title} has no grades, and only grades are compared.")
    if old is None and after.version == 1:
        raise UserError(f"{after.title} is the first. There is nothing to compare it with.")
    before = read(old) if old else read_version(after.source, after.version - 1)
    found = changes.changes(before.grades, after.grades)
    if output:
        refuse_overwriting(output, warehouse.database_path(), *exported)
        replace_files({output: changes.as_csv(found)})
    sections.show(changes.sections(before, after, found, top))
