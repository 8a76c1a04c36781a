"""Each answer in the report is true to the figures that it stands on."""

import duckdb
import pytest

from awkward_site import Site
from click_judgments.report.facts import sql
from click_judgments.report.standing import pair_verdict
from click_judgments.warehouse import rows
from report_pages import page_of

OF_CLICKS = "update judgments__agreement set {} where source = 'clicks' and labels = '{}'"
LEAD = "'Raw click-through rate is ahead of these labels: kappa 0.99 against 0.95.'"
BEHIND = [
    OF_CLICKS.format(f"baseline_lead = {LEAD}", "raw_ctr"),
    f"insert into judgments__checks values ('clicks', 'baselines', 'ahead', 'note', {LEAD})",
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory)


@pytest.mark.parametrize(
    ("changes", "headline", "why"),
    [
        ([OF_CLICKS.format("pairwise_accuracy_low = 0.41", "derived")], "not shown", "than chance"),
        ([OF_CLICKS.format("balanced_accuracy_low = 0.5", "derived")], "not shown", "add anything"),
        (BEHIND, "a simpler method leads", "kappa 0.99 against 0.95. kappa : agreement"),
    ],
)
def test_grades_that_only_passed_the_gate_are_not_recommended(site, changes, headline, why):
    no_citations = "delete from judgments__finished_runs where source = 'citations'"
    page = page_of(site.warehouse, *changes, no_citations)
    verdict, _, steps = page.text("verdict").partition("What to do next")
    assert f"Grades from clicks Published, but {headline}" in verdict
    assert why in verdict
    assert "choose a ranker by these grades" in steps
    assert "Score a ranker" not in steps
    assert "kappa" not in steps


def test_a_biased_curve_is_a_no_and_a_band_that_is_cut_says_so(site):
    page = page_of(
        site.warehouse,
        "update judgments__position_rates set is_flat = false, corrected_ratio = 0.4, pairs = 7, "
        "corrected_rate_high = 9 where position = 2",
    )
    position = page.text("position")
    assert "Clicks: No After correction, the same results are clicked 40% as often" in position
    assert "That step rests on 7 results." in position
    assert "The band runs off the chart, up to 900%." in position
    assert "Grades from clicks Usable, with warnings" in page.text("verdict")


def position_answer(pairing="em", log_se=0.05, steps=4, pairs=10, high=1.4, finding=("", "")):
    """For a list of ten, whose test reaches `steps` places below the first."""
    with duckdb.connect() as db:
        db.execute(f"""
            create view judgments__int_curve_choices as select
                'clicks' as source, '{pairing.replace("flat", "none")}' as pairing,
                '{pairing.replace("none", "seed")}' as method, {log_se} as mean_log_se;
            create view judgments__propensities as
            select 'clicks' as source, 10 as position, true as is_used;
            create view judgments__diagnostics as
            select 'clicks' as source, '{finding[0]}' as name, '{finding[1]}' as message;
            create view judgments__position_rates as select
                'clicks' as source, range + 1 as position, {pairs} as pairs, 0.5 as corrected_rate,
                0.4 as corrected_rate_low, 0.5 * {high} as corrected_rate_high,
                1 as corrected_ratio, true as is_flat
            from range({steps} + 1)
        """)
        [row] = rows(db, sql("position_answers"))
    return row["answer"], row["rule"]


@pytest.mark.parametrize(
    ("case", "answer", "rule"),
    [
        ({}, "Yes", "test_passed"),
        ({"pairs": 9}, "Cannot tell", "test_too_small"),
        ({"high": 1.6}, "Cannot tell", "test_too_small"),
        ({"steps": 3}, "Cannot tell", "test_too_small"),
        ({"steps": 0}, "Cannot tell", "untested"),
        ({"steps": 0, "pairing": "none"}, "Cannot tell", "assumed"),
        ({"steps": 0, "pairing": "flat"}, "No", "not_corrected"),
        ({"steps": 0, "pairing": "swaps"}, "Yes", "randomised"),
        ({"steps": 0, "pairing": "swaps", "log_se": 0.2}, "Cannot tell", "untested"),
        (
            {"steps": 0, "pairing": "swaps", "finding": ("swaps_not_mirrored", "")},
            "Cannot tell",
            "doubtful_swaps",
        ),
        ({"finding": ("users_stop", "This is not corrected for.")}, "No", "habit_left"),
        ({"finding": ("users_stop", "This is corrected for.")}, "Yes", "test_passed"),
    ],
)
def test_whether_position_bias_is_removed(case, answer, rule):
    assert position_answer(**case) == (answer, rule)


@pytest.mark.parametrize(
    ("reason", "status", "low", "by_position", "tone", "words"),
    [
        ("agrees", "pass", 0.6, 0.7, "good", "Better than chance, and than"),
        ("agrees", "pass", 0.6, 0.8, "caution", "the higher result does as well"),
        ("no_better_than_chance", "fail", 0.6, 0.8, "bad", "more than half are right"),
        ("no_better_than_chance", "fail", 0.3, 0.8, "bad", "not shown to be right"),
        ("too_few_queries", "unanchored", None, 0.7, "caution", "Unchecked"),
    ],
)
def test_a_verdict_on_pairs_agrees_with_its_row(reason, status, low, by_position, tone, words):
    row = {"reason": reason, "status": status, "accuracy": 0.78, "accuracy_low": low}
    found = pair_verdict(row | {"position_only_accuracy": by_position})
    assert (found[0], words in found[1]) == (tone, True)


def test_two_level_human_grades_stay_two_levels_in_the_rows(site):
    page = page_of(
        site.warehouse,
        "update judgments__int_human_labels set is_two_level = true, compared_grade = grade // 2",
    )
    human_grades = {pair[2] for pairs in page.evidence for pair in pairs}
    assert human_grades == {"relevant", "not relevant", None}
