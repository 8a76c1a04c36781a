"""Writes a simulated log, a day at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import duckdb
import numpy as np

from click_judgments.errors import UserError
from click_judgments.settings.simulation import Options
from click_judgments.simulator import agent, tables
from click_judgments.simulator.searches import days
from click_judgments.simulator.world import World, make_world

Layout = Literal["csv", "parquet", "daily"]

DAILY = ("impressions", "clicks", "events")
WHOLE = (
    "human_grades",
    "features",
    "documents",
    "retrievals",
    "truth_pairs",
    "truth_curve",
    "truth_agent_curve",
)
DAY_FILES = "????-??-??.parquet"


@dataclass(frozen=True)
class Log:
    world: World
    folder: Path
    layout: Layout

    def path(self, table: str) -> Path:
        """A file, or a glob of one file per day."""
        if self.layout == "daily" and table in DAILY:
            return self.folder / table / "*.parquet"
        return self.folder / f"{table}.{'csv' if self.layout == 'csv' else 'parquet'}"

    @property
    def inputs(self) -> dict[str, str]:
        """The input settings that read this log, without their prefix."""
        options = self.world.options
        optional = {
            "human_grades": options.graded_queries,
            "retrievals": options.answers,
            "documents": options.trading,
        }
        return {table: str(self.path(table)) for table in [*DAILY, *filter(optional.get, optional)]}


def simulate(options: Options, folder: Path, layout: Layout = "parquet") -> Log:
    return write(make_world(options), folder, layout)


def write(
    world: World,
    folder: Path,
    layout: Layout = "parquet",
    overwrite: bool = False,
    after_each_day: Callable[[], None] = lambda: None,
) -> Log:
    log = Log(world, Path(folder).resolve(), layout)
    for path in map(log.path, DAILY + WHOLE):
        for file in sorted(path.parent.glob(DAY_FILES if path.stem == "*" else path.name)):
            if not overwrite:
                raise UserError(f"{file} exists. Choose another folder, or pass --overwrite.")
            file.unlink()

    impressions = np.zeros(world.is_clickbait.shape, dtype=np.int64)
    with TemporaryDirectory() as scratch, duckdb.connect() as db:
        db.execute("set enable_progress_bar = false")
        tables.define_names(db, world)
        day_folder = log.folder if layout == "daily" else Path(scratch)
        for day in days(world):
            np.add.at(impressions, (day.query[:, None], day.slot), 1)
            for table, sql in tables.day_tables(db, world, day).items():
                save(db.sql(sql), day_folder / table / f"{tables.date_of(world, day.day)}.parquet")
            after_each_day()
        if layout != "daily":
            for table in DAILY:
                save(db.read_parquet(str(day_folder / table / DAY_FILES)), log.path(table))
        closing = tables.closing_tables(db, world, impressions) | agent.agent_tables(db, world)
        for table, sql in closing.items():
            save(db.sql(sql), log.path(table))
    return log


def save(rows: duckdb.DuckDBPyRelation, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".csv":
        rows.write_csv(str(path))
    else:
        rows.write_parquet(str(path))
