"""Several nights on Postgres or Spark, as a package in a host project, against DuckDB."""

import json
import os
import re
from decimal import Decimal
from unittest import mock

import duckdb
import pytest
import servers
import yaml
from typer.testing import CliRunner

from click_judgments.cli import application
from harness import ROOT, host_project, invoke
from messy_log import messy_log

INPUTS = ("impressions", "clicks", "events", "human_grades", "retrievals", "runs")
TIMES = {"impressions": "shown_at", "clicks": "clicked_at", "events": "occurred_at"}
# When and where a run happened, and how a warehouse words a faulty row.
VOLATILE = {"invocation_id", "started_at", "finished_at", "published_at", "retracted_at", "detail"}
SETTINGS = {"propensity_method": "chain"} | {
    name: "{{ source('raw', '" + name + "') }}" for name in INPUTS
}
PUBLIC_TABLES = sorted(
    model["name"]
    for file in (ROOT / "models").rglob("*.yml")
    for model in yaml.safe_load(file.read_text()).get("models", [])
    if model.get("config", {}).get("access") == "public"
)


def load(warehouse, folder, first_day, last_day):
    """The demo and the messy log, which lies on its first day. Events arrive as text."""
    messy = messy_log().write(folder)
    db = duckdb.connect()
    for name in INPUTS:
        files = [str(ROOT / "demo" / f"{name}.csv"), *([messy[name]] if name in messy else [])]
        rows = db.read_csv(files, union_by_name=True, all_varchar=name == "events", sample_size=-1)
        if name in TIMES:
            day = f"{TIMES[name]}::timestamp::date - date '2026-03-02'"
            rows = rows.filter(f"{day} between {first_day} and {last_day}")
        warehouse.load(name, rows)


def comparable(rows):
    def plain(value):
        return float(value) if isinstance(value, Decimal) else value

    kept = [{k: plain(v) for k, v in sorted(row.items()) if k not in VOLATILE} for row in rows]
    return sorted(
        kept, key=lambda row: [f"{v:.4f}" if isinstance(v, float) else str(v) for v in row.values()]
    )


def public_tables(warehouse):
    tables = {name: warehouse.table(name) for name in PUBLIC_TABLES}
    # Only DuckDB runs the Python fits, which it shows beside the method in use.
    tables["judgments__propensities"] = [
        row for row in tables["judgments__propensities"] if row["method"] in ("chain", "seed")
    ]
    return {name: comparable(rows) for name, rows in tables.items()}


def nights(warehouse):
    """Three weeks; a fourth, with the first gone from the raw logs; then a retraction, an erasure
    and a full refresh."""
    host_project(warehouse, sources=INPUTS)
    stages = []
    load(warehouse, warehouse.folder / "messy", 0, 20)
    warehouse.build(parse=True, **SETTINGS)
    stages.append(public_tables(warehouse))

    load(warehouse, warehouse.folder / "messy", 7, 9999)
    warehouse.build(parse=True, **SETTINGS)
    stages.append(public_tables(warehouse))

    for macro, arguments in [("retract", {"version": 2}), ("erase", {"query": "Trail Runner"})]:
        with warehouse.environment():
            command = ["run-operation", f"judgments_{macro}", "--args", json.dumps(arguments)]
            result, output = invoke(command)
        assert result.success, output
    warehouse.build("--full-refresh", parse=True, grade_cutoffs=[0.2, 0.45, 0.7], **SETTINGS)
    return [*stages, public_tables(warehouse)]


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    warehouse = servers.DuckDB(tmp_path_factory.mktemp("duckdb"))
    warehouse.stages = nights(warehouse)
    return warehouse


@pytest.fixture(scope="module", params=["postgres", "spark"])
def other(request, tmp_path_factory):
    with getattr(servers, request.param)(tmp_path_factory.mktemp(request.param)) as warehouse:
        warehouse.stages = nights(warehouse)
        yield warehouse


@pytest.mark.parametrize("table", PUBLIC_TABLES)
def test_public_tables_equal_duckdbs_after_every_night(other, reference, table):
    for ours, theirs in zip(reference.stages, other.stages, strict=True):
        assert len(theirs[table]) == len(ours[table])
        for expected, row in zip(ours[table], theirs[table], strict=True):
            assert row == {
                name: pytest.approx(value, rel=1e-6, abs=2e-6)
                if isinstance(value, float)
                else value
                for name, value in expected.items()
            }


def test_the_nights_did_what_they_were_meant_to(other):
    last = other.stages[-1]
    assert [v["version"] for v in last["judgments__versions"] if v["source"] == "clicks"] != [1]
    assert {r["version"] for r in last["judgments__current"] if r["source"] == "clicks"} == {3}
    queries = {row["query"] for row in last["judgments__history"]}
    assert "trail runner" not in queries
    assert any(query.startswith("[erased") for query in queries)
    assert "o'neil \\ ${x}" in {row["query"] for row in last["judgments__candidates"]}


@pytest.mark.parametrize("other", ["postgres"], indirect=True)
def test_no_model_joins_queries_or_requests_by_looping(other):
    """The time of such a loop is quadratic in the size of the log."""
    plans = re.split(r"LOG: +duration", other.server_log.read_text())
    writes = [plan for plan in plans if re.search(r"(?i)create +table|insert +into", plan)]
    assert len(writes) > 100
    loop = r"Join Filter: .*\.(query_id|request_key|session_key|pair_key) = "
    assert not {re.search(r"judgments__\w+", plan)[0] for plan in writes if re.search(loop, plan)}


def test_pin_runs_the_same_fit_on_the_warehouses_counts(other, reference):
    seed = other.folder / "pinned.csv"
    environment = {"DBT_TARGET": other.variables["DBT_TARGET"], "JUDGMENTS_DB": str(other.path)}
    environment |= {k: v for k, v in other.variables.items() if k.startswith("PG")}
    arguments = ["--project-dir", other.variables["DBT_PROJECT_DIR"], "--profiles-dir", str(ROOT)]
    with mock.patch.dict(os.environ, environment):
        CliRunner().invoke(
            application(),
            [*arguments, "propensity", "--pin", "--output", str(seed)],
            catch_exceptions=False,
        )
    pinned = duckdb.read_csv(str(seed)).select("page_offset, position, propensity")
    assert sorted(pinned.fetchall()) == reference.tuples(
        "select page_offset, position, propensity from judgments__propensities "
        "where source = 'clicks' and method = 'em' order by all"
    )
