"""No selection, clone or host setting gets around what protects the history."""

import json

import duckdb
import pytest

from click_judgments.warehouse import FORMAT_VERSION
from harness import ROOT, Warehouse, host_project, invoke, only, write_csv

pytestmark = pytest.mark.dbt

INPUTS = {name: ROOT / "demo" / f"{name}.csv" for name in ("impressions", "clicks", "human_grades")}
OTHER_CUTOFFS = {"grade_cutoffs": [0.2, 0.45, 0.7]}
LEDGERS = ("daily_counts", "counted_days", "stored_labels", "versions", "pair_versions")
RUN_LOG = "select status, outcome, version from judgments__run_log order by build_id"


def history(warehouse):
    return [warehouse.tuples(f"from judgments__{name} order by all") for name in LEDGERS]


@pytest.fixture(scope="module")
def first(shared_warehouse):
    shared_warehouse.dbt_build(**INPUTS)
    return shared_warehouse


@pytest.fixture
def published(first, warehouse):
    return warehouse.copy_of(first)


def rewritten(warehouse, **replacements):
    """The demo's log, with SQL in place of some columns."""
    inputs = {}
    for name in ("impressions", "clicks"):
        rows = duckdb.read_csv(str(INPUTS[name]))
        columns = [f"{replacements.get(c, c)} as {c}" for c in rows.columns]
        inputs[name] = warehouse.folder / f"{name}.csv"
        rows.project(", ".join(columns)).write_csv(str(inputs[name]))
    return inputs


def test_the_demo_does_not_replace_a_history_of_pairs_alone(warehouse):
    rows = [
        {"answer_id": n, "query": f"q{n}", "chunk_id": chunk, "position": at, "cited": at == 1}
        for n in range(20)
        for at, chunk in enumerate("ab", 1)
    ]
    warehouse.dbt_build(retrievals=write_csv(warehouse.folder / "answers.csv", rows), min_events=0)
    pairs = warehouse.rows("from judgments__pair_history order by all")
    assert pairs
    assert not warehouse.rows("from judgments__versions")
    assert "holds the history of real logs" in warehouse.dbt("build", "--fail-fast").output
    assert warehouse.rows("from judgments__pair_history order by all") == pairs

    others = [row | {"query": f"x{row['query']}", "chunk_id": f"{n}"} for n, row in enumerate(rows)]
    theirs = [
        row | {"query": f"y{row['query']}", "chunk_id": f"y{n}"} for n, row in enumerate(rows)
    ]
    for answers, is_taken in [(others, True), (theirs, False)]:
        file = write_csv(warehouse.folder / "answers.csv", answers)
        outcome = warehouse.dbt("build", retrievals=file, min_events=0)
        assert outcome.ok == is_taken
    assert "point JUDGMENTS_DB at another file" in outcome.output
    assert warehouse.value("select max(version) from judgments__pair_versions") == 2


@pytest.mark.parametrize(
    "selection",
    [
        ["--select", "judgments__stg_impressions+"],
        ["--select", "judgments__daily_counts"],
        ["--exclude", "judgments__builds"],
    ],
)
def test_no_selection_lets_the_demo_into_real_history(first, published, selection):
    outcome = published.dbt("build", "--fail-fast", *selection)
    assert not outcome.ok
    assert "holds the history of real logs" in outcome.output
    assert history(published) == history(first)


@pytest.mark.parametrize(
    ("selection", "logged"),
    [
        (["--select", "judgments__candidates+"], []),
        (["--exclude", "judgments__agreement"], [("partial", "partial", None)]),
    ],
)
def test_a_partial_build_says_that_it_published_nothing(first, published, selection, logged):
    outcome = published.dbt_build(*selection, **INPUTS, **OTHER_CUTOFFS)
    assert "nothing was published" in outcome.output
    assert "published version" not in outcome.output
    assert history(published)[2:] == history(first)[2:]
    assert published.tuples(RUN_LOG)[1:] == logged


def test_a_retry_finishes_the_build(published):
    late = published.folder / "grades.csv"
    arguments = ["--vars", json.dumps({"judgments__grade_cutoffs": [0.2, 0.45, 0.7]} | {
        f"judgments__{name}": str(path) for name, path in (INPUTS | {"human_grades": late}).items()
    })]  # fmt: skip
    assert published.plain_dbt("build", *arguments).returncode == 1
    late.write_bytes(INPUTS["human_grades"].read_bytes())
    retried = published.plain_dbt("retry")
    assert retried.returncode == 0, retried.stdout
    assert "published version 2" in retried.stdout
    assert published.tuples(RUN_LOG)[1:] == [("pass", "published", 2)]


@pytest.mark.parametrize(
    "replacements",
    [
        {"doc_id": "'their-' || doc_id"},
        {
            "shown_at": "shown_at + interval 7 second",
            "clicked_at": "clicked_at + interval 7 second",
        },
        {
            "doc_id": "'their-' || doc_id",
            "query": "'their ' || query",
            "shown_at": "shown_at + interval 28 day",
            "clicked_at": "clicked_at + interval 28 day",
        },
    ],
    ids=["other documents", "other searches on the same days", "the days after ours"],
)
def test_another_sites_log_is_refused(first, published, replacements):
    outcome = published.dbt("build", "--fail-fast", **rewritten(published, **replacements))
    assert not outcome.ok
    assert "this is not the log that the warehouse holds" in outcome.output
    assert "To start afresh with another log, point JUDGMENTS_DB at another file" in outcome.output
    assert history(published) == history(first)


