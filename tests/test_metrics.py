import hashlib
import math
import random

import ir_measures
import pytest

from rankers import label_set, query_id, run_rows, scored

DOCS = [*"abcdefghijklmnopqrstuvwxyzABC", "007", "7", "é", "z z", "日本", "10", "9"]


def values(runs, *label_sets, **settings):
    with scored(runs, *label_sets, **settings) as table:
        return {(r["run_id"], r["query"], r["metric"]): r["value"] for r in table("query_metrics")}


def held_out(count):
    return [q for q in (f"question {n}" for n in range(200)) if query_id(q) % 5 == 0][:count]


def random_case(seed):
    """Has ties, repeats, short lists, left-out queries and queries with nothing relevant."""
    chance = random.Random(seed)
    grades, run = {}, {}
    for query in map("q{}".format, range(400)):
        top = chance.choice([0, 1, 3, 3])
        grades[query] = {
            doc: chance.randint(0, top) for doc in chance.sample(DOCS, chance.randint(1, 20))
        }
        levels = chance.choice([1, 3, 10**6])
        results = chance.choices(DOCS, k=chance.choice([0, 1, 3, 9, 11, 40]))
        run[query] = [(doc, chance.randrange(levels) - 1.0) for doc in results]
    return grades, run | {"not labelled": [("a", 1.0)]}


@pytest.mark.parametrize(("seed", "level", "depth"), [(1, 1, 10), (2, 2, 3), (3, 3, 20)])
def test_standard_metrics_equal_trec_evals(seed, level, depth):
    grades, run = random_case(seed)
    with scored({"r": run}, label_set(grades), relevant_grade=level, metric_depth=depth) as table:
        ours = {(r["query"], r["metric"]): r["value"] for r in table("query_metrics")}
        means = {r["metric"]: r["value"] for r in table("run_metrics")}
    assert all(0 <= value <= 1 + 1e-9 for value in ours.values())

    best = {q: dict(sorted(results, key=lambda r: r[1])) for q, results in run.items() if results}
    rel = f"(rel={level})" if level > 1 else ""
    # trec_eval has no cut-off for RR and no Judged, and ir_measures' own versions of those break
    # ties the other way. So they are given lists already in trec_eval's order.
    untied = {
        q: {doc: float(n) for n, doc in enumerate(sorted(docs, key=lambda d: (docs[d], d)))}
        for q, docs in best.items()
    }
    binary = {q: {d: int(g >= level) for d, g in docs.items()} for q, docs in grades.items()}
    for k in {5, 10, 100, depth}:
        for name, measure, qrels, lists in [
            (f"nDCG@{k}", ir_measures.nDCG @ k, grades, best),
            (f"P{rel}@{k}", ir_measures.P(rel=level) @ k, grades, best),
            (f"R{rel}@{k}", ir_measures.R @ k, binary, best),
            (f"RR{rel}@{k}", ir_measures.RR(rel=level) @ k, grades, untied),
            (f"Judged@{k}", ir_measures.Judged @ k, grades, untied),
        ]:
            theirs = {m.query_id: m.value for m in ir_measures.iter_calc([measure], qrels, lists)}
            assert {q: ours[q, name] for q in grades} == pytest.approx(theirs, abs=1e-6), name
            assert means[name] == pytest.approx(sum(theirs.values()) / len(grades), abs=1e-6)
    uncut = ir_measures.pytrec_eval.iter_calc([ir_measures.RR(rel=level)], grades, best)
    theirs = {m.query_id: m.value for m in uncut}
    assert {q: ours[q, f"RR{rel}@100"] for q in grades} == pytest.approx(theirs, abs=1e-6)


def test_the_order_of_rows_changes_no_digit():
    grades, run = random_case(4)
    records, results = run_rows({"r": run}), []
    for seed in (1, 2):
        labels = label_set(grades)
        random.Random(seed).shuffle(records)
        random.Random(seed).shuffle(labels.grades)
        with scored(records, labels) as table:
            results.append({row["metric"]: row["value"] for row in table("run_metrics")})
    assert results[0] == results[1]


