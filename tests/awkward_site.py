"""The demo with awkward and rare queries added, built once for every module that reads it."""

import csv
import fcntl
import os
import shutil

from harness import ROOT, Warehouse, write_csv

INPUTS = ["impressions", "clicks", "events", "human_grades", "retrievals", "runs"]
MARKUP = "</script><img src=x onerror=alert(1)><!-- $\\frac{$ {{ 7*7 }} `é猫` &amp;\"'"
RENAMED = {
    "query": {"tent": f"tent {MARKUP}"},
    "doc_id": {"ridgeline-trail-runner": f"doc {MARKUP}"},
    "run_id": {"worse": f"run {MARKUP}"},
    "device": {"desktop": f"device {MARKUP}"},
    "model": {"agent-1": f"model {MARKUP}"},
}
# The word is in every query that fewer than three users asked, by every way that one can arrive.
SECRET = "confidential"
RARE, UNLOGGED, BROKEN = (f"{SECRET} {kind}" for kind in ["rare", "unlogged", "broken"])
WHEN = "2026-03-20 10:00:00"


def additions():
    """Two users ask the rare query thirty times; people graded it, and one ranker fails on it."""
    asked = [(f"rare{n}", f"rare-user{n % 2}") for n in range(30)]
    results = [(1, "good"), (2, "bad")]
    return {
        "impressions": [
            {"request_id": id, "query": RARE, "doc_id": doc, "position": at, "user_id": user}
            | {"shown_at": WHEN, "device": "mobile"}
            for id, user in asked
            for at, doc in results
        ]
        + [{"request_id": "broken", "query": BROKEN, "doc_id": "good", "position": BROKEN}],
        "clicks": [{"request_id": id, "doc_id": "good", "clicked_at": WHEN} for id, _ in asked],
        "retrievals": [
            {"answer_id": id, "query": RARE, "chunk_id": doc, "position": at, "user_id": user}
            | {"cited": doc == "bad", "answered_at": WHEN, "model": "agent-2"}
            | {"chunking_version": "sections", "outcome": "edited" if n % 3 else "accepted"}
            for n, (id, user) in enumerate(asked)
            for at, doc in results
        ],
        "human_grades": [
            {"query": query, "doc_id": doc, "grade": 3 * (doc == "good")}
            for query in [RARE, UNLOGGED]
            for _, doc in results
        ],
        "runs": [
            {"run_id": run, "query": query, "doc_id": doc, "rank": 1}
            for query in [RARE, UNLOGGED]
            for run, doc in [("live", "good"), ("worse", "bad")]
        ],
    }


def write_inputs(folder):
    added = additions()
    for name in INPUTS:
        with (ROOT / "demo" / f"{name}.csv").open(encoding="utf-8") as file:
            rows = [*csv.DictReader(file), *added.get(name, [])]
        renamed = [{k: RENAMED.get(k, {}).get(v, v) for k, v in row.items()} for row in rows]
        write_csv(folder / f"{name}.csv", renamed)


class Site:
    """A copy of the built warehouse, for one module or test to change as it likes."""

    def __init__(self, tmp_path_factory):
        base = tmp_path_factory.getbasetemp()
        shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "awkward_site"
        original = Warehouse(shared)
        self.settings = {name: shared / f"{name}.csv" for name in INPUTS}
        self.settings |= {"baseline_run": "live", "gate_labels": "human", "segment_by": "device"}
        self.settings |= {"max_daily_searches": 15}
        with (shared / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not original.path.exists():
                write_inputs(shared)
                original.attempt(**self.settings)
            self.warehouse = Warehouse(tmp_path_factory.mktemp("site"))
            shutil.copy(original.path, self.warehouse.path)
