"""The simulated logs of the speed benchmark. Each is made once and kept."""

import shutil
from collections.abc import Callable
from pathlib import Path

import duckdb

from benchmarks.speed_runs import FEEDS
from click_judgments.simulator import Options, simulate

QUERIES, DAYS = 100_000, 31
HOT_SHARE = 0.4
LONG_SESSION_EVENTS = 100_000


def kept(folder: Path, make: Callable[[Path], object]) -> Path:
    if not folder.exists():
        print(f"Simulating {folder.name} ...", flush=True)
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        make(partial)
        partial.rename(folder)
    return folder


def plain(folder: Path, requests: int) -> Path:
    options = Options(requests=requests, queries=QUERIES, days=DAYS)
    return kept(folder, lambda path: simulate(options, path, "daily"))


def hot_query(folder: Path, log: Path) -> Path:
    """The plain log, with two requests in five moved to one query. They keep their
    documents, so that query shows most of the catalogue."""

    def make(path: Path) -> None:
        shutil.copytree(log, path)
        for file in sorted(path.glob("impressions/*.parquet")):
            hot = f"hash(request_id) % 100 < {100 * HOT_SHARE}"
            rows = duckdb.read_parquet(str(log / "impressions" / file.name))
            rows.select(f"* replace (if({hot}, 'hot', query) as query)").write_parquet(str(file))

    return kept(folder, make)


def shuffled(folder: Path, log: Path) -> Path:
    """The plain log with each list in an order of its own, as on a site that personalises all."""

    def make(path: Path) -> None:
        shutil.copytree(log, path)
        place = "row_number() over (partition by request_id order by hash(request_id || doc_id))"
        for file in sorted(path.glob("impressions/*.parquet")):
            rows = duckdb.read_parquet(str(log / "impressions" / file.name))
            moved = rows.select(f"* replace ({place} as position)")
            moved.order("shown_at, request_id, position").write_parquet(str(file))

    return kept(folder, make)


def long_session(folder: Path, log: Path) -> Path:
    """The plain log, plus one session that clicks, returns and buys the same result all day."""

    def make(path: Path) -> None:
        shutil.copytree(log, path)
        first = sorted(path.glob("impressions/*.parquet"))[0]
        with duckdb.connect() as db:
            db.read_parquet(str(first)).limit(1).to_table("shown")
            db.sql(
                f"select *, shown_at + to_milliseconds(500 * i) as moment "
                f"from shown, range({LONG_SESSION_EVENTS}) as steps(i)"
            ).to_table("steps")
            db.sql("select request_id, doc_id, moment as clicked_at from steps").write_parquet(
                str(path / "clicks" / "long_session.parquet")
            )
            db.sql(
                "select if(i % 2 = 0, request_id, null) as request_id, session_id, doc_id, "
                "if(i % 2 = 0, 'return', 'purchase') as event_type, moment as occurred_at "
                "from steps"
            ).write_parquet(str(path / "events" / "long_session.parquet"))

    return kept(folder, make)


def link_days(log: Path, folder: Path, days: int) -> Path:
    """A folder in which only the log's first days have arrived."""
    for feed in FEEDS:
        (folder / feed).mkdir(parents=True, exist_ok=True)
        for file in sorted((log / feed).iterdir())[:days]:
            if not (folder / feed / file.name).exists():
                (folder / feed / file.name).hardlink_to(file)
    shutil.copy(log / "human_grades.parquet", folder)
    return folder
