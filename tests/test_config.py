"""judgments.yml holds inputs and settings once, for every command."""

import json
import shutil
from contextlib import chdir

import pytest

from click_judgments.settings.config import configured
from harness import ROOT, Warehouse

CONFIG = """\ufeff# Ours
impressions: logs/impr*.csv
clicks: [logs/clicks.csv]
human_grades: logs/human_grades.csv
dwell_seconds: 30
judgments__min_users: 4
metric-depth: 3
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("site") / "our [shop]")
    shutil.copytree(ROOT / "demo", warehouse.folder / "logs")
    (warehouse.folder / "judgments.yml").write_text(CONFIG, newline="\r\n")
    with warehouse.environment(), chdir(warehouse.folder):
        warehouse.build(**configured())
    return warehouse


@pytest.mark.dbt
def test_a_build_reads_it_and_options_win(site):
    site.path.unlink()
    built = site.judgments("build", "--set", "min_users=5")
    assert built.returncode == 0, built.stderr
    settings = json.loads(site.value("select settings from judgments__builds"))
    assert (settings["dwell_seconds"], settings["min_users"]) == (30, 5)
    assert site.tuples("select distinct input from judgments__input_audit order by 1") == [
        ("clicks",),
        ("human_grades",),
        ("impressions",),
    ]


def test_other_commands_read_it_from_any_folder(site, warehouse):
    named = ["--config", site.folder / "judgments.yml"]
    run = ROOT / "demo/new_ranker.csv"
    for command, depth in [
        (["evaluate", run, *named], 3),
        ([*named, "evaluate", run, "--depth", 5], 5),
    ]:
        assert json.loads(warehouse.judgments(*command, "--json").stdout)["depth"] == depth


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "impresions: a.csv\ndwel_seconds: 3",
            ["Did you mean impressions?", "dwel_seconds is not"],
        ),
        ("clicks: a.csv\nclicks: b.csv", ["sets clicks twice"]),
        ("clicks: *.csv", ["judgments.yml is not valid YAML"]),
        ("- clicks", ["name: value"]),
        ("dwell_seconds: long", ["dwell_seconds must be a number"]),
    ],
)
@pytest.mark.whole_build
def test_a_mistake_is_named(warehouse, text, said):
    (warehouse.folder / "judgments.yml").write_text(text)
    result = warehouse.judgments("build")
    assert result.returncode == 2
    assert all(words in result.stderr for words in said), result.stderr
    assert not warehouse.path.exists()


def test_a_file_that_is_named_must_exist(warehouse):
    assert (
        "absent.yml does not exist" in warehouse.judgments("check", "--config", "absent.yml").stderr
    )


def test_an_analysis_runs_from_any_folder_or_says_what_it_lacks(site):
    assert "suggested_aliases" in site.judgments("analysis").stdout
    assert "too_little_evidence" in site.judgments("analysis", "coverage").stdout
    assert "needs a build with runs" in site.judgments("analysis", "ranking_exposure").stderr
    assert "Did you mean clickbait?" in site.judgments("analysis", "clikbait").stderr


def test_its_inputs_are_not_written_over(site):
    refused = site.judgments("analysis", "coverage", "--output", "logs/human_grades.csv")
    assert "is one of the inputs" in refused.stderr


def test_the_warehouse_is_the_one_beside_the_file(site):
    below = Warehouse(site.folder / "runs")
    below.variables["JUDGMENTS_DB"] = ""
    shown = below.judgments("show", "trail runner", "--config", "../judgments.yml")
    assert "version 1" in shown.stdout, shown.stderr


@pytest.mark.parametrize(
    "text", [f"model_scores: {ROOT}/demo/model_scores.csv", "human_grades: absent.csv", "depht: 3"]
)
def test_a_committed_files_verdict_does_not_depend_on_it(site, warehouse, text):
    site.judgments("export", "--output", warehouse.folder / "labels.jsonl")
    gate = ["evaluate", ROOT / "demo/new_ranker.csv", ROOT / "demo/runs.csv", "--baseline", "live"]
    alone = warehouse.judgments(*gate, "--judgments", "labels.jsonl")
    (warehouse.folder / "judgments.yml").write_text(text)
    beside = warehouse.judgments(*gate, "--judgments", "labels.jsonl")
    assert "Inconclusive: new" in alone.stdout
    assert (beside.returncode, beside.stdout) == (alone.returncode, alone.stdout)
