"""Wrong clocks, files cut within a day, and the settings that let counted days be replaced."""

from datetime import date, timedelta

import pytest

from click_judgments.rendering.sql_models import in_memory
from harness import TINY
from logs import START, HandLog, at

FIRST = date(2026, 3, 2)
TODAY = at(days=400)
MONTH = dict.fromkeys(range(30), 1000)


@pytest.mark.parametrize(
    ("volumes", "last"),
    [
        (MONTH | {35: 1}, 29),
        (MONTH | {35: 40}, 29),
        (MONTH | {54: 200}, 29),
        (MONTH | {1855: 150}, 29),
        (MONTH | {1855: 900}, 29),
        (MONTH | dict.fromkeys(range(1826, 1856), 80), 29),
        (MONTH | {-9000: 5, 35: 1}, 29),
        (MONTH | dict.fromkeys(range(33, 200, 3), 3), 29),
        (MONTH | dict.fromkeys(range(130, 190), 3), 29),
        # One small server whose clock has been six days ahead all month.
        (MONTH | dict.fromkeys(range(30, 36), 5), 30),
        # A quiet season: at once, after an outage, on weekdays alone, and however quiet.
        (MONTH | dict.fromkeys(range(30, 32), 20), 31),
        (MONTH | dict.fromkeys(range(33, 38), 20), 37),
        (MONTH | {day: 20 for day in range(30, 60) if day % 7 < 5}, 59),
        (MONTH | dict.fromkeys(range(30, 50), 1), 49),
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
    columns = {"day": "date", "volume": "bigint"}
    rows = [{"day": str(FIRST + timedelta(n)), "volume": volume} for n, volume in volumes.items()]
    with in_memory(settings) as models:
        models.context["run_started_at"] = TODAY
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


def count(warehouse, log, **settings):
    return warehouse.attempt(**log.write(warehouse.folder), **TINY, started_at=TODAY, **settings)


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


def test_searches_dated_ahead_are_named_and_change_nothing_else(week, first_week):
    strays = joined(searches(12, hours=(3, 4)), searches(1832, hours=(0, 2)))
    outcome = count(week, joined(searches(*range(7)), strays))
    assert "45 rows of impressions are dated after the bulk of the log ends" in outcome.output
    assert week.audit("impressions") == {"used": 7 * 360, "dated_ahead": 45}
    assert week.audit("clicks")["dated_ahead"] == len(strays.clicks)
    named = "select distinct request_id from judgments__rejected_rows where reason = 'dated_ahead'"
    in_future = [row for row in strays.impressions if row["shown_at"] > TODAY]
    assert set(week.tuples(named)) == {(row["request_id"],) for row in in_future}
    candidates = "from judgments__candidates order by all"
    assert week.rows(candidates) == first_week.rows(candidates)

    assert count(week, joined(searches(*range(8)), strays)).ok
    assert counted(week) == WEEK | {7: 360, 12: 15}
    assert week.tuples("select outcome, window_end from judgments__run_log order by build_id") == [
        ("published", date(2026, 3, 8)),
        ("unchanged", date(2026, 3, 8)),
        ("unchanged", date(2026, 3, 9)),
    ]


@pytest.mark.dbt
def test_a_day_counted_by_mistake_can_be_taken_out_once_that_is_confirmed(week):
    count(week, searches(*range(7), 1832), as_of="2031-12-31")
    count(week, searches(*range(7)))
    assert counted(week) == WEEK | {1832: 360}
    day = START.date() + timedelta(days=1832)
    unanswered = week.judgments("forget", day)
    assert f"360 impressions, from {day}" in unanswered.stdout
    assert (unanswered.returncode, "--yes" in unanswered.stderr) == (2, True)
    unconfirmed = week.dbt("run-operation", "judgments_forget", "--args", f"{{first: {day}}}")
    assert "would be lost for good" in unconfirmed.output
    assert counted(week) == WEEK | {1832: 360}
    assert "Took 1 day out" in week.judgments("forget", day, input="y\n").stdout
    assert "no day from" in week.judgments("forget", day).stderr
    assert count(week, searches(*range(7))).ok
    assert counted(week) == WEEK
    assert week.value("select max(day) from judgments__days") == date(2026, 3, 8)


@pytest.mark.parametrize("day", [-20, -200])
def test_a_day_that_was_never_counted_is_counted_however_late(week, day):
    assert count(week, searches(*range(7), day)).ok
    assert counted(week) == WEEK | {day: 360}


def test_a_day_of_which_only_the_newest_file_is_given_is_kept_and_later_days_go_on(week):
    assert count(week, joined(searches(*range(7)), searches(7, hours=(0, 8)))).ok
    newest = joined(searches(7, hours=(8, 24)), searches(8, hours=(0, 8)))
    assert "counted for 2026-03-09. These days keep their" in count(week, newest).output
    assert counted(week) == WEEK | {7: 120, 8: 120}
    assert "keep their" not in count(week, joined(searches(7, hours=(0, 8)), newest)).output
    assert counted(week) == WEEK | {7: 360, 8: 120}


def test_a_missed_file_given_alone_does_not_replace_its_day(week):
    count(week, searches(7, hours=(16, 24)))
    assert "counted for 2026-03-09" in count(week, searches(7, hours=(0, 16))).output
    assert counted(week) == WEEK | {7: 120}


def without(log, request):
    log.impressions = [row for row in log.impressions if row["request_id"] != request]
    log.clicks = [row for row in log.clicks if row["request_id"] != request]
    return log


@pytest.mark.parametrize("deleted", ["7-0", "6-0", "6-1428", "2-600"])
def test_a_day_is_recounted_without_a_search_that_was_deleted_upstream(week, deleted):
    count(week, joined(searches(*range(7)), searches(7, hours=(0, 3))))
    outcome = count(week, without(searches(*range(9)), deleted))
    assert counted(week) == dict.fromkeys(range(9), 360) | {int(deleted[0]): 357}
    assert outcome.ok and "counted again without them" in outcome.output


def test_a_day_that_retention_has_only_begun_to_remove_keeps_its_counts(week):
    assert count(week, joined(searches(4, hours=(1, 24)), searches(5, 6, 7)), full_refresh=True).ok
    assert counted(week) == WEEK | {7: 360}


def test_lookback_days_says_how_long_after_its_search_a_purchase_is_taken(week):
    log = searches(*range(7))
    log.event("0-0", "purchase", 0, 6, doc_id="a")
    count(week, log, full_refresh=True)
    assert "too late" not in count(week, log).output
    log.event("0-36", "purchase", 0, 7, doc_id="b")
    successes = "select sum(successes) from judgments__daily_counts"
    assert "1 rows of events came too late" in count(week, log).output
    assert week.value(successes) == 1
    count(week, log, lookback_days=7)
    assert week.value(successes) == 2


def test_a_smaller_log_replaces_its_days_only_with_replace_shrunken_days(week):
    smaller = joined(searches(3, 4, 5), searches(6, hours=(0, 12)))
    assert count(week, smaller, full_refresh=True).ok
    assert counted(week) == WEEK
    count(week, smaller, full_refresh=True, replace_shrunken_days=True)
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
