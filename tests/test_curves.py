"""Which curve a build uses, and how close it is to the truth."""

import duckdb
import numpy as np
import pytest
from statsmodels.stats.contingency_tables import StratifiedTable

from click_judgments.simulator import Options, simulate
from harness import sample, write_csv

FIXED_RANKER = Options(requests=3_000, queries=20, days=1, releases=1)


def curve(warehouse, where="is_used"):
    return warehouse.rows(f"from judgments__propensities where {where} order by position")


def error(rows, log):
    fitted = np.array([row["propensity"] for row in rows])
    return np.mean(np.abs(fitted / log.world.curves[0] - 1)[1:])


def test_releases_give_em_and_the_chain_matches_statsmodels(warehouse):
    log = simulate(Options(requests=40_000, queries=200, days=2), warehouse.folder)
    warehouse.run("propensities", **log.inputs)
    assert {row["method"] for row in curve(warehouse)} == {"em"}
    assert error(curve(warehouse), log) < 0.06

    neighbours = warehouse.tuples(
        "select b.position, b.clicks, b.impressions - b.clicks, a.clicks, a.impressions - a.clicks "
        "from judgments__int_fit_counts as a join judgments__int_fit_counts as b "
        "using (source, method, pair_key) "
        "where source = 'clicks' and method = 'em' and b.position = a.position + 1"
    )
    links = [
        StratifiedTable([np.reshape(n[1:], (2, 2)) for n in neighbours if n[0] == position])
        for position in range(2, 11)
    ]
    expected = np.cumprod([1, *(link.riskratio_pooled for link in links)])
    chain = curve(warehouse, "method = 'chain'")
    assert [row["propensity"] for row in chain] == pytest.approx(expected, abs=1e-6)
    for row, truth in zip(chain, log.world.curves[0], strict=True):
        assert row["propensity_low"] <= truth <= row["propensity_high"]


def test_personalisation_gives_swaps_and_the_pin_writes_that_curve(warehouse):
    options = Options(
        requests=40_000, queries=50, days=2, releases=1, swaps=0.5, personalisation=0.2
    )
    log = simulate(options, warehouse.folder)
    warehouse.run("propensities", **log.inputs)
    used = curve(warehouse)
    assert {row["method"] for row in used} == {"swaps"}
    assert error(used, log) < 0.15 < error(curve(warehouse, "method = 'em'"), log)

    result = warehouse.judgments("propensity", "--pin", "--output", "pinned.csv")
    assert result.returncode == 0, result.stderr
    pinned = {"propensity_method": "seed", "seed_curve": warehouse.folder / "pinned.csv"}
    warehouse.run("propensities", **log.inputs, **pinned)
    assert [(row["method"], row["propensity"]) for row in curve(warehouse)] == [
        ("seed", row["propensity"]) for row in used
    ]


def test_a_pin_keeps_each_segment_and_page(warehouse):
    options = Options(requests=30_000, queries=50, days=2, mobile=0.3)
    log = simulate(options, warehouse.folder)
    paged = warehouse.folder / "paged.parquet"
    duckdb.read_parquet(str(log.inputs["impressions"])).select(
        "* replace (if(device = 'mobile', '=phone', device) as device), "
        "if(hash(request_id) % 4 = 0, 10, 0) as page_offset"
    ).write_parquet(str(paged))
    inputs = log.inputs | {"impressions": paged, "segment_by": "device", "min_segment_clicks": 500}
    points = "select segment, position, propensity from judgments__propensities where is_used"
    warehouse.run("propensities", **inputs)
    fitted = {(segment, place): value for segment, place, value in warehouse.tuples(points)}
    assert len(fitted) == 40
    assert fitted["=phone", 5] < 0.9 * fitted["desktop", 5]

    result = warehouse.judgments("propensity", "--pin", "--output", "pinned.csv")
    assert result.returncode == 0, result.stderr
    seed = warehouse.folder / "pinned.csv"
    assert ",=phone" not in seed.read_text()
    warehouse.run("propensities", **inputs, propensity_method="seed", seed_curve=seed)
    assert {(segment, place): value for segment, place, value in warehouse.tuples(points)} == fitted
    assert {(row["method"], row["basis"]) for row in curve(warehouse)} == {("seed", "assumed")}


def test_a_fixed_ranker_falls_back_to_the_seed_unless_a_fit_is_forced(warehouse):
    inputs = simulate(FIXED_RANKER, warehouse.folder).inputs
    warehouse.run("propensities", **inputs)
    used = curve(warehouse)
    assert [row["propensity"] for row in used[:3]] == [1, 0.62, 0.44]
    assert {(row["method"], row["basis"]) for row in used} == {("seed", "assumed")}
    assert "original_position" in used[0]["reason"]

    forced = warehouse.attempt(**inputs, propensity_method="em")
    assert not forced.ok
    assert "judgments__propensity_method is em, which cannot be fitted" in forced.output


def test_a_seed_with_a_zero_is_refused(warehouse):
    seed = write_csv(
        warehouse.folder / "seed.csv",
        [{"position": 1, "propensity": 1}, {"position": 2, "propensity": 0}],
    )
    outcome = warehouse.attempt(**simulate(FIXED_RANKER, warehouse.folder).inputs, seed_curve=seed)
    assert not outcome.ok
    assert "a propensity above 0" in outcome.output


def test_yandex_publishes_from_clicks_alone_and_reports_agreement(warehouse):
    impressions = sample("yandex/impressions.csv.gz")
    warehouse.build(impressions=impressions)
    assert warehouse.tuples(
        "select version, status, curve_method, dwell_measured from judgments__versions"
    ) == [(1, "unanchored", "em", False)]
    assert warehouse.tuples("select impressions, clicks from judgments__run_log") == [
        (350_640, 42_703)
    ]
    known = [1, 0.72, 0.60, 0.49, 0.39, 0.33, 0.29, 0.27, 0.25, 0.24]
    assert [row["propensity"] for row in curve(warehouse)] == pytest.approx(known, abs=0.04)

    warehouse.run(
        "agreement", impressions=impressions, human_grades=sample("yandex/human_grades.csv")
    )
    agreement = warehouse.rows("from judgments__agreement")
    assert {row["labels"] for row in agreement} == {
        "derived",
        "uncalibrated",
        "raw_ctr",
        "logged_rank",
        "constant",
    }
    for row in agreement:
        assert row["pairs"] > 100
        assert (
            row["pairwise_accuracy_low"] < row["pairwise_accuracy"] < row["pairwise_accuracy_high"]
        )
