"""Citations from rows to versions. One log holds many cases, each under a question of its own."""

import csv
from collections import defaultdict
from itertools import product

import numpy as np
import pytest

from click_judgments.simulator import Options, simulate
from click_judgments.simulator.agent import agent_curve
from harness import Warehouse, sample, write_csv


def answer(answer_id, query, marks, **columns):
    """One row for each of `marks`: `a*` is cited, and `p/a` is a child of p."""
    defaults = {"answered_at": "2026-03-10 12:00:00", "model": "new", "user_id": answer_id}
    return [
        {
            "answer_id": answer_id,
            "query": query,
            "chunk_id": mark.rstrip("*"),
            "parent_id": mark.rpartition("/")[0],
            "position": position,
            "cited": mark.endswith("*"),
        }
        | defaults
        | columns
        for position, mark in enumerate(marks.split(), 1)
    ]


def repeated(times, query, marks, **columns):
    return [row for n in range(times) for row in answer(f"{query}{n}", query, marks, **columns)]


TWENTY = " ".join(f"d{n}{'*' * (n < 3)}" for n in range(20))
OLD = {"model": "old", "answered_at": "2026-03-01 12:00:00"}
CASES = [
    *answer("1", "Twenty ", TWENTY),
    *answer("2", "family", "p/1 q/1 p/2* p/3* 007"),
    *answer("3", "silent", "a b"),
    *answer("4", "only cited", "a* b*"),
    *answer("5", "bad", "a* b", outcome="abandoned"),
    *answer("6", "bad", "a* b", outcome="Re-asked"),
    *answer("7", "bad", "a* b", outcome="edited"),
    *answer("8", "typo", "a* b", outcome="great"),
    *answer("9", "twice", "a b a*"),
    *answer("9", "same id", "a b*", outcome="accepted"),
    *answer("10", "styles", "a* b", prompt_template="short"),
    *answer("11", "styles", "a* b", prompt_template="long"),
    *answer("12", "long ago", "a* b", answered_at="2025-01-01 00:00:00"),
    *answer("13", "wrong clock", "a* b", answered_at="2071-01-01 00:00:00", model="future"),
    *[row | {"position": row["position"] - 1} for row in answer("14", "from zero", "a* b")],
    *repeated(100, "popular", "a* b c"),
    *[row for n in (15, 16) for row in answer(str(n), "popular", "a b* c", **OLD)],
    *repeated(4, "my secret", "a* b", user_id="one person"),
]
# People click what the agent ignores.
SHOWN = [
    {"request_id": n, "query": "popular", "doc_id": doc, "position": at, "clicked": doc == "b"}
    for n in range(40)
    for at, doc in enumerate("abc", 1)
]
SETTINGS = {"min_events": 50, "propensity_method": "seed"}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("cases"))
    warehouse.build(
        retrievals=write_csv(warehouse.folder / "retrievals.csv", CASES),
        impressions=write_csv(warehouse.folder / "impressions.csv", SHOWN),
        **SETTINGS,
    )
    return warehouse


def pairs(warehouse, query):
    return warehouse.tuples(
        """select preferred_doc_id, other_doc_id, weight from judgments__pairs
        where source = 'citations' and query = ? order by all""",
        [query],
    )


def test_three_cited_of_twenty_make_51_pairs(cases):
    expected = product(range(3), range(3, 20))
    assert set(pairs(cases, "twenty")) == {(f"d{a}", f"d{b}", 1) for a, b in expected}


def test_siblings_are_one_unit_and_their_pile_is_shown(cases):
    assert pairs(cases, "family") == [("p", "007", 1), ("p", "q", 1)]
    assert cases.tuples(
        """select query, doc_id, cited_chunks from judgments__citation_signals
        where piled_answers > 0"""
    ) == [("family", "p", 2)]


def test_repeated_rows_and_ids(cases):
    assert pairs(cases, "twice") == [("a", "b", 1)]
    assert pairs(cases, "same id") == [("b", "a", 1)]


def test_a_list_from_zero_starts_at_one(cases):
    assert cases.tuples(
        """select doc_id, mean_position from judgments__candidates
        where query = 'from zero' order by 1"""
    ) == [("a", 1), ("b", 2)]


def test_every_row_is_accounted_for(cases):
    aside = {"cites_nothing": 2, "no_uncited_chunks": 2, "abandoned": 2, "reasked": 2, "edited": 2}
    aside |= {"unreadable_outcome": 2, "duplicate": 1, "other_population": 6}
    aside |= {"outside_window": 2, "dated_ahead": 2}
    assert cases.audit("retrievals") == aside | {"used": len(CASES) - sum(aside.values())}
    assert aside == dict(
        cases.tuples("select reason, count(*) from judgments__rejected_rows group by 1")
    )


def test_a_bad_outcome_is_a_negative_signal_and_no_evidence(cases):
    assert cases.value("select count(*) from judgments__candidates where query = 'bad'") == 0
    assert cases.tuples(
        """select doc_id, abandoned, edited, reasked, negative_share
        from judgments__citation_signals where query = 'bad'"""
    ) == [("a", 1, 1, 1, 1)]


def test_a_hundred_answers_weigh_as_five(cases):
    assert pairs(cases, "popular") == [("a", "b", 5), ("a", "c", 5)]


