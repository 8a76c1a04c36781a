"""The options that several commands share, and how inputs and settings are read from them."""

from collections.abc import Callable, Iterable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from click_judgments.errors import UserError
from click_judgments.settings.config import configured, parse, starting_in
from click_judgments.settings.names import INPUTS, PREFIX, is_remote, listed, prefixed

Vars = Annotated[str, typer.Option("--vars", help="Settings, as for dbt", show_default=False)]
Assignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="One such setting")
]
Judgments = Annotated[
    Path | None, typer.Option("--judgments", help="A jsonl export to use in place of the warehouse")
]
Source = Annotated[
    Literal["clicks", "citations"] | None, typer.Option(show_default="clicks, else citations")
]
Runs = Annotated[
    list[str],
    typer.Argument(metavar="RUN...", help="Files of results, or run_ids in the warehouse"),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace existing files")]
Command = Callable[..., None]


def add_options(command: Command, options: dict[str, tuple[Any, Any]]) -> Command:
    """Puts options, each a type and a default, in the place of the command's `**` parameter."""
    own = [p for p in signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)
        for name, (kind, default) in options.items()
    ]
    command.__signature__ = Signature(own + added)  # type: ignore[attr-defined]
    return command


def with_files(*inputs: str) -> Callable[[Command], Command]:
    """Gives a command an option for each of these inputs, which takes one file."""
    options: dict[str, Any] = {
        name: (str | None, typer.Option(None, help=INPUTS[name], metavar="FILE")) for name in inputs
    }
    return lambda command: add_options(command, options)


def with_input_options(command: Command) -> Command:
    """Gives a command an option for every input, `--set` and `--vars`. Each may be repeated."""
    panel = "Inputs: a file or a quoted glob; repeat an option for several"
    options = {
        name: typer.Option(None, help=meaning, metavar="FILE", rich_help_panel=panel)
        for name, meaning in INPUTS.items()
    }
    options["set"] = typer.Option(
        None, metavar="NAME=VALUE", help="A setting, such as dwell_seconds=30; may be repeated"
    )
    options["vars"] = typer.Option(None, metavar="YAML", help="Settings as dbt takes them")
    return add_options(command, {name: (list[str] | None, o) for name, o in options.items()})


def given_variables(mappings: Iterable[str], assignments: Iterable[str]) -> dict[str, Any]:
    """What `--vars` and `--set` say."""
    variables: dict[str, Any] = {}
    for text in mappings:
        if not isinstance(given := parse(text), dict):
            raise UserError(f"--vars takes a mapping such as '{{{PREFIX}min_users: 5}}': {text}")
        variables |= {prefixed(str(name)): value for name, value in given.items()}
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
            paths = [locate(str(path)) for path in listed(given)]
            variables[PREFIX + name] = paths if len(paths) > 1 else paths[0]
    return variables


def locate(path: str) -> str:
    """dbt runs in its project's folder, and renders a var as a template."""
    return path if is_remote(path) else starting_in(Path.cwd(), path).replace("{", "{{ '{' }}")
