"""`judgments simulate`: write a log with known truth."""

import shlex
from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from click_judgments.errors import UserError
from click_judgments.files import replace_files
from click_judgments.settings.options import Overwrite, add_options
from click_judgments.settings.simulation import SHOP, Options
from click_judgments.terminal.display import progress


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
    shop: Annotated[bool, typer.Option("--shop", help="A large shop, with a long tail")] = False,
    overwrite: Overwrite = False,
    **chosen: Any,
) -> None:
    """Write a simulated search log, and the truth behind it."""

    from click_judgments.simulator import make_world, write
    from click_judgments.simulator.demo import demo_world, release_files
    from click_judgments.simulator.rankers import demo_runs, write_runs
    from click_judgments.simulator.shop import make_shop

    options = Options(**chosen)
    if demo and (shop or options != Options()):
        raise UserError("--demo is one fixed log, and takes no option that would change it.")
    if shop or options.trading:
        changed = {name: value for name, value in chosen.items() if value != getattr(Options, name)}
        world = make_shop(replace(SHOP, **changed))
    else:
        world = demo_world() if demo else make_world(options)
    layout = layout or ("csv" if demo else "parquet")
    with progress("Simulating days", world.options.days) as update:
        log = write(world, output, layout, overwrite, lambda: update(advance=1))
    if demo and (overwrite or not (log.folder / "runs.csv").exists()):
        write_runs(world, demo_runs(world), log.folder / "runs.csv")
        replace_files({log.folder / name: text for name, text in release_files(world).items()})
    inputs = [w for name, path in log.inputs.items() for w in (f"--{name.replace('_', '-')}", path)]
    print(f"Wrote {world.options.requests:,} simulated searches to {log.folder}. Build them with:")
    print(shlex.join(["judgments", "build", *inputs]))


add_options(
    command,
    {
        f.name: (
            f.type,
            typer.Option(f.default, help=f.metadata["meaning"], rich_help_panel="The log"),
        )
        for f in fields(Options)
        if f.metadata
    },
)
