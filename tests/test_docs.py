"""`dbt docs generate` describes what the warehouse really holds."""

import json
import pickle

import pytest

from awkward_site import Site
from harness import ROOT, parsed_project, write_csv

pytestmark = pytest.mark.dbt

PROMISED = ["candidates", "propensities", "agreement", "current", "history", "pairs", "run_log"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory)
    # With these inputs too, every public table is built.
    site.settings["model_scores"] = ROOT / "demo/model_scores.csv"
    site.settings["documents"] = ROOT / "demo/documents.csv"
    alias = {"query": "tents", "same_as": "tent"}
    site.settings["query_aliases"] = write_csv(site.warehouse.folder / "aliases.csv", [alias])
    site.warehouse.dbt_build("--exclude-resource-type", "test", **site.settings)
    outcome = site.warehouse.dbt("docs", "generate", **site.settings)
    assert outcome.ok, outcome.output
    return site


@pytest.fixture(scope="module")
def models():
    nodes = pickle.loads(parsed_project()).nodes.values()
    return {node.name: node for node in nodes if node.resource_type in ("model", "seed")}


def test_the_site_is_written_and_the_warehouse_is_left_alone(site):
    assert (site.warehouse.folder / "target/index.html").exists()
    assert site.warehouse.value("select max(build_id) from judgments__run_log") == 2


def test_every_public_table_and_column_is_described(site, models):
    catalog = json.loads((site.warehouse.folder / "target/catalog.json").read_text())
    assert not catalog["errors"]
    public = [node for node in models.values() if getattr(node, "access", "public") == "public"]
    assert {f"judgments__{name}" for name in PROMISED} <= {node.name for node in public}
    for node in public:
        assert node.description.strip(), node.name
        described = {name for name, column in node.columns.items() if column.description.strip()}
        assert described == set(catalog["nodes"][node.unique_id]["columns"]), node.name