def test_short_lists_and_unjudged_results():
    second, third = 1 / math.log2(3), 0.5
    ideal = 3 + 2 * second
    filler = [f"new{n}" for n in range(10)]
    found = values(
        {
            "one": {"five": ["a"]},
            "padded": {"q": ["new", "a", "newer", "b", "c"]},
            "displaced": {"q": ["b", *filler[:9]]},
            "buried": {"q": [*filler, "a", "b", "c"]},
            "short": {"q": ["b"]},
        },
        label_set({"five": dict.fromkeys("abcde", 3), "q": {"a": 3, "b": 2, "c": 0}}),
    )
    expected = {
        ("one", "five", "nDCG@5"): 0.3392,
        ("one", "five", "JudgedNDCG@5"): 0.3392,
        ("one", "q", "JudgedOrder@10"): 0,
        ("padded", "q", "JudgedNDCG@10"): 1,
        ("padded", "q", "JudgedOrder@10"): 1,
        ("displaced", "q", "JudgedNDCG@10"): 2 / 3,
        ("displaced", "q", "JudgedOrder@10"): (2 + 1.5 * second + 1.5 * third) / ideal,
        ("buried", "q", "JudgedNDCG@10"): 0,
        ("buried", "q", "JudgedOrder@10"): 1,
        ("short", "q", "JudgedNDCG@10"): 2 / ideal,
        ("short", "q", "JudgedOrder@10"): 2 / ideal,
    }
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-4)


def test_ranks_order_a_list_and_scores_stand_in_for_them():
    records = [
        {"run_id": run, "query": "q", "doc_id": doc, "score": score, "rank": rank}
        for run, doc, score, rank in [
            ("scores", "a", 2, None),
            ("scores", "b", 1, 1),
            ("ranks", "a", None, 9),
            ("ranks", "b", None, 10),
            ("ranks", "a", None, 11),
            ("some scores", "a", None, 0),
            ("some scores", "b", 5, 1),
        ]
    ]
    with scored(records, label_set({"q": {"a": 1}})) as table:
        assert {r["value"] for r in table("run_metrics") if r["metric"] == "RR@10"} == {1}
        assert (
            sorted(r["outcome"] for r in table("int_run_results")) == ["duplicate"] + ["used"] * 6
        )


def test_a_query_is_matched_however_it_is_spelt_or_hashed():
    as_given, normalised = (hashlib.sha256(text).hexdigest() for text in (b"Red Hat", b"boots"))
    labels = label_set({query: {"a": 3} for query in ("tax", as_given, normalised)})
    run = {"r": {query: ["a"] for query in (" TAX\u00a0", "Red Hat", "Boots ")}}
    found = values(run, labels)
    assert [value for key, value in found.items() if key[2] == "nDCG@10"] == [1, 1, 1]


def test_pairwise_accuracy_is_over_held_out_queries_of_each_source():
    first, second = held_out(2)
    trained_on = next(q for q in "abcdefg" if query_id(q) % 5)
    pairs = [
        {"query_id": query_id(first), "query": None, "context": "all", "split": "test"}
        | {"preferred_doc_id": preferred, "other_doc_id": other, "weight": weight}
        for preferred, other, weight in [("b", "a", 5), ("c", "a", 1), ("y", "z", 2)]
    ]
    grades = {query: {"a": 3, "b": 2, "c": 0, "d": 0} for query in (first, second, trained_on)}
    run = {"r": {first: ["b", "a", "c"], trained_on: ["a"]}}
    with scored(run, label_set(grades), label_set({}, "citations", pairs)) as table:
        found = {
            (row["labels"], row["query_id"]): row["value"]
            for row in table("query_metrics")
            if row["metric"] == "PairwiseAccuracy"
        }
    assert found == {
        ("clicks", query_id(first)): 4 / 5,
        ("clicks", query_id(second)): 0,
        ("citations", query_id(first)): (5 + 2 / 2) / 8,
    }


def test_identifiers_are_told_from_natural_language():
    identifiers = ["sku-000123", "wh-1000xm5", "ora-00942 fix", "0x80070005", "error 404"]
    identifiers += ["err_connection_reset", "b07ncqwcqs", "97360810042", "e1234"]
    words = ["trail runner", "iphone 15", '27" monitor', "500ml bottle", "tax return 2024", "mp3"]
    labels = label_set({query: {"a": 1} for query in [*identifiers, *words, "f" * 64, "logged"]})
    next(row for row in labels.grades if row["query"] == "logged")["query_type"] = "brand"
    with scored({"r": {query: ["a"] for query in identifiers}}, labels) as table:
        found = {
            row["query_type"]: (row["queries"], row["value"])
            for row in table("query_type_metrics")
            if row["metric"] == "nDCG@10"
        }
    assert found == {
        "identifier": (len(identifiers), 1),
        "natural_language": (len(words), 0),
        "unknown": (1, 0),
        "brand": (1, 0),
    }
