"""Several nights on Postgres or Spark, as a package in a host project, against DuckDB."""

import json
import os
import re
from unittest import mock

import duckdb
import pytest
import servers
from typer.testing import CliRunner

from click_judgments.cli import application
from harness import ROOT, comparable, host_project, invoke, nearly, public_tables, write_csv
from logs import at
from messy_log import messy_log

pytestmark = pytest.mark.dbt

INPUTS = ("impressions", "clicks", "events", "human_grades", "retrievals", "runs", "model_scores")
MADE_UP = ("ubi", "documents", "query_aliases")
TIMES = {"impressions": "shown_at", "clicks": "clicked_at", "events": "occurred_at"}
SETTINGS = {"propensity_method": "chain", "baseline_run": "worse"} | {
    name: "{{ source('raw', '" + name + "') }}" for name in INPUTS + MADE_UP
}
PUBLIC_TABLES = public_tables()


def with_swaps(log):
    for n in range(60):
        request = log.search("swapped", "bac" if n % 3 == 0 else "abc", shown_at=at(n))
        for row in log.impressions[-3:]:
            row["original_position"] = "abc".index(row["doc_id"]) + 1
        log.click(request, "abba"[n % 4], n + 1)
    return log


def with_trade_and_tests(log):
    """Adverts, carts from the list, an A/B test and an interleaved one."""
    for n in range(160):
        arm = "new" if n % 2 else "control"
        request = log.search("tested", experiment="split" if n < 100 else "draft", ranker=arm)
        log.impressions[-1]["placement"] = "ad"
        if n >= 100:
            log.impressions[-3]["team"], log.impressions[-2]["team"] = "control", "new"
        if n % 3:
            log.click(request, "ab"[n % 5 > 0])
        elif n % 4:
            log.event(request, "add_to_cart", 5, doc_id="a")
    return log


