import math
import random

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from click_judgments.rendering.sql_models import in_memory
from rankers import label_set, query_id, scored

QUERIES = [f"q{n}" for n in range(40)]
GRADES = {query: {"a": 3, "b": 2, "c": 1, "d": 0} for query in QUERIES}
NEW = [f"new{n}" for n in range(10)]


def lists(usual, other=None, count=0):
    return {query: list(other if n < count else usual) for n, query in enumerate(QUERIES)}


RUNS = {
    "old": (lists("bacd"), None),
    "same": (lists("bacd"), "no_clear_loss"),
    "better": (lists("abcd"), "better"),
    "reversed": (lists("dcba"), "worse"),
    "slightly worse everywhere": (lists("badc"), "worse"),
    "slightly worse in half": (lists("bacd", "badc", 20), "no_clear_loss"),
    "much worse in a few": (lists("bacd", "dcba", 2), "small_loss_possible"),
    "leaves out a third": (lists("abcd", "", 14), "worse"),
    "answers one query": (lists("", "abcd", 1), "nearly_empty"),
    "loses two queries": (lists("bacd", "", 2), "large_loss_possible"),
    "finds new documents": (lists(["new", "a", "newer", "b", "c", "d"]), "too_little_judged"),
    "three unknown on top": (lists([*NEW[:3], *"bacd"]), "too_little_judged"),
    "all new": (lists(NEW), "too_little_judged"),
    "new above a bad order": (lists([*NEW, *"dcba"]), "too_little_judged"),
    "new below a better order": (lists([*"abcd", *NEW]), "better"),
    "one new below a bad order": (lists([*"dcb", "new"]), "worse"),
}


@pytest.fixture(scope="module")
def compared():
    runs = {name: run for name, (run, _) in RUNS.items()}
    with scored(runs, label_set(GRADES), baseline_run="old") as table:
        return table("run_comparisons"), table("query_metrics")


def test_verdicts(compared):
    reasons = {row["run_id"]: row["reason"] for row in compared[0] if row["verdict"]}
    assert reasons == {name: reason for name, (_, reason) in RUNS.items() if reason}
    assert {(row["reason"], row["verdict"]) for row in compared[0] if row["verdict"]} == {
        ("better", "pass"),
        ("no_clear_loss", "pass"),
        ("worse", "regression"),
        ("large_loss_possible", "inconclusive"),
        ("small_loss_possible", "inconclusive"),
        ("too_little_judged", "inconclusive"),
        ("nearly_empty", "regression"),
    }


def test_the_words_follow_from_the_figures(compared):
    for row in compared[0]:
        if row["verdict"] and row["reason"] != "nearly_empty":
            low, high = row["difference_low"], row["difference_high"]
            assert low <= row["worst_case"] <= row["difference"] + 1e-9 <= row["best_case"] + 2e-9
            assert f"from {low:+.3f} to {high:+.3f}".replace("-0.000", "+0.000") in row["message"]
            assert ("0.05 is ruled out" in row["message"]) <= (low > -0.05)
            assert ("is better" in row["message"]) == (low > 0)
            assert ("is worse" in row["message"]) == (high < 0 and row["best_case"] < -0.01)


def test_with_the_same_documents_it_is_a_one_sided_paired_test(compared):
    comparisons, by_query = compared
    run = "leaves out a third"
    value = {(r["run_id"], r["query"]): r["value"] for r in by_query if r["metric"] == "nDCG@10"}
    theirs = stats.ttest_rel(*([value[name, q] for q in QUERIES] for name in (run, "old")))
    [ours] = [row for row in comparisons if row["run_id"] == run and row["verdict"]]
    assert (ours["difference_low"], ours["difference_high"]) == pytest.approx(
        tuple(theirs.confidence_interval(0.9)), abs=1e-6
    )


def test_an_unjudged_result_that_both_have_at_one_rank_cancels():
    runs = {"old": lists(["b", "new", "a", "c"]), "new": lists(["a", "new", "b", "c"])}
    with scored(runs, label_set(GRADES), baseline_run="old") as table:
        [decision] = [row for row in table("run_comparisons") if row["verdict"]]
    assert (decision["reason"], decision["unjudged_results"]) == ("better", 0)
    assert decision["worst_case"] == decision["best_case"]


def test_the_interval_is_the_paired_t_interval(compared):
    comparisons, by_query = compared
    run, metric = "leaves out a third", "JudgedNDCG@10"
    value = {(r["run_id"], r["query"]): r["value"] for r in by_query if r["metric"] == metric}
    theirs = stats.ttest_rel(*([value[name, q] for q in QUERIES] for name in (run, "old")))
    [ours] = [r for r in comparisons if (r["run_id"], r["metric"]) == (run, metric)]
    assert (ours["difference_low"], ours["difference_high"]) == pytest.approx(
        tuple(theirs.confidence_interval()), abs=1e-6
    )


def test_students_t():
    with in_memory({}) as models:
        found = models.rows("select range as n, {{ student_t('range') }} as t from range(300)")
        sided = models.rows("select {{ one_sided_t('range') }} as t from range(4, 300)")
    assert [row["t"] for row in sided] == pytest.approx(stats.t.ppf(0.95, range(4, 300)), abs=1e-3)
    assert found[0]["t"] is None
    assert [row["t"] for row in found[1:]] == pytest.approx(
        stats.t.ppf(0.975, range(1, 300)), abs=1e-3
    )


