import csv
import json
from dataclasses import replace

import ir_measures
import pytest
from sklearn.datasets import load_svmlight_file

from click_judgments.errors import UserError
from click_judgments.exports import judgment_file
from click_judgments.exports.text import table
from click_judgments.labels.label_sets import PAIR_COLUMNS
from click_judgments.review.files import book
from harness import sample, write_csv
from rankers import committed, grade_rows, judgments, label_set, query_id

GRADES = {
    "=1+1": {"@cmd": 3, "-12": 0},
    '27" monitor, 4k': {"007": 2, "7": 1, "sku 9": 0},
    "null": {"a#b": 3, "two\rlines": 1},
    "日本 {{query}} \\": {"é": 2, "x\u2028y": 0},
}
TRIPLES = {(query, doc, grade) for query, docs in GRADES.items() for doc, grade in docs.items()}


@pytest.fixture
def export(tmp_path):
    def run(name, *options, labels=None, suffix=".txt"):
        source = committed(tmp_path / "in.jsonl", labels or label_set(GRADES))
        output = tmp_path / "out" / f"labels{suffix}"
        chosen = ["--judgments", source, "--format", name, "--output", output]
        run.said = judgments("export", *chosen, *options).stderr
        return output

    return run


def test_jsonl_reads_back_whatever_its_line_endings(export):
    path = export("jsonl")
    header, *lines = map(json.loads, path.read_text("utf-8").splitlines())
    assert (header["source"], header["version"]) == ("clicks", 1)
    assert {(line["query"], line["doc_id"], line["grade"]) for line in lines} == TRIPLES
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert judgment_file.read(path) == label_set(GRADES)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text.rsplit("\n", 2)[0], "edited or cut short"),
        (lambda text: text.replace('"grade": 3', '"grade": 2'), "edited or cut short"),
        (lambda text: text[:-20], "line 10"),
        (lambda text: text.replace('"grade": 3', '"grade": 7'), "grade is out of range"),
        (lambda text: text.replace('"007"', "7"), "doc_id cannot be 7"),
        (lambda text: text.split("\n", 1)[1], "line 1,.*no 'format'"),
        (lambda text: "query,docid,rating\n", "line 1"),
        (lambda text: "[" * 100_000, "line 1"),
        (lambda text: "", "is empty"),
    ],
)
def test_a_damaged_judgment_file_is_refused(tmp_path, damage, message):
    path = tmp_path / "damaged.jsonl"
    path.write_text(damage(judgment_file.write(label_set(GRADES))), encoding="utf-8")
    with pytest.raises(UserError, match=message):
        judgment_file.read(path)


def test_trec_is_read_by_ir_measures(export):
    path = export("trec")
    lines = path.with_name("labels.topics.tsv").read_text("utf-8").splitlines()
    topics = dict(line.split("\t") for line in lines)
    written = {"sku 9": "sku%209", "two\rlines": "two%0Dlines", "x\u2028y": "x%E2%80%A8y"}
    assert {
        (topics[qrel.query_id], qrel.doc_id, qrel.relevance)
        for qrel in ir_measures.read_trec_qrels(str(path))
    } == {(query, written.get(doc, doc), grade) for query, doc, grade in TRIPLES}
    with pytest.raises(UserError, match="both be written a%20b"):
        export("trec", labels=label_set({"q": {"a b": 1, "a%20b": 2}}))


def test_a_quepid_csv_has_no_live_formula_and_no_line_that_quepid_refuses(export):
    more = {"tent, green": {"a": 2, "b,c": 1}, '27" monitor': {"b": 3, "two\nlines": 1}}
    path = export("quepid", labels=label_set(GRADES | more))
    assert "Left out 5 grades" in export.said
    for line in path.read_bytes().split(b"\n"):
        assert line.count(b",") <= 2 or line.count(b'"') == 2
    with path.open(newline="", encoding="utf-8") as file:
        header, *lines = csv.reader(file)
    assert header == ["query", "docid", "rating"]
    assert [" =1+1", " @cmd", "3"] in lines
    assert {(query.strip(), doc.strip(), int(grade)) for query, doc, grade in lines} == {
        *(triple for triple in TRIPLES if triple[0] != '27" monitor, 4k'),
        *[("tent, green", "a", 2), ('27" monitor', "b", 3)],
    }
    with pytest.raises(UserError, match="refuse every one"):
        export("quepid", labels=label_set({'a, "b"': {"d": 1}}))