def ubi_records():
    """Hit lists and clicks on the demo's eighth day, with the nested parts as JSON text."""
    when = at(days=7).isoformat()
    for n in range(20):
        search = {"query_id": f"ubi{n}", "client_id": f"client{n}", "timestamp": when}
        yield search | {"user_query": "from ubi", "query_response_hit_ids": '["007", "b"]'}
        clicked = {"object": {"object_id": "b"}, "position": {"ordinal": 2}}
        yield search | {"action_name": "click", "event_attributes": json.dumps(clicked)}
    # A second page, and hits that are Lucene's numbers.
    for n in range(6):
        search = {"query_id": f"paged{n}", "client_id": f"client{n}", "timestamp": when}
        search |= {"application": "numbers", "query_attributes": json.dumps({"page": 1 + n // 4})}
        yield search | {"user_query": "paged", "query_response_hit_ids": "[4, 17]"}
        seen = {"object": {"object_id": "c"}, "position": {"ordinal": 1}}
        yield search | {"action_name": "impression", "event_attributes": json.dumps(seen)}


def load(warehouse, folder, first_day, last_day):
    """The demo, and the messy log on its first day. Events and UBI records arrive as text."""
    messy = with_trade_and_tests(with_swaps(messy_log())).write(folder)
    db = duckdb.connect()
    ubi = write_csv(folder / "ubi.csv", list(ubi_records()))
    warehouse.load("ubi", db.read_csv(str(ubi), all_varchar=True))
    variant = "select 'red' as doc_id, 'parent' as parent_id"
    warehouse.load("documents", db.sql(f"from '{ROOT}/demo/documents.csv' union by name {variant}"))
    warehouse.load("query_aliases", db.sql("select 'Daypack' as query, 'headlamp' as same_as"))
    for name in INPUTS:
        files = [str(ROOT / "demo" / f"{name}.csv"), *([messy[name]] if name in messy else [])]
        files += [str(ROOT / "demo/new_ranker.csv")] if name == "runs" else []
        rows = db.read_csv(files, union_by_name=True, all_varchar=name == "events", sample_size=-1)
        if name in TIMES:
            day = f"{TIMES[name]}::timestamp::date - date '2026-03-02'"
            rows = rows.filter(f"{day} between {first_day} and {last_day}")
        warehouse.load(name, rows)


def read_tables(warehouse):
    tables = {name: warehouse.table(name) for name in PUBLIC_TABLES}
    # Only DuckDB runs the Python fits, which it shows beside the method in use.
    tables["judgments__propensities"] = [
        row for row in tables["judgments__propensities"] if row["method"] in ("chain", "seed")
    ]
    return {name: comparable(rows) for name, rows in tables.items()}


def nights(warehouse):
    """Three weeks; a fourth, with the first gone from the raw logs; then a retraction, an erasure,
    a day taken out, and a full refresh."""
    host_project(warehouse, sources=INPUTS + MADE_UP)
    stages = []
    load(warehouse, warehouse.folder / "messy", 0, 20)
    warehouse.dbt_build(parse=True, **SETTINGS)
    stages.append(read_tables(warehouse))

    load(warehouse, warehouse.folder / "messy", 7, 9999)
    warehouse.dbt_build(parse=True, **SETTINGS)
    stages.append(read_tables(warehouse))

    for macro, arguments in {
        "retract": {"version": 2},
        "erase": {"query": "Trail Runner"},
        "forget": {"first": "2026-03-04", "confirm": True},
    }.items():
        with warehouse.environment():
            command = ["run-operation", f"judgments_{macro}", "--args", json.dumps(arguments)]
            result, output = invoke(command)
        assert result.success, output
    warehouse.dbt_build("--full-refresh", parse=True, grade_cutoffs=[0.2, 0.45, 0.7], **SETTINGS)
    return [*stages, read_tables(warehouse)]


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    warehouse = servers.DuckDB(tmp_path_factory.mktemp("duckdb"))
    warehouse.stages = nights(warehouse)
    return warehouse


@pytest.fixture(scope="module", params=["postgres", "spark"])
def other(request, tmp_path_factory):
    with servers.start(request.param, tmp_path_factory.mktemp(request.param)) as warehouse:
        warehouse.stages = nights(warehouse)
        yield warehouse


@pytest.mark.parametrize("table", PUBLIC_TABLES)
def test_public_tables_equal_duckdbs_after_every_night(other, reference, table):
    for ours, theirs in zip(reference.stages, other.stages, strict=True):
        assert len(theirs[table]) == len(ours[table])
        for expected, row in zip(ours[table], theirs[table], strict=True):
            assert row == nearly(expected)


def test_no_table_is_compared_only_while_it_is_empty(other):
    assert [name for name in PUBLIC_TABLES if not any(s[name] for s in other.stages)] == []


def test_the_nights_did_what_they_were_meant_to(other):
    last = other.stages[-1]
    from_ubi = [row for row in last["judgments__candidates"] if row["query"] == "from ubi"]
    assert {(row["doc_id"], row["clicks"]) for row in from_ubi} == {("007", 0), ("b", 20)}
    days = {str(row["day"]) for row in other.table("judgments__daily_counts")}
    assert "2026-03-03" in days and "2026-03-04" not in days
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


@pytest.mark.parametrize("other", ["postgres"], indirect=True)
def test_a_build_and_an_operation_in_a_clone_leave_production_untouched(other):
    ledgers = ["builds", "counted_days", "query_texts", "retractions", "versions"]
    before = [comparable(other.table(f"judgments__{name}")) for name in ledgers]
    state = other.folder / "production"
    assert other.plain_dbt("parse", "--target-path", state).returncode == 0
    with mock.patch.dict(other.variables, {"JUDGMENTS_SCHEMA": "ci"}):
        assert other.plain_dbt("clone", "--state", state).returncode == 0
        retracted = other.plain_dbt("run-operation", "judgments_retract", "--args", "{version: 3}")
        assert retracted.returncode == 0, retracted.stdout
        assert other.plain_dbt("clone", "--state", state, "--full-refresh").returncode != 0
    with mock.patch.dict(other.variables, {"JUDGMENTS_SCHEMA": "ci_again"}):
        assert other.plain_dbt("clone", "--state", state).returncode == 0
        outcome = other.dbt_build(parse=True, grade_cutoffs=[0.1, 0.3, 0.6], **SETTINGS)
    assert "clicks: published version 4" in outcome.output
    assert [comparable(other.table(f"judgments__{name}")) for name in ledgers] == before


@pytest.mark.parametrize("other", ["postgres"], indirect=True)
def test_selecting_a_mart_publishes_in_a_new_schema(other):
    mart = "select count(*) as labels from {{ ref('judgments__history') }}"
    (other.folder / "host/models/my_mart.sql").write_text(mart)
    with mock.patch.dict(other.variables, {"JUDGMENTS_SCHEMA": "new"}):
        other.dbt_build("--select", "+my_mart", parse=True, **SETTINGS)
    cursor = other.connection().cursor()
    cursor.execute("select distinct status, outcome from new.judgments__run_log")
    assert cursor.fetchall() == [("pass", "published")]
