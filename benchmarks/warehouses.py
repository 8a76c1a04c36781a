"""Times builds on Postgres or Spark, on the tests' private servers. Exits 1 on a missed target."""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import servers

from benchmarks import speed_logs as logs
from benchmarks.speed import Result, parse_options, report
from benchmarks.speed_runs import FEEDS
from harness import host_project

SPARK = {
    "spark.master": "local-cluster[2,1,4096]",
    "spark.executor.memory": "4g",
    "spark.sql.shuffle.partitions": "8",
}
FILES = {feed: f"{feed}/*.parquet" for feed in FEEDS} | {"human_grades": "human_grades.parquet"}
SOURCES = {name: f"{{{{ source('raw', '{name}') }}}}" for name in FILES}


def build(warehouse: Any, log: Path, schema: str) -> float:
    """The seconds that a build takes, once the log is in the warehouse's tables."""
    host_project(warehouse, sources=FILES)
    for name, files in FILES.items():
        warehouse.load(name, duckdb.read_parquet(str(log / files), union_by_name=True))
    warehouse.variables["JUDGMENTS_SCHEMA"] = schema
    started = time.perf_counter()
    steps = warehouse.dbt_build(parse=True, propensity_method="chain", **SOURCES).seconds
    seconds = time.perf_counter() - started
    slowest = sorted(steps, key=steps.get, reverse=True)[:8]
    listed = ", ".join(f"{name.removeprefix('judgments__')} {steps[name]:.0f}" for name in slowest)
    print(f"{log.name} on {type(warehouse).__name__}: {seconds:.0f} s ({listed})", flush=True)
    return seconds


def grades(warehouse: Any) -> set[tuple[int, str, int]]:
    return {(r["query_id"], r["doc_id"], r["grade"]) for r in warehouse.table("judgments__current")}


def results(warehouse: Any, data: Path, work: Path, requests: int) -> Iterator[Result]:
    plain = logs.plain(data / f"plain_{requests}", requests)
    small = logs.plain(data / f"plain_{requests // 10}", requests // 10)

    # This also warms the server up, so that the later builds compare fairly.
    build(warehouse, logs.link_days(plain, work / "thirty_days", logs.DAYS - 1), "judgments")
    build(warehouse, logs.link_days(plain, work / "one_more_day", logs.DAYS), "judgments")
    reference = servers.DuckDB(work / "duckdb")
    build(reference, plain, "judgments")
    expected = grades(reference)
    if not expected:
        sys.exit("The log is too small to publish any grade. Raise --requests.")
    differing = grades(warehouse) ^ expected
    yield "Grades that differ from those of one full build on DuckDB", len(differing), 0

    tenth, full = build(warehouse, small, "tenth"), build(warehouse, plain, "whole")
    yield "Time for ten times the data", full / tenth, 10
    each = (full - tenth) / (10 * (requests - requests // 10))
    print(f"Each further impression takes {1e6 * each:.1f} microseconds.")
    for name, log in [
        ("one query has 40% of requests", logs.hot_query(data / f"hot_{requests}", plain)),
        ("one session has 100k events", logs.long_session(data / f"session_{requests}", plain)),
    ]:
        yield f"Time when {name}, over the plain log", build(warehouse, log, log.name) / full, 1.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warehouse", choices=["postgres", "spark"])
    options = parse_options(parser, 500_000)
    with TemporaryDirectory(dir=options.data) as folder:
        work = Path(folder)
        is_spark = options.warehouse == "spark"
        with servers.spark(work, SPARK) if is_spark else servers.postgres(work) as warehouse:
            report(results(warehouse, options.data, work, options.requests))


if __name__ == "__main__":
    main()
