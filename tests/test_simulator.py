"""The simulator writes what it says is true."""

from dataclasses import replace

import duckdb
import numpy as np
import pytest

from click_judgments.errors import UserError
from click_judgments.settings.simulation import SHOP
from click_judgments.simulator import Options, count, days, make_world, simulate, write
from click_judgments.simulator.shop import make_shop
from harness import ROOT

TABLES = ["impressions", "clicks", "events", "human_grades", "truth_pairs", "truth_curve"]
SMALL = Options(requests=6000, queries=30, days=3, swaps=0.2, mobile=0.3, log_dwell_seconds=True)


def opened(log):
    db = duckdb.connect()
    for table in TABLES:
        db.execute(f"create table {table} as from '{log.path(table)}'")
    return lambda sql: db.execute(sql).fetchall()


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    return opened(simulate(SMALL, tmp_path_factory.mktemp("log"), "daily"))


def one_day(**options):
    world = make_world(Options(requests=20_000, queries=50, days=1, **options))
    return world, next(days(world))


def test_the_committed_demo_is_what_the_command_writes(warehouse):
    done = warehouse.judgments("simulate", "--demo", "--output", "shop")
    assert done.returncode == 0, done.stderr
    for table in TABLES:
        same = (warehouse.folder / f"shop/{table}.csv").read_bytes() == (
            ROOT / f"demo/{table}.csv"
        ).read_bytes()
        assert same, f"{table}: run `judgments simulate --demo --output demo --overwrite`"


def test_the_demos_ranker_and_raw_clicks_both_miss_the_trail_runner():
    rows = duckdb.sql(f"""
        select doc_id, avg(position)
        from '{ROOT}/demo/impressions.csv'
        left join '{ROOT}/demo/clicks.csv' using (request_id, doc_id)
        where query = 'trail runner' group by 1 order by count(clicked_at) / count(*) desc
    """).fetchall()
    assert rows[0][0] == "free-shoes-prize-draw"
    assert dict(rows)["ridgeline-trail-runner"] > 3


def test_the_command_takes_options_and_names_a_bad_one(warehouse):
    done = warehouse.judgments("simulate", "--requests", 7, "--queries", 2, "--no-log-returns")
    assert done.returncode == 0, done.stderr
    folder = warehouse.folder / "simulated"
    assert len(duckdb.read_parquet(str(folder / "impressions.parquet"))) == 70
    assert not len(duckdb.sql(f"from '{folder}/events.parquet' where event_type = 'return'"))
    refused = warehouse.judgments("simulate", "--swaps", 2)
    assert refused.returncode == 2
    assert "swaps must be from 0 to 1" in refused.stderr


def test_layouts_hold_the_same_rows(ask, tmp_path):
    as_csv = opened(simulate(SMALL, tmp_path, "csv"))
    for table in TABLES:
        assert as_csv(f"from {table} order by all") == ask(f"from {table} order by all")


def test_files_agree_with_the_counts_in_memory(ask):
    world = make_world(SMALL)
    counts = count(world)
    written = ask("""
        select query, doc_id, count(*), count(clicked_at)
        from impressions left join clicks using (request_id, doc_id) group by all""")
    shown, clicks = (np.bincount(counts.pair, c) for c in (counts.impressions, counts.clicks))
    places = {pair: divmod(pair, SMALL.documents) for pair in np.unique(counts.pair)}
    assert set(written) == {
        (world.queries[query], world.doc_id(query, slot), shown[pair], clicks[pair])
        for pair, (query, slot) in places.items()
    }


def test_clicks_follow_the_truth_files(ask):
    rows = ask("""
        select count(clicked_at), sum(propensity * appeal)
        from impressions left join clicks using (request_id, doc_id)
        join truth_pairs using (query, doc_id) join truth_curve using (device, position)
        group by device, position""")
    assert len(rows) == 20
    assert all(abs(seen - expected) < 4 * expected**0.5 for seen, expected in rows)


def test_a_return_comes_when_the_dwell_ends_and_before_the_next_search(ask):
    [(returns, on_time)] = ask("""
        select count(*), count_if(
            occurred_at = clicked_at + to_seconds(dwell_seconds)
            and clicked_at > shown_at and occurred_at < coalesce(next_search, 'infinity'))
        from events join clicks using (request_id, doc_id) join (
            select request_id, shown_at,
                lead(shown_at) over (partition by session_id order by shown_at) as next_search
            from impressions where position = 1) using (request_id)
        where event_type = 'return'""")
    assert on_time == returns > 1000


def test_the_log_has_its_hard_cases(ask):
    assert ask("select count(*) > 0 from truth_pairs where grade = 3 and impressions = 0")[0][0]
    assert ask("select distinct event_type from events where request_id is null") == [("purchase",)]
    assert ask("select distinct grade from truth_pairs where is_clickbait") == [(0,)]
    assert ask("select distinct source from human_grades") == [("simulated",)]
    assert ask("select count(distinct shown_at::date) from impressions") == [(3,)]
    [(moved, farthest)] = ask(
        "select count(original_position), max(abs(position - original_position)) from impressions"
    )
    assert (moved, farthest) == (pytest.approx(2 * 0.2 * 6000, rel=0.1), 1)


