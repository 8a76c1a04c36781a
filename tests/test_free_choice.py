"""Only what a person could freely choose counts, and what cannot have been observed is unknown."""

import random

import pytest

from harness import TINY, Warehouse, write_csv
from logs import HandLog, at
from shop import LOOKS, RIGHT, Shop

HOUR = 3600


def merchandised_log():
    log = HandLog()
    for query, column in {"advert": {"placement": "Sponsored"}, "gone": {"in_stock": "no"}}.items():
        request = log.search(query)
        log.impressions[-3] |= column
        log.click(request, "b", 1)
        log.click(request, "a", 9)
    log.search("pinned")
    log.impressions[-3] |= {"placement": "pinned"}
    log.search("advert and organic", "aba")
    log.impressions[-3] |= {"placement": "ad"}

    request = log.search("quick add", session_id="buyer")
    log.event(request, "add_to_cart", 5, doc_id="b")
    log.search("shown again", session_id="buyer", shown_at=at(60))
    log.event(None, "purchase", 90, doc_id="b", session_id="buyer")
    log.search("by session", session_id="other buyer")
    log.event(None, "add_to_cart", 5, doc_id="c", session_id="other buyer")
    log.event(None, "add_to_cart", -5, doc_id="a", session_id="other buyer")

    for n in range(50):
        log.search("monitored", user_id="probe", shown_at=at(60 * n))
    for clicked in (0, 1):
        query = f"copy {clicked}"
        twins = [log.search(query, session_id=query, shown_at=at(n * 1.5)) for n in (0, 1)]
        log.click(twins[clicked], "a", 9)
    for minute in range(3):
        twins = [
            log.search(
                "each twice", user_id="echo", session_id="echo", shown_at=at(60 * minute + n * 1.5)
            )
            for n in (0, 1)
        ]
        log.click(twins[1], "a", 60 * minute + 9)
    log.search("two lists", "ab", session_id="panels")
    log.search("two lists", "cd", session_id="panels")
    for _ in range(30):
        log.click(log.search("from one"), "a", 4 * HOUR)
    log.click(log.search("best bet", first=0), "a", dwell_seconds=0)
    return log


@pytest.fixture(scope="module")
def counted(shared_warehouse):
    inputs = merchandised_log().write(shared_warehouse.folder)
    shared_warehouse.run("candidates", "input_audit", **inputs, **TINY)
    return shared_warehouse


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("advert", {"b": (2, 1, 0), "c": (3, 1, 0)}),
        ("gone", {"b": (2, 1, 0), "c": (3, 1, 0)}),
        ("pinned", {"a": (1, 1, 0), "b": (2, 1, 0), "c": (3, 1, 0)}),
        ("advert and organic", {"b": (2, 1, 0)}),
        ("quick add", {"a": (1, 1, 0), "b": (2, 1, 1), "c": (3, 1, 0)}),
        ("shown again", {"a": (1, 1, 0), "b": (2, 1, 0), "c": (3, 1, 0)}),
        ("by session", {"a": (1, 1, 0), "b": (2, 1, 0), "c": (3, 1, 1)}),
        ("monitored", {"a": (1, 3, 0), "b": (2, 3, 0), "c": (3, 3, 0)}),
        ("copy 0", {"a": (1, 1, 1), "b": (2, 1, 0), "c": (3, 1, 0)}),
        ("copy 1", {"a": (1, 1, 1), "b": (2, 1, 0), "c": (3, 1, 0)}),
        ("each twice", {"a": (1, 3, 3), "b": (2, 3, 0), "c": (3, 3, 0)}),
        ("two lists", {"a": (1, 1, 0), "b": (2, 1, 0), "c": (1, 1, 0), "d": (2, 1, 0)}),
        ("best bet", {"a": (1, 1, 1), "b": (2, 1, 0), "c": (3, 1, 0)}),
    ],
)
def test_position_impressions_and_satisfied_clicks(counted, query, expected):
    columns = "doc_id, (mean_position, impressions, satisfied_clicks)"
    found = counted.tuples(f"select {columns} from judgments__candidates where query = ?", [query])
    assert dict(found) == expected


