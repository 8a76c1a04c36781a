"""The dbt package, in a host project whose virtualenv has only dbt-duckdb and NumPy."""

import json
import shutil

import duckdb
import pytest
import yaml
from environments import run

INPUTS = ["impressions", "clicks", "events", "human_grades"]
# The host's tables are the demo under other document ids, so that a demo row would show.
HOST_MODEL = "select * replace ('shop-' || doc_id as doc_id) from read_csv('data/{}.csv')"
# Named like a model of ours without its prefix, and like macros of ours.
NAMESAKES = {
    "models/candidates.sql": "select {{ setting('x') }} as {{ ratio() }}",
    "models/versions.sql": "select count(*) as labels from {{ ref('judgments__current') }}",
    "macros/own.sql": "{% macro setting(name) %}'host'{% endmacro %}"
    "{% macro ratio() %}owner{% endmacro %}",
}


class Host:
    def __init__(self, folder, virtualenv):
        self.folder = folder
        self.virtualenv = virtualenv

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(content if isinstance(content, str) else yaml.safe_dump(content))

    def configure(self, variables):
        project = {"name": "shop", "profile": "shop", "config-version": 2, "vars": variables}
        self.write("dbt_project.yml", project)

    def dbt(self, *arguments):
        strict = ["--warn-error-options", '{"error": ["Deprecations"]}']
        return run(self.virtualenv.bin / "dbt", *arguments, *strict, cwd=self.folder)

    def manifest(self):
        return json.loads((self.folder / "target/manifest.json").read_text())

    def rows(self, sql):
        with duckdb.connect(str(self.folder / "shop.duckdb")) as db:
            return db.sql(sql).fetchall()


@pytest.fixture(scope="module")
def host(tmp_path_factory, repository, dbt_only):
    host = Host(tmp_path_factory.mktemp("shop"), dbt_only)
    shutil.copytree(repository / "demo", host.folder / "data")
    host.configure({f"judgments__{name}": f"{{{{ ref('shop', '{name}') }}}}" for name in INPUTS})
    output = {"type": "duckdb", "path": str(host.folder / "shop.duckdb")}
    host.write("profiles.yml", {"shop": {"target": "dev", "outputs": {"dev": output}}})
    host.write("packages.yml", {"packages": [{"git": repository.as_uri(), "revision": "main"}]})
    for name in INPUTS:
        host.write(f"models/{name}.sql", HOST_MODEL.format(name))
    for name, text in NAMESAKES.items():
        host.write(name, text)
    host.dbt("deps")
    host.dbt("build")
    return host


def test_the_host_has_neither_our_module_nor_other_numerical_libraries(host):
    installed = {path.name.split("-")[0] for path in host.virtualenv.site_packages.iterdir()}
    assert {"numpy", "pyarrow"} <= installed
    assert not installed & {"click_judgments", "pandas", "scipy"}


def test_the_hosts_tables_are_fitted_and_published_without_the_demo(host):
    versions = "select source, is_demo, status, curve_method from judgments__versions"
    assert host.rows(versions) == [("clicks", False, "pass", "em")]
    assert host.rows("select distinct left(doc_id, 5) from judgments__candidates") == [("shop-",)]
    assert dict(
        host.rows("select input, sum(row_count) from judgments__input_audit group by 1")
    ) == {
        name: len((host.folder / f"data/{name}.csv").read_text().splitlines()) - 1
        for name in INPUTS
    }


def test_no_name_clashes(host):
    assert host.rows("select owner from candidates") == [("host",)]
    assert host.rows("from versions") == host.rows("select labels from judgments__versions")
    tables = {name for (name,) in host.rows("select table_name from information_schema.tables")}
    ours = {name for name in tables if name.startswith("judgments__")}
    assert tables - ours == {*INPUTS, "candidates", "versions"}


def test_no_hook_or_unit_test_reaches_the_host(host):
    manifest = host.manifest()
    assert manifest["unit_tests"] == {}
    nodes = manifest["nodes"].values()
    assert {node["resource_type"] for node in nodes} == {"analysis", "model", "seed", "test"}
    for node in nodes:
        if node["package_name"] == "shop":
            assert node["config"]["pre-hook"] == node["config"]["post-hook"] == []
            assert node["config"]["materialized"] == "view"


def test_the_command_reports_on_the_hosts_warehouse(host, repository, virtualenv, tmp_path):
    virtualenv.install(repository)
    run(virtualenv.bin / "judgments", "--project-dir", host.folder, "report", cwd=tmp_path)
    assert "Ready to use" in (tmp_path / "report.html").read_text("utf-8")


def test_a_host_that_names_no_input_gets_no_demo_and_no_unit_test(host, tmp_path):
    fresh = Host(tmp_path / "fresh", host.virtualenv)
    shutil.copytree(host.folder / "dbt_packages", fresh.folder / "dbt_packages")
    shutil.copy(host.folder / "packages.yml", fresh.folder)
    output = {"type": "duckdb", "path": "shop.duckdb"}
    fresh.write("profiles.yml", {"shop": {"target": "dev", "outputs": {"dev": output}}})
    fresh.configure({})
    with pytest.raises(AssertionError, match="there is no log to read"):
        fresh.dbt("build", "--select", "+judgments__builds")
    assert fresh.manifest()["unit_tests"] == {}
