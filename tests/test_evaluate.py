"""`judgments evaluate` from an exported file, with no warehouse."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from click_judgments.errors import UserError
from harness import ROOT, write_csv
from rankers import committed, grade_rows, judgments, label_set, query_id, run_rows

HOSTILE = "@all | `x` <img src=x> [a](b) [/bold]"
QUERIES = [HOSTILE, *(f"query {n}" for n in range(11))]
GRADES = {query: {"007": 3, "7": 2, "sku 9": 1, "d": 0} for query in QUERIES}
GOOD, BAD = ["007", "7", "sku 9", "d"], ["d", "sku 9", "7", "007"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUDGMENTS_DB", str(tmp_path / "absent.duckdb"))
    committed(tmp_path / "labels.jsonl", label_set(GRADES))


def run_file(name, results, queries=QUERIES):
    return write_csv(Path(name), run_rows({"bm25": dict.fromkeys(queries, results)}))


def evaluate(*arguments):
    return judgments("evaluate", "--judgments", "labels.jsonl", *arguments)


def means(*arguments, labels="clicks"):
    found = json.loads(evaluate(*arguments, "--json").stdout)["run_metrics"]
    return {
        row["run_id"]: row["value"]
        for row in found
        if (row["metric"], row["labels"]) == ("nDCG@10", labels)
    }


def test_a_regression_is_reported_with_queries_kept_as_text():
    new, old = run_file("new.csv", BAD, QUERIES[1:]), run_file("old.csv", GOOD)
    done = evaluate(new, "--baseline", old, "--markdown", "report.md", "--top", 2)
    assert done.exit_code == 1
    assert done.stdout.startswith("Regression: bm25 against bm25 (baseline)")
    assert f"{HOSTILE} all 1.0000 left out -1.0000" in " ".join(done.stdout.split())
    html = MarkdownIt().enable("table").render(Path("report.md").read_text("utf-8"))
    assert "<td><code>@all | `x` &lt;img src=x&gt; [a](b) [/bold]</code></td>" in html
    assert html.count("<code>query ") == 1


@pytest.mark.parametrize("content", ["", "query,doc_id,rank\n", "query,doc_id,rank\nquery 1,,\n"])
def test_an_empty_run_is_a_regression(content):
    Path("new.csv").write_text(content)
    done = evaluate("new.csv", "--baseline", run_file("old.csv", GOOD))
    assert done.exit_code == 1
    assert "It has 0 results where the baseline has 48" in done.stdout


def test_human_grades_alone_are_enough():
    rows = [
        {"query": row["query"], "doc_id": row["doc_id"], "grade": row["grade"]}
        for row in grade_rows(GRADES)
    ]
    alone = ["--human-grades", write_csv(Path("grades.csv"), rows)]
    good, bad = run_file("good.csv", GOOD), run_file("bad.csv", BAD)
    assert judgments("evaluate", good, "--baseline", bad, *alone).exit_code == 0
    assert judgments("evaluate", bad, "--baseline", good, *alone).exit_code == 1


def test_the_ci_example_passes_on_the_exit_codes():
    Path("judgments").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m click_judgments "$@"\n')
    Path("judgments").chmod(0o755)
    environment = {"PATH": f"{Path.cwd()}:{os.environ['PATH']}", "PYTHONPATH": f"{ROOT}/scripts"}
    files = ["labels.jsonl", run_file("new.csv", list("wxyz")), run_file("old.csv", GOOD)]
    for allowed, code in (("0", 3), ("1", 0)):
        done = subprocess.run(
            ["sh", ROOT / "examples/release_gate/gate.sh", *files],
            env=os.environ | environment | {"ALLOW_INCONCLUSIVE": allowed},
            capture_output=True,
            check=False,
        )
        assert done.returncode == code, done.stderr
    assert Path("relevance.md").read_text().startswith("### Inconclusive")


def test_every_kind_of_run_file_scores_the_same():
    results = [(query, rank, doc) for query in QUERIES for rank, doc in enumerate(BAD, 1)]
    Path("lines.jsonl").write_text(
        "".join(json.dumps({"query": q, "doc_id": d, "rank": n}) + "\n" for q, n, d in results)
    )
    Path("saved [1].csv").write_text(
        "\ufeffQuery;Doc ID;Score\r\n" + "".join(f"{q};{d};0,{9 - n}\r\n" for q, n, d in results)
    )
    for name, topic in (("ours", query_id), ("theirs", QUERIES.index)):
        Path(f"{name}.run").write_text(
            "".join(f"{topic(q)} Q0 {d.replace(' ', '%20')} 0 {-n} {name}\n" for q, n, d in results)
        )
    Path("topics.tsv").write_text("".join(f"{n}\t{q}\n" for n, q in enumerate(QUERIES)))
    files = [run_file("plain.csv", BAD), "lines.jsonl", "saved [1].csv", "ours.run", "theirs.run"]
    assert means(*files, "--topics", "topics.tsv") == dict.fromkeys(
        ["bm25", "lines", "saved [1]", "ours", "theirs"], pytest.approx(0.613827, abs=1e-6)
    )
    with pytest.raises(UserError, match=r"No query of the run theirs has labels.*--topics"):
        evaluate("ours.run", "theirs.run")


def test_queries_are_matched_as_the_version_was_built():
    grades = grade_rows({"US": {"a": 3}, "us": {"b": 3}}, "de") + grade_rows({"US": {"c": 3}})
    committed(Path("labels.jsonl"), replace(label_set({}, keep_case=True), grades=grades))
    run = write_csv(Path("run.csv"), [row | {"rank": 1, "grade": ""} for row in grades])
    assert means(run) == {"run": 1}


def test_faulty_rows_are_counted():
    path = run_file("run.csv", GOOD)
    with path.open("a") as file:
        file.write("bm25,query 1,7,-9\nbm25,query 1,x,high\nbm25,,x,1\n,query 1,x,1\n")
    audit = json.loads(evaluate(path, "--json").stdout)["run_audit"]
    assert {row["outcome"]: row["row_count"] for row in audit} == {
        "used": 48,
        **dict.fromkeys(["duplicate", "unreadable_score", "missing_query", "missing_run_id"], 1),
    }


def test_human_grades_may_come_as_a_file():
    records = [
        {"query": query.upper(), "doc_id": doc, "grade": grade, "rater": rater}
        for query in QUERIES
        for doc, grades in (("d", "EEI"), ("007", "IIE"))
        for rater, grade in enumerate(grades)
    ]
    done = evaluate(
        *(run_file("new.csv", BAD), "--baseline", run_file("old.csv", GOOD), "--source", "human"),
        *("--human-grades", write_csv(Path("grades.csv"), records)),
        *("--vars", "{judgments__human_grade_map: {E: 3, I: 0}}"),
    )
    assert done.exit_code == 0
    assert "It is better" in done.stdout and "on 12 queries of human grades" in done.stdout
    assert "bm25 1.000 (1.000-1.000)" in " ".join(done.stdout.split())


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("query,doc_id,rank\n", [], "holds no results"),
        ("query,doc_id\nq,a\n", [], "has no column score or rank"),
        ("query,doc_id,rank\nq,a,first\n", [], "unreadable_rank"),
        ('query,doc_id,score\nq,a,"1,234"\n', [], "^judgments__runs: score has the number 1,234"),
        (None, ["--baseline", "missing.csv"], "neither a file nor"),
        (None, ["--baseline", "bm25"], "only run"),
        (None, ["--baseline", "run.csv", "--source", "human"], "no human labels"),
        (None, ["--version", 2], "holds clicks version 1"),
        (None, ["--tolerance", -1], "gate_tolerance must be a number from 0 to 1"),
        (None, ["--vars", "{judgments__dept: 3}"], "judgments__dept is not a setting"),
        (None, ["--markdown", "run.csv"], "one of the inputs"),
    ],
)
def test_mistakes_are_named(content, options, message):
    path = run_file("run.csv", GOOD)
    if content:
        path.write_text(content)
    with pytest.raises(UserError, match=message):
        evaluate(path, *options)
