"""Times, numbers and booleans as people spell them; nested lists; and the settings for reading."""

import hashlib
from datetime import datetime

import duckdb
import pytest

from harness import write_csv
from spellings import BOOLEANS, NUMBERS, TIMES
from staging import json_lines, save, stage

NOTHING = ["", "NULL", "NaN", "n/a", "\\N"]
HASH = hashlib.sha256(b"tax").hexdigest()


@pytest.fixture(scope="module")
def staged(shared_warehouse):
    folder = shared_warehouse.folder
    shown = {"query": "q", "doc_id": "d", "position": 1}
    flags = [{"request_id": f"flag {i}", **shown, "clicked": v} for i, v in enumerate(BOOLEANS)]
    hashes = [
        {"request_id": "hash", "query_hash": HASH.upper(), "doc_id": "d", "position": 1},
        {"request_id": "short hash", "query_hash": "abc", "doc_id": "d", "position": 1},
    ]
    filters = [{"request_id": "filters", **shown, "filters": f} for f in ["{}", "[]", "red"]]
    nested = json_lines(
        {
            "request_id": "objects",
            "query": "q",
            "shown": [{"id": 7, "position": 3, "clicked": True}, {"id": "007", "position": 4}],
        },
        {"request_id": "ids", "query": "q", "shown": ["b", "a"]},
        {"request_id": "no id", "query": "q", "shown": [{"position": 1}]},
        {"request_id": "empty", "query": "q", "shown": []},
        {"request_id": "no list", "query": "q", "shown": "a"},
        {"request_id": "endless", "query": "q", "shown": [1] * 10_001},
    )
    duckdb.sql("""
        select 'structs' as request_id, 'q' as query,
            [{'id': 7, 'position': 3, 'clicked': true},
                {'id': 8, 'position': 4, 'clicked': false}] as shown
        union all select 'no structs', 'q', []
    """).write_parquet(str(folder / "nested.parquet"))
    times = [
        {"request_id": i, "event_type": "return", "occurred_at": value}
        for i, value in enumerate([*TIMES, *NOTHING])
    ]
    numbers = [
        {"request_id": i, "doc_id": "d", "dwell_seconds": value}
        for i, value in enumerate([*NUMBERS, *NOTHING])
    ]
    stage(
        shared_warehouse,
        impressions=[
            write_csv(folder / "flat.csv", flags + hashes + filters),
            save(folder / "nested.jsonl", nested),
            save(folder / "text.csv", 'request_id,query,shown\ncell,q,"[""b"", ""a""]"\n'),
            folder / "nested.parquet",
        ],
        events=write_csv(folder / "events.csv", times),
        clicks=write_csv(folder / "clicks.csv", numbers),
    )
    return shared_warehouse


@pytest.mark.parametrize(
    ("model", "column", "spellings"),
    [("events", "occurred_at", TIMES), ("clicks", "dwell_seconds", NUMBERS)],
)
def test_a_value_is_read_or_its_row_says_that_it_was_not(staged, model, column, spellings):
    found = staged.tuples(
        f"select {column}, fault from judgments__stg_{model} order by request_id::int"
    )
    expected = {k: (v, None if v else f"unreadable_{column}") for k, v in spellings.items()}
    expected |= dict.fromkeys(NOTHING, (None, None))
    assert dict(zip(expected, found, strict=True)) == expected


def test_booleans(staged):
    found = staged.tuples(
        "select clicked, fault from judgments__stg_impressions "
        "where request_id like 'flag %' order by request_id[6:]::int"
    )
    assert found == [(v, "unreadable_clicked" if v is None else None) for v in BOOLEANS.values()]


@pytest.mark.parametrize(
    ("request_id", "expected"),
    [
        ("objects", [("7", 3, True), ("007", 4, None)]),
        ("ids", [("b", 1, None), ("a", 2, None)]),
        ("cell", [("b", 1, None), ("a", 2, None)]),
        ("structs", [("7", 3, True), ("8", 4, False)]),
    ],
)
def test_a_shown_list_becomes_rows(staged, request_id, expected):
    found = staged.tuples(
        "select doc_id, position, clicked from judgments__stg_impressions "
        "where request_id = ? and fault is null order by position",
        [request_id],
    )
    assert found == expected


def test_a_request_without_a_usable_list_leaves_one_row(staged):
    found = staged.tuples(
        "select request_id, fault from judgments__stg_impressions "
        "where fault is not null and request_id not like 'flag %' order by 1"
    )
    assert found == [
        ("empty", "no_results"),
        ("endless", "list_too_long"),
        ("no id", "missing_doc_id"),
        ("no list", "unreadable_list"),
        ("no structs", "no_results"),
        ("short hash", "unreadable_query_hash"),
    ]


def test_a_hash_stands_for_the_query_and_empty_filters_are_none(staged):
    table = "judgments__stg_impressions"
    assert staged.value(f"select query from {table} where request_id = 'hash'") == HASH
    assert staged.tuples(f"select filters from {table} where filters is not null") == [("red",)]


@pytest.mark.parametrize(
    ("order", "mark", "day", "dwell"),
    [
        ("dmy", "comma", datetime(2026, 2, 1), [1.234, 1234]),
        ("mdy", "point", datetime(2026, 1, 2), [1234, 1.234]),
    ],
)
def test_settings_read_what_is_ambiguous_encoded_or_named_otherwise(
    warehouse, order, mark, day, dwell
):
    folder = warehouse.folder
    log = {"id": "r", "q": {"text": "tax"}, "sku": "d", "rank": 2.0, "position": "top", "os": "ios"}
    clicks = 'request_id,doc_id,dwell_seconds\n1,é,"1,234"\n2,é,1.234\n'
    events = "request_id\tevent_type\toccurred_at\n1\tété\t01/02/2026\n2\tété\t1/2/26\n"
    stage(
        warehouse,
        impressions=save(folder / "log.jsonl", json_lines(log)),
        clicks=save(folder / "clicks.csv", clicks.encode("latin-1")),
        events=save(folder / "events.txt", events.encode("utf-16")),
        encoding={"clicks": "latin-1", "events": "utf-16"},
        date_order=order,
        decimal_mark=mark,
        segment_by="device",
        column_map={
            "impressions": {
                "request_id": "id",
                "query": "q.text",
                "doc_id": "sku",
                "position": "rank",
                "device": "os",
            }
        },
    )
    assert warehouse.tuples(
        "select request_id, query, doc_id, position, segment from judgments__stg_impressions"
    ) == [("r", "tax", "d", 2, "ios")]
    assert warehouse.tuples(
        "select doc_id, dwell_seconds from judgments__stg_clicks order by request_id"
    ) == [("é", seconds) for seconds in dwell]
    assert (
        warehouse.tuples("select event_type, occurred_at from judgments__stg_events")
        == [("été", day)] * 2
    )
