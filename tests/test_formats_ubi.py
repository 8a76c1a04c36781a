from datetime import datetime

import pytest

from staging import json_lines, rendered, save, stage

START = 1769850300000
STARTED = datetime(2026, 1, 31, 9, 5)


def query(query_id, text, hits=None, second=0, **more):
    record = {"query_id": query_id, "user_query": text, "timestamp": START + 1000 * second}
    return record | {"client_id": "c", "query_response_hit_ids": hits} | more


def event(action, query_id, doc_id=None, ordinal=None, second=1, **more):
    attributes = {"object": {"object_id": doc_id}, "position": {"ordinal": ordinal}}
    record = {"action_name": action, "query_id": query_id, "timestamp": START + 1000 * second}
    return record | {"session_id": "s", "event_attributes": attributes} | more


def seen(query_id, ordinals, **more):
    return [
        event("impression", query_id, doc, ordinal, **more) for doc, ordinal in ordinals.items()
    ]


RECORDS = [
    {"index": {"_index": "ubi_queries"}},
    query("both", "tax", application="zero"),
    query("both", "tax", ["a", "b", "c"], application="zero"),
    query("both", "tax", ["a", "b", "c"], second=1, application="zero"),
    *seen("both", {"a": 0, "b": 1, "d": 3}, user_query="ta"),
    event("click", "both", "b", 1, timestamp="2026-01-31T10:05:02+0100"),
    event("click_through", "both", "a"),
    event("global_click", "both", "a"),
    event("ADD_TO_CART", None, "b"),
    query("scrolled", "tax", application="zero"),
    *seen("scrolled", {"b": 1}),
    query("from one", "tax", application="one"),
    *seen("from one", {7: {"index": 1}, "007": {"index": 2}}),
    query("old", "tax", query_response_object_ids=[7, 8]),
    query("reranked", "tax", ["a", "b", "c"]),
    *seen("reranked", {"b": 1, "a": 2}),
    query("contested", "tax", ["a", "b", "c"]),
    *seen("contested", {"a": 1, "b": 1, "c": 2}),
    query("stale", "tax", ["a", "b"]),
    *seen("stale", {"x": 1}, second=0),
    *seen("stale", {"a": 1}),
    query("paged", "tax", ["a"]),
    query("paged", "tax", ["k"], second=9, query='{"from": 10, "size": 10}'),
    query("reused", "tax", ["a"]),
    query("reused", "vat", ["b"], second=60),
    *seen("reused", {"c": 2}, second=61),
    *seen("reused", {"d": 2}, second=62, user_query="tax"),
    *seen("no record", {"a": 1}, user_query="own text"),
    *seen("no text", {"a": 1}),
    {
        "_index": "ubi_queries",
        "_source": query(
            "dumped", "tax", ["a"], query_attributes={"filters": {"colour": "red"}, "locale": "de"}
        ),
    },
    query("no hits", "tax", []),
    query("blank", "", ["a"]),
    event("click", None, "a"),
    event("impression", "no hits at all", "a", user_query="tax"),
    {"note": "not UBI"},
    '{"query_id": "cut',
]


@pytest.fixture(scope="module")
def staged(shared_warehouse):
    log = save(shared_warehouse.folder / "ubi.ndjson", json_lines(*RECORDS))
    stage(shared_warehouse, ubi=log, segment_by="locale")
    return shared_warehouse


@pytest.mark.parametrize(
    ("request_id", "expected"),
    [
        ("both", ["tax a 1", "tax b 2", "tax c 3", "tax d 4"]),
        ("scrolled", ["tax b 2"]),
        ("from one", ["tax 7 1", "tax 007 2"]),
        ("old", ["tax 7 1", "tax 8 2"]),
        ("reranked", ["tax b 1", "tax a 2", "tax c 3"]),
        ("contested", ["tax a 1", "tax b 2", "tax c 3"]),
        ("stale", ["tax a 1", "tax b 2"]),
        ("paged", ["tax a 1", "tax k 11"]),
        ("reused", ["tax a 1", "tax d 2", "vat b 1", "vat c 2"]),
        ("no record", ["own text a 1"]),
    ],
)
def test_each_result_is_shown_once_under_its_query(staged, request_id, expected):
    found = staged.tuples(
        "select concat_ws(' ', query, doc_id, page_offset + position) "
        "from judgments__stg_impressions "
        "where request_id = ? and fault is null order by query, page_offset, position",
        [request_id],
    )
    assert [showing for (showing,) in found] == expected


def test_the_showings_of_a_search_share_its_time_session_and_attributes(staged):
    assert staged.tuples(
        "select distinct shown_at, session_id, user_id, segment, filters "
        "from judgments__stg_impressions "
        "where request_id in ('both', 'dumped') order by request_id"
    ) == [(STARTED, "s", "c", None, None), (STARTED, None, "c", "de", '{"colour":"red"}')]


def test_only_click_actions_are_clicks(staged):
    assert staged.tuples(
        "select doc_id, second(clicked_at), hour(clicked_at) from judgments__stg_clicks "
        "where fault is null order by 1"
    ) == [("a", 1, 9), ("b", 2, 9)]
    assert staged.tuples(
        "select event_type, session_id, fault from judgments__stg_events order by 1"
    ) == [
        ("add_to_cart", "s", None),
        ("global_click", "s", None),
    ]


def test_every_record_is_accounted_for(staged):
    tables = [
        f"select fault from judgments__stg_{name} where is_record"
        for name in ["impressions", "clicks", "events"]
    ] + ["select nullif(outcome, 'used') from judgments__stg_ubi_other_records"]
    counts = dict(
        staged.tuples(f"select fault, count(*) from ({' union all '.join(tables)}) group by 1")
    )
    assert sum(counts.values()) == len(RECORDS)
    del counts[None]
    assert counts == {
        "bulk_action_line": 1,
        "duplicate": 2,
        "no_results": 1,
        "not_in_hit_list": 1,
        "missing_query": 2,
        "missing_request_id": 1,
        "missing_position": 1,
        "missing_action_name": 1,
        "malformed_line": 1,
    }


def test_an_event_belongs_to_the_search_that_it_names_or_else_the_latest(tmp_path):
    def record(query_id, time, text=None, doc=None):
        click = {"action_name": "click", "event_attributes": {"object": {"object_id": doc}}}
        when = {"timestamp": f"2026-01-01T{time}Z"}
        return {"query_id": query_id, "user_query": text} | when | (click if doc else {})

    log = json_lines(
        record("q", "10:00:00", "tax"),
        record("q", "11:00:00", "vat"),
        record("q", "09:59:59", doc="early"),
        record("q", "11:00:00", "va", "tied"),
        record("q", "12:00:00", "tax", "named"),
        record("other", "12:00:00", "own", "alone"),
    )
    assert rendered(
        "select doc_id, query from judgments__stg_ubi_linked_records order by all",
        ubi=str(save(tmp_path / "ubi.jsonl", log)),
    ) == [
        ("alone", "own"),
        ("early", "tax"),
        ("named", "tax"),
        ("tied", "vat"),
        (None, "tax"),
        (None, "vat"),
    ]