def test_quepid_as_rre_has_every_grade(export):
    assert {
        (query["placeholders"]["$query"], doc, int(grade))
        for query in json.loads(export("quepid", suffix=".json").read_bytes())["queries"]
        for grade, docs in query["relevant_documents"].items()
        for doc in docs
    } == TRIPLES


def test_a_quepid_book_has_headings_and_named_buttons():
    pair = {"query": "tent", "title": None, "text": None, "url": None}
    pairs = [pair | {"doc_id": "a"}, pair | {"doc_id": "b", "title": "Dome"}]
    written = json.loads(book(pairs, "queue"))
    titles = [json.loads(p["document_fields"])["title"] for p in written["query_doc_pairs"]]
    assert titles == ["a", "Dome"]
    assert list(written["scorer"]["scale_with_labels"]) == ["0", "1", "2", "3"]


def test_pairs_as_csv_have_no_live_formula():
    row = {"context": "all", "query": "=1+1", "preferred_doc_id": " +x", "other_doc_id": "-12"}
    row |= {"kind": "cross_rank", "weight": 1.5, "split": "train", "query_id": 7}
    row |= dict.fromkeys(["model", "prompt_template", "chunking_version"])
    assert table(PAIR_COLUMNS, [row], as_csv=True).splitlines()[1] == (
        "all,'=1+1,' +x,-12,cross_rank,1.5,train,7,,,"
    )
    assert json.loads(table(PAIR_COLUMNS, [row], as_csv=False)) == row | {"query_id": "7"}


def test_workbench_has_every_grade(export):
    ours = json.loads(export("opensearch").read_bytes())
    assert {
        (entry["query"], rating["docId"], float(rating["rating"]))
        for entry in ours["judgmentRatings"]
        for rating in entry["ratings"]
    } == TRIPLES


def test_workbench_lists_stay_within_the_limit_of_nested_objects(export):
    labels = label_set({f"q{n}": dict.fromkeys(map(str, range(99)), 1) for n in range(101)})
    first = export("opensearch", labels=labels, suffix=".json")
    lists = [json.loads(p.read_bytes()) for p in (first, first.with_name("labels.2.json"))]
    assert [sum(1 + len(q["ratings"]) for q in p["judgmentRatings"]) for p in lists] == [10**4, 100]
    assert [p["name"] for p in lists] == [f"clicks version 1, {n} of 2" for n in (1, 2)]


def test_the_workbench_query_set_has_only_what_it_accepts(export):
    lines = export("opensearch").with_name("labels.queries.jsonl").read_text().splitlines()
    assert list(map(json.loads, lines)) == [{"queryText": "=1+1"}, {"queryText": "null"}]
    assert "lacks 2 queries" in export.said


def test_workbench_has_the_shape_of_a_real_list(export):
    def shape(value):
        if isinstance(value, dict):
            return {key: shape(inner) for key, inner in value.items() if key != "description"}
        return [shape(value[0])] if isinstance(value, list) else type(value)

    real = json.loads(sample("ubi/opensearch_judgments_sample.json").read_bytes())
    ours = json.loads(export("opensearch").read_bytes())
    assert (shape(ours), ours["type"]) == (shape(real), real["type"])


