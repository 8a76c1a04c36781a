"""The Python package, installed as users install it and run from a folder of theirs."""

import shutil
import zipfile
from pathlib import Path

import duckdb
from environments import run

PROJECT = ("analyses", "demo", "macros", "models", "seeds", "tests/data", "tests/generic")
WHERE = "from click_judgments.project import project_dir; print(project_dir())"


def files_under(root, *folders):
    return {
        path.relative_to(root).as_posix()
        for folder in folders
        for path in (root / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def project_of(virtualenv, folder):
    return Path(run(virtualenv.bin / "python", "-c", WHERE, cwd=folder).strip())


def published(folder):
    with duckdb.connect(str(folder / "warehouse.duckdb")) as db:
        return db.sql(
            "select source, is_demo, status from judgments__versions order by 1"
        ).fetchall()


def test_a_wheel_carries_the_project_and_builds_the_demo(repository, virtualenv, tmp_path):
    virtualenv.pip("wheel", "--no-deps", "--wheel-dir", tmp_path / "dist", repository)
    [wheel] = (tmp_path / "dist").iterdir()
    carried = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    project = files_under(repository, *PROJECT) | {"dbt_project.yml", "profiles.yml"}
    assert carried == files_under(repository / "scripts", "click_judgments") | {
        f"click_judgments/dbt_project/{name}" for name in project
    }

    virtualenv.install(wheel)
    before = virtualenv.files()
    judgments = virtualenv.bin / "judgments"
    run(judgments, "build", cwd=tmp_path)
    run(judgments, "report", "--output", "page.html", cwd=tmp_path)

    assert project_of(virtualenv, tmp_path).is_relative_to(virtualenv.site_packages)
    assert published(tmp_path) == [("citations", True, "pass"), ("clicks", True, "pass")]
    assert "Ready to use" in (tmp_path / "page.html").read_text("utf-8")
    assert virtualenv.files() == before


def test_an_install_from_git_builds_and_scores_own_logs(repository, virtualenv, tmp_path):
    virtualenv.install(f"git+{repository.as_uri()}")
    shutil.copytree(repository / "demo", tmp_path / "my logs")
    before = virtualenv.files()
    judgments = virtualenv.bin / "judgments"
    inputs = ["impressions", "clicks", "events", "human_grades"]
    options = [f"--{name.replace('_', '-')}=my logs/{name}.csv" for name in inputs]
    run(judgments, "build", *options, cwd=tmp_path)

    assert project_of(virtualenv, tmp_path).is_relative_to(virtualenv.site_packages)
    assert published(tmp_path) == [("clicks", False, "pass")]
    assert "nDCG@10" in run(judgments, "evaluate", "my logs/runs.csv", cwd=tmp_path)
    assert virtualenv.files() == before


def test_an_editable_install_uses_the_checkout(repository, virtualenv, tmp_path):
    virtualenv.install("--no-deps", "--editable", repository)
    assert project_of(virtualenv, tmp_path) == repository
