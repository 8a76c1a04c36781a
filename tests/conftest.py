import gc
import os
from unittest import mock

import pytest

import harness
from harness import Warehouse

# dbt makes millions of short-lived objects, and the default threshold has it collect all the time.
gc.set_threshold(50_000, 20, 100)


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no worker is left alone with one at the end."""
    longest = (
        "test_nights",
        "test_days",
        "test_renderer",
        "test_guards",
        "test_whole_builds",
        "test_privacy",
    )
    items.sort(key=lambda item: item.path.stem not in longest)


def pytest_runtest_setup(item):
    """`make test` stays quick only while its tests do not start dbt unnoticed."""
    harness.may_start_dbt = any(map(item.get_closest_marker, ["dbt", "whole_build"]))


@pytest.fixture(scope="session", autouse=True)
def folder_for_parsed_projects(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "parsed"
    folder.mkdir(exist_ok=True)
    os.environ["JUDGMENTS_PARSED"] = str(folder)


@pytest.fixture(autouse=True)
def own_environment():
    """A command that runs in this process leaves its options in the environment."""
    with mock.patch.dict(os.environ):
        yield


@pytest.fixture
def warehouse(tmp_path):
    return Warehouse(tmp_path)


@pytest.fixture(scope="module")
def shared_warehouse(tmp_path_factory):
    """One warehouse for a whole test module, so that its tests can share a build."""
    return Warehouse(tmp_path_factory.mktemp("shared"))
