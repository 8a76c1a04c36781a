"""Every file in analyses/ runs. test_diagnostics.py checks the answers of the diagnostic ones."""

import csv
import statistics
from collections import Counter

import pytest

from awkward_site import RENAMED, Site
from harness import ROOT

NAMES = sorted(path.stem.removeprefix("judgments__") for path in ROOT.glob("analyses/*.sql"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory)
    outcome = site.warehouse.dbt("compile", "--select", "resource_type:analysis", **site.settings)
    assert outcome.ok, outcome.output
    return site


def compiled(site, name):
    return next(site.warehouse.folder.rglob(f"judgments__{name}.sql")).read_text()


def answer(site, name, source="clicks"):
    return [row for row in site.warehouse.rows(compiled(site, name)) if row["source"] == source]


@pytest.fixture(scope="module")
def truth():
    with (ROOT / "demo/truth_pairs.csv").open() as file:
        return {
            tuple(RENAMED[key].get(row[key], row[key]) for key in ["query", "doc_id"]): row
            for row in csv.DictReader(file)
        }


@pytest.mark.parametrize("name", NAMES)
def test_it_runs_and_opens_with_its_question(site, name):
    site.warehouse.rows(compiled(site, name))
    assert (ROOT / f"analyses/judgments__{name}.sql").read_text().startswith("-- ")


def test_buried_results_are_truly_good_and_shown_low(site, truth):
    buried = answer(site, "buried_results")
    assert len(buried) > 5
    assert all(row["mean_position"] > 1 for row in buried)
    grades = [int(truth[row["query"], row["doc_id"]]["grade"]) for row in buried]
    assert min(grades) >= 1
    assert statistics.median(grades) >= 2
    # The demo's ranker has the best answer to its commonest query in about fifth place.
    assert buried[0]["doc_id"] == RENAMED["doc_id"]["ridgeline-trail-runner"]


def test_a_query_is_weak_once_its_best_documents_are_gone(tmp_path_factory, site):
    changed = Site(tmp_path_factory).warehouse
    changed.rows(
        "delete from judgments__stored_labels where grade = 3 and source = 'clicks' and query_id"
        " in (select query_id from judgments__query_texts where query = 'trail runner')"
    )
    weakest, *others = changed.rows(compiled(site, "weak_queries"))
    assert (weakest["query"], weakest["best_grade"]) == ("trail runner", 2)
    assert others == site.warehouse.rows(compiled(site, "weak_queries"))


def test_coverage_accounts_for_every_impression(site):
    outcomes = {row["outcome"]: row for row in answer(site, "coverage")}
    used = site.warehouse.audit("impressions")["used"]
    assert sum(row["impressions"] for row in outcomes.values()) == used
    assert sum(row["share_of_traffic"] for row in outcomes.values()) == pytest.approx(1)
    assert outcomes["too_few_users"]["queries"] == 1
    published = "select labels from judgments__versions where source = 'clicks'"
    assert outcomes["graded"]["pairs"] == site.warehouse.value(published)


def test_grade_changes_are_those_between_the_last_two_versions(tmp_path_factory, site):
    assert answer(site, "grade_changes") == []
    changed = Site(tmp_path_factory).warehouse
    before = Counter(changed.tuples("select grade from judgments__current where source = 'clicks'"))
    changed.rows("""
        insert into judgments__versions select * replace (2 as version, 2 as build_id)
        from judgments__versions where source = 'clicks';
        insert into judgments__stored_labels
        select * replace (2 as build_id, least(grade, 2) as grade)
        from judgments__stored_labels where source = 'clicks' and grade > 0
    """)
    changes = changed.rows(compiled(site, "grade_changes"))
    moves = Counter((row["grade_before"], row["grade_after"]) for row in changes)
    assert moves == {(3, 2): before[3,], (0, None): before[0,]}
    assert changes[0]["grade_before"] == 3
