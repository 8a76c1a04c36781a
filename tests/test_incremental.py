"""Nightly runs against one full build, and what happens to days that the raw logs lose."""

import json
import random
from datetime import timedelta

import duckdb
import pytest

from harness import TINY, Warehouse, only
from logs import START, HandLog, at

DAYS, LOOKBACK, DAY = 12, 3, 86_400
MODELS = ("candidates", "input_audit", "counted_days")
CANDIDATES = "from judgments__candidates order by query_id, doc_id"
SETTINGS = TINY | {"min_evidence": 1, "min_users": 3}
TIMES = {"impressions": "shown_at", "clicks": "clicked_at", "events": "occurred_at"}


def random_log(seed):
    """Sessions around the clock, with duplicates, purchases days later and some untimed clicks."""
    chance, log = random.Random(seed), HandLog()
    for session in range(50 * DAYS):
        day = session % DAYS
        near_midnight = DAY // 2 - chance.randrange(40)
        seconds = chance.choice([near_midnight, chance.randrange(-DAY // 2, DAY // 2)])
        who = {"session_id": f"s{session}", "user_id": f"u{chance.randrange(30)}"}
        for _ in range(chance.randint(1, 3)):
            docs = chance.sample("abcdef", 4)
            query = f"query {int(chance.expovariate(0.2))}"
            request = log.search(query, docs, shown_at=at(seconds, day), **who)
            if chance.random() < 0.05:
                log.impressions.append(log.impressions[-1])
            for doc in chance.sample(docs, chance.randint(0, 2)):
                seconds += chance.randrange(30)
                untimed = {"clicked_at": None} if chance.random() < 0.05 else {}
                log.click(request, doc, seconds, day, **untimed)
                seconds += chance.randrange(40)
                if chance.random() < 0.6:
                    log.event(request, "return", seconds, day)
                if chance.random() < 0.3:
                    later = seconds + chance.randrange(2 * DAY)
                    named = chance.choice([request, None])
                    log.event(
                        named, "purchase", later, day, doc_id=doc, session_id=who["session_id"]
                    )
            seconds += chance.randrange(30)
    return log


def day_of(time):
    return (time.date() - START.date()).days


def keeping(log, keep):
    """The rows for which `keep(feed, day of their search or session, own day, index)` holds."""
    first = {}
    for row in log.impressions:
        first.setdefault(row["request_id"], day_of(row["shown_at"]))
        first.setdefault(row["session_id"], day_of(row["shown_at"]))
    kept = HandLog()
    for feed, time in TIMES.items():
        for index, row in enumerate(getattr(log, feed)):
            origin = first[row["request_id"] or row["session_id"]]
            if keep(feed, origin, day_of(row[time]) if row[time] else origin, index):
                getattr(kept, feed).append(row)
    return kept


def run(warehouse, log, **settings):
    warehouse.run(*MODELS, **log.write(warehouse.folder), **(SETTINGS | settings))
    return warehouse.rows(CANDIDATES)


def recounted(warehouse):
    return warehouse.value("select count(*) from judgments__days where is_recounted")


@pytest.mark.parametrize("seed", [1, 2])
def test_any_arrival_within_the_lookback_equals_one_full_build(tmp_path, seed):
    log, chance = random_log(seed), random.Random(seed)
    delays = {
        feed: [chance.choice([0, 0, 0, 1, 2, 3]) for _ in getattr(log, feed)] for feed in TIMES
    }
    nightly = Warehouse(tmp_path / "nightly")
    for night in [*sorted(chance.sample(range(4, DAYS), 3)), DAYS + LOOKBACK]:

        def has_arrived(feed, origin, own, index, night=night):
            return max(own, origin + delays[feed][index]) <= night

        labels = run(nightly, keeping(log, has_arrived), window_days=9)
    assert recounted(nightly) < DAYS
    assert labels == run(Warehouse(tmp_path / "full"), log, window_days=9)
    assert {row["grade"] for row in labels} == {None, 0, 1, 2, 3}
    for feed in TIMES:
        assert sum(nightly.audit(feed).values()) == len(getattr(log, feed))


LOG = random_log(0)


@pytest.fixture(scope="module")
def whole(shared_warehouse):
    return run(shared_warehouse, LOG)


@pytest.fixture
def built(whole, shared_warehouse, warehouse):
    return warehouse.copy_of(shared_warehouse)


def test_rows_that_come_after_the_lookback_are_taken_in(warehouse, whole):
    early = keeping(LOG, lambda feed, origin, own, i: not (feed == "clicks" and own == 2 and i % 2))
    assert run(warehouse, early) != whole
    assert run(warehouse, LOG) == whole
    assert "late" not in warehouse.audit("clicks")


def test_a_backfill_takes_in_a_correction_that_leaves_as_many_rows(warehouse, whole):
    wrong = keeping(LOG, lambda *_: True)
    wrong.impressions = [
        row | {"position": 5 - row["position"]} if day_of(row["shown_at"]) == 2 else row
        for row in LOG.impressions
    ]
    assert run(warehouse, wrong) == run(warehouse, LOG) != whole
    assert run(warehouse, LOG, backfill_from=START.date() + timedelta(days=1)) == whole


def test_counts_outlive_the_raw_logs(built, whole):
    # Retention has cut into day 6, and removed the days before it.
    recent = keeping(LOG, lambda feed, origin, own, i: origin > 6 or (origin == 6 and i % 2))
    assert run(built, recent, full_refresh=True) == whole

    changed = built.attempt(**recent.write(built.folder), dwell_seconds=5)
    assert not changed.ok
    assert "Restore the raw logs" in changed.output
    assert "2026-03-02 to 2026-03-10" in changed.output

    assert run(built, recent) == whole


def test_a_changed_setting_reaches_old_days(built, whole, tmp_path):
    fresh = run(Warehouse(tmp_path / "fresh"), LOG, dwell_seconds=5)
    assert run(built, LOG, dwell_seconds=5) == fresh != whole


def test_the_window_ends_as_of_a_day_and_rare_text_leaves_with_it(built):
    run(built, LOG, as_of=START.date() + timedelta(days=4), window_days=2)
    shown = {
        (r["request_id"], r["doc_id"]) for r in LOG.impressions if day_of(r["shown_at"]) in (3, 4)
    }
    assert built.value("select sum(impressions) from judgments__candidates") == len(shown)
    assert built.audit("impressions")["used"] == len(shown)

    users, in_window = {}, set()
    for row in LOG.impressions:
        users.setdefault(row["query"], set()).add(row["user_id"])
        in_window |= {row["query"]} if day_of(row["shown_at"]) in (3, 4) else set()
    common = {query for query in users if len(users[query]) >= 3}
    held = {query for (query,) in built.tuples("select query from judgments__query_texts")}
    assert held == common | in_window < set(users)


def test_a_lagging_click_feed_makes_no_zeros_however_far_it_lags(warehouse, whole):
    lagging = keeping(LOG, lambda feed, origin, own, i: feed != "clicks" or origin <= 4)
    labels = run(warehouse, lagging)
    before = sum(day_of(row["shown_at"]) <= 4 for row in LOG.impressions)
    assert 0.9 * before < sum(row["impressions"] for row in labels) <= before
    audit = warehouse.audit("impressions")
    assert audit["awaiting_clicks"] >= 0.99 * (len(LOG.impressions) - before)
    assert run(warehouse, LOG) == whole


def test_a_mended_click_feed_reaches_every_day_that_it_broke(warehouse, whole):
    broken = keeping(LOG, lambda *_: True)
    broken.events = [row for row in LOG.events if row["event_type"] == "return"]
    broken.clicks = [row | {"doc_id": row["doc_id"].upper()} for row in LOG.clicks]
    assert not any(row["clicks"] for row in run(warehouse, broken))
    assert run(warehouse, LOG) == whole


@pytest.mark.dbt
def test_a_nightly_run_skips_old_files_although_some_rows_have_no_time(warehouse):
    log = random_log(4)
    log.search("undated", shown_at=None)
    inputs = {}
    with duckdb.connect() as db:
        for feed, path in log.write(warehouse.folder).items():
            rows = db.sql(f"from '{path}'").project(f"*, {TIMES[feed]}::date as day")
            folder = warehouse.folder / feed
            rows.write_parquet(str(folder), partition_by=["day"])
            inputs[feed] = f"{folder}/*/*.parquet"
    for _ in range(2):
        warehouse.dbt_build(*only("click_outcomes", "counted_days"), parse=True, **inputs)

    def scanned(operator):
        about = json.dumps(operator.get("extra_info", {}))
        own = "PARQUET" in about.upper() and "warehouse.scratch" not in about
        children = operator.get("operator", []) + operator.get("children", [])
        return own * operator.get("intermediate_rows", 0) + sum(map(scanned, children))

    for model, rows in [
        ("int_logged_requests", log.impressions),
        ("click_outcomes", log.clicks),
        ("int_events", log.events),
    ]:
        [sql] = (warehouse.folder / "target/compiled").rglob(f"judgments__{model}.sql")
        [(_, plan)] = warehouse.tuples(f"explain (analyze, format json) {sql.read_text()}")
        assert 0 < scanned(json.loads(plan)) < 0.6 * len(rows), model


@pytest.mark.dbt
def test_counting_in_batches_changes_nothing(tmp_path):
    log = random_log(3)
    log.click(log.search("undated", shown_at=None), "a", clicked_at=None)
    counts = "from judgments__daily_counts order by all"
    at_once, batched = Warehouse(tmp_path / "at_once"), Warehouse(tmp_path / "batched")
    run(at_once, log)
    batched.dbt_build(*only(*MODELS), **log.write(tmp_path), **SETTINGS, batch_impressions=1500)
    [statement] = (batched.folder / "target/run").rglob("judgments__daily_counts.sql")
    assert statement.read_text().count("insert into") > 2
    assert batched.rows(counts) == at_once.rows(counts)
    assert batched.value("select count(distinct day) from judgments__daily_counts") > DAYS
