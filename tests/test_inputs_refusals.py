"""What cannot be read stops the run with its cause, and with the setting that would read it."""

import gzip

import pytest

from staging import json_lines, refusals, save

pytestmark = pytest.mark.dbt


def test_missing_files_and_columns_are_named(warehouse):
    folder = warehouse.folder
    said = refusals(
        warehouse,
        impressions=save(folder / "log.csv", "Export\nrequest_id;query;doc_id;rank\nr;q;d;1\n"),
        events=save(folder / "events.jsonl", json_lines({"doc_id": "d", "event_type": "return"})),
        human_grades=save(folder / "grades.csv", "query,doc_id,score\nq,d,1\n"),
    )
    assert "log.csv has no column position. Columns found: request_id, query, doc_id, rank." in said
    assert "events.jsonl has no column request_id or session_id" in said
    assert "grades.csv has no column grade. Columns found: query, doc_id, score." in said
    said = refusals(warehouse, clicks=folder / "clicks-*.csv")
    assert f"judgments__clicks: no file matches {folder}/clicks-*.csv" in said


def test_a_log_is_needed(warehouse):
    said = refusals(warehouse, impressions=None, clicks="clicks.csv")
    assert "Set judgments__impressions, judgments__ubi or judgments__retrievals" in said


def test_mistakes_in_the_column_map_are_named(warehouse):
    folder = warehouse.folder
    said = refusals(
        warehouse,
        clicks=save(folder / "clicks.csv", "request_id,doc_id\nr,d\n"),
        events=save(folder / "events.csv", "request_id,event_type,event_type\nr,a,b\n"),
        human_grades=save(folder / "grades.csv", "query,doc_id,grade\nq,d,1\n"),
        column_map={
            "impressions": {"rank": "position"},
            "clicks": {"dwell_seconds": "dwel"},
            "human_grades": "grade",
        },
    )
    assert "impressions has no column rank. Our name comes first" in said
    assert "clicks.csv has no column dwel." in said
    assert "events.csv has more than one column named event_type" in said
    assert "must give our name and then yours" in said
    assert "names the input impression," in refusals(warehouse, column_map={"impression": {}})


def test_what_is_ambiguous_is_never_guessed(warehouse):
    folder = warehouse.folder
    said = refusals(
        warehouse,
        impressions=save(
            folder / "log.csv",
            "request_id,query,doc_id,position,shown_at\nr,q,d,1,01/02/2026 10:00\n",
        ),
        clicks=save(folder / "clicks.csv", 'request_id,doc_id,dwell_seconds\nr,d,"1,234"\n'),
        events=save(folder / "events.csv", "request_id,event_type,occurred_at\nr,a,13/01/26\n"),
        human_grades=save(folder / "grades.csv", "query,doc_id,grade\nq,d,3\nq,e,4\n"),
    )
    assert (
        "shown_at has the date 01/02/2026 10:00, which may have its day or its month first" in said
    )
    assert "13/01/26, which may have its day or its month first. Set judgments__date_order" in said
    assert "1,234, whose comma may mark decimals or thousands. Set judgments__decimal_mark" in said
    assert "has the grade 4, but grades run from 0 to 3" in said


def test_another_encoding_is_named_with_its_setting(warehouse):
    folder = warehouse.folder
    mostly = "request_id,doc_id\nr,d\nr,é\nr,è\n"
    said = refusals(
        warehouse,
        impressions=save(folder / "log.csv", "request_id,query\n".encode("utf-16")),
        clicks=save(folder / "clicks.csv", mostly.encode("latin-1")),
        events=save(folder / "events.csv", "request_id,event_type\n".encode("utf-16-le")),
    )
    assert f"{folder}/clicks.csv is not UTF-8 text" in said
    for name in ["impressions", "clicks", "events"]:
        assert f"judgments__encoding: {{{name}: latin-1}}, or utf-16" in said
    said = refusals(warehouse, human_grades=save(folder / "grades.xlsx", "PK"))
    assert "grades.xlsx is a kind of file that is not read" in said


def test_limits_hold_under_a_memory_cap(warehouse):
    folder = warehouse.folder
    warehouse.variables["JUDGMENTS_MEMORY"] = "400MiB"
    endless = b"request_id,doc_id\nr," + b"x" * 100_000_000
    said = refusals(
        warehouse,
        impressions=save(folder / "log.json", '[\n{"request_id": "r",\n'),
        clicks=save(folder / "clicks.csv.gz", gzip.compress(endless, 1)),
        events=save(folder / "events.csv", "\n"),
        human_grades=save(folder / "qrels", "1 0 d 1\n"),
    )
    assert "log.json is neither valid JSON nor JSON Lines" in said
    assert "clicks.csv.gz has a line that is longer than the limit of 16 MiB" in said
    assert "events.csv is empty" in said
    assert "qrels is a TREC file, which names queries by id" in said
