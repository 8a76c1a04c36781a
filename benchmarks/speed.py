"""Times `dbt build` against one join-and-count and the release. Exits 1 on a missed target."""

import argparse
import os
import shutil
import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import speed_logs as logs
from benchmarks.speed_runs import Cost, build, check, floor, release
from benchmarks.speed_text import staging_over_reading
from click_judgments.project import project_dir

Result = tuple[str, float, float]


def on_the_plain_log(large: Path, work: Path, rounds: int) -> Generator[Result, None, Cost]:
    build(logs.link_days(large, work / "arriving", logs.DAYS - 1), work / "nightly")
    # It is copied back for each round: at another path, dbt would parse the project anew.
    (work / "nightly").rename(work / "month")
    arrived = logs.link_days(large, work / "arriving", logs.DAYS)
    floors, fulls, nightlies = [], [], []
    for _ in range(rounds):
        floors.append(floor(large))
        fulls.append(build_afresh(large, work / "full"))
        nightlies.append(build_afresh(arrived, work / "nightly", after=work / "month"))
    full, nightly = (sorted(runs)[rounds // 2] for runs in (fulls, nightlies))

    print(f"Floor: {', '.join(f'{seconds:.1f}' for seconds in floors)} s")
    print_steps("Full build", fulls, full)
    yield "Full build over the floor", full.seconds / median(floors), 10
    yield "Peak memory, GiB", max(run.gib for run in fulls), 4
    print_steps("Adding a day", nightlies, nightly)
    yield "One more day on thirty, over the floor", nightly.seconds / median(floors), 4.5
    yield "Warehouse file over its inputs", file_over_inputs(work / "full", large), 1
    return full


def on_the_lifelike_log(log: Path, work: Path, released: Path) -> Iterator[Result]:
    costs = []
    for name, code in [("present", project_dir()), ("released", released)]:
        month, day = (
            build(logs.link_days(log, work / f"{name}_log", days), work / name, code=code)
            for days in (logs.DAYS - 1, logs.DAYS)
        )
        print_steps(f"Thirty lifelike days, {name} code", [month], month)
        print(f"Then one more: {day.seconds:.1f} s.")
        print(f"Its file is {file_over_inputs(work / name, log):.2f} times the inputs.")
        costs.append((month, day))
    (month, day), (old_month, old_day) = costs
    yield "Thirty lifelike days, over the release", month.seconds / old_month.seconds, 0.6
    yield "One more lifelike day, over the release", day.seconds / old_day.seconds, 0.6
    yield "Peak memory on those days, GiB", month.gib, 4


def on_a_small_log(log: Path, work: Path, released: Path) -> Iterator[Result]:
    warm, checks = [], []
    for name, code in [("small", project_dir()), ("small_released", released)]:
        _, *again = (build(log, work / name, code=code).seconds for _ in range(4))
        warm.append(median(again))
        checks.append(check(log, code))
        print(f"A thousandth of the log, {name}: {warm[-1]:.1f} s; checked in {checks[-1]:.1f} s.")
    yield "Warm build of a small log, over the release", warm[0] / warm[1], 0.7
    yield "`judgments check` on it, over the release", checks[0] / checks[1], 0.35


def results(data: Path, work: Path, requests: int, rounds: int) -> Iterator[Result]:
    large, small, tiny = (
        logs.plain(data / f"plain_{requests // part}", requests // part) for part in (1, 10, 1000)
    )
    released = release(work / "release")
    full = yield from on_the_plain_log(large, work, rounds)
    yield from on_a_small_log(tiny, work, released)
    for name, file in [("CSV", "week.csv"), ("JSON Lines", "week.jsonl")]:
        yield (
            f"CPU to stage {name}, over DuckDB's read",
            staging_over_reading(small, work / file),
            2,
        )
    lifelike = logs.lifelike(data / f"lifelike_{requests}", large)
    yield from on_the_lifelike_log(lifelike, work, released)

    limited = build(large, work / "limited", memory="2GiB")
    print(f"Under a 2 GiB limit: {limited.seconds:.1f} s, peak {limited.gib:.1f} GiB.")
    yield "Time under that limit, over the full build", limited.seconds / full.seconds, 3
    tenth = build(small, work / "tenth")
    yield "Time for ten times the data", full.seconds / tenth.seconds, 10
    yield "Memory for ten times the data", full.gib / tenth.gib, 10
    for name, folder, make in [
        ("one query has 40% of requests", "hot", logs.hot_query),
        ("one session has 100k events", "session", logs.long_session),
        ("every list has an order of its own", "shuffled", logs.shuffled),
    ]:
        skewed = build(make(data / f"{folder}_{requests}", large), work / folder)
        yield f"Time when {name}, over the plain log", skewed.seconds / full.seconds, 1.5


def file_over_inputs(folder: Path, log: Path) -> float:
    inputs = sum(file.stat().st_size for file in log.glob("*/*.parquet"))
    return (folder / "warehouse.duckdb").stat().st_size / inputs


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="builds behind each main figure")
    options = parse_options(parser, 5_000_000)
    with TemporaryDirectory(dir=options.data) as work:
        report(results(options.data, Path(work), options.requests, options.rounds))


if __name__ == "__main__":
    main()
