"""Wrong clocks, files cut within a day, and the settings that let counted days be replaced."""

from datetime import date, timedelta

import pytest

from click_judgments.sql_models import in_memory
from harness import TINY, only
from logs import START, HandLog, at

FIRST = date(2026, 3, 2)
MONTH = dict.fromkeys(range(30), 1000)


@pytest.mark.parametrize(
    ("volumes", "last"),
    [
        (MONTH | {35: 1}, 29),
        (MONTH | {31: 150}, 29),
        (MONTH | {35: 400}, 29),
        (MONTH | {54: 900}, 29),
        (MONTH | {1855: 150}, 29),
        (MONTH | {1855: 900}, 29),
        (MONTH | dict.fromkeys(range(1826, 1856), 80), 29),
        (MONTH | {-9000: 5, 35: 1}, 29),
        # One small server whose clock has been six days ahead all month.
        (MONTH | dict.fromkeys(range(30, 36), 5), 30),
        # A day that has just begun; an outage; a site that shrinks, pauses, or is sampled.
        (MONTH | {30: 2}, 30),
        (MONTH | {33: 600}, 33),
        (MONTH | dict.fromkeys(range(30, 40), 100), 39),
        (MONTH | dict.fromkeys(range(200, 203), 900), 202),
        (dict.fromkeys(range(0, 400, 40), 1000), 360),
        ({0: 1, 3: 2, 11: 1, 20: 1}, 20),
        # A flood from a bot.
        (MONTH | {20: 500_000, 21: 300_000}, 29),
        (MONTH | {0: 500_000}, 29),
    ],
)
def test_the_log_ends_where_the_bulk_of_its_traffic_does(volumes, last):
    assert log_end(volumes) == FIRST + timedelta(days=last)


def test_as_of_vouches_for_the_days_up_to_it():
    assert log_end(MONTH | {200: 10, 300: 10}, as_of="2026-10-01") == FIRST + timedelta(days=200)


def log_end(volumes, **settings):
    days = [(FIRST + timedelta(days=n), volume) for n, volume in volumes.items()]
    columns = {"day": "date", "volume": "bigint", "first_at": "timestamp", "last_at": "timestamp"}
    rows = [
        dict(zip(columns, (str(day), volume, f"{day} 00:10", f"{day} 23:50"), strict=True))
        for day, volume in days
    ]
    with in_memory(settings) as models:
        models.provide_rows("days", columns, rows)
        return models.rows("{{ log_end('days') }}")[0]["last_day"]


