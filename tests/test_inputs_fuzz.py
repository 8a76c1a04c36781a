"""The parsing that we wrote, against Python's own writers and against random damage."""

import csv
import io
import json
import random
from datetime import UTC, datetime, timedelta, timezone

import pytest

from harness import write_csv
from spellings import NUMBERS, TIMES
from staging import save, stage

PIECES = [*'ab ,;|\t""\'\\{}é猫', "\n", '","', "null"]
FORMATS = [
    "%Y-%m-%dT%H:%M:%S%z",
    "%Y%m%dT%H%M%S%z",
    "%d/%m/%Y %H:%M:%S %z",
    "%d.%m.%Y %I:%M:%S %p %z",
    "%a, %d %b %Y %H:%M:%S %z",
    "%B %d, %Y %I:%M:%S%p %z",
]


def damaged(random_, text, pieces):
    for _ in range(random_.randint(1, 3)):
        at = random_.randrange(len(text) + 1)
        text = text[:at] + random_.choice(["", *pieces]) + text[at + random_.randint(0, 2) :]
    return text


@pytest.fixture(scope="module")
def fuzzed(shared_warehouse):
    folder, random_ = shared_warehouse.folder, random.Random(4)
    queries = {}
    for separator, quoting in [
        (",", csv.QUOTE_MINIMAL),
        (";", csv.QUOTE_ALL),
        ("\t", csv.QUOTE_MINIMAL),
    ]:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator, quoting=quoting)
        writer.writerow(["request_id", "note", "query", "doc_id", "position"])
        pieces = [*PIECES, "\n" + separator.join(["made up", "n", "q", "d", "1"]) + "\n"]
        for _ in range(2000):
            note, query = ("".join(random_.choices(pieces, k=random_.randint(0, 6))) for _ in "ab")
            request_id = str(len(queries))
            queries[request_id] = query if query.strip(" ") else None
            writer.writerow([request_id, note, query, "d", 1])
        save(folder / "written" / f"{ord(separator)}.csv", text.getvalue())

    # Every other line is sound, and none of those may suffer from its neighbours. Broken quotes
    # would stop the build, so the CSV is read without quoting.
    in_line = [piece for piece in PIECES if piece != "\n"] + ["\0", "[", ":"]
    rows, records, numbers = ["request_id,doc_id,dwell_seconds"], [], []
    for i in range(1500):
        record = {"request_id": "bad", "doc_id": "d", "dwell_seconds": 1.5}
        rows += [damaged(random_, 'bad,"doc",1.5', in_line), f"sound,{i},2"]
        records += [
            damaged(random_, json.dumps(record), in_line),
            json.dumps({"request_id": "sound", "doc_id": i}),
        ]
    for _ in range(1500):
        numbers.append("number;d;" + damaged(random_, random_.choice([*NUMBERS]), "0189.,e-% "))
    save(
        folder / "damaged" / "numbers.csv", "\n".join(["request_id;doc_id;dwell_seconds", *numbers])
    )
    save(folder / "damaged" / "clicks.csv", "\n".join(rows))
    save(folder / "damaged" / "clicks.jsonl", "\n".join(records))

    times, events = {}, []
    for i in range(3000):
        time = datetime(2002, 1, 1, tzinfo=UTC) + timedelta(seconds=random_.randrange(2 * 10**9))
        zone = timezone(timedelta(minutes=15 * random_.randint(-48, 56)))
        times[str(i)] = time.replace(tzinfo=None)
        events += [
            (i, "written", time.astimezone(zone).strftime(random_.choice(FORMATS))),
            (i, "damaged", damaged(random_, random_.choice([*TIMES]), "01239:-+./ TZ")),
        ]
    names = ["request_id", "event_type", "occurred_at"]
    stage(
        shared_warehouse,
        impressions=folder / "written" / "*",
        clicks=folder / "damaged" / "*",
        events=write_csv(folder / "events.csv", [dict(zip(names, e, strict=True)) for e in events]),
        quoting={"clicks": "none"},
        date_order="dmy",
        decimal_mark="comma",
    )
    return {"queries": queries, "times": times, "clicks": len(rows + records + numbers) - 1}


def test_what_a_csv_writer_writes_comes_back(shared_warehouse, fuzzed):
    found = shared_warehouse.tuples("select request_id, query from judgments__stg_impressions")
    assert len(found) == len(fuzzed["queries"])
    assert dict(found) == fuzzed["queries"]


def test_a_damaged_line_is_one_row_and_harms_no_other(shared_warehouse, fuzzed):
    assert shared_warehouse.tuples(
        "select count(*), count_if(request_id = 'sound' and fault is null) "
        "from judgments__stg_clicks"
    ) == [(fuzzed["clicks"], 3000)]


def test_times_come_back_and_damaged_ones_never_stop_the_run(shared_warehouse, fuzzed):
    events = "from judgments__stg_events where event_type"
    found = shared_warehouse.tuples(f"select request_id, occurred_at {events} = 'written'")
    assert dict(found) == fuzzed["times"]
    assert shared_warehouse.value(f"select count(*) {events} = 'damaged'") == 3000
