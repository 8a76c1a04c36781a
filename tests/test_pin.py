"""`judgments propensity --pin` writes the curve of the last build's settings."""

import csv
import re

import pytest

from click_judgments.commands.propensity import CURVE_SETTINGS
from click_judgments.simulator import Options, simulate
from harness import ROOT, write_csv

USED = (
    "select list(propensity * presence order by position) from judgments__propensities "
    "where is_used"
)


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    options = Options(requests=30_000, queries=50, days=2, stop_when_satisfied=0.7)
    return simulate(options, tmp_path_factory.mktemp("log")).inputs


def pinned(warehouse, *options):
    done = warehouse.judgments(*options, "propensity", "--pin", "--output", "pinned.csv")
    assert done.returncode == 0, done.stderr
    with (warehouse.folder / "pinned.csv").open() as file:
        return pytest.approx([float(row["propensity"]) for row in csv.DictReader(file)], abs=1e-6)


@pytest.mark.dbt
def test_the_pin_is_the_curve_that_was_used(warehouse, inputs):
    settings = {"propensity_method": "chain", "correct_stopping": False}
    warehouse.run("propensities", **inputs, **settings)
    used = warehouse.value(USED)
    assert used == pinned(warehouse)
    assert used == pinned(warehouse, "--profiles-dir", ROOT)


@pytest.mark.parametrize("corrects", [True, False])
def test_after_a_build_on_a_seed_the_curve_is_fitted_with_its_settings(warehouse, inputs, corrects):
    inputs = inputs | {"correct_stopping": corrects}
    warehouse.run("propensities", **inputs)
    fitted = warehouse.value(USED)
    assert warehouse.value("select bool_or(is_corrected) from judgments__stopping") == corrects
    seed = write_csv(warehouse.folder / "flat.csv", [{"position": 1, "propensity": 1}])
    warehouse.run("propensities", **inputs, propensity_method="seed", seed_curve=seed)
    assert fitted == pinned(warehouse) != warehouse.value(USED)


def test_a_refit_is_given_every_setting_that_the_curve_models_read():
    models = "".join(file.read_text() for file in (ROOT / "models/5_propensity").glob("*.sql"))
    assert set(re.findall(r"setting\('(\w+)", models)) == {*CURVE_SETTINGS, "citation_curve"}
