"""The serving-side swap, and the traffic that it needs."""

import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from benchmarks import accuracy_fit
from click_judgments.simulator import Options, count, make_world
from click_judgments.swaps import searches_needed, stable_hash, swap
from harness import ROOT

PAGE = list("abcdefghijkl")
VECTORS = json.loads((ROOT / "docs/swap_vectors.json").read_text(encoding="utf-8"))


def upper_of_swap(shown):
    return next((s.position for s in shown if s.position != s.original_position), None)


def test_the_published_vectors():
    for case in VECTORS["hashes"]:
        assert stable_hash(*case["parts"]) == case["hash"]
    for case in VECTORS["swaps"]:
        assert [s._asdict() for s in swap(**case["arguments"])] == case["shown"]


def test_the_hash_is_the_start_of_sha256():
    assert stable_hash("abc") == 0xBA7816BF8F01  # the first example of FIPS 180


def test_needs_only_the_standard_library():
    code = "from click_judgments.swaps import swap"
    subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT / "scripts", check=True)


def test_who_is_chosen_says_nothing_about_which_pair():
    sessions = [f"s{n}" for n in range(20_000)]
    chosen = np.array([bool(upper_of_swap(swap(PAGE, s, "q", eligible=PAGE))) for s in sessions])
    upper = [upper_of_swap(swap(PAGE, s, "q", eligible=PAGE, rate=1)) for s in sessions]
    table = stats.contingency.crosstab(chosen, upper)
    assert list(table.elements[1]) == list(range(1, 10))
    assert stats.binomtest(int(chosen.sum()), len(sessions), 0.02).pvalue > 0.01
    assert stats.chisquare(table.count[1]).pvalue > 0.01
    assert stats.chi2_contingency(table.count).pvalue > 0.01


def test_logged_probabilities_are_the_frequencies_and_barred_results_stay():
    rules = {"eligible": set("abcefg"), "may_lead": {"a"}, "rate": 0.6, "depth": 6}
    draws = 6000
    seen = Counter(s for n in range(draws) for s in swap(PAGE[:7], f"s{n}", "q", **rules))
    moved = {(s.doc_id, s.position) for s in seen if s.position != s.original_position}
    assert moved == {("b", 3), ("c", 2), ("e", 6), ("f", 5)}
    for shown, times in seen.items():
        assert stats.binomtest(times, draws, shown.display_probability).pvalue > 0.001
    for doc_id in PAGE[:7]:
        assert sum(s.display_probability for s in seen if s.doc_id == doc_id) == pytest.approx(1)


@pytest.mark.parametrize(
    ("results", "session"), [([], "s"), (["a"], "s"), (PAGE, None), (PAGE, "")]
)
def test_nothing_to_swap(results, session):
    shown = swap(results, session, "q", eligible=PAGE, rate=1)
    assert [(s.doc_id, s.display_probability) for s in shown] == [(r, 1) for r in results]


def test_leaves_its_input_alone():
    results = ["a", "b"]
    shown = swap(results, "s", "q", eligible=results, rate=1, depth=2)
    assert ([s.doc_id for s in shown], results) == (["b", "a"], ["a", "b"])


@pytest.mark.parametrize("wrong", [{"rate": 2}, {"depth": 1}, {"eligible": "ab"}])
def test_refuses_a_wrong_argument(wrong):
    with pytest.raises((ValueError, TypeError), match=next(iter(wrong))):
        swap(PAGE, "s", "q", **{"eligible": PAGE} | wrong)


def test_eligibility_that_depends_on_the_user_biases_the_fit_unless_the_moves_are_kept_apart():
    """Members click twice as much, and only their lists may be swapped."""
    clicks, shown = Counter(), Counter()
    for n in range(8000):
        is_member = n % 2
        eligible = ["a", "b"] if is_member else []
        for s in swap(["a", "b"], f"s{n}", "q", eligible=eligible, rate=0.1, depth=2):
            if s.doc_id == "a":
                cell = s.swap_moves, s.position
                shown[cell] += 1
                clicks[cell] += 0.2 * (1 + is_member) / s.position

    def second_position(cells):
        totals = [[sum(c[k] for k in cells if k[1] == p) for p in (1, 2)] for c in (shown, clicks)]
        points = accuracy_fit.MODEL["fit"](np.zeros(2), np.array([1, 2]), *np.array(totals))
        return points[1].propensity

    assert second_position(list(shown)) > 0.65
    assert second_position([c for c in shown if c[0] == "down"]) == pytest.approx(0.5, abs=0.01)


def test_the_traffic_asked_for_gives_the_precision_wanted():
    def counts(requests):
        return count(make_world(Options(requests=requests, queries=100, releases=1, swaps=0.1)))

    pilot = counts(10_000)
    rates = np.bincount(pilot.position, pilot.clicks)[1:] / 10_000
    points = accuracy_fit.fit(counts(searches_needed(rates, 0.08, 0.1)), "swaps")
    assert np.mean([point.log_se for point in points[1:]]) == pytest.approx(0.08, rel=0.15)
