"""A file as people save it gives the rows of the clean one, and a bad line is never lost."""

import gzip
import json
from datetime import datetime

import duckdb
import pytest

from staging import json_lines, rendered, save, stage

HEADER = "request_id,query,doc_id,position,shown_at,clicked,display_probability\n"
ROWS = "@,café,007,1,2026-01-31 09:05:00,true,0.25\n@,null,7,2,2026-01-31 09:05:00,false,0.5\n"
CLEAN = HEADER + ROWS
SHOWN_AT = datetime(2026, 1, 31, 9, 5)
EXPECTED = [("café", "007", 1, SHOWN_AT, True, 0.25), ("null", "7", 2, SHOWN_AT, False, 0.5)]
NAMES = HEADER.strip().split(",")
RECORDS = [
    dict(zip(NAMES, ["@", *row], strict=True)) | {"shown_at": str(SHOWN_AT)} for row in EXPECTED
]
SHOUTED = [{key.upper().replace("_", " "): value for key, value in r.items()} for r in RECORDS]


def each_line(text, change):
    return "".join(change(line) + "\n" for line in text.splitlines())


SAVED = {
    "clean.csv": CLEAN,
    "windows.csv": "\ufeff" + CLEAN.replace("\n", "\r\n") + "\x1a",
    "mac.csv": CLEAN.replace("\n", "\r"),
    "no-last-line-end.CSV": CLEAN.rstrip(),
    "it's [a] copy.csv": CLEAN,
    "compressed.csv.gz": CLEAN,
    "empty-rows.csv": "\n,,,,,,\n" + CLEAN.replace("\n", "\n\n,,,,,,\n  \n"),
    "title.csv": "Search log, January\n\n" + CLEAN,
    "padded-title.csv": "Search log,,,,,,\n,,,,,,\n" + CLEAN,
    "concatenated.csv": ROWS.replace("@", HEADER + "@"),
    "quoted.csv": each_line(CLEAN, lambda line: '"' + line.replace(",", '","') + '"'),
    "spaced.csv": CLEAN.replace("café", '"café"').replace(",", ", "),
    "semicolons.csv": CLEAN.replace(",", ";").replace("0.", "0,"),
    "declared.csv": "sep=~\n" + CLEAN.replace(",", "~"),
    "tabs.txt": CLEAN.replace(",", "\t"),
    "header-case.csv": " Request ID ,QUERY,docId,Position,Shown-At,CLICKED,display probability\n"
    + ROWS,
    "reversed.csv": each_line(CLEAN, lambda line: "|".join(reversed(line.split(",")))),
    "index-and-trailing.csv": "," + HEADER + each_line(ROWS, lambda line: f"0,{line},,"),
    "spaces.csv": CLEAN.replace(",007,1,", ", 007\u00a0, 1 , ").replace("true", " Yes"),
    "lines.jsonl": "\ufeff" + json_lines(RECORDS[0], "", RECORDS[1]),
    "keys.ndjson.gz": json_lines(*SHOUTED),
    "array.json": json.dumps(RECORDS, indent=2),
    "jq.json": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
}

DAMAGED = """request_id,query,doc_id,position
inches,27" monitor,d,1
between,boots,d,1
two-lines,"red
shoes, size 9",d,1
ends-in-inches,27",d,1
doubled,"27"" monitor, curved",d,1
formula,=1+1,d,1
nul,q,d\0,1
long,red, shoes,d,1
short,q
blank, ,d,1
word,q,d,first
fraction,q,d,1.5
negative,q,d,-1
far,q,d,100001
float,q,d,3.0
huge,{huge},d,1
Total: 19 rows
after,q,d,1
"""


