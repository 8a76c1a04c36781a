"""Times `dbt build` against one DuckDB join-and-count. Exits 1 when a target is missed."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import speed_logs as logs
from benchmarks.speed_runs import Cost, build, floor

Result = tuple[str, float, float]

# Times vary between runs, so the three that the main targets rest on are medians of this many.
ROUNDS = 3


def results(data: Path, work: Path, requests: int) -> Iterator[Result]:
    large = logs.plain(data / f"plain_{requests}", requests)
    small = logs.plain(data / f"plain_{requests // 10}", requests // 10)
    hot = logs.hot_query(data / f"hot_{requests}", large)
    shuffled = logs.shuffled(data / f"shuffled_{requests}", large)
    session = logs.long_session(data / f"session_{requests}", large)

    build(logs.link_days(large, work / "arriving", logs.DAYS - 1), work / "nightly")
    # It is copied back for each round: at another path, dbt would parse the project anew.
    (work / "nightly").rename(work / "month")
    arrived = logs.link_days(large, work / "arriving", logs.DAYS)
    floors, fulls, nightlies = [], [], []
    for _ in range(ROUNDS):
        floors.append(floor(large))
        fulls.append(build_afresh(large, work / "full"))
        nightlies.append(build_afresh(arrived, work / "nightly", after=work / "month"))
    full, nightly = (sorted(runs)[ROUNDS // 2] for runs in (fulls, nightlies))

    print(f"Floor: {', '.join(f'{seconds:.1f}' for seconds in floors)} s")
    print_steps("Full build", fulls, full)
    yield "Full build over the floor", full.seconds / median(floors), 10
    yield "Peak memory, GiB", max(run.gib for run in fulls), 6
    print_steps("Adding a day", nightlies, nightly)
    yield "Adding one day to thirty, over the full build", nightly.seconds / full.seconds, 1 / 3

    tiny = logs.plain(data / f"plain_{requests // 1000}", requests // 1000)
    first, second = (build(tiny, work / "tiny").seconds for _ in range(2))
    print(f"A thousandth of the log: {first:.1f} s, and {second:.1f} s to build it again.")

    tenth = build(small, work / "tenth")
    yield "Time for ten times the data", full.seconds / tenth.seconds, 10
    yield "Memory for ten times the data", full.gib / tenth.gib, 10
    for name, log in [
        ("one query has 40% of requests", hot),
        ("one session has 100k events", session),
        ("every list has an order of its own", shuffled),
    ]:
        skewed = build(log, work / log.name)
        yield f"Time when {name}, over the plain log", skewed.seconds / full.seconds, 1.5

    limited = build(large, work / "limited", memory="2GiB")
    print(f"Under a 2 GiB limit: {limited.seconds:.1f} s, peak {limited.gib:.1f} GiB.")
    yield "Time under that limit, over the full build", limited.seconds / full.seconds, 3


def build_afresh(log: Path, folder: Path, after: Path | None = None) -> Cost:
    """A build in an empty folder, or in a copy of an earlier build's."""
    shutil.rmtree(folder, ignore_errors=True)
    if after:
        shutil.copytree(after, folder)
    os.sync()
    return build(log, folder)


def print_steps(title: str, runs: list[Cost], shown: Cost) -> None:
    print(f"{title}: {', '.join(f'{run.seconds:.1f}' for run in runs)} s. Of the median:")
    steps = shown.steps
    slowest = dict(sorted(steps.items(), key=lambda step: -step[1])[:14])
    slowest[f"{len(steps) - len(slowest)} other steps"] = sum(steps.values()) - sum(
        slowest.values()
    )
    slowest["dbt's start-up"] = shown.seconds - sum(steps.values())
    for name, seconds in slowest.items():
        print(f"  {seconds:6.1f} s  {name.removeprefix('judgments__')}", flush=True)


def report(measured: Iterator[Result]) -> None:
    missed = False
    for name, value, limit in measured:
        missed |= value > limit
        verdict = "MISSED" if value > limit else "ok"
        print(f"{verdict:6} {name}: {value:.2f} (at most {limit:.2f})", flush=True)
    sys.exit(missed)


def parse_options(parser: argparse.ArgumentParser, requests: int) -> argparse.Namespace:
    parser.add_argument("--requests", type=int, default=requests)
    parser.add_argument("--data", type=Path, default=Path(".bench"), help="where logs are kept")
    options = parser.parse_args()
    options.data = options.data.resolve()
    options.data.mkdir(exist_ok=True)
    return options


def main() -> None:
    options = parse_options(argparse.ArgumentParser(description=__doc__), 5_000_000)
    with TemporaryDirectory(dir=options.data) as work:
        report(results(options.data, Path(work), options.requests))


if __name__ == "__main__":
    main()
