"""The simulated logs of the speed benchmark. Each is made once and kept."""

import shutil
from collections.abc import Callable
from pathlib import Path

import duckdb

from benchmarks.speed_runs import FEEDS
from click_judgments.simulator import Options, simulate

QUERIES, DAYS = 100_000, 31
HOT_SHARE = 0.4
BOT_PERCENT, FILTERED_PERCENT, RARE_PERCENT = 3, 8, 15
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


def lifelike(folder: Path, log: Path) -> Path:
    """The plain log with UUIDs, URLs as ids, bots, filters and a long tail, as sites have."""
    uuid = "md5({0})::uuid::varchar"
    share = "hash({0}, '{1}') % 100 < {2}"
    columns = {
        "request_id": uuid.format("request_id"),
        "session_id": uuid.format("session_id"),
        "doc_id": "'https://shop.example/catalogue/products/' || md5(doc_id)[:12] || '-' || doc_id",
    }
    is_bot = share.format("session_id", "bot", BOT_PERCENT)
    is_rare = share.format("request_id", "rare", RARE_PERCENT)
    is_filtered = share.format("request_id", "filtered", FILTERED_PERCENT)
    of_searches = {
        "user_id": uuid.format(f"if({is_bot}, 'bot' || hash(session_id) % 2, user_id)"),
        "query": f"if({is_rare}, query || ' size ' || hash(request_id) % 50, query)",
        "filters": f"if({is_filtered}, 'colour=red', null)",
    }

    def make(path: Path) -> None:
        for file in [log / "human_grades.parquet", *sorted(log.glob("*/*.parquet"))]:
            rows = duckdb.read_parquet(str(file))
            changed = {name: sql for name, sql in columns.items() if name in rows.columns}
            changed |= of_searches if file.parent.name == "impressions" else {}
            selected = {name: name for name in rows.columns} | changed
            copy = path / file.relative_to(log)
            copy.parent.mkdir(parents=True, exist_ok=True)
            rows.select(
                ", ".join(f"{sql} as {name}" for name, sql in selected.items())
            ).write_parquet(str(copy))

    return kept(folder, make)


def long_tailed(folder: Path, requests: int) -> Path:
    """A shop: 24 results a page, and half of the searches for queries seen under five times."""
    options = Options(
        requests=requests, queries=max(requests // 50, 1), days=DAYS, positions=24, documents=36
    )
    rare = f"query || ' ' || hash(request_id, 'variant') % {max(requests // 20, 1)}"

    def make(path: Path) -> None:
        simulate(options, path, "daily")
        for file in sorted(path.glob("impressions/*.parquet")):
            with duckdb.connect() as db:
                db.read_parquet(str(file)).to_table("shown")
                db.sql(
                    f"select * replace (if(hash(request_id) % 2 = 0, {rare}, query) as query) "
                    "from shown"
                ).write_parquet(str(file))

    return kept(folder, make)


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


def with_csv(folder: Path, log: Path) -> Path:
    """The log with a CSV file beside each Parquet one."""

    def make(path: Path) -> None:
        shutil.copytree(log, path)
        for file in path.glob("*/*.parquet"):
            duckdb.read_parquet(str(file)).write_csv(str(file.with_suffix(".csv")))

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
