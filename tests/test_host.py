"""A host project's own settings never cost it its history."""

import pytest

from harness import ROOT, host_project

pytestmark = pytest.mark.dbt

INPUTS = {
    f"judgments__{name}": str(ROOT / "demo" / f"{name}.csv") for name in ("impressions", "clicks")
}


def test_history_survives_a_hosts_materialized_and_full_refresh(warehouse):
    warehouse.dbt_build(**{name.removeprefix("judgments__"): path for name, path in INPUTS.items()})
    history = "from judgments__history where version = 1 order by all"
    before = warehouse.rows(history)
    assert before

    host_project(warehouse, models={"+materialized": "table"}, vars=INPUTS)
    outcome = warehouse.dbt("build", parse=True)
    assert not outcome.ok
    assert "keeps history that '+materialized: table' would erase" in outcome.output
    assert warehouse.rows(history) == before

    host_project(warehouse, models={"+full_refresh": True}, vars=INPUTS)
    warehouse.dbt_build(parse=True, grade_cutoffs=[0.2, 0.45, 0.7])
    assert warehouse.rows(history) == before
    assert warehouse.tuples("select version from judgments__versions order by 1") == [(1,), (2,)]


def test_a_misspelt_var_in_the_hosts_project_file_is_named(warehouse):
    host_project(warehouse, vars={"click_judgments": INPUTS | {"judgments__window": 30}})
    outcome = warehouse.dbt("run", "--select", "judgments__builds", parse=True)
    assert (
        "judgments__window is not a setting. Did you mean judgments__window_days?" in outcome.output
    )