def test_another_sites_log_is_refused_although_it_has_a_column_map(first, published):
    inputs = rewritten(published, doc_id="'their-' || doc_id", query="'their ' || query")
    mapped = {"impressions": {"user_id": "session_id"}}
    outcome = published.dbt("build", "--fail-fast", **inputs, column_map=mapped)
    assert "this is not the log that the warehouse holds" in outcome.output
    assert history(published) == history(first)


def test_selecting_the_run_log_publishes_and_closes_the_build(published):
    outcome = published.dbt_build("--select", "+judgments__run_log", **INPUTS, **OTHER_CUTOFFS)
    assert "published version 2" in outcome.output
    assert not published.rows("from judgments__stg_impressions")


def test_allow_unanchored_publishes_without_the_human_grades_that_were_lost(published):
    published.dbt_build(**INPUTS | {"human_grades": None}, **OTHER_CUTOFFS, allow_unanchored=True)
    assert published.tuples(RUN_LOG)[-1] == ("unanchored", "published", 2)


def test_a_ledger_takes_rows_by_name_and_gains_columns(first, published):
    published.tuples(
        """create or replace table judgments__counted_days as
        select build_id, * exclude (build_id, last_shown_at) from judgments__counted_days"""
    )
    published.dbt_build(*only("counted_days"), **INPUTS)
    days = "select day, impressions, first_shown_at, last_shown_at from judgments__counted_days"
    before, after = (sorted(warehouse.tuples(days)) for warehouse in (first, published))
    assert after[-4:] == before[-4:]
    assert after[:-4] == [(*day[:3], None) for day in before[:-4]]


def test_a_newer_format_is_refused_in_one_line(first, published):
    assert published.value("select format_version from judgments__builds") == FORMAT_VERSION
    published.tuples("update judgments__builds set format_version = format_version + 1")
    refusal = f"this warehouse is in format {FORMAT_VERSION + 1}"
    for command in [
        ["show", "tent"],
        ["retract", 1],
        ["build", "--impressions", INPUTS["impressions"]],
    ]:
        result = published.judgments(*command)
        [line] = result.stderr.splitlines()
        assert (result.returncode, refusal in line) == (2, True)
    assert refusal in published.dbt("build", "-s", "judgments__candidates", **INPUTS).output
    assert history(published) == history(first)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Our models in an attached file, tests that only warn, and a mart that reads the labels."""
    host = Warehouse(tmp_path_factory.mktemp("host"))
    host_project(
        host,
        models={"click_judgments": {"+database": "labels", "+schema": "search"}},
        data_tests={"+severity": "warn"},
    )
    mart = "select count(*) as labels from {{ ref('judgments__current') }}"
    (host.folder / "host/models/my_mart.sql").write_text(mart)
    attached = {"path": "labels.duckdb", "alias": "labels"}
    output = {"type": "duckdb", "path": str(host.path), "attach": [attached], "threads": 2}
    outputs = {"prod": output, "ci": output | {"schema": "ci"}}
    profile = {"click_judgments": {"target": "prod", "outputs": outputs}}
    (host.folder / "profiles.yml").write_text(json.dumps(profile))
    host.variables["DBT_PROFILES_DIR"] = str(host.folder)
    host.outcome = host.dbt_build("--select", "+my_mart", parse=True, **INPUTS)
    return host


def in_attached(host, sql):
    with duckdb.connect(str(host.folder / "host/labels.duckdb")) as db:
        return db.execute(f"use main_search; {sql}").fetchall()


def test_selecting_a_mart_publishes_into_an_attached_file_and_logs_the_truth(host):
    assert host.outcome.statuses["judgments__human_agreement"] == "pass"
    assert in_attached(host, RUN_LOG)[0] == ("pass", "published", 1)
    assert in_attached(host, "select count(*) > 100 from judgments__current") == [(True,)]


def test_gates_fail_although_the_host_lowers_their_severity(host):
    runs = {"runs": ROOT / "demo/runs.csv", "baseline_run": "live"}
    strict = {"agreement_fail": 1, "agreement_warn": 1, "grade_cutoffs": [0.05, 0.1, 0.2]}
    outcome = host.dbt("build", parse=True, **INPUTS, **runs, **strict)
    assert {name for name, status in outcome.statuses.items() if status == "error"} == {
        "judgments__human_agreement",
        "judgments__no_ranker_is_worse_than_the_baseline",
    }
    assert "skipped" not in outcome.statuses.values()
    assert not outcome.ok


def test_erase_finds_a_hosts_file_from_another_folder(host):
    erased = host.judgments("--project-dir", "host", "--profiles-dir", ".", "erase", "down jacket")
    assert erased.stdout.startswith("Erased from"), erased.stderr
    assert b"down jacket" not in (host.folder / "host/labels.duckdb").read_bytes()


def test_a_clone_cannot_replace_a_ledger(host):
    before = in_attached(host, "from judgments__versions")
    state = host.folder / "state"
    parsed = host.plain_dbt("parse", "--target", "ci", "--target-path", state)
    assert parsed.returncode == 0, parsed.stdout
    with host.environment():
        clone = ["clone", "--full-refresh", "--state", str(state), "-s", "judgments__versions"]
        _, output = invoke(clone)
    assert "a clone would erase the history" in output
    assert in_attached(host, "from judgments__versions") == before


def test_the_first_of_one_task_for_each_model_fails_with_the_recipe(first, published):
    for model in ("builds", "daily_counts"):
        outcome = published.dbt("run", "--select", f"judgments__{model}", **INPUTS)
        assert not outcome.ok
        assert "dbt build --select package:click_judgments" in outcome.output
    assert published.tuples(RUN_LOG) == first.tuples(RUN_LOG)
