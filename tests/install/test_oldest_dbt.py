"""The oldest dbt that `require-dbt-version` lets in builds the package in a host project."""

import duckdb
import yaml
from environments import Virtualenv, run


def test_the_oldest_dbt_builds_and_publishes(repository, tmp_path):
    lowest, _ = yaml.safe_load((repository / "dbt_project.yml").read_text())["require-dbt-version"]
    virtualenv = Virtualenv(tmp_path / "virtualenv")
    oldest = "dbt-core==" + lowest.removeprefix(">=")
    virtualenv.pip(
        "install", "--no-compile", oldest, "dbt-duckdb==1.12.0", "duckdb<3", "numpy", "pyarrow"
    )

    inputs = ["impressions", "clicks", "events", "human_grades", "retrievals", "runs"]
    variables = {f"judgments__{name}": str(repository / "demo" / f"{name}.csv") for name in inputs}
    output = {"type": "duckdb", "path": "shop.duckdb"}
    files = {
        "dbt_project.yml": {"name": "shop", "profile": "shop", "vars": variables},
        "profiles.yml": {"shop": {"target": "dev", "outputs": {"dev": output}}},
        "packages.yml": {"packages": [{"git": repository.as_uri(), "revision": "main"}]},
    }
    host = tmp_path / "shop"
    host.mkdir()
    for name, content in files.items():
        (host / name).write_text(yaml.safe_dump(content))
    for command in ["deps", "build"]:
        run(virtualenv.bin / "dbt", command, cwd=host)

    with duckdb.connect(str(host / "shop.duckdb")) as db:
        published = db.sql("select source, status from judgments__versions order by 1").fetchall()
    assert published == [("citations", "pass"), ("clicks", "pass")]
