"""Other tools' grades and runs through `judgments evaluate`, held to ir_measures."""

import json
import random
from dataclasses import replace
from pathlib import Path

import ir_measures
import pytest

from harness import write_csv
from rankers import committed, judgments, label_set, scored
from staging import json_lines, save

MEASURES = [ir_measures.nDCG @ 10, ir_measures.P @ 5, ir_measures.R @ 5]
CHANCE = random.Random(1)
QRELS = {str(n): {doc: CHANCE.randint(0, 3) for doc in "abcdefg"} for n in range(1, 7)}
ORDERS = {topic: CHANCE.sample("abcdefgh", 6) for topic in QRELS}
RUN = {topic: {d: float(-n) for n, d in enumerate(docs)} for topic, docs in ORDERS.items()}
# Topics 1, 2 and 3 are one query to a log.
TEXTS = dict(zip(QRELS, ["tent", "tent", "Tent", "tarp", "stove", "mug"], strict=True))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUDGMENTS_DB", str(tmp_path / "absent.duckdb"))


def lines(name, form, nested, head=""):
    rows = [
        form.format(topic=topic, doc=doc, value=value, rank=rank)
        for topic, docs in nested.items()
        for rank, (doc, value) in enumerate(docs.items(), 1)
    ]
    return save(Path(name), head + "\n".join(rows))


def means(*arguments):
    found = json.loads(judgments("evaluate", *arguments, "--json").stdout)["run_metrics"]
    return {row["metric"]: row["value"] for row in found if row["labels"] != "clicks"}


def assert_as_trec_eval(ours):
    for measure, value in ir_measures.calc_aggregate(MEASURES, QRELS, RUN).items():
        assert ours[str(measure)] == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize("has_topics", [True, False])
def test_what_trec_eval_accepts_is_scored_as_it_scores_it(has_topics):
    run = lines("run", "{topic} first {doc} ? {value} mine a note", RUN, head="# by hand\n\n")
    qrels = lines("qrels", "{topic} 0 {doc} {value}", QRELS)
    tagged = (
        f"<top><num> Number: MB00{n} </num><title>{t}</title></top>" for n, t in TEXTS.items()
    )
    topics = ["--topics", save(Path("topics"), "\n".join(tagged))] if has_topics else []
    assert_as_trec_eval(means(run, "--human-grades", qrels, *topics))


def test_beir_qrels_and_an_ms_marco_run():
    run = lines("run.tsv", "{topic}\t{doc}\t{rank}", RUN)
    qrels = lines("test.tsv", "{topic}\t{doc}\t{value}", QRELS, "query-id\tcorpus-id\tscore\n")
    topics = save(Path("q.jsonl"), json_lines(*({"_id": n, "text": t} for n, t in TEXTS.items())))
    assert_as_trec_eval(means(run, "--human-grades", qrels, "--topics", topics))


def test_fractions_are_not_rounded_in_the_metrics_the_gate_or_an_export():
    """nDCG is the same on any scale, so trec_eval is given the grades as percentages."""
    percent = {"a": 100, "b": 95, "c": 60, "d": 55}
    reverse = {"q": {doc: float(n) for n, doc in enumerate(percent)}}
    [expected] = ir_measures.calc_aggregate(MEASURES[:1], {"q": percent}, reverse).values()
    assert round(expected, 3) == 0.859
    run = lines("run.csv", "{topic},{doc},{value}", reverse, "query,doc_id,score\n")
    grades = [{"query": "q", "doc_id": doc, "grade": p / 100} for doc, p in percent.items()]

    labels = label_set({"q": dict.fromkeys(percent, 2)})
    same = {"origin": "human", "gain_se": 0, "model": None, "model_score": None}
    rows = [
        row | same | dict.fromkeys(("gain", "gain_if_flatter", "gain_if_steeper"), p * 3 / 100)
        for row, p in zip(labels.grades, percent.values(), strict=True)
    ]
    for given in [
        ("--human-grades", write_csv(Path("grades.csv"), grades)),
        ("--judgments", committed(Path("combined.jsonl"), replace(labels, grades=rows))),
    ]:
        ours = means(run, *given)
        assert [ours["nDCG@10"], ours["FilledNDCG@10"]] == pytest.approx([expected] * 2, abs=1e-6)


@pytest.mark.parametrize(
    ("columns", "order"),
    [({}, "abc"), ({"rank": 0}, "cba"), ({"rank": None}, "cba"), ({"is_trec": True}, "cba")],
)
def test_the_served_rank_orders_a_list_unless_it_is_a_trec_run(columns, order):
    records = [
        {"run_id": "r", "query": "q", "doc_id": doc, "rank": n, "score": n} | columns
        for n, doc in enumerate("abc", 1)
    ]
    with scored(records, label_set({"q": {"a": 1}})) as table:
        results = sorted(table("int_run_results"), key=lambda row: row["position"])
    assert "".join(row["doc_id"] for row in results) == order


def test_subtopics_count_by_their_best_and_any_scale_of_qrels_as_trec_eval_has_it():
    run = "1 Q0 junk 1 9 r\n1 Q0 fair 2 8 r\n1 Q0 best 3 7 r\n"
    Path("run.txt").write_text(run)
    Path("qrels.txt").write_text("1 1 best 4\n1 2 best 0\n1 3 best 0\n1 1 fair 1\n1 1 junk -2\n")
    expected = ir_measures.calc_aggregate(
        [ir_measures.nDCG @ 10, ir_measures.RR @ 10],
        {"1": {"best": 4, "fair": 1, "junk": -2}},
        ir_measures.read_trec_run(run),
    )
    ours = means("run.txt", "--human-grades", "qrels.txt")
    assert {m: ours[str(m)] for m in expected} == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "rre.json",
            '{"index": "shop", "queries": [{"placeholders": {"$query": "tent"}, '
            '"relevant_documents": {"a": {"gain": 3}, "b": {"gain": 0}}}]}',
        ),
        ("sheet.csv", "query,docid,title,first,second\ntent,a,A tent,3,3\ntent,b,A peg,0,0\n"),
    ],
)
def test_a_quepid_snapshot_is_scored_on_rre_or_a_sheet_with_titles(name, text):
    Path(name).write_text(text)
    Path("snapshot.csv").write_text(
        "Snapshot Name,Case ID,Query Text,Doc ID,Doc Position\nold,1,tent,b,1\nold,1,tent,a,2\n"
    )
    assert means("snapshot.csv", "--human-grades", name)["RR@10"] == 0.5


@pytest.mark.parametrize("indent", [None, 2])
def test_nested_json_is_scored_as_pytrec_eval_scores_it(indent):
    def spaced(nested):
        return {f"q {t}": {f"{d} x": n for d, n in docs.items()} for t, docs in nested.items()}

    Path("qrels.json").write_text(json.dumps(spaced(QRELS), indent=indent))
    Path("run.json").write_text(json.dumps(spaced(RUN), indent=indent))
    expected = ir_measures.calc_aggregate(MEASURES[:1], QRELS, RUN)
    ours = means("run.json", "--human-grades", "qrels.json")
    assert {m: ours[str(m)] for m in expected} == pytest.approx(expected, abs=1e-6)
