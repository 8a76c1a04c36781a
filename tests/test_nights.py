"""Weeks of nightly runs at 03:15, with all that befalls a log, and nobody to help."""

import random
from datetime import UTC, datetime, timedelta

import duckdb
import pytest

from click_judgments.labels import privacy
from click_judgments.simulator import Options, simulate
from harness import Warehouse, write_csv
from rankers import run_rows

START = datetime(2026, 3, 2)
TIMES = {"impressions": "shown_at", "clicks": "clicked_at", "events": "occurred_at"}
KEPT_DAYS = 7
GRADES = "select query, doc_id, impressions, satisfied_clicks, grade from {} order by all"


class Site:
    """A simulated log in which each search has a day, a time of arrival, and perhaps of removal."""

    def __init__(self, folder, **options):
        self.log = simulate(Options(releases=1, graded_queries=0, **options), folder / "log")
        self.warehouse, self.db = Warehouse(folder), duckdb.connect()
        for feed in TIMES:
            self.db.read_parquet(str(self.log.inputs[feed])).to_table(feed)
        self.db.execute(
            """create table searches as
            select request_id, any_value(session_id) as session_id, min(shown_at) as shown_at,
                min(shown_at)::date - ?::date as day, 0 as delay, 999 as deleted_on, 0 as skew
            from impressions group by request_id""",
            [START],
        )

    def thin(self, day, share):
        self.db.execute(
            "delete from searches where day = ? and hash(session_id) % 1000 >= ?",
            [day, 1000 * share],
        )

    def change(self, change, day, searches):
        chosen = "select request_id from searches where day = ? order by shown_at limit ?"
        self.db.execute(
            f"update searches set {change} where request_id in ({chosen})", [day, searches]
        )

    def inputs(self, night, kept_days=KEPT_DAYS):
        """What has arrived by 03:15 of that day, in the days before it that are kept."""
        now = START + timedelta(days=night, hours=3, minutes=15)
        files = {}
        for feed, time in TIMES.items():
            files[feed] = str(self.warehouse.folder / f"{feed}.parquet")
            self.db.sql(
                f"""select {feed}.* replace ({feed}.{time} + to_days(skew) as {time})
                from {feed} join searches using (request_id)
                where deleted_on > $night
                    and {feed}.{time} + to_days(delay) between $now - to_days($kept) and $now""",
                params={"night": night, "now": now, "kept": kept_days},
            ).write_parquet(files[feed])
        return files

    def night(self, night, kept_days=KEPT_DAYS, is_live=True, **settings):
        today = (START + timedelta(days=night if is_live else 900)).replace(tzinfo=UTC)
        return self.warehouse.attempt(**self.inputs(night, kept_days), started_at=today, **settings)

    def findings(self):
        return {name for (name,) in self.warehouse.tuples("select name from judgments__checks")}


@pytest.mark.slow
def test_sixty_nights_count_every_real_day_and_end_with_the_labels_of_one_full_build(tmp_path):
    chance = random.Random(21)
    site = Site(tmp_path / "nightly", seed=21, requests=160_000, queries=24, days=60, positions=3)
    # A day's usual traffic is a quarter of the simulated one's, so that it can also spike.
    shares = dict.fromkeys(range(60), 0.25)
    shares |= dict.fromkeys(chance.sample(range(8, 30), 2), 1)
    shares |= dict.fromkeys(chance.sample(range(8, 30), 2), 0.0075)
    outage = chance.randrange(14, 28)
    shares |= dict.fromkeys(range(outage, outage + 3), 0) | dict.fromkeys(range(36, 53), 0.005)
    for day, share in shares.items():
        site.thin(day, share)
    for day in range(1, 52):
        site.change(f"delay = {chance.randint(1, 5)}", day, chance.choice([0, 0, 2]))
    for day in chance.sample([day for day in range(2, 56) if shares[day] >= 0.25], 6):
        site.change(f"deleted_on = {day + chance.randint(1, 3)}, delay = 0", day, 1)
    for day in chance.sample([day for day in range(56) if shares[day] >= 0.25], 8):
        site.change(f"skew = {chance.choice([-9000, -400, 100, 2000])}, deleted_on = 999", day, 3)

    is_red = {night: not site.night(night).ok for night in range(1, 61)}
    # Only a holiday, an outage or the start of the quiet season may fail the night after it.
    falls = [day for day, share in shares.items() if share < 0.25 and day <= 36]
    assert set() < {night for night in is_red if is_red[night]} <= {day + 1 for day in falls}

    days = "select day - ?::date, requests from ({}) where day >= ? and requests > 0 order by 1"
    counted = "select day, sum(requests) as requests from judgments__daily_queries group by 1"
    full = Warehouse(tmp_path / "full")
    full.build(**site.inputs(60, kept_days=99), started_at=START + timedelta(days=60))
    by_night, at_once = (
        w.tuples(days.format(counted), [START] * 2) for w in (site.warehouse, full)
    )
    assert {day for day, _ in by_night} >= {day for day, share in shares.items() if share}
    assert by_night == at_once
    labels = site.warehouse.tuples(GRADES.format("judgments__current"))
    assert len(labels) > 50
    assert labels == full.tuples(GRADES.format("judgments__current"))