def test_what_is_set_aside_is_in_the_audit(counted):
    aside = {name: counted.audit(name) for name in ("impressions", "clicks", "events")}
    assert [aside[name].pop("used") for name in ("clicks", "events")] == [38, 3]
    del aside["impressions"]["used"]
    assert aside == {
        "impressions": {"advert": 2, "out_of_stock": 1, "duplicate": 16, "repeated_search": 141},
        "clicks": {"advert": 1, "out_of_stock": 1},
        "events": {"no_click": 1},
    }


def test_a_dwell_of_exactly_0_is_neither_a_bounce_nor_known(counted):
    known = "select known_clicks, bounces from judgments__candidates where query = ? and clicks > 0"
    assert counted.tuples(known, ["best bet"]) == [(0, 0)]


def test_hours_without_tracking_are_not_hours_without_clicks(warehouse):
    log = Shop().browse("tent")
    for n in range(900):
        log.search("tent", RIGHT, shown_at=at(-5 * HOUR + 15 * n))
    warehouse.run("candidates", "checks", **log.write(warehouse.folder))
    assert warehouse.audit("impressions") == {"used": 2400, "clicks_missing": 3600}
    assert ("clicks_missing",) in warehouse.tuples("select name from judgments__checks")


def test_results_logged_as_they_come_into_view_are_corrected_once(warehouse):
    log, chance = HandLog(), random.Random(24)
    for _ in range(1500):
        depth = chance.random()
        seen = [doc for doc, look in zip("abcd", LOOKS, strict=True) if depth < look]
        request = log.search("tent", seen)
        for doc in seen:
            if chance.random() < 0.5:
                log.click(request, doc, dwell_seconds=60)
    warehouse.run("candidates", **log.write(warehouse.folder))
    rates = warehouse.tuples("select relevance from judgments__candidates")
    assert [rate for (rate,) in rates] == pytest.approx([0.5] * 4, abs=0.07)


def test_a_curve_that_rises_is_not_used_and_no_rate_is_over_one(warehouse):
    log, chance = HandLog(), random.Random(24)
    for _ in range(1200):
        docs = chance.sample("abc", 3)
        request = log.search("tent", docs)
        for doc, rate in zip(docs, [0.2, 0.5, 0.9], strict=True):
            if chance.random() < rate:
                log.click(request, doc, dwell_seconds=60)
    warehouse.run("candidates", "propensities", **log.write(warehouse.folder))
    [used] = warehouse.rows(
        "select distinct method, reason from judgments__propensities where is_used"
    )
    assert used["method"] == "seed" and "cannot be true" in used["reason"]
    assert warehouse.value("select max(relevance) from judgments__candidates") <= 1


def test_a_segment_that_varies_within_a_list_is_named(warehouse):
    log = HandLog()
    log.click(log.search("tent", snippet_version="short"), "a")
    log.impressions[0]["snippet_version"] = "long"
    outcome = warehouse.attempt(**log.write(warehouse.folder), segment_by="snippet_version")
    assert not outcome.ok and "judgments__segment_by varies within their list" in outcome.output


def test_the_moves_speak_of_today(tmp_path):
    """For every query, the good result `c` stood last for weeks."""
    log, chance = HandLog(), random.Random(24)
    today = {
        "still last": ("abc", {}),
        "moved up": ("cab", {}),
        "pinned": ("abc", {"placement": "pinned"}),
        "not shown": ("ab", {}),
        "sold out": ("abx", {"in_stock": "false"}),
        "not in the catalogue": ("aby", {}),
        "out of season": ("abc", {}),
    }
    for query, (docs, marks) in today.items():
        good = docs[-1] if docs[-1] in "xy" else "c"
        for day in (0, 20, 29):
            for n in range(300 if day == 0 else 60):
                shown = docs if day == 29 else f"ab{good}"
                request = log.search(query, shown, shown_at=at(n, day))
                log.impressions[-1] |= marks if (day, n) == (29, 59) else {}
                rate = 0 if query == "out of season" and day else 0.9
                for doc, look in zip(shown, LOOKS, strict=False):
                    if chance.random() < look * (rate if doc == good else 0.1):
                        log.click(request, doc, n + 1, day, dwell_seconds=60)
    warehouse = Warehouse(tmp_path)
    stock = write_csv(tmp_path / "documents.csv", [{"doc_id": "y", "in_stock": 0}])
    warehouse.build(**log.write(tmp_path), documents=stock, min_events=0, propensity_method="seed")
    boosts = "select query, doc_id from judgments__misplaced_results where action = 'boost'"
    assert warehouse.tuples(boosts) == [("still last", "c")]