def test_queries_that_both_leave_out_do_not_hide_a_loss():
    runs = {"old": lists("", "bacd", 6), "new": lists("", "badc", 6)}
    with scored(runs, label_set(GRADES), baseline_run="old") as table:
        [decision] = [row for row in table("run_comparisons") if row["verdict"]]
    assert (decision["verdict"], decision["queries"]) == ("regression", 6)


def test_four_queries_decide_nothing():
    runs = {"old": lists("abcd"), "new": lists("dcba")}
    few = label_set({query: GRADES[query] for query in QUERIES[:4]})
    with scored(runs, few, baseline_run="old") as table:
        [decision] = [row for row in table("run_comparisons") if row["verdict"]]
    assert (decision["verdict"], decision["reason"]) == ("inconclusive", "too_few_queries")


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ("auto", ("combined", "FilledNDCG@10", "pass")),
        ("citations", ("citations", "PairwiseAccuracy", "regression")),
    ],
)
def test_one_source_decides_and_citations_need_no_grades(wanted, expected):
    pairs = [
        {"query_id": query_id(query), "context": "all", "split": "test", "weight": 1}
        | {"preferred_doc_id": "b", "other_doc_id": "a"}
        for query in QUERIES
    ]
    runs = {"old": lists("bacd"), "new": lists("abcd")}
    sources = label_set(GRADES), label_set({}, "citations", pairs)
    with scored(runs, *sources, baseline_run="old", gate_labels=wanted) as table:
        decisions = [row for row in table("run_comparisons") if row["verdict"]]
    assert [(row["labels"], row["metric"], row["verdict"]) for row in decisions] == [expected]


def estimates(records):
    """`records` are (run_id, labels, query_id, grades, value)."""
    columns = {"run_id": "int", "labels": "text", "query_id": "int", "grades": "int"}
    columns |= {"value": "double", "version": "int", "metric": "text"}
    metrics = {"human": "nDCG@10", "clicks": "JudgedNDCG@10"}
    table = [dict(zip(columns, (*r, 1, metrics[r[1]]), strict=True)) for r in records]
    with in_memory({}) as models:
        models.provide_rows("judgments__query_metrics", columns, table)
        return models.rows("select * from {{ ref('judgments__human_estimates') }}")


def test_the_human_estimate_is_a_regression_read_off_at_the_mean():
    chance = np.random.default_rng(0)
    derived = chance.uniform(0.2, 0.6, 5_000)
    human = 0.3 + derived[:30] + chance.normal(0, 0.04, 30)
    [ours] = estimates(
        [(0, "clicks", n, 5, value) for n, value in enumerate(derived.tolist())]
        + [(0, "human", n, 5, value) for n, value in enumerate(human.tolist())]
    )
    theirs = sm.OLS(human, sm.add_constant(derived[:30] - derived.mean())).fit()
    assert ours["estimate"] == pytest.approx(theirs.params[0], abs=1e-8)
    assert ours["estimate_high"] - ours["estimate"] == pytest.approx(
        theirs.bse[0] * (stats.t.ppf(0.975, 28) + 8.5 / 30), rel=0.04
    )
    assert ours["human_only_high"] - human.mean() == pytest.approx(
        stats.sem(human) * (stats.t.ppf(0.975, 29) + 8.5 / 30), abs=1e-6
    )


@pytest.mark.parametrize("people_grade", ["any query", "popular queries"])
def test_the_interval_covers_the_truth_when_the_labels_are_biased(people_grade):
    """The labels flatter the run, and popular queries most."""
    chance, trials, records = random.Random(1), 400, []
    for trial in range(trials):
        graded = set(chance.sample(range(150 if people_grade == "any query" else 75), 25))
        for query in range(150):
            human = chance.betavariate(4, 1)
            derived = 0.6 * human + (0.35 if query < 75 else 0.1) + chance.gauss(0, 0.03)
            records.append((trial, "clicks", query, 9 if query < 75 else 3, derived))
            if query in graded:
                records.append((trial, "human", query, 5, human))
    found = estimates(records)
    covered = sum(row["estimate_low"] <= 0.8 <= row["estimate_high"] for row in found) / trials
    assert 0.95 - 2 * math.sqrt(0.95 * 0.05 / trials) < covered < 0.995
    assert np.mean([row["narrower_by"] for row in found]) > 0.25


@pytest.mark.parametrize(
    ("old", "new"),
    [([*"abc", *NEW[:3]], [*NEW[:3], *"abc"]), (list("cd"), [*NEW[:1], "d"])],
    ids=["promoted from ranks that have no label", "new, beside a weak baseline"],
)
def test_unjudged_results_on_top_decide_nothing(old, new):
    runs = {"old": lists(old), "new": lists(new)}
    with scored(runs, label_set(GRADES), baseline_run="old") as table:
        [decision] = [row for row in table("run_comparisons") if row["verdict"]]
    assert decision["reason"] == "too_little_judged"
