"""The agreement gate, on made-up labels and simulated raters whose truth is known."""

from contextlib import contextmanager

import duckdb
import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from click_judgments.errors import UserError
from click_judgments.labels.explanation import SIGNALS
from click_judgments.rendering.sql_models import in_memory
from click_judgments.simulator import Options, simulate
from harness import Warehouse, write_csv

PAIR = {"query_id": "bigint", "doc_id": "text"}
RATINGS = PAIR | {"anchor_set": "text", "grade": "int", "rater": "text"}
CANDIDATES = PAIR | {"grade": "int"} | dict.fromkeys(["score", "ctr", "mean_position"], "double")
FIT = ["intercept", "cutoff_1", "cutoff_2", "cutoff_3", *(f"{name}_weight" for name in SIGNALS)]
CASES = 300


@contextmanager
def gate(*cases, names=None):
    """Each case becomes an anchor set. It is a list of queries, each a list of (our grade, human
    grade) in the logged order; a tuple of human grades stands for several raters."""
    queries = [(case, query) for case, found in enumerate(cases) for query in found]
    candidates, ratings = [], []
    for query_id, (case, query) in enumerate(queries):
        for position, (ours, theirs) in enumerate(query, 1):
            pair = {"query_id": query_id, "doc_id": str(position), "anchor_set": str(case)}
            pair |= {"anchor_set": names[case]} if names else {}
            figures = {"grade": int(ours), "score": int(ours), "ctr": ours / position}
            candidates.append(pair | figures | {"mean_position": position})
            ratings += [
                pair | {"grade": int(grade), "rater": str(rater)}
                for rater, grade in enumerate(np.atleast_1d(theirs))
            ]
    with in_memory({"impressions": "given", "human_grades": "given"}) as models:
        models.provide_rows("ratings", RATINGS, ratings)
        models.provide_rows("candidates", CANDIDATES, candidates)
        for name, sql in {
            "int_human_ratings": "select *, 'clicks' as applies_to, 'all' as context, "
            "'q' as query, false as is_duplicate, null as mismatch from ratings",
            "candidates": "select *, 'clicks' as source, score / 3 as share_of_best, "
            "score as uncalibrated_score from candidates",
            "int_calibration": "select 'clicks' as source, 'too_few_human_grades' as outcome, "
            + ", ".join(f"null::double as {name}" for name in FIT),
            "int_held_out_grades": "from judgments__candidates where false",
            "int_evidence": "from judgments__candidates",
            "int_input_checks": "select 'clicks' as source, 'faulty_rows' as name, 'warn' as level",
            "pairs": "select source, query_id, a.doc_id as preferred_doc_id, "
            "b.doc_id as other_doc_id, 'cross_rank' as kind, 1.0 as weight "
            "from judgments__candidates as a join judgments__candidates as b "
            "using (source, query_id) where a.grade > b.grade",
        }.items():
            models.provide(f"judgments__{name}", sql)
        yield lambda name: models.rows(f"from {{{{ ref('judgments__{name}') }}}}")


def agreement(case):
    with gate(case) as table:
        return {row["labels"]: row for row in table("agreement")}


def ours_in(cases):
    with gate(*cases) as table:
        return [row for row in table("agreement") if row["labels"] == "derived"]


def share(rows, *statuses):
    return np.mean([row["status"] in statuses for row in rows])


def graded(numbers):
    return np.digitize(numbers, [-0.7, 0, 0.7])


def sound(chance, queries, documents=10):
    truth = chance.normal(size=(queries, documents, 1))
    return graded(truth + chance.normal(0, 0.4, (queries, documents, 2))).tolist()


def unrelated(chance, queries):
    """Both sides grade some queries higher than others, but not the same ones."""
    levels = chance.normal(size=(queries, 1, 2))
    return graded(levels + chance.normal(0, 0.5, (queries, 10, 2))).tolist()


def on_two_levels(case, low=0, high=1):
    return [[(ours, high if theirs >= 2 else low) for ours, theirs in query] for query in case]


def jackknifed(figure, case):
    left_out = [figure(case[:n] + case[n + 1 :]) for n in range(len(case))]
    margin = stats.t.ppf(0.975, len(case) - 1) * stats.sem(left_out) * (len(case) - 1)
    return pytest.approx([figure(case) + side * margin for side in (-1, 0, 1)], abs=1e-4)