def test_the_fewest_users_allowed_do_not_look_like_bots(tmp_path):
    ask = opened(simulate(Options(requests=2000, queries=5, days=1, users=100), tmp_path))
    hourly = "select count(distinct request_id) n from impressions group by user_id, hour(shown_at)"
    assert ask(f"select max(n) from ({hourly})")[0][0] < 50
    with pytest.raises(UserError, match="Raise users or days"):
        Options(requests=2000, days=1, users=99)


def test_users_who_stop_leave_after_their_first_satisfied_click():
    _, day = one_day(stop_when_satisfied=1)
    after = np.cumsum(day.satisfied, axis=1) > day.satisfied
    assert after.any()
    assert not day.clicked[after].any()


def test_trust_adds_clicks_at_the_top_alone():
    (_, plain), (_, trusting) = one_day(), one_day(trust=0.3)
    assert np.array_equal(plain.clicked[:, 1:], trusting.clicked[:, 1:])
    assert trusting.clicked[~plain.clicked[:, 0], 0].mean() == pytest.approx(0.3, abs=0.03)


def test_a_fixed_ranker_varies_its_list_only_when_personalised():
    def lists(**options):
        _, day = one_day(releases=1, **options)
        return len(np.unique(day.slot[day.query == 0], axis=0))

    assert lists() == 1
    assert lists(personalisation=0.2) > 4


def test_existing_files_are_replaced_only_on_request(tmp_path):
    options = Options(requests=20, queries=2, days=3)
    simulate(options, tmp_path, "daily")
    (tmp_path / "clicks/mine.parquet").touch()
    shorter = make_world(replace(options, days=1))
    with pytest.raises(UserError, match="exists"):
        write(shorter, tmp_path, "daily")
    write(shorter, tmp_path, "daily", overwrite=True)
    left = sorted(path.name for path in (tmp_path / "clicks").iterdir())
    assert left == ["2026-03-02.parquet", "mine.parquet"]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    options = replace(SHOP, trading=True, requests=9000, queries=100, days=6, positions=12)
    log = write(make_shop(options), tmp_path_factory.mktemp("shop"))
    db = duckdb.connect()
    for table in [*log.inputs, "truth_pairs"]:
        db.execute(f"create table {table} as from '{log.path(table)}'")
    db.execute("""
        create table shown as
        select impressions.*, appeal, (clicked_at is not null)::int as clicked,
            user_id in ('u0', 'u1', 'u2', 'u3', 'u4') as is_bot
        from impressions
        inner join truth_pairs using (query, doc_id)
        left join clicks using (request_id, doc_id)
    """)
    return log.world, lambda sql: db.execute(sql).fetchall()


def test_adverts_and_pins_stand_first_and_people_skip_adverts_and_what_is_sold_out(shop):
    _, ask = shop
    assert ask("""
        select count(*) from shown as above inner join shown as below using (request_id)
        where above.position < below.position
            and above.placement = 'organic' and below.placement != 'organic'
    """) == [(0,)]
    drawn = dict(
        ask("""
            select if(in_stock, placement, 'sold out'), sum(clicked) / sum(appeal)
            from shown where position <= 3 and not is_bot group by 1
        """)
    )
    assert max(drawn["sponsored"], drawn["sold out"]) < min(drawn["organic"], drawn["pinned"]) / 2


def test_the_documents_have_the_last_days_stock(shop):
    _, ask = shop
    stock = """
        select distinct shown.in_stock, documents.in_stock
        from shown inner join documents using (doc_id) where shown_at::date = '{}'
    """
    assert set(ask(stock.format("2026-03-07"))) == {(True, True), (False, False)}
    assert {(True, False), (False, True)} < set(ask(stock.format("2026-03-03")))


def test_some_carts_have_no_click_and_none_is_of_a_sold_out_product(shop):
    [(unclicked, in_stock)] = shop[1]("""
        select 1 - avg(clicked), bool_and(in_stock)
        from events inner join shown using (request_id, doc_id) where event_type = 'add_to_cart'
    """)
    assert unclicked == pytest.approx(0.45, abs=0.05)
    assert in_stock


def test_each_bot_keeps_asking_one_query(shop):
    bots = shop[1]("""
        select count(distinct query), count(distinct request_id) > 20
        from shown where is_bot group by user_id
    """)
    assert bots == [(1, True)] * 5


def test_seasonal_products_satisfy_more_in_the_last_third(shop):
    world, _ = shop
    seasonal = world.trade[2, 0] < 1
    rates = [day.satisfied[seasonal[day.query[:, None], day.slot]].mean() for day in days(world)]
    assert np.mean(rates[4:]) > 2 * np.mean(rates[:4])


def test_a_test_shows_each_user_one_arm_and_interleaving_shows_both():
    options = Options(requests=3000, queries=20, days=1, challenger_gain=1, keenness=1)
    split = next(days(make_world(replace(options, ab_test=0.5))))
    assert len({*zip(split.user, split.arm[:, 0], strict=True)}) == len(set(split.user))
    rates = [split.satisfied[split.arm == arm].mean() for arm in (0, 1)]
    assert 0 < rates[0] < rates[1]
    drafted = next(days(make_world(replace(options, interleaving=True))))
    assert abs((drafted.arm == 0).sum(axis=1) - (drafted.arm == 1).sum(axis=1)).max() == 1