def test_rank_eval_puts_each_query_into_the_users_request(export, tmp_path):
    template = tmp_path / "request.json"
    template.write_text('{"query": {"match": {"title": "{{query}}"}}, "aggs": {}, "size": 9}')
    body = json.loads(export("rank-eval", "--index", "shop", "--request", template).read_bytes())
    assert list(body["requests"][0]["request"]) == ["query", "size"]
    assert "Left aggs out" in export.said and "If shop is an alias" in export.said
    with pytest.raises(UserError, match="must name one index"):
        export("rank-eval", "--index", "shop-*")
    assert {
        (request["request"]["query"]["match"]["title"], rating["_id"], rating["rating"])
        for request in body["requests"]
        for rating in request["ratings"]
        if rating["_index"] == "shop"
    } == TRIPLES
    assert len({request["id"] for request in body["requests"]}) == len(GRADES)
    template.write_text('{"query": {"match_all": {}}}')
    with pytest.raises(UserError, match="must be a search body"):
        export("rank-eval", "--request", template)


def test_ranklib_is_read_by_scikit_learn(export, tmp_path):
    _, grades, qids = load_svmlight_file(str(export("ranklib")), query_id=True)
    assert qids.tolist() == [1, 1, 1, 2, 2, 3, 3, 4, 4]
    assert grades.tolist() == [2, 1, 0, 0, 3, 3, 1, 0, 2]

    records = [
        {"query": '27" Monitor,  4K', "doc_id": "007", "bm25": 1.5, "age": 0},
        {"query": "null", "doc_id": "a#b", "bm25": -2, "age": 30},
        {"query": "null", "doc_id": "never graded", "bm25": 9, "age": 9},
    ]
    path = export("ranklib", "--features", write_csv(tmp_path / "features.csv", records))
    features, grades, qids = load_svmlight_file(str(path), query_id=True, zero_based=False)
    assert features.toarray().tolist() == [[1.5, 0], [-2, 30]]
    assert (grades.tolist(), qids.tolist()) == ([2, 3], [1, 2])

    records[0]["age"] = "old"
    with pytest.raises(UserError, match="age must be a number, not old"):
        export("ranklib", "--features", write_csv(tmp_path / "features.csv", records))


def test_contexts_are_never_merged_and_hidden_queries_are_not_searched_for(export):
    grades = grade_rows({"gift": {"a": 3}, "[erased 12]": {"a": 1}, "f" * 64: {"a": 1}}, "us")
    labels = replace(label_set({}), grades=grades + grade_rows({"gift": {"a": 0}}, "de"))
    with pytest.raises(UserError, match="--context: de, us"):
        export("quepid", labels=labels)
    path = export("quepid", "--context", "us", labels=labels)
    assert path.read_text() == "query,docid,rating\ngift,a,3\n"


def test_a_split_keeps_whole_queries(export):
    labels = label_set({f"q{n}": {"a": 1, "b": 0} for n in range(30)})
    for split, is_held_out in (("test", True), ("train", False)):
        assert judgment_file.read(export("jsonl", "--split", split, labels=labels)).grades == [
            row for row in labels.grades if (query_id(row["query"]) % 5 == 0) == is_held_out
        ]


def test_an_input_is_never_overwritten(tmp_path):
    path = committed(tmp_path / "labels.jsonl", label_set(GRADES))
    with pytest.raises(UserError, match="one of the inputs"):
        judgments("export", "--judgments", path, "--format", "trec", "--output", path)


def test_diff(tmp_path):
    old = label_set({"=q": {"same": 1, "up": 0, "down": 2, "gone": 3}}, dwell_seconds=20)
    new = label_set({"=q": {"same": 1, "up": 3, "down": 1, "new": 0}}, version=2, dwell_seconds=30)
    files = committed(tmp_path / "old.jsonl", old), committed(tmp_path / "new.jsonl", new)
    shown = judgments("diff", *files, "--output", tmp_path / "changes.csv").stdout
    lines = [line.split() for line in shown.splitlines()]
    assert ["1", "2", "1", "1", "1"] in lines
    assert ["dwell_seconds", "20", "30"] in lines
    assert (tmp_path / "changes.csv").read_text().splitlines()[1:] == [
        "regraded,all,'=q,up,0,3,,",
        "regraded,all,'=q,down,2,1,,",
        "removed,all,'=q,gone,3,,,",
        "added,all,'=q,new,,0,,",
    ]