def with_interval(row, name):
    return [row[f"{name}_low"], row[name], row[f"{name}_high"]]


@pytest.mark.parametrize("queries", [5, 20])
def test_unrelated_labels_seldom_pass_when_a_querys_pairs_err_together(queries):
    chance = np.random.default_rng(queries)
    cases = [on_two_levels(unrelated(chance, queries)) for _ in range(CASES)]
    found = ours_in(cases)
    by_pair = [
        stats.fisher_exact(
            stats.contingency.crosstab(ours >= 2, theirs, levels=([0, 1], [0, 1])).count, "greater"
        ).pvalue
        for ours, theirs in (np.concatenate(case).T for case in cases)
    ]
    assert np.mean(np.less(by_pair, 0.01)) > 0.07
    assert share(found, "pass", "warn") < 0.045
    assert all(round(row["kappa_low"], 2) > 0 for row in found if row["status"] == "pass")


@pytest.mark.parametrize(
    ("queries", "documents", "status"),
    [(1, 40, "unanchored"), (2, 20, "unanchored"), (5, 10, "pass"), (10, 4, "pass")],
)
def test_on_few_queries_sound_labels_do_not_fail_and_shuffled_ones_do(queries, documents, status):
    chance = np.random.default_rng(queries)
    cases = [sound(chance, queries, documents) for _ in range(100)]
    found = ours_in(cases)
    assert share(found, "fail") <= 0.02
    assert share(found, status) > 0.85

    shuffled = [chance.permuted(np.reshape(case, (-1, 2)), axis=0) for case in cases]
    assert share(ours_in([np.reshape(s, (queries, -1, 2)) for s in shuffled]), "fail") >= 0.97


@pytest.mark.parametrize("queries", [2, 20])
def test_one_middling_grade_fails(queries):
    case = [[(2, theirs) for theirs in [1, 2, 3] * 5]] * queries
    ours = agreement(case)["derived"]
    assert (ours["within_one"], ours["reason"]) == (1, "no_better_than_chance")


RIGHT = [(grade, grade) for grade in [0, 1, 2, 3] * 3]
REVERSED = [(3 - grade, grade) for grade, _ in RIGHT]


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [(14, 6, "no_better_than_chance"), (4, 1, "too_few_queries"), (18, 2, "agrees")],
)
def test_preference_pairs_are_tested_across_queries_too(right, wrong, reason):
    with gate([RIGHT] * right + [REVERSED] * wrong) as table:
        [pairs] = [row for row in table("pair_agreement") if row["kind"] == "all"]
        assert all(row["beats_shuffling"] for row in table("int_pair_figures"))
    assert pairs["reason"] == reason
    assert (pairs["accuracy_low"] > 0.5) == (reason == "agrees")


@pytest.mark.parametrize("levels", [(0, 1), (0, 3), (1, 2)])
def test_two_levels_are_compared_as_relevant_or_not(levels):
    case = sound(np.random.default_rng(0), 12)
    found = agreement(on_two_levels(case, *levels))

    def kappa(queries):
        return cohen_kappa_score(*(np.concatenate(queries).T >= 2))

    ours, theirs = np.concatenate(case).T >= 2
    assert with_interval(found["derived"], "kappa") == jackknifed(kappa, case)
    assert found["derived"]["exact"] == pytest.approx(np.mean(ours == theirs))
    assert found["derived"]["status"] == "pass"
    assert found["constant"]["exact"] == pytest.approx(max(np.mean(theirs), np.mean(~theirs)))
    # The first two places have at least 0.4 of the best one's share.
    top_two = np.tile(np.arange(10) < 2, 12)
    assert found["logged_rank"]["kappa"] == pytest.approx(cohen_kappa_score(top_two, theirs))
    assert {v for row in found.values() for v in with_interval(row, "within_one")} == {None}


def test_raters_who_split_between_two_levels_make_no_third():
    with gate([[(3, (3, 3)), (0, (0, 0)), (0, (0, 3))]] * 10) as table:
        [ours] = [row for row in table("agreement") if row["labels"] == "derived"]
        [raters] = table("rater_agreement")
    assert (ours["is_two_level"], ours["exact"]) == (True, 1)
    assert (raters["exact"], raters["within_one"]) == (pytest.approx(2 / 3), None)


