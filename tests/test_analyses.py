"""Every file in analyses/ runs. test_diagnostics.py checks the answers of the diagnostic ones."""

import pytest

from awkward_site import Site
from click_judgments.rendering import analyses
from harness import ROOT

NAMES = sorted(path.stem.removeprefix("judgments__") for path in ROOT.glob("analyses/*.sql"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory)


@pytest.fixture(scope="module")
def compiled(site):
    outcome = site.warehouse.dbt("compile", "--select", "resource_type:analysis", **site.settings)
    assert outcome.ok, outcome.output
    return lambda name: next(site.warehouse.folder.rglob(f"judgments__{name}.sql")).read_text()


def answer(site, name, source="clicks"):
    with site.warehouse.environment():
        return [row for row in analyses.run(name)[1] if row["source"] == source]


@pytest.mark.dbt
@pytest.mark.parametrize("name", NAMES)
def test_the_command_gives_what_dbt_gives(site, compiled, name):
    through_dbt = site.warehouse.rows(compiled(name))
    with site.warehouse.environment():
        assert analyses.run(name)[1] == [pytest.approx(row) for row in through_dbt]
    assert (ROOT / f"analyses/judgments__{name}.sql").read_text().startswith("-- ")


def test_coverage_accounts_for_every_impression(site):
    outcomes = {row["outcome"]: row for row in answer(site, "coverage")}
    used = site.warehouse.audit("impressions")["used"]
    assert sum(row["impressions"] for row in outcomes.values()) == used
    assert sum(row["share_of_traffic"] for row in outcomes.values()) == pytest.approx(1)
    assert outcomes["too_few_users"]["queries"] == 1
    published = "select labels from judgments__versions where source = 'clicks'"
    assert outcomes["graded"]["pairs"] == site.warehouse.value(published)
