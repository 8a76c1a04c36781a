import shutil

import pytest
from environments import Virtualenv, run

from harness import ROOT


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that a shallow clone serves as well."""
    folder = tmp_path_factory.mktemp("repository")
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run(*git, "init", "--initial-branch", "main", cwd=folder)
    run(*git, "add", "--all", cwd=folder)
    run(*git, "commit", "--no-gpg-sign", "--message", "The working tree", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def dbt_only(tmp_path_factory):
    """All that a host project needs. Nothing is ever added to it."""
    virtualenv = Virtualenv(tmp_path_factory.mktemp("dbt_only"))
    virtualenv.install("dbt-core>=1.11,<1.12", "dbt-duckdb", "numpy", "pyarrow")
    return virtualenv


@pytest.fixture(scope="session")
def above_dbt(tmp_path_factory, dbt_only):
    return Virtualenv(tmp_path_factory.mktemp("above_dbt"), on_top_of=dbt_only)


@pytest.fixture
def virtualenv(above_dbt):
    """Without our package. What else it holds, an earlier install of ours asked for."""
    yield above_dbt
    above_dbt.pip("uninstall", "--yes", "click-judgments")
