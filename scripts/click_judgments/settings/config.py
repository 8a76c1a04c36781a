"""`judgments.yml`, which holds a user's inputs and settings for every command."""

import difflib
import glob
import os
from pathlib import Path
from typing import Any

import yaml

from click_judgments.errors import UserError
from click_judgments.rendering.macros import project_vars
from click_judgments.settings.names import INPUTS, PREFIX, is_remote, prefixed

DEFAULT = Path("judgments.yml")
# When it is set and empty, no file is read.
VARIABLE = "JUDGMENTS_CONFIG"


def default_database() -> Path:
    """The warehouse beside the settings file; that of the working folder if only it has one."""
    here = Path("warehouse.duckdb")
    beside = Path(os.environ.get(VARIABLE) or DEFAULT).with_name(here.name)
    return here if here.exists() and not beside.exists() else beside


def configured() -> dict[str, Any]:
    """The file's entries without their prefix, and with paths that start in its folder."""
    path = Path(os.environ.get(VARIABLE, DEFAULT))
    if not path.is_file():
        if os.environ.get(VARIABLE):
            raise UserError(f"the settings file {path} does not exist.")
        return {}
    entries = {
        prefixed(str(name)).removeprefix(PREFIX): value for name, value in entries_of(path).items()
    }
    known = project_vars()["click_judgments_settings"]
    mistakes = [
        f"{path}: {name} is not an input or a setting."
        + "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(name, known, 1))
        for name in entries
        if name not in known
    ]
    if mistakes:
        raise UserError("\njudgments: ".join(mistakes))
    return {
        name: starting_in(path.absolute().parent, value) if name in INPUTS else value
        for name, value in entries.items()
        if value is not None
    }


def parse(text: str | bytes, file: Path | None = None) -> Any:
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        problem = " ".join(str(error).split())
        raise UserError(f"{file or text!s} is not valid YAML: {problem}") from error


def entries_of(path: Path) -> dict[Any, Any]:
    text = path.read_bytes()
    entries = parse(text, path) or {}
    if not isinstance(entries, dict):
        raise UserError(f"{path} must have one `name: value` on each line.")
    written = yaml.compose(text)
    names = [prefixed(key.value) for key, _ in written.value] if written and entries else []
    for name in names:
        if names.count(name) > 1:
            raise UserError(
                f"{path} sets {name.removeprefix(PREFIX)} twice. For several files, give a list."
            )
    return entries


def starting_in(folder: Path, location: Any) -> Any:
    if isinstance(location, list):
        return [starting_in(folder, entry) for entry in location]
    if not isinstance(location, str) or is_remote(location):
        return location
    local = Path(location).expanduser()
    if (folder / local).is_file():
        return glob.escape(str(folder / local))
    return str(glob.escape(str(folder)) / local)