@pytest.fixture
def fortnight(tmp_path):
    """Built on day 14 of 28. Its nights are replayed long after, so the clock is of no help."""
    site = Site(tmp_path, requests=28_000, queries=20, positions=3)
    assert site.night(14, kept_days=99, is_live=False).ok
    return site


def reds(site, nights):
    return [night for night in nights if not site.night(night, is_live=False).ok]


def test_the_window_follows_traffic_that_falls_to_a_fiftieth_for_good(fortnight):
    for day in range(15, 28):
        fortnight.thin(day, 0.02)
    fortnight.change("skew = 40", 14, 3)
    assert reds(fortnight, [16, 17, 22, 27]) == [16]
    assert "dated_ahead" not in fortnight.findings()
    end = fortnight.warehouse.value("select max(window_end) from judgments__versions")
    assert end >= (START + timedelta(days=26)).date()


@pytest.mark.parametrize(("days", "share", "alarm"), [([15], 0.03, 16), ([15, 16, 17], 0, 18)])
def test_a_holiday_or_an_outage_alarms_for_one_night(fortnight, days, share, alarm):
    for day in days:
        fortnight.thin(day, share)
    assert reds(fortnight, [alarm - 1, alarm, alarm, alarm + 1]) == [alarm, alarm]


def test_a_log_that_stops_fails_until_it_goes_on(fortnight):
    for day in (17, 18, 19):
        fortnight.thin(day, 0)
    assert [n for n in (15, 16, 17, 18, 19, 20, 21) if not fortnight.night(n).ok] == [18, 19]


def test_a_quiet_season_after_an_outage_is_followed(fortnight):
    for day in range(15, 28):
        fortnight.thin(day, 0.03 * (day > 21))
    reds(fortnight, [15, 26])
    assert fortnight.warehouse.value("select max(window_end) from judgments__days").day >= 27


def test_a_day_whose_start_has_gone_before_its_end_came_fails_that_night(fortnight):
    noon = START + timedelta(days=14, hours=12)
    fortnight.db.execute("delete from searches where shown_at < ?", [noon])
    fortnight.warehouse.attempt(**fortnight.inputs(15))
    assert fortnight.warehouse.tuples(
        "select level from judgments__checks where name = 'days_kept'"
    ) == [("fail",)]


def test_the_last_day_is_finished_although_its_events_are_no_longer_given(fortnight):
    fortnight.warehouse.attempt(**fortnight.inputs(15) | {"events": None})
    last_day = "select is_recounted from judgments__days where day = ?"
    assert fortnight.warehouse.value(last_day, [START + timedelta(days=14)])


def test_a_late_search_of_a_day_that_is_not_recounted_keeps_its_text_private(fortnight):
    fortnight.change("delay = 11", 4, 1)
    late = "request_id in (select request_id from searches where delay > 0)"
    fortnight.db.execute(f"update impressions set query = 'late secret' where {late}")
    fortnight.night(15)
    queries = [{"query": text, "ids": [1]} for text in ("late secret", "never typed")]
    with fortnight.warehouse.environment():
        assert privacy.private_texts(queries, []) == {"late secret"}


def test_lost_clicks_alarm_for_as_long_as_they_last_and_at_most_a_week(fortnight):
    fortnight.db.execute(
        "delete from clicks where hash(request_id) % 3 > 0 and clicked_at > ?",
        [START + timedelta(days=15)],
    )
    assert reds(fortnight, [16, 17, 20, 25, 26]) == [16, 17, 20]


def test_new_ids_are_named_and_the_old_ones_count_against_nothing(tmp_path):
    site = Site(tmp_path, requests=28_000, queries=20, positions=5, ranker_noise=1)
    changed = "request_id in (select request_id from searches where day >= 14)"
    for feed in TIMES:
        site.db.execute(f"update {feed} set doc_id = 'new-' || doc_id where {changed}")
    site.night(13, kept_days=99)
    assert "ids_changed" not in site.findings()
    site.night(17)
    assert "were replaced along with the rest of their list" in site.night(22).output

    warehouse = site.warehouse
    moves = warehouse.tuples("select doc_id from judgments__misplaced_results")
    assert moves and all(doc.startswith("new-") for (doc,) in moves)
    best = (
        "select query, list(doc_id order by grade desc) from judgments__current where {} group by 1"
    )
    runs = {
        name: dict(warehouse.tuples(best.format(f"doc_id {test} 'new-%'")))
        for name, test in {"new": "like", "old": "not like"}.items()
    }
    file = write_csv(tmp_path / "runs.csv", run_rows(runs))
    warehouse.judgments("export", "--output", "labels.jsonl")
    for options in ([], ["--judgments", "labels.jsonl"]):
        scored = warehouse.judgments("evaluate", file, "--baseline", "old", *options)
        assert scored.returncode != 1
        assert "nDCG@10 1.0000 0.0000" in " ".join(scored.stdout.split())