@pytest.fixture(scope="module")
def staged(shared_warehouse):
    folder = shared_warehouse.folder / "my logs"
    for name, text in SAVED.items():
        content = text.replace("@", name).encode()
        save(folder / name, gzip.compress(content) if name.endswith(".gz") else content)
    save(folder / "damaged.csv", DAMAGED.format(huge="x" * 100_001))
    save(folder / "nothing-today.csv", "")
    save(folder / ".clean.csv.crc", b"\xff\x00")
    clicks = json_lines(
        {"request_id": 123456789012345678901234567890, "doc_id": 12.0},
        {"request_id": "007", "doc_id": "12.0"},
        '{"request_id": "cut off", "doc',
        "[1]",
        '{"request_id": "deep", "doc_id": "d", "x": ' + "[[]," * 70 + "1" + "]" * 70 + "}",
        {"request_id": "wide", "doc_id": "[" * 200, "x": [[1]] * 100},
        *[{"request_id": "filler", "doc_id": "d"}] * 30_000,
        {"request_id": "late", "doc_id": "d", "dwell_seconds": 4},
    )
    events = shared_warehouse.folder / "events"
    events.mkdir()
    for name, doc_id, time in [
        ("double", "12.0::double", "timestamptz '2026-01-31 10:05:00+01'"),
        ("bigint", "9007199254740993", "1769850300000"),
        ("text", "'007'", "'2026-01-31T09:05:00Z'"),
        ("nanos", "'NaN'::double", "timestamp_ns '2026-01-31 09:05:00'"),
    ]:
        duckdb.sql(
            f"select '{name}' as \"Request ID\", ' Return' as event_type, {doc_id} as doc_id, "
            f"{time} as occurred_at"
        ).write_parquet(str(events / f"{name}.parquet"))
    stage(
        shared_warehouse,
        impressions=[folder / "*", folder / "clean.csv"],
        clicks=save(shared_warehouse.folder / "clicks.log", clicks),
        events=events / "*.parquet",
    )
    return shared_warehouse


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_file_reads_as_the_clean_one(staged, name):
    columns = "query, doc_id, position, shown_at, clicked, display_probability"
    found = staged.tuples(
        f"select {columns} from judgments__stg_impressions "
        "where request_id = $1 and fault is null or contains(detail, '/' || $1) order by position",
        [name],
    )
    assert found == EXPECTED


def test_quotes_neither_change_text_nor_swallow_rows(staged):
    found = staged.tuples(
        "select request_id, query, doc_id, position from judgments__stg_impressions "
        "where fault is null and shown_at is null"
    )
    assert sorted(found) == [
        ("after", "q", "d", 1),
        ("between", "boots", "d", 1),
        ("doubled", '27" monitor, curved', "d", 1),
        ("ends-in-inches", '27"', "d", 1),
        ("float", "q", "d", 3),
        ("formula", "=1+1", "d", 1),
        ("inches", '27" monitor', "d", 1),
        ("nul", "q", "d", 1),
        ("two-lines", "red\nshoes, size 9", "d", 1),
    ]


def test_a_bad_line_is_a_row_with_its_fault_and_its_file(staged):
    found = staged.tuples(
        "select regexp_extract(detail, 'damaged.csv: (\\w+)', 1), fault "
        "from judgments__stg_impressions where fault is not null"
    )
    assert sorted(found) == [
        ("Total", "missing_query"),
        ("blank", "missing_query"),
        ("far", "position_out_of_range"),
        ("fraction", "unreadable_position"),
        ("huge", "query_too_long"),
        ("long", "too_many_cells"),
        ("negative", "position_out_of_range"),
        ("short", "missing_doc_id"),
        ("word", "unreadable_position"),
    ]


def test_json_keeps_ids_bad_lines_and_keys_that_come_late(staged):
    found = staged.tuples(
        "select coalesce(fault, request_id), doc_id, dwell_seconds from judgments__stg_clicks "
        "where request_id is distinct from 'filler' order by 1"
    )
    assert found == [
        ("007", "12.0", None),
        ("123456789012345678901234567890", "12", None),
        ("late", "d", 4),
        ("malformed_line", None, None),
        ("malformed_line", None, None),
        ("nested_too_deep", None, None),
        ("wide", "[" * 200, None),
    ]


def test_parquet_files_may_differ_in_their_types(staged):
    found = staged.tuples(
        "select request_id, doc_id, event_type, occurred_at, fault "
        "from judgments__stg_events order by 1"
    )
    ids = {"bigint": "9007199254740993", "double": "12", "nanos": None, "text": "007"}
    assert found == [(name, doc_id, "return", SHOWN_AT, None) for name, doc_id in ids.items()]


@pytest.mark.parametrize(
    ("header", "row"), [("request_id,doc_id\n", "r,@\n"), ("", '{"request_id":"r","doc_id":"@"}\n')]
)
def test_one_bad_byte_costs_one_row(tmp_path, header, row):
    text = header + "".join(row.replace("@", doc) for doc in ["a", "@", "\ufffd"])
    log = save(tmp_path / "log", text.encode().replace(b"@", b"\xe9"))
    found = rendered("select doc_id, fault from judgments__stg_clicks order by 1", clicks=str(log))
    assert found == [("a", None), ("\ufffd", None), (None, "malformed_line")]
