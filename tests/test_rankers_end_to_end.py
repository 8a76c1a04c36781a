"""A simulated log is built twice: with runs and a baseline, then with new cut-offs and no runs."""

import json
from types import SimpleNamespace

import ir_measures
import pytest
from scipy.stats import kendalltau

from click_judgments.errors import UserError
from click_judgments.simulator import Options, simulate
from click_judgments.simulator.rankers import live_ranker, ranker, true_ndcg, write_runs
from rankers import judgments

GATE = "judgments__no_ranker_is_worse_than_the_baseline"
TABLES = ("run_metrics", "query_type_metrics", "run_comparisons", "human_estimates")


def evaluate(*arguments):
    return json.loads(judgments("evaluate", *arguments, "--json").stdout)


@pytest.fixture(scope="module")
def built(shared_warehouse):
    warehouse, folder = shared_warehouse, shared_warehouse.folder
    log = simulate(Options(requests=60_000, queries=150, graded_queries=40, zipf=0.5), folder)
    runs = {f"r{n:02}": ranker(log.world, n, 0.05 + 0.04 * n, n % 3 / 3, 0.4) for n in range(20)}
    runs["live"] = live_ranker(log.world)
    file = write_runs(log.world, runs, folder / "runs.csv")
    with warehouse.environment():
        first = warehouse.attempt(**log.inputs, runs=file, baseline_run="live")
        tables = {t: warehouse.rows(f"from judgments__{t} order by all") for t in TABLES}
        by_name = evaluate("r00", "--baseline", "live")
        judgments("export", "--output", folder / "v1.jsonl")
        misspelt = warehouse.attempt(**log.inputs, runs=file, baseline_run="lvie")
        warehouse.build(**log.inputs, grade_cutoffs=[0.2, 0.5, 0.8])
        yield SimpleNamespace(**locals())


def test_a_regression_fails_the_build_and_the_labels_are_still_published(built):
    assert {name for name, status in built.first.statuses.items() if status == "fail"} == {GATE}
    assert "published version 1" in built.first.output
    verdicts = {r["run_id"]: r["verdict"] for r in built.tables["run_comparisons"] if r["verdict"]}
    truth = {name: true_ndcg(built.log.world, run).mean() for name, run in built.runs.items()}
    decided = {
        (verdict, truth[name] > truth["live"])
        for name, verdict in verdicts.items()
        if verdict != "inconclusive"
    }
    assert decided == {("pass", True), ("regression", False)}


def test_a_baseline_that_is_not_among_the_runs_fails(built):
    assert built.misspelt.statuses[GATE] == "fail"


def test_the_labels_order_rankers_as_the_truth_does(built):
    ours = {
        row["run_id"]: row["value"]
        for row in built.tables["run_metrics"]
        if (row["labels"], row["metric"]) == ("clicks", "JudgedNDCG@10")
    }
    truth = [true_ndcg(built.log.world, scores).mean() for scores in built.runs.values()]
    assert kendalltau(truth, [ours[name] for name in built.runs]).statistic >= 0.9


def test_an_old_version_and_its_export_give_the_old_tables_exactly(built):
    assert built.warehouse.value("select max(version) from judgments__current") == 2
    from_file = ["--judgments", built.folder / "v1.jsonl"]
    from_file += ["--human-grades", built.log.inputs["human_grades"]]
    for options in (["--version", 1], from_file):
        found = evaluate(built.file, "--baseline", "live", *options)
        found["run_comparisons"] = found["comparisons"]
        for name, rows in built.tables.items():
            # A version has no forecast, so its verdict is the labels' own.
            kept = [n for n, row in enumerate(rows) if row.get("reason") != "forecast"]
            assert kept and len(found[name]) == len(rows)
            assert [found[name][n] for n in kept] == [rows[n] for n in kept], name


def test_runs_of_the_warehouse_are_found_by_name(built):
    assert built.by_name["comparisons"] == [
        row for row in built.tables["run_comparisons"] if row["run_id"] == "r00"
    ]


def test_without_runs_the_tables_are_gone(built):
    assert ("judgments__query_metrics",) not in built.warehouse.tuples("show tables")


def test_a_version_is_always_exported_to_the_same_bytes(built, tmp_path):
    judgments("export", "--version", 1, "--output", tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == (built.folder / "v1.jsonl").read_bytes()
    with pytest.raises(UserError, match="no version 3 of clicks; the newest is 2"):
        judgments("export", "--version", 3, "--output", tmp_path / "none.jsonl")
    with pytest.raises(UserError, match="No version of citations"):
        judgments("export", "--source", "citations", "--output", tmp_path / "none.jsonl")


def test_the_qrels_are_the_current_grades(built, tmp_path):
    judgments("export", "--format", "trec", "--output", tmp_path / "qrels.txt")
    qrels = ir_measures.read_trec_qrels(str(tmp_path / "qrels.txt"))
    assert {(int(q.query_id), q.doc_id, q.relevance) for q in qrels} == set(
        built.warehouse.tuples("select query_id, doc_id, grade from judgments__current")
    )


def test_diff_compares_the_last_two_versions(built, tmp_path):
    shown = judgments("diff", "--output", tmp_path / "changes.csv").stdout
    assert "from clicks version 1 to clicks version 2" in shown
    assert "grade_cutoffs" in shown
    changed = built.warehouse.value(
        """
        select count(*) from (
            select 1 from judgments__history group by query_id, doc_id
            having count(distinct grade) = 2 or count(*) = 1
        )
        """
    )
    assert len((tmp_path / "changes.csv").read_text().splitlines()) - 1 == changed > 0
