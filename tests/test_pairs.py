"""Click pairs worked out by hand, and the gate and versions of pairs."""

import pytest

from harness import TINY, Warehouse, write_csv


def searches(query, *lists, day="2026-03-10"):
    """Each list is one request, in which `a*` is clicked."""
    return [
        {
            "request_id": f"{query}{day}{n}",
            "query": query,
            "doc_id": mark.rstrip("*"),
            "position": position,
            "clicked": mark.endswith("*"),
            "shown_at": f"{day} 12:00:00",
        }
        for n, marks in enumerate(lists)
        for position, mark in enumerate(marks.split(), 1)
    ]


@pytest.fixture(scope="module")
def click_pairs(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("clicks"))
    log = [
        *searches("once", "a b* c"),
        *searches("both", "a* b* c"),
        *searches("apart", "a*", "b"),
        *searches("moved", "a b*", "b* a"),
        *searches("often", *["a b* c"] * 200),
        *searches("once", "a* b c", day="2025-01-01"),
    ]
    warehouse.run("pairs", impressions=write_csv(warehouse.folder / "log.csv", log), **TINY)

    def pairs(query):
        rows = warehouse.tuples(
            """select kind || ' ' || preferred_doc_id || other_doc_id, weight
            from judgments__pairs where query = ?""",
            [query],
        )
        assert len(rows) == len(dict(rows))
        return dict(rows)

    return pairs


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("once", {"cross_rank ba": 1 / 0.62, "cross_rank bc": 1 / 0.62}),
        ("both", {"cross_rank ac": 1, "cross_rank bc": 1 / 0.62}),
        ("apart", {"within_rank ab": 1}),
        ("moved", {"within_rank ba": 2, "cross_rank ba": 1 + 1 / 0.62}),
        ("often", {"cross_rank ba": 5 / 0.62, "cross_rank bc": 5 / 0.62}),
    ],
)
def test_click_pairs(click_pairs, query, expected):
    assert click_pairs(query) == pytest.approx(expected)


def test_only_a_querys_most_shown_documents_are_paired_and_the_rest_are_counted(warehouse):
    crowd = [f"d{n}" + "*" * (n % 2) for n in range(203)]
    log = write_csv(warehouse.folder / "log.csv", searches("everything", *crowd, *crowd[3:]))
    warehouse.run("candidates", "diagnostics", "pairs", impressions=log, **TINY)
    assert set(warehouse.tuples("select preferred_doc_id, other_doc_id from judgments__pairs")) == {
        (f"d{clicked}", f"d{passed}") for clicked in range(3, 203, 2) for passed in range(4, 203, 2)
    }
    assert warehouse.value("select count(grade) from judgments__candidates") == 203
    note = warehouse.value(
        "select message from judgments__diagnostics where name = 'pairs_limited'"
    )
    assert note.endswith("documents: 3. Such queries: 1.")


def test_pairs_of_questions_asked_once_are_gated_versioned_and_retracted(warehouse):
    """In each of 40 questions the agent cites `a`, or `b` in the first few."""

    def run(wrong):
        rows = [
            {"answer_id": n, "query": f"q{n}", "chunk_id": doc, "position": at}
            | {"cited": doc == ("b" if n < wrong else "a")}
            for n in range(40)
            for at, doc in enumerate("ba", 1)
        ]
        retrievals = write_csv(warehouse.folder / "retrievals.csv", rows)
        outcome = warehouse.attempt(retrievals=retrievals, human_grades=grades, min_events=40)
        current = "select distinct version from judgments__pair_history where is_current"
        decision = warehouse.value(
            "select outcome from judgments__int_decisions where product = 'pairs'"
        )
        return outcome.ok, decision, warehouse.value(current)

    grades = write_csv(
        warehouse.folder / "grades.csv",
        [
            {"query": f"q{n}", "doc_id": doc, "grade": grade}
            for n in range(40)
            for doc, grade in [("a", 3), ("b", 0)]
        ],
    )
    assert run(4) == (True, "published", 1)
    assert warehouse.tuples(
        "select status, accuracy, position_only_accuracy from judgments__pair_versions"
    ) == [("pass", 0.9, 0)]
    assert warehouse.tuples("select version, pair_version from judgments__run_log") == [(None, 1)]
    assert (
        warehouse.value(
            "select count(*) from judgments__pairs where (split = 'test') <> (query_id % 5 = 0)"
        )
        == 0
    )
    assert run(4) == (True, "unchanged", 1)

    assert run(20) == (False, "refused", 1)
    assert warehouse.tuples("select name from judgments__checks where level = 'fail'") == [
        ("pairs_no_better_than_chance",)
    ]
    assert warehouse.value("select count(*) from judgments__stored_pairs") == 40

    assert run(2) == (True, "published", 2)
    warehouse.rows("insert into judgments__retractions values ('citation_pairs', 2, 'x', now())")
    assert run(2) == (True, "held", 1)

    # As if version 1 had been made with grades that are now retracted.
    warehouse.rows("update judgments__pair_versions set label_version = 7 where version = 1")
    warehouse.rows("insert into judgments__retractions values ('citations', 7, 'x', now())")
    assert warehouse.value("select count(*) from judgments__pair_history where is_current") == 0
