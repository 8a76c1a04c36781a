"""Aliases pool the evidence of spellings, without a recount and without naming a rare one."""

import hashlib
import json

import pytest

from click_judgments.rendering.sql_models import first_build
from harness import TINY, Warehouse, write_csv
from logs import HandLog, at
from test_privacy import holding

RARE = "confidential sofa"
SETTINGS = TINY | {"min_users": 3, "accept_changes": True}


def ask(log, query, users, doc="a", day=0, **columns):
    for n in users:
        request = log.search(query, user_id=f"user{n}", shown_at=at(n * 100, day), **columns)
        log.click(request, doc, n * 100 + 1, day)


def aliases_file(folder, *rows):
    records = [dict(zip(("query", "same_as", "context"), row, strict=False)) for row in rows]
    return str(write_csv(folder / "aliases.csv", records))


@pytest.fixture(scope="module")
def pooled(tmp_path_factory):
    """The aliases arrive when the first day's logs are gone."""
    warehouse, log, later = Warehouse(tmp_path_factory.mktemp("pooled")), HandLog(), HandLog()
    ask(log, "sofa", range(10))
    ask(log, "sofas", range(5, 20), doc="b")
    ask(log, RARE, [30], doc="b")
    for day in (5, 6):
        ask(log, "lamp", range(10), day=day)
    warehouse.build(**log.write(warehouse.folder), **SETTINGS)
    later.impressions = [row for row in log.impressions if row["query"] == "lamp"]
    later.clicks = log.clicks[-20:]
    grades = [{"query": RARE, "doc_id": doc, "grade": 3} for doc in ("a", "never shown")]
    warehouse.settings = SETTINGS | later.write(warehouse.folder)
    warehouse.settings |= {
        "query_aliases": aliases_file(warehouse.folder, ("Sofas", "sofa"), (RARE, "sofas")),
        "human_grades": write_csv(warehouse.folder / "grades.csv", grades),
        "allow_unanchored": True,
    }
    warehouse.build(**warehouse.settings)
    return warehouse


def test_old_days_are_pooled_without_their_logs(pooled):
    assert pooled.tuples(
        "select query, doc_id, impressions, clicks from judgments__current "
        "where query <> 'lamp' order by all"
    ) == [("sofa", "a", 26, 10), ("sofa", "b", 26, 16), ("sofa", "c", 26, 0)]
    [(requests, users)] = pooled.tuples(
        "select requests, users_at_least from judgments__query_health where query = 'sofa'"
    )
    assert requests == 26
    assert 15 < users <= 21


def test_either_spelling_finds_the_same_grades(pooled, tmp_path):
    assert pooled.judgments("show", "SOFAS").stdout == pooled.judgments("show", "sofa").stdout != ""
    assert pooled.tuples(
        "select distinct query from judgments__combined where origin = 'human'"
    ) == [("sofa",)]
    run = [
        {"run_id": query, "query": query, "doc_id": doc, "rank": rank}
        for query in ("sofa", "sofas")
        for rank, doc in enumerate("cab", 1)
    ]
    file = write_csv(tmp_path / "run.csv", run)
    pooled.judgments("export", "--output", tmp_path / "labels.jsonl")
    for where, options in [(pooled, []), (Warehouse(tmp_path), ["--judgments", "labels.jsonl"])]:
        metrics = json.loads(where.judgments("evaluate", file, "--json", *options).stdout)
        sofa, sofas = (
            {
                (r["labels"], r["metric"]): r["value"]
                for r in metrics["run_metrics"]
                if r["run_id"] == n
            }
            for n in ("sofa", "sofas")
        )
        assert sofa == sofas
        assert 0 < sofa["clicks", "nDCG@10"] < 1


@pytest.mark.dbt
def test_a_rare_spelling_is_not_shared_and_can_be_erased(pooled, warehouse):
    warehouse.copy_of(pooled).dbt_build(**pooled.settings)
    assert warehouse.judgments("export", "--combined", "--output", "all.jsonl").returncode == 0
    assert RARE not in (warehouse.folder / "all.jsonl").read_text()
    assert not [name for name in holding(warehouse.folder, RARE) if name.endswith(".parquet")]
    assert "judgments__spellings.parquet" in holding(warehouse.folder, "sofas")

    assert holding(warehouse.folder, RARE)
    assert warehouse.judgments("erase", RARE).returncode == 0
    assert holding(warehouse.folder, RARE) == []
    assert warehouse.judgments("erase", "sofa").returncode == 0
    warehouse.dbt_build(**pooled.settings)
    for (table,) in warehouse.tuples("show tables"):
        cells = {str(cell) for row in warehouse.tuples(f"from {table}") for cell in row}
        assert not cells & {RARE, "sofa"}, table
    assert warehouse.value("select max(impressions) from judgments__current") == 26