def test_balanced_accuracy_gives_nothing_for_echoing_the_ranker():
    chance = np.random.default_rng(1)
    case = [
        sorted(query, key=lambda pair: chance.normal(-pair[1], 1.5)) for query in sound(chance, 15)
    ]

    def balanced(queries):
        credits = {True: [], False: []}
        for query in queries:
            for place, (ours, theirs) in enumerate(query):
                for other_place, (our_other, their_other) in enumerate(query):
                    if theirs > their_other:
                        credits[place < other_place].append((np.sign(ours - our_other) + 1) / 2)
        return (np.mean(credits[True]) + np.mean(credits[False])) / 2

    found = agreement(case)
    assert with_interval(found["derived"], "balanced_accuracy") == jackknifed(balanced, case)
    assert found["logged_rank"]["pairwise_accuracy"] > 0.65
    assert with_interval(found["logged_rank"], "balanced_accuracy") == [0.5] * 3
    assert found["logged_rank"]["baseline_lead"] is None


@contextmanager
def read_grades(folder, records, **settings):
    path = write_csv(folder / "grades.csv", [{"query": "q", "doc_id": "d"} | r for r in records])
    with in_memory({"human_grades": str(path), **settings}) as models:
        models.provide_rows("judgments__query_texts", {"query_id": "bigint", "query": "text"}, [])
        models.provide_rows("judgments__int_evidence", PAIR, [])
        models.provide_rows("judgments__erasures", {"text_hash": "bigint"}, [])
        yield models


@pytest.mark.parametrize(
    ("raters", "grade", "duplicates"), [(["", "", ""], 3, 0), ("abc", 3, 0), ("aab", 1, 1)]
)
def test_equal_grades_are_duplicates_only_from_one_named_rater(tmp_path, raters, grade, duplicates):
    records = [{"rater": r, "grade": g} for r, g in zip(raters, [3, 3, 0], strict=True)]
    with read_grades(tmp_path, records) as models:
        labels = models.rows("select distinct grade from {{ ref('judgments__int_human_labels') }}")
        ratings = models.rows("from judgments__int_human_ratings")
    assert labels == [{"grade": grade}]
    assert (len(ratings), sum(row["is_duplicate"] for row in ratings)) == (3, duplicates)


SETS = [
    {"grade": 1, "anchor_set": "v1"},
    {"grade": 2, "anchor_set": "v2"},
    {"grade": 3, "anchor_set": "agent", "source": "citations"},
]


@pytest.mark.parametrize(
    ("records", "name", "told"),
    [
        (SETS, "V1", "is V1, .* The sets are: v1, v2.$"),
        (SETS, "agent", "no human grade for clicks .* The sets are: v1, v2.$"),
        ([{"grade": ""}], "v1", "no human grades were given"),
    ],
)
def test_an_anchor_set_that_cannot_gate_stops(tmp_path, records, name, told):
    with (
        read_grades(tmp_path, records, anchor_set=name) as models,
        pytest.raises(UserError, match=told),
    ):
        models.ref("judgments__int_human_labels")


@pytest.fixture(scope="module")
def behind(tmp_path_factory):
    """A whole build against two raters who call relevant whatever is usually listed high."""
    warehouse = Warehouse(tmp_path_factory.mktemp("behind"))
    inputs = simulate(Options(requests=8_000, queries=30, days=2), warehouse.folder / "log").inputs
    grades = warehouse.folder / "grades.csv"
    duckdb.sql(
        "select query, doc_id, rater, 'v1' as anchor_set, 3 * (avg(position) < 4)::int as grade "
        "from read_parquet(?), (values ('a'), ('b')) as raters (rater) group by all",
        params=[str(inputs["impressions"])],
    ).write_csv(str(grades))
    warehouse.inputs = inputs | {"human_grades": grades}
    warehouse.outcome = warehouse.build(**warehouse.inputs, anchor_set="v1")
    return warehouse


def report(warehouse):
    done = warehouse.judgments("report")
    assert done.returncode == 0, done.stderr
    return (warehouse.folder / "report.html").read_text("utf-8")


