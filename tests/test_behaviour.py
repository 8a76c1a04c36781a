"""From raw rows to counts: dirt, satisfaction and the audit, on one log."""

import pytest

from messy_log import BOT_SEARCHES, ODD_QUERIES, OVERUSES, messy_log

LOG = messy_log()


@pytest.fixture(scope="module")
def built(shared_warehouse):
    shared_warehouse.run(
        "candidates",
        "click_outcomes",
        "input_audit",
        "rejected_rows",
        **LOG.write(shared_warehouse.folder),
    )
    return shared_warehouse


def by_document(warehouse, query, columns):
    return {
        doc: values[0] if len(values) == 1 else tuple(values)
        for doc, *values in warehouse.tuples(
            f"select doc_id, {columns} from judgments__candidates where query = ?", [query]
        )
    }


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("logged twice", {"a": (1, 1), "b": (1, 0), "c": (1, 0)}),
        ("listed twice", {"a": (1, 0), "b": (1, 0)}),
        ("first use", {"a": (1, 1), "b": (1, 0)}),
        ("second use", {"b": (1, 1), "c": (1, 0)}),
        ("three clicks", {"a": (1, 1), "b": (1, 0), "c": (1, 0)}),
        ("not shown", {"a": (1, 0), "b": (1, 0), "c": (1, 0)}),
        ("refined", {"a": (1, 0), "b": (1, 0), "c": (1, 0)}),
        ("crawled", {}),
        ("no real id 0", {}),
        ("nearly overused", {"a": (1, 0)}),
        ("wrong clock", {}),
        ("signed out", {"a": (BOT_SEARCHES, BOT_SEARCHES // 10)}),
        ("tax", {"007": (5, 0), "7": (5, 0)}),
        ("caf\u00e9 au lait", {"a": (2, 0)}),
        *[
            (query, {"a": (2 if query.isalpha() and query != "null" else 1, 0)})
            for query in ODD_QUERIES
        ],
    ],
)
def test_impressions_and_clicks(built, query, expected):
    assert by_document(built, query, "impressions, clicks") == expected


@pytest.mark.parametrize(
    ("query", "satisfied"),
    [
        ("stayed 20", "a"),
        ("stayed 19", ""),
        ("back at once", ""),
        ("never back", "a"),
        ("logged dwell wins", "a"),
        ("next click", "b"),
        ("two tabs", "ab"),
        ("same result again", "a"),
        ("back from another", "b"),
        ("next search", ""),
        ("return by session", ""),
        ("no session", "a"),
        ("slow clock", "a"),
        ("quick cart", "a"),
        ("looked first", ""),
        ("looked last", "a"),
        ("looked after", ""),
    ],
)
def test_satisfied_clicks(built, query, satisfied):
    expected = {doc: int(doc in satisfied) for doc in "abc"}
    assert by_document(built, query, "satisfied_clicks") == expected


def test_a_return_with_a_shared_id_ends_dwell_in_one_session(built):
    expected = {"kept its dwell": 1, "took the return": 0, "named by the return": 0, "not named": 1}
    found = dict(built.tuples("select query, satisfied_clicks from judgments__candidates"))
    assert {query: found[query] for query in expected} == expected


def test_only_the_credited_click_is_a_success(built):
    successes = built.tuples("select query from judgments__candidates where successes > 0")
    assert sorted(successes) == [("looked last",), ("other ids",), ("quick cart",)]


def test_a_repeated_document_counts_at_its_highest_place(built):
    assert by_document(built, "listed twice", "mean_position") == {"a": 1, "b": 2}


@pytest.mark.parametrize("query", ["page two", "page two from eleven"])
def test_page_two_is_weighted_by_its_slot(built, query):
    assert by_document(built, query, "mean_position, examinations") == {
        "a": (11, 1),
        "b": (12, 0.62),
    }


def test_lists_from_zero_equal_lists_from_one(built):
    columns = "mean_position, examinations, relevance"
    assert by_document(built, "from zero", columns) == by_document(built, "from one", columns)
    assert by_document(built, "from zero", "mean_position") == {"a": 1, "b": 2, "c": 3}


def test_markets_stay_apart(built):
    assert built.tuples(
        "select context, sum(clicks), count(distinct query_id) over () from judgments__candidates "
        "where query = 'boots' group by context, query_id order by context"
    ) == [("uk", 1, 2), ("us", 0, 2)]


def test_one_click_of_one_neither_sets_the_scale_nor_gets_a_grade(built):
    assert by_document(built, "thin beside thick", "grade, withheld_reason") == {
        "a": (3, None),
        "b": (0, None),
        "c": (None, "too_little_evidence"),
    }


def test_users_are_counted_not_requests(built):
    assert by_document(built, "one person", "users") == dict.fromkeys("abc", 1)
    assert by_document(built, "signed out", "users, withheld_reason") == {
        "a": (BOT_SEARCHES, "only_supported_document")
    }


def test_every_row_is_used_or_counted_under_its_reason(built):
    set_aside = {
        "impressions": {
            "duplicate": 4 + OVERUSES - 2,
            "overused_request_id": OVERUSES,
            "bot": BOT_SEARCHES,
            "repeated_search": 21,
            "filtered": 3,
            "resorted": 3,
            "position_out_of_range": 1,
            "missing_query": 1,
            "dated_ahead": 1,
            "replaced_at_once": 2,
            "placeholder_query": 1,
            "no_results": 1,
            "shared_positions": 4,
        },
        "clicks": {
            "duplicate": 1,
            "unknown_request": 1,
            "document_not_shown": 6,
            "filtered": 1,
            "overused_request_id": 1,
        },
        "events": {"unknown_request": 1, "other_event_type": 1},
    }
    for name, reasons in set_aside.items():
        used = len(getattr(LOG, name)) - sum(reasons.values())
        assert built.audit(name) == reasons | {"used": used}
        listed = built.tuples(
            "select reason, count(*) from judgments__rejected_rows where input = ? group by 1",
            [name],
        )
        assert dict(listed) == reasons


def test_a_rejected_click_can_be_found(built):
    assert built.tuples(
        "select request_id, doc_id from judgments__rejected_rows "
        "where input = 'clicks' and reason = 'unknown_request'"
    ) == [("nobody", "a")]


def test_settings_that_change_counting(warehouse):
    settings = {"keep_case": True, "dwell_seconds": 19, "keep_refined_requests": True}
    warehouse.run("candidates", **LOG.write(warehouse.folder), **settings)
    assert by_document(warehouse, "Tax", "impressions") == {"007": 1, "7": 1}
    assert by_document(warehouse, "stayed 19", "satisfied_clicks")["a"] == 1
    assert by_document(warehouse, "refined", "impressions, clicks")["a"] == (3, 1)


def test_an_analyst_can_ask_why_a_click_did_or_did_not_count(built):
    def why(query):
        [request] = {row["request_id"] for row in LOG.impressions if row["query"] == query}
        return built.tuples(
            "select doc_id, is_satisfied, reason, dwell_seconds from judgments__click_outcomes "
            "where request_id = ? order by clicked_at",
            [request],
        )

    assert why("stayed 20") == [("a", True, "dwell", 20)]
    assert why("stayed 19") == [("a", False, "short_dwell", 19)]
    assert why("next click") == [("a", False, "short_dwell", 4), ("b", True, "no_return", None)]
    aside = "select distinct request_id, doc_id from judgments__{} order by all"
    assert built.tuples(aside.format("click_outcomes where reason = 'set_aside'")) == built.tuples(
        aside.format("rejected_rows where input = 'clicks' and reason <> 'duplicate'")
    )
