"""The `judgments` command."""

import functools
import importlib
import os
import pkgutil
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from click_judgments import commands
from click_judgments.errors import UserError
from click_judgments.settings import config
from click_judgments.settings.options import Command, add_options

USER_ERROR_EXIT_CODE = 2
Config = Annotated[
    Path | None,
    typer.Option("--config", help="Inputs and settings", show_default=str(config.DEFAULT)),
]


def choose_warehouse(
    database: Annotated[
        Path | None, typer.Option(help="The DuckDB file", envvar="JUDGMENTS_DB")
    ] = None,
    target: Annotated[
        str | None, typer.Option(help="A dbt target, such as postgres", envvar="DBT_TARGET")
    ] = None,
    profiles_dir: Annotated[
        Path | None, typer.Option(help="Your own profiles.yml", envvar="JUDGMENTS_PROFILES_DIR")
    ] = None,
    project_dir: Annotated[
        Path | None,
        typer.Option(help="A dbt project that installs ours", envvar="JUDGMENTS_PROJECT_DIR"),
    ] = None,
    config_file: Config = None,
) -> None:
    chosen = {
        config.VARIABLE: config_file,
        "JUDGMENTS_DB": database,
        "DBT_TARGET": target,
        "JUDGMENTS_PROFILES_DIR": profiles_dir,
        "JUDGMENTS_PROJECT_DIR": project_dir,
    }
    os.environ.update({name: str(value) for name, value in chosen.items() if value})


def with_config(command: Command) -> Command:
    """Lets `--config` follow the command's name too, and reports the file's mistakes first."""

    @functools.wraps(command)
    def configured(call: typer.Context, config_file: Path | None, **options: Any) -> None:
        config_file = config_file or call.find_root().params["config_file"]
        if call.info_name == "evaluate" and options["judgments"] and not config_file:
            # A committed file's verdict must not depend on the folder that it is asked in.
            os.environ[config.VARIABLE] = ""
        choose_warehouse(config_file=config_file)
        config.configured()
        command(**options)

    return add_options(configured, {"call": (typer.Context, None), "config_file": (Config, None)})


def application() -> typer.Typer:
    """Each module of `commands` gives the command of its own name."""
    app = typer.Typer(
        help="Relevance judgments from search and RAG logs.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(choose_warehouse)
    for module in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{module.name}").command
        app.command(module.name)(with_config(command))
    return app


def main() -> None:
    try:
        application()(prog_name="judgments")
    except (UserError, OSError) as error:
        print(f"judgments: {error}", file=sys.stderr)
        sys.exit(USER_ERROR_EXIT_CODE)