def test_every_summary_names_the_baseline_that_is_ahead_and_none_shows_within_one(
    behind, warehouse
):
    options = [f"--{name.replace('_', '-')}={path}" for name, path in behind.inputs.items()]
    page = report(behind)
    summaries = {
        "dbt build": behind.outcome.output,
        "check": warehouse.judgments("check", *options).stdout,
        "agreement": behind.judgments("agreement").stdout,
        "verdict": page.partition('id="verdict"')[2].partition("What to do next")[0],
    }
    for name, text in summaries.items():
        assert "The logged rank is ahead of these labels" in text, name
    for text in [*summaries.values(), page]:
        assert "within one" not in text.lower().replace("_", " ")
    for table in ["agreement", "rater_agreement", "agreement_trend", "run_log", "versions"]:
        assert behind.tuples(f"select distinct within_one from judgments__{table}") == [(None,)]
    assert behind.outcome.statuses["judgments__human_agreement"] == "pass"
    confusion = page.partition('id="confusion-clicks"')[2].partition("</table>")[0]
    assert (confusion.count("--fill"), "Human not relevant" in confusion) == (4, True)


@pytest.mark.dbt
def test_the_build_command_names_that_baseline_too(behind, warehouse):
    options = [f"--{name.replace('_', '-')}={path}" for name, path in behind.inputs.items()]
    said = warehouse.judgments("build", *options).stdout
    assert "The logged rank is ahead of these labels" in said
    assert "within one" not in said.lower().replace("_", " ")


def test_commands_read_an_agreement_table_without_the_newer_columns(behind, warehouse):
    warehouse.copy_of(behind)
    balanced = [f"balanced_accuracy{end}" for end in ("", "_low", "_high")]
    for column in [*balanced, "is_two_level", "baseline_lead"]:
        warehouse.rows(f"alter table judgments__agreement drop column {column}")
    assert "pairwise accuracy" in warehouse.judgments("agreement").stdout
    assert "every measure" in report(warehouse)


@pytest.mark.dbt
def test_a_misspelt_anchor_set_stops_what_would_use_it_and_nothing_else(behind, warehouse):
    warehouse.copy_of(behind)
    settings = behind.inputs | {"anchor_set": "V1", "grade_cutoffs": [0.2, 0.5, 0.8]}
    outcome = warehouse.dbt("run", **settings)
    assert not outcome.ok
    assert "The sets are: v1." in outcome.output
    assert warehouse.value("select max(version) from judgments__versions") == 1

    run = warehouse.folder / "run.trec"
    run.write_text("q Q0 d 1 1.0 mine\n")
    done = behind.judgments(
        *("evaluate", run, "--human-grades", behind.inputs["human_grades"]),
        *("--vars", "{judgments__anchor_set: V1}"),
    )
    assert (done.returncode, "The sets are: v1." in done.stderr) == (2, True)

    for arguments in (["compile"], ["run", "--empty"]):
        outcome = warehouse.dbt(*arguments, "--select", "judgments__int_human_labels", **settings)
        assert outcome.ok, outcome.output


def test_a_small_random_part_of_a_queue_does_not_take_over_the_gate(tmp_path):
    def gating(random_pairs):
        records = [{"grade": 1, "anchor_set": "v1"}, {"grade": 1, "anchor_set": "v3-chosen"}]
        records += [
            {"query": n, "grade": 1, "anchor_set": "v2-random"} for n in range(random_pairs)
        ]
        with read_grades(tmp_path, records) as models:
            models.provide(
                "judgments__int_evidence", f"from {models.ref('judgments__int_human_queries')}"
            )
            labels = models.rows("from {{ ref('judgments__int_human_labels') }} where is_gating")
        return {row["anchor_set"] for row in labels}

    assert (gating(49), gating(50)) == ({"v1"}, {"v2-random"})


def test_a_random_part_with_one_document_a_query_leaves_the_pairs_anchored():
    lone = [[(n % 4, n % 4)] for n in range(60)]
    with gate(sound(np.random.default_rng(1), 20), lone, names=["v1", "v2-random"]) as table:
        assert {row["anchor_set"] for row in table("agreement") if row["is_gating"]} == {
            "v2-random"
        }
        assert {row["status"] for row in table("pair_agreement") if row["kind"] == "all"} == {
            "pass"
        }


def test_one_middling_grade_for_all_is_no_lead():
    found = agreement([[(3, 3), (3, 2), (3, 1), (1, 1), (0, 1), (0, 1)]] * 12)
    assert found["constant"]["within_one"] > found["derived"]["within_one"]
    assert found["constant"]["baseline_lead"] is None