def test_a_pair_carries_its_populations(cases):
    assert cases.tuples(
        "select weight, model, prompt_template from judgments__pairs where query = 'styles'"
    ) == [(2, "new", "long, short")]
    assert cases.value("select model from judgments__versions where source = 'citations'") == "new"


def test_drift_from_the_older_model(cases):
    # Of three documents, the models always differ on two.
    assert cases.tuples(
        """select is_used, answers, shared_documents, disagreement, drift
        from judgments__citation_drift where model = 'old'"""
    ) == [pytest.approx((False, 2, 3, 2 / 3, (2 / 3) ** 0.5))]


def test_the_sources_stay_apart_and_their_disagreements_are_shown(cases):
    assert cases.tuples(
        "select source, doc_id from judgments__current where grade = 3 order by 1"
    ) == [("citations", "a")]
    assert cases.tuples(
        "select doc_id, disagreement from judgments__source_disagreements order by 1"
    ) == [("a", "cited_not_clicked"), ("b", "clicked_not_cited")]


def test_readiness_names_the_source_with_enough_data(cases):
    assert cases.tuples(
        """select source, has_enough_events, has_enough_for_curve, usable_for
        from judgments__source_readiness order by 1"""
    ) == [("citations", True, False, "grades_and_pairs"), ("clicks", False, False, "nothing")]


def test_the_click_seed_is_not_a_citation_curve(cases):
    assert cases.tuples(
        "select distinct method, propensity from judgments__propensities where source = 'citations'"
    ) == [("flat", 1)]
    assert ("citations", "curve_flat") in cases.tuples("select source, name from judgments__checks")


def test_versions_outlast_the_retrievals_and_a_rare_question_does_not(cases, warehouse):
    warehouse.path.write_bytes(cases.path.read_bytes())
    published = "select count(*), count(query) from judgments__pair_history where is_current"
    [(before, _)] = warehouse.tuples(published)
    warehouse.build(impressions=cases.folder / "impressions.csv", **SETTINGS | {"min_events": 0})

    assert warehouse.tuples(published + " and source = 'citations'") == [(before, 2)]
    assert warehouse.tuples(
        "select distinct source, version, query from judgments__current order by 1"
    ) == [("citations", 1, "popular"), ("clicks", 1, "popular")]
    for (table,) in warehouse.tuples("select table_name from duckdb_tables()"):
        assert "my secret" not in str(warehouse.tuples(f"from {table}")), table


def test_shuffled_lists_recover_the_agents_bias(warehouse):
    """No question is asked twice, and the method forced on clicks could not be used."""
    options = Options(requests=100, answers=8000, one_off_questions=1, shuffled=0.8)
    log = simulate(options, warehouse.folder / "log")
    warehouse.run("propensities", retrievals=log.inputs["retrievals"], propensity_method="em")
    methods, fitted = zip(
        *warehouse.tuples(
            "select method, propensity from judgments__propensities where is_used order by position"
        ),
        strict=True,
    )
    assert set(methods) == {"swaps"}
    assert np.abs(fitted / agent_curve(10) - 1).mean() < 0.05


def test_crowdrag_publishes_pairs_with_the_accuracy_that_a_recount_gives(warehouse):
    retrievals, grades = sample("crowdrag/retrievals.csv.gz"), sample("crowdrag/human_grades.csv")
    warehouse.build(retrievals=retrievals, human_grades=grades)

    with grades.open(encoding="utf-8") as file:
        grade = {(row["query"], row["doc_id"]): int(row["grade"]) for row in csv.DictReader(file)}
    answers = defaultdict(list)
    for row in warehouse.rows("from read_csv(?)", [str(retrievals)]):
        if (key := (row["query"], row["chunk_id"])) in grade:
            answers[row["answer_id"]].append(row | {"grade": grade[key]})
    verdicts = [
        (a["grade"] > b["grade"], (a["grade"] > b["grade"]) == (a["position"] < b["position"]))
        for rows in answers.values()
        for a, b in product(rows, rows)
        if a["cited"] and not b["cited"] and a["grade"] != b["grade"]
    ]
    assert warehouse.tuples(
        "select accuracy, position_only_accuracy from judgments__pair_versions"
    ) == [pytest.approx(np.mean(verdicts, axis=0))]
    assert warehouse.tuples(
        "select usable_events, curve_method, usable_for from judgments__source_readiness"
    ) == [(8309, "flat", "pairs")]


@pytest.mark.parametrize(
    ("first_position", "expected"),
    [
        ("auto", [("one", 1, "used"), ("zero", 1, "used")]),
        (0, [("one", 2, "used"), ("zero", 1, "used")]),
        (1, [("one", 1, "used"), ("zero", 0, "bad_position")]),
    ],
)
def test_first_position_says_where_an_answer_starts(warehouse, first_position, expected):
    from_zero = [row | {"position": row["position"] - 1} for row in answer("zero", "q", "a* b")]
    log = write_csv(warehouse.folder / "answers.csv", answer("one", "q", "a* b") + from_zero)
    with warehouse.renderer(retrievals=str(log), first_position=first_position) as models:
        models.everything()
        chunks = models.ref("judgments__int_answer_chunks")
        found = f"select answer_id, min(position), min(outcome) from {chunks} group by 1 order by 1"
        assert models.db.execute(found).fetchall() == expected
