"""The curve fit, against known truth and against statsmodels."""

import duckdb
import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.metrics import cohen_kappa_score

from benchmarks import accuracy_fit
from benchmarks.accuracy_fit import MODEL, covered, curve_error, fit_counts
from click_judgments.simulator import Options, count, make_world

fit = MODEL["fit"]


def fit_rows(rows, **arguments):
    """Rows are (pair, position, impressions, clicks)."""
    return fit(*np.array(rows).T, **{k: np.asarray(v) for k, v in arguments.items()})


def exact_rows(curve, pair=1, shown=1_000_000):
    return [(pair, position, shown, round(shown * 0.4 * t)) for position, t in curve.items()]


def propensities(points):
    return [point.propensity for point in points]


def simulated(method="em", **options):
    world = make_world(Options(days=1, **options))
    return world, accuracy_fit.fit(count(world), method)


@pytest.fixture(scope="module")
def counts():
    return fit_counts(count(make_world(Options(requests=3000, queries=12, days=1))), "em")


def test_two_positions_give_the_rate_ratio_and_its_binomial_error():
    first, second = fit_rows([(1, 1, 1000, 400), (1, 2, 2000, 400)], smooth=False)
    assert (first.propensity, first.log_se) == (1, 0)
    assert second.propensity == pytest.approx(0.5)
    assert second.log_se == pytest.approx(np.sqrt(0.6 / 400 + 0.8 / 400), rel=1e-3)


def test_without_smoothing_it_is_a_poisson_regression_with_pair_effects(counts):
    pair, position = counts["pair_key"], counts["position"]
    clicked = np.isin(pair, pair[counts["clicks"] > 0])
    design = np.hstack(
        [position[:, None] == np.arange(2, 11), pair[:, None] == np.unique(pair[clicked])]
    )
    expected = sm.GLM(
        counts["clicks"][clicked],
        design[clicked].astype(float),
        family=sm.families.Poisson(),
        exposure=counts["impressions"][clicked],
    ).fit()
    points = fit(**counts, smooth=False)[1:]
    assert np.log(propensities(points)) == pytest.approx(expected.params[:9], abs=1e-6)
    narrower = np.array([point.log_se for point in points]) / expected.bse[:9]
    assert np.all((narrower > 0.7) & (narrower < 1))


def test_recovers_a_curve_with_a_fold_and_a_bump():
    world, points = simulated(requests=100_000)
    assert curve_error(propensities(points), world) < 0.03
    assert points[9].propensity > points[8].propensity
    assert {(point.basis, point.converged) for point in points} == {("measured", True)}


def test_only_swaps_survive_personalisation():
    world = make_world(Options(requests=100_000, queries=100, swaps=0.5, personalisation=0.2))
    counts = count(world)
    assert curve_error(propensities(accuracy_fit.fit(counts, "swaps")), world) < 0.08
    assert curve_error(propensities(accuracy_fit.fit(counts, "em")), world) > 0.2


def test_segments_share_the_scale_of_the_largest():
    world, points = simulated(requests=100_000, queries=200, mobile=0.7)
    expected = world.curves / world.curves[1, 0]
    assert propensities(points) == pytest.approx(expected.ravel(), rel=0.12)
    assert (points[10].propensity, points[10].log_se) == (1, 0)


def test_intervals_cover_the_truth():
    hits = []
    for seed in range(120):
        world, points = simulated(seed=seed, requests=2000, queries=40, click_rate=1.5)
        hits += covered(points, world)
    assert 0.90 <= np.mean(hits) <= 0.98


def test_relevance_that_drifts_widens_the_intervals():
    def rows(drift):
        second = [200 + drift * (-1) ** pair for pair in range(40)]
        return [r for p, c in enumerate(second) for r in [(p, 1, 1000, 400), (p, 2, 1000, c)]]

    assert fit_rows(rows(80))[1].log_se > 3 * fit_rows(rows(0))[1].log_se


def test_row_order_changes_nothing(counts):
    order = np.random.default_rng(0).permutation(len(counts["position"]))
    assert fit(**{name: column[order] for name, column in counts.items()}) == fit(**counts)


