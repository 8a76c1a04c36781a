"""The exports that have thin pairs, on a small shop."""

import os
import subprocess
import sys
from dataclasses import replace

import duckdb
import pytest

from click_judgments.settings.simulation import SHOP
from click_judgments.simulator import write
from click_judgments.simulator.shop import make_shop
from harness import ROOT, TINY, Warehouse, write_csv
from logs import HandLog
from rankers import query_id

# Each query's lists, as the documents clicked. Nobody asks for `secret` again.
CLICKS = {"tent": ["a"] * 24 + ["b"] * 8 + [""] * 8, "secret": ["b"]}
SETTINGS = TINY | {"min_evidence": 3, "min_users": 3}


@pytest.fixture(scope="module")
def site(shared_warehouse):
    log = HandLog()
    for query, clicked in CLICKS.items():
        for doc in clicked:
            request = log.search(query, "abc")
            if doc:
                log.click(request, doc)
    log.click(log.search("tent", ["=new"]), "=new")
    log.search("lamp", "ab", context="de")
    shared_warehouse.build(**log.write(shared_warehouse.folder), **SETTINGS)
    rows = [{"query": q.upper(), "doc_id": d} for q in CLICKS for d in ("a", "b", "=new", "unseen")]
    rows += [{"query": "lamp", "doc_id": "a", "context": "de"}]
    features = [row | {"BM 25": n / 2} for n, row in enumerate(rows)]
    shared_warehouse.features = write_csv(shared_warehouse.folder / "features.csv", features)
    return shared_warehouse


@pytest.fixture
def export(site, tmp_path):
    def run(name, *options, on=site, features=site.features, output="out.txt"):
        path = tmp_path / output
        chosen = ["--format", name, "--features", features, "--output", path, *options]
        run.said = on.judgments("export", *chosen).stderr
        return path

    return run


def grades(path):
    lines = [line.split() for line in path.read_text().splitlines()]
    return {(query, doc): int(grade) for grade, *_, doc, query in lines}


def test_ranklib_has_thin_pairs_and_names_no_rare_query(site, export):
    published = {("tent", "a"): 3, ("tent", "b"): 2}
    rare, german = str(query_id("secret")), str(query_id("lamp", "de"))
    thin = {("tent", "=new"): 3, (rare, "a"): 0, (rare, "b"): 3, (german, "a"): 0}
    assert grades(export("ranklib")) == published | thin
    assert "Left out 3 pairs" in export.said
    assert grades(export("ranklib", "--context", "de")) == {(german, "a"): 0}
    for options in (["--supported-only"], ["--version", 1], ["--combined"]):
        assert grades(export("ranklib", *options)) == published


def test_training_has_rates_and_weights(site, export):
    rows = duckdb.read_parquet(str(export("training", output="all.parquet")))
    assert rows.columns == [
        *("query_id", "doc_id", "split", "grade", "is_supported"),
        *("relevance", "success", "examinations", "BM 25"),
    ]
    tent = rows.filter(f"query_id = {query_id('tent')}")
    assert tent.select('doc_id, is_supported, examinations, "BM 25"').fetchall()[:2] == [
        ("=new", False, 1, 1),
        ("a", True, 40, 0),
    ]
    [(relevance,)] = tent.filter("doc_id = 'a'").select("relevance").fetchall()
    assert relevance == pytest.approx(24 / 40)
    split = "test" if query_id("tent") % 5 == 0 else "train"
    text = export("training", "--split", split, output="some.csv").read_text()
    assert f"{query_id('tent')},'=new,{split},3,false" in text
    assert len(text.splitlines()) - 1 == len(rows.filter(f"split = '{split}'"))


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([{"x": "nan"}], [], "the feature x must be a number, not nan"),
        ([{"x": ""}], [], "the feature x must be a number, not blank"),
        ([{"x": 1}, {"x": 2}], [], "two different rows for the document a"),
        ([{"Grade": 1}], [], "rename grade"),
        ([{"x": 1, "query": "other"}], [], "No query and doc_id"),
        ([{"x": 1}], ["--version", 1], "takes no --version"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(export, tmp_path, rows, options, message):
    file = write_csv(tmp_path / "f.csv", [{"query": "tent", "doc_id": "a"} | row for row in rows])
    assert not export("training", *options, features=file).exists()
    assert message in export.said


@pytest.mark.parametrize(
    "change",
    [
        "update judgments__int_decisions set outcome = 'refused', version = null",
        "insert into judgments__builds select * replace (2 as build_id) from judgments__builds",
    ],
)
def test_counts_that_are_not_the_current_versions_are_not_trained_on(
    site, export, warehouse, change
):
    warehouse.copy_of(site).tuples(change)
    assert not export("training", on=warehouse).exists()
    assert "refused, held, retracted or unfinished" in export.said
    assert len(grades(export("ranklib", on=warehouse))) == 2
    assert "thin pairs are left out" in export.said


@pytest.mark.dbt
def test_the_example_trains_a_ranker_that_is_forecast_to_win(tmp_path):
    shop = Warehouse(tmp_path)
    log = write(make_shop(replace(SHOP, requests=20_000, queries=2_000, days=7)), tmp_path)
    shop.build(**log.inputs)
    example = [ROOT / "examples/learning_to_rank/train.py", log.path("features"), tmp_path / "ltr"]
    done = subprocess.run(
        [sys.executable, *example],
        env=os.environ | shop.variables,
        capture_output=True,
        text=True,
        check=False,
    )
    assert "Satisfied clicks are forecast to change by +" in done.stdout, done.stderr