def searches(*days, hours=(0, 24)):
    """Five searches an hour. Every third has a click, and `rank` is the reverse of `position`."""
    log = HandLog()
    for day in days:
        for minute in range(60 * hours[0], 60 * hours[1], 12):
            seconds = 60 * minute - 12 * 3600
            request = f"{day}-{minute}"
            who = {"user_id": f"u{minute}", "session_id": request}
            log.search(f"q{minute % 5}", request_id=request, shown_at=at(seconds, day), **who)
            if minute % 36 == 0:
                log.click(request, "abca"[minute // 36 % 4], seconds + 5, day)
    for row in log.impressions:
        row["rank"] = 4 - row["position"]
    return log


def joined(*logs):
    whole = HandLog()
    whole.impressions = [row for log in logs for row in log.impressions]
    whole.clicks = [row for log in logs for row in log.clicks]
    return whole


def count(warehouse, log, *flags, **settings):
    inputs = log.write(warehouse.folder)
    return warehouse.dbt("build", *only("counted_days"), *flags, **inputs, **TINY, **settings)


def counted(warehouse):
    """Impressions by day, numbered from the log's start."""
    found = warehouse.tuples("select day, sum(impressions) from judgments__daily_counts group by 1")
    return {(day - START.date()).days: impressions for day, impressions in found}


WEEK = dict.fromkeys(range(7), 360)


@pytest.fixture(scope="module")
def first_week(shared_warehouse):
    shared_warehouse.build(**searches(*range(7)).write(shared_warehouse.folder), **TINY)
    return shared_warehouse


@pytest.fixture
def week(first_week, warehouse):
    return warehouse.copy_of(first_week)


def test_searches_dated_ahead_are_set_aside_and_named_and_change_nothing_else(week, first_week):
    strays = joined(searches(12, hours=(3, 4)), searches(1832, hours=(0, 2)))
    outcome = week.build(**joined(searches(*range(7)), strays).write(week.folder), **TINY)
    assert "45 rows of impressions are dated after the bulk of the log ends" in outcome.output
    assert week.audit("impressions") == {"used": 7 * 360, "dated_ahead": 45}
    assert week.audit("clicks")["dated_ahead"] == len(strays.clicks)
    named = "select distinct request_id from judgments__rejected_rows where reason = 'dated_ahead'"
    assert set(week.tuples(named)) == {(row["request_id"],) for row in strays.impressions}
    candidates = "from judgments__candidates order by all"
    assert week.rows(candidates) == first_week.rows(candidates)

    week.build(**joined(searches(*range(8)), strays).write(week.folder), **TINY)
    assert counted(week) == WEEK | {7: 360}
    assert week.tuples("select outcome, window_end from judgments__run_log order by build_id") == [
        ("published", date(2026, 3, 8)),
        ("unchanged", date(2026, 3, 8)),
        ("unchanged", date(2026, 3, 9)),
    ]


def test_a_day_counted_by_mistake_can_be_taken_out(week):
    assert count(week, searches(*range(7), 1832), as_of="2031-12-31").ok
    assert counted(week) == WEEK | {1832: 360}
    day = START.date() + timedelta(days=1832)
    assert "Took 1 day out" in week.judgments("forget", day).stdout
    assert "no day from" in week.judgments("forget", day).stderr
    assert count(week, searches(*range(7))).ok
    assert counted(week) == WEEK
    assert week.value("select max(day) from judgments__days") == date(2026, 3, 8)


def test_a_day_of_the_window_that_was_never_counted_is_counted_however_late(week):
    assert count(week, searches(*range(7), -20)).ok
    assert counted(week) == WEEK | {-20: 360}


def test_only_the_newest_file_cut_within_a_day_stops_the_build(week):
    assert count(week, joined(searches(*range(7)), searches(7, hours=(0, 8)))).ok
    newest = joined(searches(7, hours=(8, 24)), searches(8, hours=(0, 8)))
    stopped = count(week, newest)
    assert not stopped.ok
    assert "the inputs hold new rows of 2026-03-09 (UTC), but lack some" in stopped.output
    assert counted(week) == WEEK | {7: 120}
    assert count(week, joined(searches(7, hours=(0, 8)), newest)).ok
    assert counted(week) == WEEK | {7: 360, 8: 120}


def test_a_missed_file_given_alone_stops_the_build(week):
    assert count(week, searches(7, hours=(16, 24))).ok
    stopped = count(week, searches(7, hours=(0, 16)))
    assert "the inputs hold new rows of 2026-03-09 (UTC), but lack some" in stopped.output
    assert counted(week) == WEEK | {7: 120}


def test_lookback_days_says_how_far_back_late_rows_are_taken(week):
    log = searches(*range(7))
    for day in (1, 2):
        log.search("late", shown_at=at(days=day))
    assert count(week, log, lookback_days=4).ok
    assert counted(week) == WEEK | {2: 363}


def test_a_smaller_log_replaces_its_days_only_with_replace_shrunken_days(week):
    smaller = joined(searches(3, 4, 5), searches(6, hours=(0, 12)))
    assert count(week, smaller, "--full-refresh").ok
    assert counted(week) == WEEK
    assert count(week, smaller, "--full-refresh", replace_shrunken_days=True).ok
    assert counted(week) == WEEK | {6: 180}


BY_RANK = {"column_map": {"impressions": {"position": "rank"}}}
PLACES = "select distinct position from judgments__daily_counts where doc_id = 'a' order by 1"


def test_another_column_map_recounts_old_days(week):
    assert count(week, searches(*range(7)), **BY_RANK).ok
    assert week.tuples(PLACES) == [(3,)]


@pytest.mark.parametrize("changed", [BY_RANK, {"date_order": "dmy"}, {"decimal_mark": "comma"}])
def test_reading_the_logs_in_another_way_stops_without_the_old_ones(week, changed):
    stopped = count(week, searches(3, 4, 5, 6), **changed)
    assert not stopped.ok
    assert "3 days of the window (2026-03-02 to 2026-03-04) were counted with" in stopped.output
    assert next(iter(changed)) in stopped.output


def test_accept_mixed_settings_keeps_the_days_that_cannot_be_recounted(week):
    assert count(week, searches(3, 4, 5, 6), **BY_RANK, accept_mixed_settings=True).ok
    assert counted(week) == WEEK
    assert week.tuples(PLACES) == [(1,), (3,)]


def test_a_map_for_human_grades_asks_for_no_old_logs(week):
    assert count(week, searches(3, 4, 5, 6), column_map={"human_grades": {"grade": "mark"}}).ok


def test_timed_clicks_on_searches_without_a_time_are_used(warehouse):
    log = HandLog()
    log.click(log.search("tent", shown_at=None), "a")
    warehouse.run("input_audit", **log.write(warehouse.folder))
    assert warehouse.audit("clicks") == {"used": 1}