def test_stopping_early_is_not_called_converged(counts):
    assert {(p.converged, p.rounds) for p in fit(**counts, max_rounds=2)} == {(False, 2)}


@pytest.mark.parametrize(
    "rows",
    [
        [(1, 1, 100, 40), (2, 2, 100, 20)],
        [(1, 1, 100, 40), (1, 2, 100, 0)],
        [(1, 1, 100, 0), (1, 2, 100, 20)],
        [(1, 2, 100, 40), (1, 3, 100, 20)],
        [(1, 1, 100, 40), (2, 2, 100, 40), (2, 3, 100, 20)],
        [(1, 1, 100, 0), (1, 2, 100, 0)],
    ],
    ids=["fixed ranker", "only up", "only down", "no first", "first unlinked", "no clicks"],
)
def test_no_curve_without_a_link_to_the_first_position(rows):
    assert fit_rows(rows) == []


def test_every_result_clicked_gives_a_flat_curve():
    points = fit_rows([(1, 1, 1, 1), (1, 2, 1, 1), (2, 2, 5, 5), (2, 3, 5, 5)])
    assert propensities(points) == pytest.approx([1, 1, 1])
    assert np.isfinite([point.log_se for point in points]).all()


def test_a_position_without_clicks_is_extended_along_the_curve():
    points = fit_rows([*exact_rows({1: 1, 2: 1 / 2, 3: 1 / 3, 4: 1 / 4}), (1, 8, 1, 0)])
    assert [point.basis for point in points] == ["measured"] * 4 + ["extended"]
    assert points[-1].propensity == pytest.approx(1 / 8, rel=0.05)
    assert points[-1].log_se > 0.2


def test_smoothing_never_crosses_a_page_break():
    first_page = exact_rows({1: 1, 2: 0.5, 3: 0.25})
    offsets = [0, 0, 0, 3, 3, 6, 6]
    later = [(1, 4, 10, 4), (1, 5, 10, 0), (2, 7, 50, 9), (2, 8, 50, 5)]
    points = fit_rows(first_page + later, page_offset=offsets)
    assert [point.position for point in points] == [1, 2, 3, 4]
    assert points[3].propensity == pytest.approx(1, rel=1e-3)


def test_hundreds_of_positions():
    random = np.random.default_rng(0)
    pair = np.repeat(np.arange(20_000), 3)
    start = np.exp(random.uniform(0, np.log(400), 20_000)).astype(int)
    position = (start[:, None] + [0, 1, 2]).ravel()
    position[2::3] += start
    shown = np.full(len(pair), 30)
    points = fit(pair, position, shown, random.binomial(shown, 0.4 / position))
    assert len(points) > 400
    assert {point.basis for point in points} == {"measured", "extended"}
    assert all(point.converged for point in points)
    assert all(abs(np.log(p.propensity * p.position)) <= 4 * p.log_se for p in points)


def test_the_model_fits_each_source_and_method_apart():
    db = duckdb.connect()
    db.execute("""
        create table counts as
        select *, -1 as pair_key, 0 as page_offset, 1000 as impressions, true as is_held_out
        from (values
            ('clicks', 'em', 'it''s', 1, 400), ('clicks', 'em', 'it''s', 2, 200),
            ('clicks', 'swaps', 'all', 1, 400), ('clicks', 'swaps', 'all', 2, 100),
            ('citations', 'em', 'all', 1, 400), ('citations', 'em', 'all', 2, 0)
        ) as t (source, method, segment, position, clicks)""")
    curves = MODEL["fit_all"](db.table("counts"), db)
    assert curves.filter("position = 2").select(
        "method, segment, round(propensity, 3)"
    ).fetchall() == [
        ("em", "it's", 0.5),
        ("swaps", "all", 0.25),
    ]
    nothing = MODEL["fit_all"](db.sql("from counts limit 0"), db)
    assert (nothing.fetchall(), nothing.types) == ([], curves.types)


def test_the_benchmarks_kappa_is_scikit_learns():
    random = np.random.default_rng(0)
    a = random.integers(4, size=500)
    b = np.clip(a + random.integers(-1, 3, size=500), 0, 3)
    assert accuracy_fit.kappa(a, b) == pytest.approx(cohen_kappa_score(a, b, weights="quadratic"))
