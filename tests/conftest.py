import gc
import os

import pytest
from dbt import compilation

from harness import Warehouse


def remembered(inject):
    known = {}

    def inject_once(sql, ctes):
        key = (sql, *(cte.sql for cte in ctes))
        if key not in known:
            known[key] = inject(sql, ctes)
        return known[key]

    return inject_once


# dbt makes millions of short-lived objects, and the default threshold has it collect all the time.
gc.set_threshold(50_000, 20, 100)
# It also parses a model's whole SQL to find where its CTEs go: once for each text is enough.
compilation.inject_ctes_into_sql = remembered(compilation.inject_ctes_into_sql)


@pytest.fixture(scope="session", autouse=True)
def folder_for_parsed_projects(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "parsed"
    folder.mkdir(exist_ok=True)
    os.environ["JUDGMENTS_PARSED"] = str(folder)


@pytest.fixture
def warehouse(tmp_path):
    return Warehouse(tmp_path)


@pytest.fixture(scope="module")
def shared_warehouse(tmp_path_factory):
    """One warehouse for a whole test module, so that its tests can share a build."""
    return Warehouse(tmp_path_factory.mktemp("shared"))
