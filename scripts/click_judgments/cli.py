"""The `judgments` command."""

import importlib
import pkgutil
import sys

import typer

from click_judgments import commands
from click_judgments.errors import UserError

USER_ERROR_EXIT_CODE = 2


def application() -> typer.Typer:
    """Each module of `commands` gives the command of its own name."""
    app = typer.Typer(
        help="Relevance judgments from search and RAG logs.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        app.command(module.name)(
            importlib.import_module(f"{commands.__name__}.{module.name}").command
        )
    return app


def main() -> None:
    try:
        application()(prog_name="judgments")
    except (UserError, OSError) as error:
        print(f"judgments: {error}", file=sys.stderr)
        sys.exit(USER_ERROR_EXIT_CODE)
