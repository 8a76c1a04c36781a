"""The shape of the project: which way data flows, what a row is, and what a host is given."""

import pickle
from pathlib import Path

import pytest

from click_judgments.rendering.sql_models import first_build
from click_judgments.simulator import Options, simulate
from harness import INPUTS, ROOT, host_project, parsed_project, write_csv
from messy_log import messy_log
from staging import json_lines, save

DEMO = {path.stem: str(path) for path in (ROOT / "demo").glob("*.csv") if path.stem in INPUTS}


def models_of(*inputs):
    manifest = pickle.loads(parsed_project(*([inputs] if inputs else [])))
    return {node.name: node for node in manifest.nodes.values() if node.resource_type == "model"}


@pytest.mark.dbt
def test_every_ref_points_to_the_same_or_an_earlier_folder():
    models = models_of()
    folders = {node.unique_id: Path(node.path).parts[0] for node in models.values()}
    assert len(set(folders.values())) == 10
    for node in models.values():
        for parent in set(node.depends_on_nodes) & set(folders):
            assert folders[parent] <= folders[node.unique_id], (node.name, parent)


@pytest.mark.dbt
def test_clicks_alone_enable_no_more_than_80_models():
    assert len(models_of("impressions", "clicks")) <= 80


@pytest.mark.dbt
def test_an_input_that_is_no_longer_given_leaves_no_table_but_keeps_its_history(warehouse):
    warehouse.dbt_build(**DEMO)
    before = warehouse.rows("from judgments__history where source = 'clicks' order by all")
    warehouse.dbt_build(retrievals=DEMO["retrievals"], allow_unanchored=True)
    tables = {name for (name,) in warehouse.tuples("show tables")}
    in_use = {name for name, node in models_of("retrievals").items() if not node.is_ephemeral}
    assert {name.removeprefix("judgments__") for name in tables - in_use} == {
        *("counted_days", "daily_audit", "daily_counts", "daily_queries", "daily_weights"),
        "daily_experiments",
        "position_propensities",
    }
    assert warehouse.rows("from judgments__current where source = 'clicks' order by all") == before
    assert warehouse.judgments("report").returncode == 0


@pytest.mark.parametrize(("project", "warnings"), [("'host', ", 0), ("", 3)])
@pytest.mark.dbt
def test_a_ref_as_input_parses_without_a_flood_of_warnings(warehouse, project, warnings):
    host_project(warehouse, vars={"judgments__impressions": "{{ ref(" + project + "'shown') }}"})
    (warehouse.folder / "host/models/shown.sql").write_text("select 1")
    outcome = warehouse.dbt("parse", parse=True)
    assert outcome.ok
    assert outcome.output.count("depends on the root project") == warnings


@pytest.mark.dbt
def test_every_model_has_the_grain_that_it_states(tmp_path):
    """`rows` stands for one row per row read, which the audit's tests count."""
    options = Options(requests=20_000, queries=60, days=3, swaps=0.2, stop_when_satisfied=0.7)
    messy = messy_log()
    messy.click(messy.search("tent", display_probability=0.5), "a", clicked_at=None)
    for arm in ("control", "new"):
        messy.search("tent", experiment="spring", ranker=arm)
    logs = [simulate(options, tmp_path / "simulated").inputs, messy.write(tmp_path)]
    search = {"query_id": "u", "user_query": "tent", "query_response_hit_ids": ["a", "b"]}
    settings = {name: [DEMO[name], *(log[name] for log in logs if name in log)] for name in DEMO}
    settings |= {"ubi": str(save(tmp_path / "ubi.jsonl", json_lines(search, search)))}
    variant = write_csv(tmp_path / "documents.csv", [{"doc_id": "red", "parent_id": "a"}])
    settings |= {"documents": [DEMO["documents"], str(variant)]}
    alias = {"query": "tents", "same_as": "tent"}
    settings |= {"query_aliases": str(write_csv(tmp_path / "aliases.csv", [alias]))}
    empty = set()
    settings |= {"baseline_run": "live", "min_evidence": 1, "agreement_warn": 1}
    with first_build(settings) as renderer:
        renderer.inlines_ephemerals = False
        for name, node in models_of().items():
            grain = node.config.meta["grain"]
            assert node.description.strip(), name
            table = renderer.db.table(renderer.ref(name))
            empty |= set() if len(table) else {name.removeprefix("judgments__")}
            if grain != "rows":
                keys = ", ".join(f'"{column}"' for column in grain) or "1"
                assert len(table.project(keys).distinct()) == len(table), name
    # These have rows only after an earlier build or an operation, or when the labels are poor.
    assert empty <= {
        *("erasures", "retractions", "changes", "stored_changes"),
        *("int_alarms", "int_citation_checks"),
    }
