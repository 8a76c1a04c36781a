"""A new ranker from inconclusive to decided, on a log with a fixed ranker."""

import csv
import json
import random

import pytest

from click_judgments.errors import UserError
from harness import write_csv
from logs import HandLog
from rankers import judgments, run_rows

QUERIES = [f"query {n}" for n in range(12)]
RARE = "a secret"
# The first row of a grid is all seen alike, so the assumed curve flatters its later places.
APPEAL = {"a": 0.5, "b": 0.44, "c": 0.38, "d": 0.32, "e": 0.02}
TRUTH = {"a": 3, "b": 2, "c": 2, "d": 1, "e": 0, "new": 3, "newer": 3}
WORDS = ["bad", "fair", "good", "exact"]
THEIRS = {"column_map": {"human_grades": {"query": "q", "doc_id": "sku", "grade": "label"}}}
THEIRS |= {"human_grade_map": {word: grade for grade, word in enumerate(WORDS)}}


def run_file(folder, name, order):
    return write_csv(
        folder / f"{name}.csv", run_rows({name: dict.fromkeys([*QUERIES, RARE], order)})
    )


def decision(*arguments):
    found = json.loads(judgments("evaluate", *arguments, "--json").stdout)["comparisons"]
    return next(row for row in found if row["verdict"])


@pytest.fixture(scope="module")
def site(shared_warehouse):
    site, folder, chance, log = (
        shared_warehouse,
        shared_warehouse.folder,
        random.Random(1),
        HandLog(),
    )
    for query in [*QUERIES * 400, RARE]:
        request = log.search(query, APPEAL)
        for doc, appeal in APPEAL.items():
            if chance.random() < appeal:
                log.click(request, doc, dwell_seconds=60)
    scores = [
        {"query": query, "doc_id": doc, "score": chance.gauss(appeal, 0.02)}
        for query in [*QUERIES, RARE]
        for doc, appeal in (APPEAL | {"new": 0.6, "newer": 0.6}).items()
    ]
    site.inputs = log.write(folder)
    site.scores = write_csv(folder / "scores.csv", scores)
    site.old = ["--baseline", run_file(folder, "old", "abcde")]
    site.new = run_file(folder, "new", ["new", "newer", *"abc"])
    site.build(**site.inputs)
    with site.environment():
        yield site


def test_a_verdict_must_hold_under_other_curves_also_from_a_committed_file(site, tmp_path):
    reversed_row = run_file(tmp_path, "reversed", "dcbae")
    found = decision(reversed_row, *site.old)
    assert found["difference"] > 0.03
    assert (found["verdict"], found["reason"]) == ("inconclusive", "curve_assumed")
    judgments("export", "--output", tmp_path / "labels.jsonl")
    assert decision(reversed_row, *site.old, "--judgments", tmp_path / "labels.jsonl") == found
    assert decision(run_file(tmp_path, "junk first", "eabcd"), *site.old)["verdict"] == "regression"


def test_queue_rate_take_back_build_and_evaluate(site, tmp_path):
    assert decision(site.new, *site.old)["reason"] == "too_little_judged"
    documents = write_csv(
        tmp_path / "documents.csv", [{"doc_id": d, "title": f"=Title {d}"} for d in TRUTH]
    )
    queue = ["queue", "--run", site.new, *site.old, "--documents", documents]
    judgments(*queue, "--output", tmp_path / "book.json", "--size", 1)
    [first] = json.loads((tmp_path / "book.json").read_text())["query_doc_pairs"]
    assert json.loads(first["document_fields"]) == {"id": "new", "title": "=Title new"}

    judgments(*queue, "--output", tmp_path / "queue.csv")
    with (tmp_path / "queue.csv").open() as file:
        sheet = list(csv.DictReader(file))
    assert [row["title"] for row in sheet[:12]] == [" =Title new"] * 12
    assert {row["query"] for row in sheet} == set(QUERIES)
    binary = write_csv(tmp_path / "binary.csv", [row | {"rating": 1} for row in sheet])
    back = [
        "--key",
        tmp_path / "queue.key.jsonl",
        "--anchor-set",
        "v2",
        "--output",
        tmp_path / "x.csv",
    ]
    with pytest.raises(UserError, match="only the ratings 0 and 1"):
        judgments("queue", "--rated", binary, *back)
    rated = write_csv(
        tmp_path / "rated.csv", [row | {"rating": WORDS[TRUTH[row["docid"]]]} for row in sheet]
    )
    judgments(
        *("queue", "--rated", rated, "--key", tmp_path / "queue.key.jsonl", "--anchor-set", "v2"),
        *(
            "--output",
            tmp_path / "round.csv",
            "--set",
            f"human_grade_map={THEIRS['human_grade_map']}",
        ),
    )

    own = write_csv(tmp_path / "own.csv", [{"q": RARE, "sku": "a", "label": "good"}])
    runs = {"runs": [site.new, site.old[1]], "baseline_run": "old", "model_scores": site.scores}
    outcome = site.build(
        **site.inputs, human_grades=[own, tmp_path / "round.csv"], **THEIRS, **runs
    )
    assert outcome.statuses["judgments__ranker_comparisons_are_conclusive"] == "pass"
    found = decision(site.new, *site.old)
    assert found["reason"] == "better"
    assert [found] == site.rows("from judgments__run_comparisons where verdict is not null")
    assert site.tuples("select distinct anchor_set from judgments__agreement where is_gating") == [
        ("default",)
    ]

    for name in ["jsonl", "trec", "quepid", "opensearch", "rank-eval", "ranklib", "pairs"]:
        done = judgments(
            "export", "--combined", "--format", name, "--output", tmp_path / f"out.{name}"
        )
        assert " human" in done.stderr and "newer" in (tmp_path / f"out.{name}").read_text()
    assert not any(RARE in file.read_text() for file in tmp_path.glob("out.*"))
    assert decision(site.new, *site.old, "--judgments", tmp_path / "out.jsonl") == found
    with site.renderer() as build:
        build.context["last_build"] = lambda: build.rows("from judgments__builds")[-1]
        build.context["is_built"] = lambda _: True
        copy = build.rows("{{ shareable('combined') }}")
    assert {row["query"] for row in copy} == {*QUERIES, None}
