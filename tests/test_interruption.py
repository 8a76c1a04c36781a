"""A build that is killed at any stage leaves whole versions, and the next run completes."""

import os
import signal
import subprocess
import sys

import pytest

from click_judgments.simulator import Options, simulate
from harness import Warehouse, as_vars

pytestmark = pytest.mark.dbt

HISTORY = "from judgments__history order by version, query_id, doc_id"

# The file and its write-ahead log, copied between two steps, are what a kill then would leave.
# So one run yields every stage. At the last, it is really killed.
INTERRUPTED_BUILD = """
import os, shutil, signal, sys
from pathlib import Path
from dbt.cli.main import dbtRunner

database = Path(os.environ["JUDGMENTS_DB"])

def after_each_step(event):
    is_done = event.info.name == "NodeFinished"
    if is_done and event.data.node_info.materialized == "judgments_ledger":
        name = event.data.node_info.node_name
        if name == "judgments__versions":
            os.kill(os.getpid(), signal.SIGKILL)
        (database.parent / name).mkdir()
        for file in database.parent.glob("warehouse.duckdb*"):
            if file.is_file():
                shutil.copy(file, database.parent / name)

dbtRunner(callbacks=[after_each_step]).invoke(["build", "--vars", sys.argv[1]])
"""


@pytest.fixture(scope="module")
def night(shared_warehouse):
    """Version 1 from seven days; then an eighth arrives, and its build is killed."""
    log = simulate(Options(requests=8_000, queries=40, days=8), shared_warehouse.folder, "daily")
    arriving = [max((log.folder / feed).iterdir()) for feed in ("impressions", "clicks", "events")]
    for file in arriving:
        file.rename(file.with_suffix(".waiting"))
    shared_warehouse.dbt_build(**log.inputs)
    for file in arriving:
        file.with_suffix(".waiting").rename(file)
    killed = subprocess.run(
        [sys.executable, "-c", INTERRUPTED_BUILD, as_vars(log.inputs)],
        env=os.environ | shared_warehouse.variables,
        capture_output=True,
        check=False,
    )
    assert killed.returncode == -signal.SIGKILL, killed.stdout
    return log


def test_no_stage_shows_half_a_version(night):
    stages = [Warehouse(folder) for folder in night.folder.glob("judgments__*")]
    assert len(stages) > 8
    for stage in [*stages, Warehouse(night.folder)]:
        whole = stage.tuples("select version, labels from judgments__versions order by 1")
        assert whole == stage.tuples(
            "select version, count(*) from judgments__history group by 1 order by 1"
        )
        assert whole[-1] == stage.tuples("select max(version), count(*) from judgments__current")[0]


@pytest.mark.parametrize("stage", ["daily_counts", "counted_days", "stored_labels", "versions"])
def test_the_next_run_completes(night, stage, warehouse):
    finished = Warehouse(night.folder)
    killed = finished if stage == "versions" else Warehouse(night.folder / f"judgments__{stage}")
    warehouse.copy_of(killed).dbt_build(**night.inputs)
    assert warehouse.rows(HISTORY) == finished.rows(HISTORY)
    assert warehouse.tuples("select outcome from judgments__run_log order by build_id") == [
        ("published",),
        ("unfinished",),
        ("unchanged" if stage == "versions" else "published",),
    ]
    assert warehouse.value("select count(version) from judgments__run_log") == 2
