"""The default score against known truth, and its fit against scikit-learn."""

import json

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import cohen_kappa_score

from benchmarks.grading import against_truth, regrade, simulated
from click_judgments.labels.explanation import SIGNALS, steps
from click_judgments.simulator import Options

LOG = Options(seed=21, requests=60_000, queries=200, days=4, log_returns=False, graded_queries=60)
UNSET = dict.fromkeys(["score", "grade_cutoffs", "weak_query_floor", "success_weight"])


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """A function that grades the log anew, given SQL for the human grade."""
    folder = tmp_path_factory.mktemp("grades")
    with simulated(LOG) as (models, file):
        models.inlines_ephemerals = False
        models.db.read_parquet(file).create_view("rated")

        def grade(human="grade", anchor_set="'v1'", where="true", **settings):
            path = str(folder / "grades.parquet")
            if human:
                models.db.sql(
                    f"select * replace (({human})::int as grade), {anchor_set} as anchor_set "
                    f"from rated where {where}"
                ).write_parquet(path)
            models.forget(["judgments__stg_human_grades", "judgments__int_human_queries"])
            regrade(models, **UNSET | settings, human_grades=path if human else None)
            return models

        yield grade


def table(models, name):
    return models.rows(f"from {models.ref(f'judgments__{name}')}")


def agreement(models, labels="derived"):
    return next(r for r in table(models, "agreement") if r["labels"] == labels and r["is_gating"])


def scoring(models):
    return table(models, "int_proposals")[0]


def test_each_step_brings_the_grades_nearer_to_the_truth(graded):
    plain, auto, calibrated = (
        against_truth(graded(*how, **settings))
        for how, settings in [([None], {"score": "relevance"}), ([None], {}), ([], {})]
    )
    assert plain[0] + 0.1 < auto[0] < calibrated[0]
    assert plain[1] == auto[1] == calibrated[1]


def test_the_pooled_share_is_five_rounds_of_em(graded):
    models = graded(None)
    pairs = [row for row in table(models, "int_satisfaction") if row["band"] is not None]
    known, hits, band = np.transpose(
        [(r["known_clicks"], r["known_clicks"] - r["bounces"], r["band"]) for r in pairs]
    )
    band, shares = band.astype(int), np.linspace(0.05, 0.95, 10)
    own, trials = hits / np.maximum(known, 1e-9), np.minimum(known, 50)
    likelihood = (shares ** own[:, None] * (1 - shares) ** (1 - own[:, None])) ** trials[:, None]
    frequency = np.ones((9, 10))
    for _ in range(6):
        chance = frequency[band] * likelihood
        chance /= chance.sum(axis=1, keepdims=True)
        frequency = 0.05 + np.array([chance[band == n].sum(axis=0) for n in range(9)])
    expected = own + (chance @ shares - own) * 50 / np.maximum(known, 50)
    assert [row["pooled_share"] for row in pairs] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("fold", [-1, 3])
def test_the_weights_are_a_ridge_toward_the_default_without_the_fold(graded, fold):
    models = graded()
    pairs = [row for row in table(models, "int_rated_pairs") if row["query_id"] % 10 != fold]
    signals = np.array([[row[name] for name in SIGNALS] for row in pairs])
    human = np.array([row["human_grade"] for row in pairs])
    default = np.eye(len(SIGNALS))[0] * np.polyfit(signals[:, 0], human, 1)[0]
    scale = np.sqrt(signals.var(axis=0) + 0.002)
    ridge = Ridge(alpha=10).fit(signals / scale, human - signals @ default)
    [ours] = [row for row in table(models, "int_fits") if row["fold"] == fold]
    assert [ours[f"{name}_weight"] for name in SIGNALS] == pytest.approx(
        default + ridge.coef_ / scale, abs=1e-4
    )
    assert ours["intercept"] == pytest.approx(ridge.intercept_, abs=1e-3)


def test_agreement_is_that_of_the_held_out_grades(graded):
    models = graded()
    held_out = table(models, "int_held_out_grades")
    human = [row["human_grade"] for row in held_out]
    for labels, column in {"derived": "grade", "uncalibrated": "uncalibrated_grade"}.items():
        kappa = cohen_kappa_score([row[column] for row in held_out], human, weights="quadratic")
        assert agreement(models, labels)["kappa"] == pytest.approx(kappa)
    final = {row["doc_id"]: row["grade"] for row in table(models, "candidates")}
    assert any(final[row["doc_id"]] != row["grade"] for row in held_out)