def test_which_spelling_leads_and_which_aliases_are_set_aside(tmp_path):
    log = HandLog()
    for query in ("couch", "apple", "rug", "mat", "tv", "telly"):
        ask(log, query, range(5))
    ask(log, "rug", range(5), context="uk")
    for n, query in enumerate(["private couch", "rare one", "rare two"]):
        ask(log, query, [20 + n])
    aliases = aliases_file(
        tmp_path,
        ("couch", "private couch"),
        ("rare one", "rare two"),
        *[("apple", "fruit"), ("apple", "phone")],
        *[("x", "y"), ("y", "z"), ("z", "x")],
        *[("rug", "mat"), ("rug", "carpet", "uk")],
        *[("tv", "telly"), ("telly", "tv")],
        ("no target", ""),
    )
    with first_build(SETTINGS | log.write(tmp_path) | {"query_aliases": aliases}) as models:
        health = models.rows("from {{ ref('judgments__query_health') }}")
        audit = models.rows("from {{ ref('judgments__input_audit') }} where input like 'query_%'")
    requests = {(row["context"], row["query"]): row["requests"] for row in health}
    assert requests.pop(("all", "tv"), 0) + requests.pop(("all", "telly"), 0) == 10
    assert len(requests) == len(health) - 1
    assert requests == {
        ("all", "couch"): 6,
        ("all", "rare one"): 1,
        ("all", "rare two"): 1,
        ("all", "apple"): 5,
        ("all", "mat"): 10,
        ("uk", "carpet"): 5,
    }
    assert {row["outcome"]: row["row_count"] for row in audit} == {
        "used": 5,
        "too_few_users": 1,
        "conflicting_aliases": 2,
        "endless_chain": 3,
        "missing_same_as": 1,
    }


def test_close_spellings_with_the_same_clicks_are_suggested(warehouse):
    log = HandLog()
    asked = {"sofa": 30, "sofas": 10, "couch": 10, "iphone 13": 20, "iphone 14": 10}
    for query, users in asked.items():
        ask(log, query, range(users))
    ask(log, "sofa bed", range(10), doc="b")
    warehouse.run("candidates", **log.write(warehouse.folder), **SETTINGS)
    assert warehouse.judgments("analysis", "suggested_aliases", "--output", "new.csv").stderr == ""
    _, *rows = (warehouse.folder / "new.csv").read_text().splitlines()
    assert [row.split(",")[:3] for row in rows] == [["sofas", "sofa", "all"]]


def test_a_hashed_pool_is_not_named_by_a_rare_alias(tmp_path):
    log, table = HandLog(), hashlib.sha256(b"table").hexdigest()
    ask(log, table, range(5))
    ask(log, hashlib.sha256(RARE.encode()).hexdigest(), [9])
    grades = write_csv(tmp_path / "grades.csv", [{"query": RARE, "doc_id": "z", "grade": 3}])
    inputs = {"query_aliases": aliases_file(tmp_path, (RARE, "table")), "human_grades": str(grades)}
    with first_build(SETTINGS | log.write(tmp_path) | inputs) as models:
        assert models.rows("select query from {{ ref('judgments__int_human_queries') }}") == [
            {"query": table}
        ]


def test_common_spellings_that_find_nothing_are_pooled(tmp_path):
    log = HandLog()
    ask(log, "lamp", range(5))
    for n, query in enumerate(["soffa", "soffas"] * 5):
        log.impressions.append(
            {"request_id": n, "query": query, "user_id": f"u{n}", "shown_at": at()}
        )
    inputs = {"query_aliases": aliases_file(tmp_path, ("soffas", "soffa"))}
    with first_build(SETTINGS | log.write(tmp_path) | inputs) as models:
        health = models.rows("from {{ ref('judgments__query_health') }}")
    assert {row["query"]: row["requests"] for row in health} == {"lamp": 5, "soffa": 10}


def test_a_version_from_before_the_aliases_is_scored_as_it_was(pooled, tmp_path):
    run = write_csv(tmp_path / "run.csv", [{"query": "sofas", "doc_id": "b", "rank": 1}])
    scored = json.loads(pooled.judgments("evaluate", run, "--version", 1, "--json").stdout)
    values = {(row["labels"], row["metric"]): row["value"] for row in scored["run_metrics"]}
    # Perfect on one of three queries.
    assert values["clicks", "nDCG@10"] == pytest.approx(1 / 3)


def test_a_version_keeps_its_aliases_after_they_are_removed(pooled, warehouse):
    run = write_csv(warehouse.folder / "run.csv", [{"query": "sofas", "doc_id": "b", "rank": 1}])

    def scores_and_export():
        warehouse.judgments("export", "--version", 2, "--output", "v2.jsonl")
        scored = json.loads(warehouse.judgments("evaluate", run, "--version", 2, "--json").stdout)
        ours = [row for row in scored["run_metrics"] if row["labels"] == "clicks"]
        return ours, (warehouse.folder / "v2.jsonl").read_text()

    warehouse.copy_of(pooled)
    before = scores_and_export()
    assert max(row["value"] for row in before[0]) > 0
    warehouse.build(**pooled.settings | {"query_aliases": None})
    assert scores_and_export() == before


def test_an_alias_that_changes_no_grade_makes_a_version_all_the_same(pooled, warehouse):
    added = aliases_file(warehouse.folder, ("Sofas", "sofa"), (RARE, "sofas"), ("lmap", "lamp"))
    warehouse.copy_of(pooled).build(**pooled.settings | {"query_aliases": added})
    assert warehouse.tuples(
        "select count(*), count(distinct content_hash) from judgments__versions where version > 1"
    ) == [(2, 1)]
