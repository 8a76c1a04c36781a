import pytest

from harness import Warehouse


@pytest.fixture
def warehouse(tmp_path):
    return Warehouse(tmp_path)


@pytest.fixture(scope="module")
def shared_warehouse(tmp_path_factory):
    """One warehouse for a whole test module, so that its tests can share a build."""
    return Warehouse(tmp_path_factory.mktemp("shared"))
