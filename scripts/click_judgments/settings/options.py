"""The options that name inputs and settings, shared by `build` and `check`."""

import glob
import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
import yaml

from click_judgments.errors import UserError
from click_judgments.settings.config import configured
from click_judgments.settings.names import INPUTS, PREFIX, is_remote, prefixed

Vars = Annotated[str, typer.Option("--vars", help="Settings, as for dbt", show_default=False)]
Assignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="One such setting")
]
Judgments = Annotated[
    Path | None, typer.Option("--judgments", help="A jsonl export to use in place of the warehouse")
]
QueryAliases = Annotated[
    str | None, typer.Option(help="A file of query and same_as, beside the labels' own aliases")
]


def with_input_options(command: Callable[..., None]) -> Callable[..., None]:
    """Puts one option per input, `--set` and `--vars` in the place of the command's `**options`."""
    panel = "Inputs: a file or a quoted glob; repeat an option for several"
    options: dict[str, Any] = {
        name: typer.Option(None, help=meaning, metavar="FILE", rich_help_panel=panel)
        for name, meaning in INPUTS.items()
    }
    options["set"] = typer.Option(
        None, metavar="NAME=VALUE", help="A setting, such as dwell_seconds=30; may be repeated"
    )
    options["vars"] = typer.Option(None, metavar="YAML", help="Settings as dbt takes them")
    signature = inspect.signature(command)
    *own, _ = signature.parameters.values()
    added = [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=option, annotation=list[str] | None
        )
        for name, option in options.items()
    ]
    command.__signature__ = signature.replace(parameters=[*own, *added])  # type: ignore[attr-defined]
    return command


def given_variables(mappings: Iterable[str], assignments: Iterable[str]) -> dict[str, Any]:
    """What `--vars` and `--set` say."""
    variables: dict[str, Any] = {}
    for text in mappings:
        variables |= parse_vars(text)
    for text in assignments:
        name, equals, value = text.partition("=")
        if not equals:
            raise UserError(f"--set takes NAME=VALUE, such as dwell_seconds=30: {text}")
        variables[prefixed(name)] = parse(value)
    return variables


def dbt_variables(options: dict[str, list[str] | None]) -> dict[str, Any]:
    variables = {PREFIX + name: value for name, value in configured().items()}
    variables |= given_variables(options["vars"] or [], options["set"] or [])
    for name in INPUTS:
        given = options[name] or variables.get(PREFIX + name)
        if given:
            paths = [locate(str(path)) for path in (given if isinstance(given, list) else [given])]
            variables[PREFIX + name] = paths if len(paths) > 1 else paths[0]
    return variables


def parse_vars(text: str) -> dict[str, Any]:
    given = parse(text)
    if not isinstance(given, dict):
        raise UserError(f"--vars takes a mapping such as '{{{PREFIX}min_users: 5}}': {text}")
    return {prefixed(str(name)): value for name, value in given.items()}


def parse(text: str) -> Any:
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        raise UserError(f"{text} is not valid YAML: {' '.join(str(error).split())}") from error


def locate(path: str) -> str:
    """dbt runs in its project's folder, and renders a var as a template."""
    if is_remote(path):
        return path
    local = Path(path).expanduser()
    located = str(Path(glob.escape(str(Path.cwd()))) / local)
    if local.is_file():
        located = glob.escape(str(local.absolute()))
    return located.replace("{", "{{ '{' }}")
