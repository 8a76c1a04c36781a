"""The renderer, on which most tests build, gives what `dbt build` does."""

import duckdb
import pytest

from click_judgments.errors import UserError
from click_judgments.rendering.sql_models import in_memory
from harness import INPUTS, ROOT, Warehouse, comparable, nearly, public_tables, write_csv

TIMES = {"impressions": "shown_at", "clicks": "clicked_at", "events": "occurred_at"}


def arrived(folder, first_day, last_day):
    """The demo's inputs, with only those days of its click log."""
    given = {name: ROOT / "demo" / f"{name}.csv" for name in INPUTS}
    given = {name: path for name, path in given.items() if path.exists()}
    for name, time in TIMES.items():
        rows = duckdb.read_csv(str(given[name]))
        given[name] = folder / f"{name}.parquet"
        day = f"{time}::date - date '2026-03-02'"
        rows.filter(f"{day} between {first_day} and {last_day}").write_parquet(str(given[name]))
    alias = {"query": "daypack", "same_as": "headlamp"}
    return given | {"query_aliases": write_csv(folder / "aliases.csv", [alias])}


@pytest.mark.dbt
def test_three_nights_give_dbts_own_public_tables_and_test_results(tmp_path):
    rendered, by_dbt = Warehouse(tmp_path / "rendered"), Warehouse(tmp_path / "by_dbt")
    filled = set()
    for days in [(0, 18), (0, 22), (16, 99)]:
        settings = arrived(tmp_path, *days) | {"baseline_run": "live", "pair_accuracy_warn": 1}
        ours, theirs = rendered.attempt(**settings), by_dbt.dbt("build", **settings)
        assert ours.ok == theirs.ok
        assert ours.statuses == {name: theirs.statuses[name] for name in ours.statuses}
        for table in public_tables():
            found, expected = (comparable(w.rows(f"from {table}")) for w in (rendered, by_dbt))
            assert found == [nearly(row) for row in expected], table
            filled |= {table} if found else set()
    # The demo gives these no rows.
    empty = {name.removeprefix("judgments__") for name in set(public_tables()) - filled}
    assert empty <= {"retractions", "swap_checks", "diagnostics", "experiments"}


def test_a_warehouse_that_only_resembles_ours_is_refused_in_one_line():
    with in_memory({}) as models, pytest.raises(UserError, match=r"^databricks is not supported"):
        models.context["target"].type = "databricks"
        models.call("dialect")
