"""`judgments report`: what the page says, what it must not hold, and how it acts in a browser."""

import base64
import gzip
import html
import json
import re
import shutil

import duckdb
import pytest

from awkward_site import MARKUP, RARE, SECRET, Site
from click_judgments.report.facts import TABLES
from click_judgments.report.page import render
from harness import ROOT

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
QUIET += ["--disable-background-networking", "--disable-component-update"]


class Page:
    def __init__(self, markup):
        self.markup = markup
        found = re.search(r'id="query-data">(.*?)</script>', markup, re.DOTALL)
        data = json.loads(found[1]) if found else {"index": [], "blocks": []}
        self.index = data["index"]
        unpacked = (json.loads(gzip.decompress(base64.b64decode(b))) for b in data["blocks"])
        self.evidence = [query for block in unpacked for query in block]

    def text(self, section):
        [inner] = re.findall(f'<section id="{section}">(.*?)</section>', self.markup, re.DOTALL)
        inner = re.sub(r"<(script|style).*?</\1>|<[^>]*>", " ", inner, flags=re.DOTALL)
        return " ".join(html.unescape(inner).split())


def page_of(warehouse, *changes, **options):
    """The changes are rolled back, so that one warehouse serves many cases."""
    with duckdb.connect(str(warehouse.path)) as db:
        db.begin()
        for change in changes:
            db.execute(change)
        return Page(render(db, **options))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory)


@pytest.fixture(scope="module")
def page(site):
    done = site.warehouse.judgments("report", "--output", "pages/report.html")
    assert (done.returncode, done.stderr) == (0, "")
    return Page((site.warehouse.folder / "pages/report.html").read_text("utf-8"))


def test_it_opens_with_the_verdict_and_what_to_do(site, page):
    sections = re.findall(r'<section id="(\w+)">', page.markup)
    assert " ".join(sections) == (
        "verdict position agreement coverage weights citations rankers queries history"
    )
    [run] = site.warehouse.rows("from judgments__run_log where source = 'clicks'")
    verdict = page.text("verdict")
    assert "Ready to use The last run published version 1" in verdict
    assert f"pairs graded {run['labels']} " in verdict
    assert f"kappa {run['kappa']:.2f} " in verdict
    assert "What to do next rankers Do not release" in verdict
    assert "not published" not in page.markup


def test_the_confusion_matrix_has_human_grades_in_rows(site, page):
    counts = dict(
        site.warehouse.tuples("""
            select 4 * human.grade + ours.grade, count(*)
            from judgments__int_compared_labels as ours
            join judgments__int_human_labels as human using (source, query_id, doc_id)
            where source = 'clicks' and labels = 'derived' group by 1
        """)
    )
    table = page.markup.partition('id="confusion-clicks"')[2].partition("</table>")[0]
    assert re.findall(r">(\d+)</td>", table) == [str(counts.get(cell, 0)) for cell in range(16)]


def test_no_rare_query_is_anywhere_in_the_file(site, page):
    for table in ["candidates", "int_human_labels", "query_metrics", "citation_signals"]:
        assert site.warehouse.rows(f"from judgments__{table} where query = ?", [RARE])
    assert site.warehouse.rows("from judgments__rejected_rows where detail like ?", [f"%{SECRET}%"])
    assert SECRET not in page.markup + json.dumps(page.evidence)
    assert "a query of too few users" in page.text("rankers")
    assert "fewer than 3 users asked them" in page.text("queries")


def test_the_threshold_is_that_of_the_run(site):
    lowered = (
        "update judgments__builds set settings = json_merge_patch(settings, '{\"min_users\": 2}')"
    )
    page = page_of(site.warehouse, lowered)
    assert RARE in [query for query, *_ in page.index]
    assert RARE in page.text("citations")


def test_the_evidence_holds_every_published_grade(site, page):
    listed = {
        ("citations" if rest[:1] == [1] else "clicks", query, doc_id, grade)
        for (query, _, _, _, *rest), (_, pairs) in zip(page.index, page.evidence, strict=True)
        for doc_id, grade, *_ in pairs
        if isinstance(grade, int)
    }
    current = "select source, query, doc_id, grade from judgments__current"
    assert listed == set(site.warehouse.tuples(current))


def test_what_does_not_fit_is_cut_from_the_end_and_said(site, page):
    copies = [
        f"insert into judgments__{table} select rows.* replace (n as query_id{more}) "
        f"from judgments__{table} as rows, range(2000) as copies(n) where source = 'clicks' and "
        "query_id in (select query_id from judgments__query_texts where query = 'trail runner')"
        for table, more in [
            ("candidates", ", repeat('猫', 20) || n as query, md5(doc_id || n) as doc_id"),
            ("int_query_totals", ", 10000 - n as requests"),
        ]
    ]
    limit = len(page.markup) + 150_000
    cut = page_of(site.warehouse, *copies, most_bytes=limit)
    assert 0.8 * limit < len(cut.markup.encode()) <= limit
    assert 0 < len(cut.evidence) < len(cut.index) < 2000
    assert [row[1] for row in cut.index] == [10000 - n for n in range(len(cut.index))]
    left_out = 2000 + len(page.index) - len(cut.index)
    assert f"the last {left_out:,} in that order are left out" in cut.text("queries")
    assert f"the evidence of the first {len(cut.evidence):,};" in cut.text("queries")


