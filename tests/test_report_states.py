"""The report after each kind of run: what its verdict says, and how it lays out in Chromium."""

import re

import duckdb
import pytest

from awkward_site import Site
from click_judgments.report.facts import TABLES
from click_judgments.report.page import render
from harness import ROOT
from report_pages import DESKTOP, PHONE, Page, chromium, opened, page_of

SECOND_BUILD = (
    "insert into judgments__builds select * replace (2 as build_id{}) from judgments__builds"
)
# The numbers that run past their own cell, a box that scrolls, or the screen.
CUT_NUMBERS = """() => [...document.querySelectorAll("td.n, .pair .n, .key dd")].filter((cell) => {
    const edge = (cell.closest(".scroll") ?? document.body).getBoundingClientRect().right;
    return cell.checkVisibility() &&
        (cell.scrollWidth > cell.clientWidth || cell.getBoundingClientRect().right > edge + 1);
}).map((cell) => cell.textContent)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def compared(site):
    return page_of(site.warehouse)


@pytest.fixture(scope="module")
def refused(tmp_path_factory):
    site = Site(tmp_path_factory)
    site.warehouse.attempt(**site.settings | {"grade_cutoffs": [0.97, 0.98, 0.99]})
    return site.warehouse


@pytest.fixture(scope="module")
def failed(refused):
    return page_of(refused)


@pytest.fixture(scope="module")
def retracted(site):
    retract = "insert into judgments__retractions values ('clicks', 1, 'bots', '2999-01-01')"
    return page_of(site.warehouse, retract)


@pytest.fixture(scope="module")
def unfinished(site):
    return page_of(site.warehouse, SECOND_BUILD.format(""))


@pytest.fixture(scope="module")
def sparse(shared_warehouse):
    """One build for two cases: an empty click log, and citations that nobody graded."""
    empty = shared_warehouse.folder / "empty.csv"
    empty.write_text("request_id,query,doc_id,position,clicked\n")
    inputs = {"impressions": empty, "retrievals": ROOT / "demo/retrievals.csv"}
    shared_warehouse.build(**inputs)
    return shared_warehouse


@pytest.fixture(scope="module")
def unchecked(sparse):
    return page_of_source(sparse, "citations")


def page_of_source(warehouse, source):
    """From a copy of just the tables that the report names, as from another warehouse."""
    with duckdb.connect() as db:
        db.execute(f"attach '{warehouse.path}' as built (read_only)")
        built = {name for (name,) in db.sql("show tables from built").fetchall()}
        for table in set(TABLES) & built:
            rows = db.sql(f"from built.{table}")
            wanted = f"source = '{source}'" if "source" in rows.columns else "true"
            rows.filter(wanted).to_table(table)
        return Page(render(db))


def test_a_failed_run_is_not_mistaken_for_the_published_version(failed):
    verdict = failed.text("verdict")
    assert re.search("Do not use the new grades .* within one.* Version 1, from", verdict)
    assert "Ready to use" not in verdict
    steps = verdict.partition("What to do next")[2]
    assert "under judgments__agreement_fail. judgments__agreement_fail : the least" in steps
    for section in ["position", "agreement", "coverage", "queries"]:
        assert "clicks: last run, not published" in failed.text(section)
    assert "go by the grades of version 1, the one in use" in failed.text("fixes")
    assert "Clicks: agreement from run to run" in failed.text("agreement")


def test_a_refused_run_with_no_version_warns_and_lists_what_to_fix(
    refused, warehouse, browser, tmp_path
):
    from playwright.sync_api import expect

    warehouse.copy_of(refused).rows(
        "insert into judgments__retractions values ('clicks', 1, 'bots', '2000-01-01')"
    )
    page = page_of(warehouse)
    assert "Do not use these grades" in page.text("verdict")
    assert re.search(r"one grade for all gets \d+%", page.text("verdict"))
    assert re.search("boosts and buries are withheld.* Satisfied snowboard", page.text("fixes"))
    assert "do not use these grades" in warehouse.judgments("show", "snowboard").stdout
    with opened(browser, page, tmp_path, "#query=SnowBoard", PHONE) as tab:
        expect(tab.locator("#evidence h3")).to_have_text("snowboard")
        expect(tab.locator("#evidence").get_by_text("Do not use these grades")).to_be_in_viewport()


def test_a_retraction_changes_the_verdict(retracted):
    verdict = retracted.text("verdict")
    assert "clicks The last run's grades were retracted No version is in use." in verdict
    assert "citations Ready to use" in verdict
    assert "Clicks: results to boost" not in retracted.text("fixes")


def test_an_unfinished_run_shows_no_working_table(unfinished):
    assert "did not finish Version 1, from run 1, is the one in use." in unfinished.text("verdict")
    assert re.findall(r'<section id="(\w+)">', unfinished.markup) == ["verdict", "history"]


def test_a_partial_run_is_not_called_an_error(site):
    verdict = page_of(site.warehouse, SECOND_BUILD.format(", true as is_partial")).text("verdict")
    assert "built only some of the tables Version 1, from run 1, is the one in use." in verdict


def test_citations_alone_without_human_grades(unchecked):
    assert "Grades from citations Published, but unchecked" in unchecked.text("verdict")
    assert "Grades from clicks" not in unchecked.markup
    assert "nothing checks these grades" in unchecked.text("agreement")
    assert "Look at each result yourself" in unchecked.text("fixes")
    assert "agent-2" in unchecked.text("citations")
    assert unchecked.index


def test_an_empty_log(sparse):
    page = page_of_source(sparse, "clicks")
    assert "The last run published nothing No version is in use." in page.text("verdict")
    assert "Too little evidence" in page.text("verdict")
    assert "Clicks: Cannot tell Nothing was shown" in page.text("position")
    assert "There is no query to list." in page.text("queries")


@pytest.mark.parametrize(
    ("state", "headline", "step"),
    [
        ("compared", "Ready to use", "Do not release a ranker"),
        ("failed", "Do not use the new grades", "of labels are within one"),
        ("retracted", "The last run's grades were retracted", "Do not release a ranker"),
        ("unfinished", "The last run did not finish", "to its end"),
        ("unchecked", "Published, but unchecked", "No human grades were given"),
    ],
)
def test_the_layout_in_a_browser(state, headline, step, browser, request, tmp_path):
    from playwright.sync_api import expect

    page = request.getfixturevalue(state)
    for viewport in [DESKTOP, PHONE]:
        with opened(browser, page, tmp_path, viewport=viewport) as tab:
            if page.index:
                expect(tab.locator("#evidence summary").first).to_be_visible()
            expect(tab.locator(".verdict h2").first).to_have_text(headline)
            first_step = tab.locator("#next li").first
            expect(first_step).to_contain_text(step)
            box = first_step.bounding_box()
            assert box["y"] + box["height"] <= viewport["height"]
            tab.evaluate("document.querySelectorAll('.figures').forEach((d) => (d.open = true))")
            assert tab.evaluate("document.documentElement.scrollWidth") == viewport["width"]
            assert tab.evaluate(CUT_NUMBERS) == []
            charts = tab.get_by_role("img", name=re.compile(r"\d")).locator("svg")
            assert charts.count() == tab.locator("svg").count()
