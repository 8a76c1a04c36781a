"""`judgments report`: what the page says of a sound run, and what it must not hold."""

import json
import re

import pytest

from awkward_site import RARE, SECRET, Site
from report_pages import Page, page_of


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
        "verdict fixes position agreement coverage weights citations rankers queries history"
    )
    [run] = site.warehouse.rows("from judgments__run_log where source = 'clicks'")
    verdict = page.text("verdict")
    assert "Ready to use The last run published version 1" in verdict
    assert f"queries {run['labels']} " in verdict
    assert f"0 is chance, 1 is perfect {run['kappa']:.2f} " in verdict
    assert not re.search(r"\b(em|seed|kappa)\b", verdict, re.IGNORECASE)
    assert "original_position : where a result stood" in verdict
    assert "What to do next rankers Do not release" in verdict
    assert "not published" not in page.markup
    assert "docs/" not in page.markup


def test_it_lists_what_to_fix(site, page):
    [worst] = site.warehouse.rows(
        "from judgments__query_health order by missed_clicks desc nulls last limit 1"
    )
    fixes = page.text("fixes")
    assert f"Satisfied {worst['query']} {worst['requests']:,} " in fixes
    assert f" {worst['live_ndcg']:.2f} {worst['missed_clicks']:,.0f} " in fixes
    assert re.search(r" snowboard [\d,]+ [\d.]+% 1 ", fixes.partition("results to boost")[0])
    boost, _, bury = fixes.partition("Citations:")[0].partition("Clicks: results to bury")
    assert ("free-shoes-prize-draw" in boost, "free-shoes-prize-draw" in bury) == (False, True)


def test_a_query_that_finds_nothing_is_named_only_if_enough_users_asked_it(site):
    page = page_of(
        site.warehouse,
        "create table health as from judgments__query_health",
        "drop view judgments__query_health",
        "create view judgments__query_health as from health",
        f"""
        insert into health by name
        select
            'clicks' as source, users as query_id, 'all' as context, query, 40 as requests,
            users as users_at_least, 1 as no_result_rate
        from (values ('canoe', 3), ('{SECRET} canoe', 2)) as asked (query, users)
        """,
        "insert into judgments__query_texts by name "
        "select query_id, query, users_at_least as users from health where query like '%canoe'",
    )
    assert "Found nothing canoe 40 100%" in page.text("fixes")
    assert SECRET not in page.markup


def test_a_warehouse_without_the_analysts_tables_has_no_list_of_fixes(site):
    drops = [f"drop view judgments__{name}" for name in ("query_health", "misplaced_results")]
    page = page_of(site.warehouse, *drops)
    assert "#fixes" not in page.markup.partition("<script")[0]
    assert page.index


def test_a_score_says_how_many_queries_it_rests_on(site, page):
    [row] = site.warehouse.rows(
        "from judgments__run_metrics "
        "where (run_id, labels, metric) = ('live', 'citations', 'PairwiseAccuracy')"
    )
    left_out = f"{row['queries_left_out']} of {row['queries']} queries left out"
    assert f"– {left_out}" in page.text("rankers")
    assert f"{row['value']:.3f} {left_out}" not in page.text("rankers")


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
    holders = ["candidates", "int_human_labels", "query_metrics", "citation_signals"]
    for table in [*holders, "query_health"]:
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
        for (query, _, _, _, _, _, *rest), pairs in zip(page.index, page.evidence, strict=True)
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
    copies.append(
        "insert into judgments__query_texts by name "
        "select range as query_id, 9 as users from range(2000)"
    )
    limit = len(page.markup) + 150_000
    cut = page_of(site.warehouse, *copies, most_bytes=limit)
    assert 0.8 * limit < len(cut.markup.encode()) <= limit
    assert 0 < len(cut.evidence) < len(cut.index) < 2000
    assert [row[1] for row in cut.index] == [10000 - n for n in range(len(cut.index))]
    left_out = 2000 + len(page.index) - len(cut.index)
    assert f"the last {left_out:,} in that order are left out" in cut.text("queries")
    assert f"the evidence of the first {len(cut.evidence):,};" in cut.text("queries")


def test_the_output_cannot_be_the_warehouse(site):
    done = site.warehouse.judgments("report", "--output", site.warehouse.path)
    assert done.returncode == 2
    assert ".html" in done.stderr
