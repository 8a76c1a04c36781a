"""Times `dbt build` against one DuckDB join-and-count. Exits 1 when a target is missed."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import speed_logs as logs
from benchmarks.speed_runs import build, floor

Result = tuple[str, float, float]


def results(data: Path, work: Path, requests: int) -> Iterator[Result]:
    large = logs.plain(data / f"plain_{requests}", requests)
    small = logs.plain(data / f"plain_{requests // 10}", requests // 10)
    hot = logs.hot_query(data / f"hot_{requests // 10}", requests // 10)
    session = logs.long_session(data / f"session_{requests // 10}", small)

    floor_seconds = floor(large)
    full = build(large, work / "full")
    print(f"Floor {floor_seconds:.1f} s. Full build {full.seconds:.1f} s, of which:")
    print_steps(full.steps, full.seconds)
    yield "Full build over the floor", full.seconds / floor_seconds, 10
    yield "Peak memory, GiB", full.gib, 6

    build(logs.link_days(large, work / "arriving", logs.DAYS - 1), work / "nightly")
    nightly = build(logs.link_days(large, work / "arriving", logs.DAYS), work / "nightly")
    print(f"Adding a day {nightly.seconds:.1f} s, of which:")
    print_steps(nightly.steps, nightly.seconds)
    yield "Adding one day to thirty, over the full build", nightly.seconds / full.seconds, 1 / 3

    tenth = build(small, work / "tenth")
    yield "Time for ten times the data", full.seconds / tenth.seconds, 10
    yield "Memory for ten times the data", full.gib / tenth.gib, 10
    for name, log in [
        ("one query has 40% of requests", hot),
        ("one session has 100k events", session),
    ]:
        skewed = build(log, work / log.name)
        yield f"Time when {name}, over the plain log", skewed.seconds / tenth.seconds, 1.5

    limited = build(large, work / "limited", memory="2GiB")
    print(f"Under a 2 GiB limit: {limited.seconds:.1f} s, peak {limited.gib:.1f} GiB.")
    yield "Time under that limit, over the full build", limited.seconds / full.seconds, 3


def print_steps(steps: dict[str, float], total: float) -> None:
    slowest = dict(sorted(steps.items(), key=lambda step: -step[1])[:10])
    slowest[f"{len(steps) - len(slowest)} other steps"] = sum(steps.values()) - sum(
        slowest.values()
    )
    slowest["dbt's start-up"] = total - sum(steps.values())
    for name, seconds in slowest.items():
        print(f"  {seconds:6.1f} s  {name.removeprefix('judgments__')}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=5_000_000)
    parser.add_argument("--data", type=Path, default=Path(".bench"), help="where logs are kept")
    arguments = parser.parse_args()
    data = arguments.data.resolve()
    data.mkdir(exist_ok=True)
    missed = False
    with TemporaryDirectory(dir=data) as work:
        for name, value, limit in results(data, Path(work), arguments.requests):
            missed |= value > limit
            verdict = "MISSED" if value > limit else "ok"
            print(f"{verdict:6} {name}: {value:.2f} (at most {limit:.2f})", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
