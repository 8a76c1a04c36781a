import json
from datetime import datetime

import pytest

from click_judgments.rendering.sql_models import first_build
from harness import TINY, write_csv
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
    query("no list", "tax", query='{"from": 10}'),
    *seen("no list", {"k": 1}, application="one"),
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
        ("no list", ["tax k 11"]),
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


def log_of(folder, *records):
    return str(save(folder / "ubi.jsonl", json_lines(*records)))


def shown(**settings):
    """Each request's results, at their places in the whole list."""
    return dict(
        rendered(
            "select request_id, string_agg(doc_id || ' ' || page_offset + position, ', ' "
            "order by page_offset, position) "
            "from judgments__stg_impressions where fault is null group by 1",
            **settings,
        )
    )


def audit(models):
    table = models.ref("judgments__input_audit")
    return models.db.sql(f"select outcome, row_count, is_fault from {table} order by 1").fetchall()


def response(*records):
    return {"took": 1, "hits": {"hits": [{"_id": "x", "_source": record} for record in records]}}


def from_data_prepper(query_id):
    return {
        "queryId": query_id,
        "userQuery": "tax",
        "timestamp": START,
        "queryAttributes": {"page_offset": 5},
        "queryResponse": {"queryResponseHitIds": ["a", "b"]},
    }


def test_search_responses_and_data_prepper_records_are_read_beside_plain_ones(tmp_path):
    indented = response(query("first", "tax", ["a", "b"]), from_data_prepper("wrapped"))
    save(tmp_path / "queries.json", json.dumps(indented, indent=1))
    last_scroll = response()
    lines = [response(event("click", "first", "b")), last_scroll, from_data_prepper("plain")]
    save(tmp_path / "scroll.json", json_lines(*lines))
    ubi = str(tmp_path / "*.json")
    assert shown(ubi=ubi) == {"first": "a 1, b 2", "wrapped": "a 6, b 7", "plain": "a 6, b 7"}
    with first_build({"ubi": ubi}) as models:
        assert audit(models) == [("empty_row", 1, False), ("used", 4, False)]


@pytest.mark.parametrize(
    ("actions", "clicked"),
    [(None, ["a", "b"]), (["click", "click_through"], ["a", "b"]), (["click"], ["a"])],
)
def test_an_item_click_on_a_result_is_a_click_unless_others_are_chosen(tmp_path, actions, clicked):
    log = log_of(
        tmp_path,
        *(event("click", "q", "a"), event("Item_Click", "q", "b")),
        *(event("item_click", None, "outside a search"), event("item_click", "q")),
    )
    found = rendered(
        "select doc_id from judgments__stg_clicks order by 1", ubi=log, ubi_click_actions=actions
    )
    assert [doc_id for (doc_id,) in found] == clicked


def test_a_page_number_becomes_an_offset(tmp_path):
    def page(query_id, hits, application, text="tax", engine=None, **attributes):
        more = {"application": application, "query": engine, "query_attributes": attributes}
        return query(query_id, text, list(hits), **more)

    log = log_of(
        tmp_path,
        *(page("one id", "ab", "one", page=1), page("one id", "c", "one", page="2")),
        page("longer", "uvw", "one", text="vat", page=1),
        page("no first page", "d", "one", text="duty", page=3),
        page("stated size", "e", "one", page=2, page_size=24),
        page("engine size", "f", "one", engine='{"size": 12}', page=2),
        page("engine offset", "g", "one", engine='{"from": 7}', page=2),
        page("named page", "h", "one", page="home"),
        *(page("zero", "ab", "zero", page=0), page("after zero", "c", "zero", page=1)),
    )
    assert shown(ubi=log) == {
        **{"one id": "a 1, b 2, c 3", "longer": "u 1, v 2, w 3", "no first page": "d 7"},
        **{"stated size": "e 25", "engine size": "f 13", "engine offset": "g 8"},
        **{"named page": "h 1", "zero": "a 1, b 2", "after zero": "c 3"},
    }


def test_lucenes_numbers_get_no_grade_and_the_impression_events_do(tmp_path):
    records = [query("no events", "tax", ["4", "17"], client_id="quiet")]
    for n in map(str, range(5)):
        own = {"client_id": n, "session_id": n}
        records += [query(n, "tax", ["4", "17"], **own), *seen(n, {"a": 1, "b": 2}, **own)]
        records += [event("click", n, "b", second=5, **own)]
    with first_build(TINY | {"ubi": log_of(tmp_path, *records)}) as models:
        pairs = models.db.table(models.ref("judgments__candidates"))
        assert pairs.project("doc_id, impressions, clicks").order("doc_id").fetchall() == [
            ("a", 5, 0),
            ("b", 5, 5),
        ]
        assert audit(models) == [
            ("hit_list_ignored", 5, False),
            ("lucene_ids", 1, True),
            ("used", 15, False),
        ]


def test_numeric_ids_are_kept_where_events_or_the_query_vouch_for_them(tmp_path):
    def searches(name, clicked, application=None, day=0, **more):
        when = {"second": day * 86400, "application": application or name}
        return [
            record
            for n, doc_id in enumerate(clicked)
            for record in (
                query(f"{name} {n}", "tax", ["4", "17"], **when, **more),
                event("click", f"{name} {n}", doc_id, **when),
            )
        ]

    log = log_of(
        tmp_path,
        *searches("one stray", ["4", "17.0", "900"]),
        *searches("variants", ["4-red"]),
        *searches("named field", ["900"], query='{"ext": {"object_id_field": "sku"}}'),
        *searches("before", ["4", *["900"] * 12], "mended"),
        *searches("quiet day", ["4"], "mended", day=1),
        *searches("after", ["17"] * 5, "mended", day=2),
    )
    documents = write_csv(tmp_path / "documents.csv", [{"doc_id": "4-red", "parent_id": "4"}])
    kept = {request[:-2].strip() for request in shown(ubi=log, documents=str(documents))}
    assert kept == {"one stray", "variants", "named field", "after"}