def test_a_failed_run_is_not_mistaken_for_the_published_version(tmp_path_factory):
    site = Site(tmp_path_factory)
    site.warehouse.dbt("run", **site.settings | {"grade_cutoffs": [0.97, 0.98, 0.99]})
    page = page_of(site.warehouse)
    verdict = page.text("verdict")
    assert "The last run failed Version 1, from run 1, is the one in use." in verdict
    assert "Ready to use" not in verdict
    assert "under judgments__agreement_fail" in verdict.partition("What to do next")[2]
    for section in ["position", "agreement", "coverage", "queries"]:
        assert "clicks: last run, not published" in page.text(section)
    assert "Clicks: agreement from run to run" in page.text("agreement")


def test_a_retraction_changes_the_verdict(site):
    retract = "insert into judgments__retractions values ('clicks', 1, 'bots', '2999-01-01')"
    verdict = page_of(site.warehouse, retract).text("verdict")
    assert "clicks The last run's grades were retracted No version is in use." in verdict
    assert "citations Ready to use" in verdict


def test_an_unfinished_run_shows_no_working_table(site):
    start = "insert into judgments__builds select * replace (2 as build_id) from judgments__builds"
    page = page_of(site.warehouse, start)
    assert "did not finish Version 1, from run 1, is the one in use." in page.text("verdict")
    assert re.findall(r'<section id="(\w+)">', page.markup) == ["verdict", "history"]


def test_a_partial_run_is_not_called_an_error(site):
    start = "insert into judgments__builds select * replace (2 as build_id, true as is_partial) "
    verdict = page_of(site.warehouse, start + "from judgments__builds").text("verdict")
    assert "built only some of the tables Version 1, from run 1, is the one in use." in verdict


@pytest.fixture(scope="module")
def sparse(shared_warehouse):
    """One build for two cases: an empty click log, and citations that nobody graded."""
    empty = shared_warehouse.folder / "empty.csv"
    empty.write_text("request_id,query,doc_id,position,clicked\n")
    inputs = {"impressions": empty, "retrievals": ROOT / "demo/retrievals.csv"}
    shared_warehouse.build("--exclude-resource-type", "test", **inputs)
    return shared_warehouse


def page_of_source(warehouse, source):
    """From a copy of just the tables that the report names, as from another warehouse."""
    with duckdb.connect() as db:
        db.execute(f"attach '{warehouse.path}' as built (read_only)")
        for table in set(TABLES) & {
            name for (name,) in db.sql("show tables from built").fetchall()
        }:
            rows = db.sql(f"from built.{table}")
            rows.filter(f"source = '{source}'" if "source" in rows.columns else "true").to_table(
                table
            )
        return Page(render(db))


def test_citations_alone_without_human_grades(sparse):
    page = page_of_source(sparse, "citations")
    assert "Labels from citations Published, but unchecked" in page.text("verdict")
    assert "Labels from clicks" not in page.markup
    assert "nothing checks these grades" in page.text("agreement")
    assert "agent-2" in page.text("citations")
    assert page.index


def test_an_empty_log(sparse):
    page = page_of_source(sparse, "clicks")
    assert "The last run published nothing No version is in use." in page.text("verdict")
    assert "Too little evidence" in page.text("verdict")
    assert "There is no query to list." in page.text("queries")


def test_the_output_cannot_be_the_warehouse(site):
    done = site.warehouse.judgments("report", "--output", site.warehouse.path)
    assert done.returncode == 2
    assert ".html" in done.stderr


@pytest.mark.skipif(not BROWSER, reason="chromium is not on PATH, so the page was not opened")
def test_in_a_browser(site, page):
    from playwright.sync_api import expect, sync_playwright

    address = (site.warehouse.folder / "pages/report.html").as_uri()
    [best] = site.warehouse.rows(
        "from judgments__current where source = 'clicks' and query = 'trail runner' "
        "order by score desc limit 1"
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        tab = browser.new_page(offline=True)
        events = []
        for event in ["request", "console", "pageerror", "dialog"]:
            tab.on(event, lambda happened: events.append(getattr(happened, "url", happened)))
        tab.goto(address)

        evidence = tab.locator("#evidence")
        expect(evidence.locator("summary bdi").first).to_have_text(f"doc {MARKUP}", timeout=60_000)
        reasoning = evidence.locator("details[open]").inner_text()
        assert f"about {best['clicks']} of those, and {best['bounces']} did" in reasoning
        assert "100% of the query's best" in reasoning
        assert re.search(r"chose these weights.*\n.*at least [\d.]+, so grade 3", reasoning)

        tab.fill("#search", "</SCRIPT> Tent")
        expect(evidence.locator("h3")).to_have_text(f"tent {MARKUP}", timeout=60_000)
        tab.locator("#matches button").nth(1).click()
        expect(evidence).to_contain_text("From citations", timeout=60_000)
        tab.fill("#search", SECRET)
        expect(tab.locator("#found")).to_have_text("0 found")

        for section, name in [("position", "device"), ("citations", "model"), ("rankers", "run")]:
            expect(tab.locator(f"#{section}")).to_contain_text(f"{name} {MARKUP}")
        assert tab.locator("img").count() == 0
        tab.fill("#search", "tent")
        for width in [1280, 360]:
            tab.set_viewport_size({"width": width, "height": 800})
            assert tab.evaluate("document.documentElement.scrollWidth") == width
        assert events == [address]
