"""Runs the floor query and our commands as processes of their own, and measures them."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

from click_judgments.project import project_dir

RELEASE = "b4f5663"
FEEDS = ("impressions", "clicks", "events")
FLOOR = """
import sys, time, duckdb
db = duckdb.connect()
started = time.perf_counter()
db.execute('''
    create temporary table counts as
    select query, doc_id, position, count(*) as impressions, count(clicks.request_id) as clicks
    from read_parquet(?) as impressions
    left join read_parquet(?) as clicks using (request_id, doc_id)
    group by query, doc_id, position
''', sys.argv[1:])
print(time.perf_counter() - started)
"""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    cpu_seconds: float
    gib: float
    steps: dict[str, float]


def measure(command: list[str], environment: dict[str, str]) -> tuple[Cost, str]:
    started = time.perf_counter()
    with subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed:\n{output}")
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - started, cpu_seconds, usage.ru_maxrss / 2**20, {}), output


def floor(log: Path) -> float:
    """The query alone, without Python's start-up; the better of two runs."""
    command = [sys.executable, "-c", FLOOR, *(f"{log}/{feed}/*.parquet" for feed in FEEDS[:2])]
    return min(float(measure(command, {})[1].split()[-1]) for _ in range(2))


def release(folder: Path) -> Path:
    """The released code, from the git history."""
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=project_dir())
    subprocess.run(["tar", "--extract"], input=archive, cwd=folder, check=True)
    return folder


def build(
    log: Path,
    folder: Path,
    code: Path | None = None,
    memory: str | None = None,
    suffix: str = "parquet",
) -> Cost:
    code = code or project_dir()
    inputs = {f"judgments__{feed}": f"{log}/{feed}/*.{suffix}" for feed in FEEDS}
    inputs["judgments__human_grades"] = f"{log}/human_grades.parquet"
    folder.mkdir(parents=True, exist_ok=True)
    environment = {
        "JUDGMENTS_DB": str(folder / "warehouse.duckdb"),
        "PYTHONPATH": str(code / "scripts"),
        "DBT_PROJECT_DIR": str(code),
        "DBT_PROFILES_DIR": str(code),
        "DBT_TARGET_PATH": str(folder / "target"),
        "DBT_LOG_PATH": str(folder / "logs"),
    } | ({"JUDGMENTS_MEMORY": memory} if memory else {})
    dbt = str(Path(sys.executable).with_name("dbt"))
    cost, _ = measure([dbt, "build", "--vars", json.dumps(inputs)], environment)
    results = json.loads((folder / "target" / "run_results.json").read_text())["results"]
    steps = {r["unique_id"].split(".")[2]: r["execution_time"] for r in results}
    return replace(cost, steps=steps)