def test_what_is_recorded_gives_every_grade_again_and_explains_it(graded):
    models = graded()
    recorded = scoring(models) | {"settings": table(models, "builds")[0]["settings"]}
    assert (recorded["calibration"], recorded["returns_logged"]) == ("used", "no")
    weights, cutoffs = json.loads(recorded["weights"]), json.loads(recorded["cutoffs"])
    signals = {row["doc_id"]: row | {"intercept": 1} for row in table(models, "int_support")}
    labels = [row for row in table(models, "candidates") if row["grade"] is not None]
    scores = [sum(w * signals[row["doc_id"]][n] for n, w in weights.items()) for row in labels]
    assert np.digitize(scores, cutoffs).tolist() == [row["grade"] for row in labels]
    told = " ".join(steps(labels[0], recorded))
    assert f"comes to {scores[0]:.2f}" in told and told.endswith(f"is {labels[0]['grade']}.")


def mean_grade(models):
    return np.mean(
        [row["grade"] for row in table(models, "candidates") if row["grade"] is not None]
    )


def test_the_cutoffs_follow_strict_raters_but_not_the_queues_chosen_pairs(graded):
    usual, strict = mean_grade(graded()), "if(hash(doc_id) % 4 = 0, grade, greatest(grade - 1, 0))"
    assert mean_grade(graded(strict)) < usual - 0.4
    is_chosen = "hash(query) % 2 = 0"
    models = graded(f"if({is_chosen}, {strict}, grade)", f"if({is_chosen}, 'a-chosen', 'a-random')")
    assert mean_grade(models) == pytest.approx(usual, abs=0.15)


def test_two_levels_choose_weights_but_not_the_scale(graded):
    usual = mean_grade(graded(None))
    models = graded("grade >= 2")
    assert scoring(models)["calibration"] == "used"
    assert mean_grade(models) == pytest.approx(usual, abs=0.1)


@pytest.mark.parametrize(
    "human", ["hash(doc_id) % 4", "1 + hash(doc_id) // 4 % 2", "2", "3 - grade"]
)
def test_shuffled_middling_and_reversed_grades_fit_nothing_and_fail(graded, human):
    models = graded(human)
    assert scoring(models)["calibration"] != "used"
    assert agreement(models)["status"] == "fail"


def test_few_grades_fit_nothing(graded):
    assert (
        scoring(graded(where="query similar to 'query [0-5]'"))["calibration"]
        == "too_few_human_grades"
    )


@pytest.mark.parametrize(
    "setting",
    [
        {"grade_cutoffs": [0.3, 0.6, 0.9]},
        {"weak_query_floor": 0.8},
        {"success_weight": 2},
        {"score": "relevance"},
    ],
)
def test_nothing_fitted_overrides_a_setting(graded, setting):
    def grades(human):
        return {r["doc_id"]: r["grade"] for r in table(graded(human, **setting), "candidates")}

    assert grades("grade") == grades(None)


@pytest.mark.parametrize("before", ["used", "default_does_better"])
def test_the_choice_so_far_stands_unless_the_other_is_clearly_better(graded, before):
    def choice(worsened):
        """The percentages of wrong grades under the choice so far, and under the other."""
        models = graded()
        held_out = models.ref("judgments__int_held_out_grades")
        wrong = "if(hash(doc_id, {}) % 100 < {}, 3 - human_grade, human_grade)"
        fitted, default = worsened if before == "used" else reversed(worsened)
        models.provide(
            held_out,
            f"select * replace ({wrong.format(1, fitted)} as grade, "
            f"{wrong.format(2, default)} as uncalibrated_grade) from {held_out}",
        )
        version = "'clicks' as source, 1 as version, 1 as build_id"
        models.provide("judgments__versions", f"select {version}, '{before}' as calibration")
        return table(models, "int_calibration")[0]["outcome"]

    assert choice((11, 10)) == before != choice((25, 5))
