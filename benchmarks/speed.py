"""Times `dbt build` against one join-and-count and the release. Exits 1 on a missed target."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import speed_logs as logs
from benchmarks.speed_runs import Cost, build, floor, release
from click_judgments.project import project_dir

Result = tuple[str, float, float]
PARTS = ("plain", "lifelike", "long_tailed", "tiny", "csv", "strain")


class Bench:
    """Each figure is the median of some rounds, in which the present and the released code take
    turns, so that a machine that slows down slows both."""

    def __init__(self, data: Path, work: Path, requests: int, rounds: int) -> None:
        self.data, self.work, self.requests, self.rounds = data, work, requests, rounds
        self.codes = {"present": project_dir(), "released": release(work / "release")}

    def plain_log(self, part: int = 1) -> Path:
        return logs.plain(self.data / f"plain_{self.requests // part}", self.requests // part)

    def empty(self, name: str) -> Path:
        shutil.rmtree(self.work / name, ignore_errors=True)
        os.sync()
        return self.work / name

    def month_and_a_day(self, title: str, log: Path) -> Iterator[Result]:
        runs: dict[tuple[str, int], list[Cost]] = {}
        for _ in range(self.rounds):
            for name, code in self.codes.items():
                folder, arriving = self.empty(name), self.empty("arriving")
                for days in (logs.DAYS - 1, logs.DAYS):
                    cost = build(logs.link_days(log, arriving, days), folder, code)
                    runs.setdefault((name, days), []).append(cost)
        least = floor(log)
        print(f"{title}: the floor is {least:.1f} s.")
        for what, days in [("full build", logs.DAYS - 1), ("one more day", logs.DAYS)]:
            ours, theirs = (sorted(runs[name, days])[self.rounds // 2] for name in self.codes)
            print_steps(f"{title}, {what}, {ours.seconds / least:.1f} floors", ours)
            yield f"{title}, {what}, over the release", ours.seconds / theirs.seconds, 0.65
            yield f"{title}, {what}, peak GiB", ours.gib, 4
        inputs = sum(file.stat().st_size for file in log.glob("*/*.parquet"))
        file = self.work / "present" / "warehouse.duckdb"
        yield f"{title}, file over its inputs", file.stat().st_size / inputs, 1

    def plain(self) -> Iterator[Result]:
        yield from self.month_and_a_day("Plain log", self.plain_log())

    def lifelike(self) -> Iterator[Result]:
        log = logs.lifelike(self.data / f"lifelike_{self.requests}", self.plain_log())
        yield from self.month_and_a_day("Lifelike log", log)

    def long_tailed(self) -> Iterator[Result]:
        requests = self.requests // 10
        log = logs.long_tailed(self.data / f"long_tailed_{requests}", requests)
        yield from self.month_and_a_day("Long-tailed log", log)

    def tiny(self) -> Iterator[Result]:
        seconds: dict[tuple[str, str], list[float]] = {}
        for _ in range(self.rounds):
            for name, code in self.codes.items():
                folder = self.empty(name)
                for start in ("cold", "warm"):
                    cost = build(self.plain_log(1000), folder, code)
                    seconds.setdefault((name, start), []).append(cost.seconds)
        for start in ("cold", "warm"):
            ours, theirs = (median(seconds[name, start]) for name in self.codes)
            yield f"Tiny log, {start} ({ours:.1f} s), over the release", ours / theirs, 0.7

    def csv(self) -> Iterator[Result]:
        log = logs.with_csv(self.data / f"csv_{self.requests // 10}", self.plain_log(10))
        extra: dict[str, list[float]] = {name: [] for name in self.codes}
        for _ in range(self.rounds):
            for name, code in self.codes.items():
                text = build(log, self.empty(name), code, suffix="csv")
                typed = build(log, self.empty(name), code)
                extra[name].append(text.cpu_seconds - typed.cpu_seconds)
        ours, theirs = map(median, extra.values())
        yield f"Extra CPU for CSV ({ours:.1f} s), over the release's", ours / theirs, 0.8

    def strain(self) -> Iterator[Result]:
        large = self.plain_log()
        full = build(large, self.empty("present"))
        limited = build(large, self.empty("present"), memory="2GiB")
        title = f"Time under a 2 GiB limit (peak {limited.gib:.1f}), over the plain log"
        yield title, limited.seconds / full.seconds, 3
        tenth = build(self.plain_log(10), self.empty("present"))
        yield "Time for ten times the data", full.seconds / tenth.seconds, 10
        yield "Memory for ten times the data", full.gib / tenth.gib, 10
        for name, folder, make in [
            ("one query has 40% of requests", "hot", logs.hot_query),
            ("one session has 100k events", "session", logs.long_session),
            ("every list has an order of its own", "shuffled", logs.shuffled),
        ]:
            log = make(self.data / f"{folder}_{self.requests}", large)
            skewed = build(log, self.empty("present"))
            yield f"Time when {name}, over the plain log", skewed.seconds / full.seconds, 1.5


def print_steps(title: str, cost: Cost) -> None:
    print(f"{title}: {cost.seconds:.1f} s. The slowest steps took:")
    for name, seconds in sorted(cost.steps.items(), key=lambda step: -step[1])[:12]:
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
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parse_options(parser, 5_000_000)
    with TemporaryDirectory(dir=options.data) as work:
        bench = Bench(options.data, Path(work), options.requests, options.rounds)
        report(result for part in options.only for result in getattr(bench, part)())


if __name__ == "__main__":
    main()
