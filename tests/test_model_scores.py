"""Model scores fill the holes in the labels, once they have earned it."""

import numpy as np
import pytest
from scipy.stats import rankdata
from sklearn.isotonic import IsotonicRegression

from harness import write_csv
from rankers import label_set, scored

QUERIES = [f"q{n}" for n in range(30)]
GRADES = {query: dict(zip("abcdef", [3, 2, 2, 1, 1, 0], strict=True)) for query in QUERIES}
TRUTH = GRADES["q0"] | {"good": 3, "fine": 3, "junk": 0, "spam": 0}
ORDERS = {
    "old": list("cbadef"),
    "good": ["good", "fine", *"cbad"],
    "junk": ["junk", "spam", *"cbad"],
    "unscored": ["never", "seen", *"cbad"],
}
RUNS = {name: dict.fromkeys(QUERIES, order) for name, order in ORDERS.items()}


def scores(signal, model="m", noise=0.7):
    chance = np.random.default_rng(len(model))
    return [
        {"query": query, "doc_id": doc, "model": model}
        | {"score": round(signal * grade + chance.normal(0, noise), 4)}
        for query in QUERIES
        for doc, grade in TRUTH.items()
    ]


def evaluated(folder, rows, runs=RUNS, **settings):
    file = str(write_csv(folder / "scores.csv", rows))
    return scored(runs, label_set(GRADES), model_scores=file, baseline_run="old", **settings)


def decisions(table):
    return {row["run_id"]: row for row in table("run_comparisons") if row["verdict"]}


def verdicts(table):
    return {run: row["verdict"] for run, row in decisions(table).items()}


def test_scores_decide_what_they_cover_and_the_rest_stays_unknown(tmp_path):
    with evaluated(tmp_path, scores(1)) as table:
        assert verdicts(table) == {"good": "pass", "junk": "regression", "unscored": "inconclusive"}
        assert (
            "60 of the results that differ are model-labelled"
            in decisions(table)["good"]["message"]
        )


@pytest.mark.parametrize("signal", [0, -1])
def test_a_model_that_is_no_better_than_chance_is_not_used(tmp_path, signal):
    with evaluated(tmp_path, scores(signal)) as table:
        assert set(verdicts(table).values()) == {"inconclusive"}
        assert {row["is_used"] for row in table("model_agreement")} == {False}
        assert {row["origin"] for row in table("combined")} == {"clicks"}


def test_the_better_model_labels_a_pair_and_a_human_outranks_all(tmp_path):
    human = [{"query": "q0", "doc_id": doc, "grade": g} for doc, g in {"a": 0, "junk": 2}.items()]
    given = scores(1, "rough", noise=1.5) + scores(1, "sharp one", noise=0.2)
    human_grades = str(write_csv(tmp_path / "human.csv", human))
    with evaluated(tmp_path, given, human_grades=human_grades) as table:
        combined = {row["doc_id"]: row for row in table("combined") if row["query"] == "q0"}
    assert {
        doc: (combined[doc]["origin"], combined[doc]["grade"]) for doc in [*"ab", "junk", "good"]
    } == {
        "a": ("human", 0),
        "b": ("clicks", 2),
        "junk": ("human", 2),
        "good": ("model", 3),
    }
    assert combined["good"]["model"] == "sharp one"


def test_gains_are_the_isotonic_fit_of_the_shrunken_tenths(tmp_path):
    given = [row | {"score": row["score"] % 3.5} for row in scores(1, noise=0.3)]
    place = (rankdata([row["score"] for row in given]) - 0.5) / len(given)
    tenth = (10 * place).astype(int)
    is_labelled = np.array([row["doc_id"] in GRADES["q0"] for row in given])
    grade = np.array([TRUTH[row["doc_id"]] for row in given])[is_labelled]
    line = np.polyval(
        np.polyfit(place[is_labelled], grade, 1), np.bincount(tenth, place) / np.bincount(tenth)
    )
    weight = np.bincount(tenth[is_labelled]) + 20
    means = (np.bincount(tenth[is_labelled], grade) + 20 * line.clip(0, 3)) / weight
    with evaluated(tmp_path, given) as table:
        ours = [
            gain for _, gain in sorted({(r["bin"], r["gain"]) for r in table("int_model_gains")})
        ]
    assert (np.diff(means) < 0).any()
    assert ours == pytest.approx(
        IsotonicRegression().fit_transform(range(10), means, sample_weight=weight), abs=1e-5
    )


def test_the_interval_allows_for_the_calibrations_error(tmp_path):
    """With no noise every query has the same difference, so the width is the calibration's."""
    with evaluated(tmp_path, scores(1, noise=0)) as table:
        good = decisions(table)["good"]
    assert good["worst_case"] == good["best_case"] > good["difference_low"] + 0.002


def test_a_run_in_the_models_own_order_is_pointed_out(tmp_path):
    given = scores(1)
    own = {
        q: [(row["doc_id"], row["score"]) for row in given if row["query"] == q] for q in QUERIES
    }
    with evaluated(tmp_path, given, RUNS | {"twin": own}) as table:
        found = decisions(table)
    assert {run for run, row in found.items() if row["is_like_model"]} == {"twin"}
    assert "flatters rankers like it" in found["twin"]["message"]
