"""`judgments simulate`: write a log with known truth."""

import inspect
import shlex
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from click_judgments.errors import UserError
from click_judgments.files import replace_files
from click_judgments.simulation_options import Options


def command(
    output: Annotated[Path, typer.Option(help="Folder to write into")] = Path("simulated"),
    layout: Annotated[
        Literal["csv", "parquet", "daily"] | None,
        typer.Option(
            help="One file per input, or one Parquet file per input and day",
            show_default="parquet; csv for the demo",
        ),
    ] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Write the bundled shop log")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace existing files")] = False,
    **chosen: Any,
) -> None:
    """Write a simulated search log, and the truth behind it."""
    from rich.console import Console
    from rich.progress import Progress

    from click_judgments.simulator import make_world, write
    from click_judgments.simulator.demo import demo_world, release_files
    from click_judgments.simulator.rankers import demo_runs, write_runs

    options = Options(**chosen)
    if demo and options != Options():
        raise UserError("--demo is one fixed log, and takes no option that would change it.")
    world = demo_world() if demo else make_world(options)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Simulating days", total=world.options.days)
        layout = layout or ("csv" if demo else "parquet")
        log = write(world, output, layout, overwrite, lambda: progress.advance(task))
    if demo and (overwrite or not (log.folder / "runs.csv").exists()):
        write_runs(world, demo_runs(world), log.folder / "runs.csv")
        replace_files({log.folder / name: text for name, text in release_files(world).items()})
    inputs = [w for name, path in log.inputs.items() for w in (f"--{name.replace('_', '-')}", path)]
    print(f"Wrote {world.options.requests:,} simulated searches to {log.folder}. Build them with:")
    print(shlex.join(["judgments", "build", *inputs]))


def with_simulator_options(signature: inspect.Signature) -> inspect.Signature:
    """Puts one option for each described field of `Options` in the place of `**chosen`."""
    *own, _ = signature.parameters.values()
    simulator = [
        inspect.Parameter(
            option.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=typer.Option(
                option.default, help=option.metadata["meaning"], rich_help_panel="The log"
            ),
            annotation=option.type,
        )
        for option in fields(Options)
        if option.metadata
    ]
    return signature.replace(parameters=[*own, *simulator])


command.__signature__ = with_simulator_options(inspect.signature(command))  # type: ignore[attr-defined]
