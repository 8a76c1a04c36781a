"""Query health, misplaced results and changes, on a shop whose right answers are known."""

import csv
from datetime import UTC, datetime, timedelta
from math import log2

import duckdb
import pytest

from benchmarks import answers
from click_judgments.simulator import Options
from harness import Warehouse, write_csv
from logs import HandLog, at

TITLE = "=Best <b>tent</b> " + "with a very long name " * 20
CURVE = [1, 0.5, 0.25]
# Satisfied clicks for every hundred who look.
RATES = {"tent": [4, 20, 40], "stove": [40, 20, 4], "lamp": [40, 20, 4]}


def add_day(log, day, rates):
    for query, by_position in rates.items():
        for n in range(400):
            request = log.search(query, shown_at=at(n, day))
            for doc, rate, seen in zip("abc", by_position, CURVE, strict=True):
                if n < 4 * rate * seen:
                    log.click(request, doc, n + 1 + 30 * "abc".index(doc), day, dwell_seconds=60)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """The best tent is shown last. On the second day nobody wants the first lamp any more."""
    warehouse, log = Warehouse(tmp_path_factory.mktemp("shop")), HandLog()
    add_day(log, 0, RATES)
    for n, query in enumerate(["stove"] * 200 + ["kayak"] * 9 + ["confidential"]):
        nothing = {"request_id": f"none{n}", "user_id": f"nobody{n}", "shown_at": at(n)}
        log.impressions.append(nothing | {"query": query})
    documents = [
        {"doc_id": "c", "title": TITLE, "url": "https://shop.example/c"},
        {"doc_id": "a", "title": "Another market's", "context": "de"},
    ]
    curve = [{"position": n, "propensity": p} for n, p in enumerate(CURVE, 1)]
    settings = {
        "documents": write_csv(warehouse.folder / "documents.csv", documents),
        "seed_curve": write_csv(warehouse.folder / "curve.csv", curve),
        "propensity_method": "seed",
        "min_events": 0,
        "accept_changes": True,
    }
    warehouse.build(**log.write(warehouse.folder), **settings)
    warehouse.first_health = {r["query"]: r for r in warehouse.rows("from judgments__query_health")}
    add_day(log, 1, RATES | {"stove": [40, 20, 9], "lamp": [0, 20, 4]})
    warehouse.settings = settings | log.write(warehouse.folder)
    warehouse.build(**warehouse.settings)
    return warehouse


def test_health_has_traffic_and_searches_that_find_nothing(shop):
    stove, kayak = shop.first_health["stove"], shop.first_health["kayak"]
    assert (stove["requests"], kayak["requests"]) == (600, 9)
    assert stove["traffic_share"] == pytest.approx(600 / 1410)
    assert stove["no_result_rate"] == pytest.approx(200 / 600)
    assert stove["click_rate"] == stove["satisfied_rate"] == pytest.approx(160 / 600)
    assert (kayak["no_result_rate"], kayak["graded_results"], kayak["live_ndcg"]) == (1, 0, None)


def test_health_says_what_the_best_order_would_gain(shop):
    tent, stove = shop.first_health["tent"], shop.first_health["stove"]
    assert (stove["missed_clicks"], stove["live_ndcg"]) == (0, 1)
    assert tent["missed_clicks"] == pytest.approx(400 * (0.40 - 0.04) * (1 - 0.25))
    assert tent["live_ndcg"] == pytest.approx((2 / log2(3) + 3 / 2) / (3 + 2 / log2(3)), abs=1e-6)


def test_misplaced_results_are_those_of_the_reversed_list(shop):
    assert shop.tuples(
        "select query, doc_id, action, mean_position, suggested_position, title, url "
        "from judgments__misplaced_results order by doc_id"
    ) == [
        ("tent", "a", "bury", 1, 3, None, None),
        ("tent", "c", "boost", 3, 1, TITLE[:300], "https://shop.example/c"),
    ]


def test_changes_tell_a_real_fall_from_a_grade_that_crossed_a_cutoff(shop):
    assert shop.tuples(
        "select version, query, doc_id, old_grade, grade, is_beyond_noise "
        "from judgments__changes where doc_id <> 'b' order by query"
    ) == [(2, "lamp", "a", 3, 2, True), (2, "stove", "c", 0, 1, False)]


@pytest.mark.dbt
def test_the_read_copy_has_them_without_rare_queries(shop, warehouse):
    warehouse.copy_of(shop).dbt_build(**shop.settings)
    copy = warehouse.folder / "warehouse.published"
    for name in ("changes", "misplaced_results", "query_health"):
        kept = shop.tuples(f"from judgments__{name} where query <> 'confidential' order by all")
        assert kept
        assert (
            duckdb.sql(f"from '{copy}/judgments__{name}.parquet' order by all").fetchall() == kept
        )
    assert "confidential" in shop.first_health


@pytest.mark.dbt
def test_changes_are_not_shared_for_a_query_that_a_higher_threshold_makes_rare(shop, warehouse):
    warehouse.copy_of(shop).rows(
        "update judgments__builds set settings = json_merge_patch(settings, ?)",
        ['{"min_users": 9999}'],
    )
    # Any operation writes the read copy anew.
    assert warehouse.judgments("retract", 2).returncode == 0
    copy = f"'{warehouse.folder}/warehouse.published/judgments__changes.parquet'"
    assert duckdb.sql(f"select distinct query from {copy}").fetchall() == [(None,)]


def test_diff_takes_a_date_puts_real_changes_first_and_fits(shop, warehouse):
    warehouse.copy_of(shop).variables["COLUMNS"] = "80"
    warehouse.rows(
        "update judgments__versions set published_at = published_at - interval 7 day "
        "where version = 1"
    )
    today = datetime.now(UTC).date()
    shown = warehouse.judgments("diff", today - timedelta(days=3), "--output", "all.csv").stdout
    assert "from clicks version 1 to clicks version 2" in shown
    assert shown.index("Beyond noise: 1 of 1") < shown.index("lamp") < shown.index("Within noise")
    assert TITLE[:20] in shown
    assert max(map(len, shown.splitlines())) <= 80
    with (warehouse.folder / "all.csv").open() as file:
        assert "'" + TITLE[:300] in {row["title"] for row in csv.DictReader(file)}
    early = warehouse.judgments("diff", "2020-01-01")
    assert early.returncode == 2
    assert "The first is of" in early.stderr


def test_show_has_titles(shop):
    assert TITLE[:20] in shop.judgments("show", "tent").stdout


def test_on_the_simulator_nine_in_ten_are_right_and_the_gain_is_about_true():
    figures = answers.measure(Options(seed=3, requests=60_000, queries=200))
    assert figures["misplaced"] > 100
    assert figures["right"] >= 0.9
    assert figures["missed clicks over true"] == pytest.approx(1, abs=0.2)
