"""Two nights with the code of each release, then a third with the present code and fewer logs."""

import json
import subprocess
from types import SimpleNamespace

import duckdb
import pytest
import servers

from harness import ROOT, Warehouse, host_project

pytestmark = pytest.mark.dbt

# The last commit of each format.
RELEASES = {1: "75c6d19", 2: "b4f5663"}
TIMES = {"impressions": "shown_at", "clicks": "clicked_at", "events": "occurred_at"}
INPUTS = (*TIMES, "human_grades", "retrievals", "runs")
# Format 1 did not record a column map with the daily counts.
SETTINGS = {"column_map": {"impressions": {"position": "place"}}}
STORED = ("versions", "history", "pair_versions", "pair_history", "run_log")
EXPORTS = [
    ("jsonl", "clicks", 1),
    ("jsonl", "citations", 1),
    ("trec", "clicks", 2),
    ("pairs", "clicks", 2),
]


@pytest.fixture(scope="module", params=RELEASES.values())
def release(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.run(["git", "archive", request.param], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, "this test needs the project's whole git history"
    subprocess.run(["tar", "--extract"], input=archive.stdout, cwd=folder, check=True)
    return folder


class Site:
    """Files and the command on DuckDB; tables and a host project on Postgres."""

    def __init__(self, warehouse):
        self.warehouse = warehouse
        self.is_hosted = isinstance(warehouse, servers.Postgres)
        if self.is_hosted:
            sources = {name: "{{ source('raw', '" + name + "') }}" for name in INPUTS}
            variables = {f"judgments__{name}": v for name, v in (sources | SETTINGS).items()}
            host_project(warehouse, sources=INPUTS, vars=variables)

    def install(self, code):
        self.warehouse.variables["PYTHONPATH"] = str(code / "scripts")
        if self.is_hosted:
            host = self.warehouse.folder / "host"
            (host / "dbt_packages/click_judgments").unlink()
            (host / "dbt_packages/click_judgments").symlink_to(code)
            self.where = ["--project-dir", host, "--profiles-dir", code, "--target", "postgres"]

    def judgments(self, *arguments):
        result = self.warehouse.judgments(*(self.where if self.is_hosted else []), *arguments)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def night(self, first_day, last_day, *flags):
        options = ["--vars", json.dumps(SETTINGS)]
        db = duckdb.connect()
        for name in INPUTS:
            rows = db.read_csv(str(ROOT / "demo" / f"{name}.csv"))
            if name in TIMES:
                day = f"{TIMES[name]}::date - date '2026-03-02'"
                rows = rows.filter(f"{day} between {first_day} and {last_day}")
            if name == "impressions":
                rows = rows.project("* rename (position as place)")
            if self.is_hosted:
                self.warehouse.load(name, rows)
            else:
                rows.write_csv(str(self.warehouse.folder / f"{name}.csv"))
                options += [f"--{name.replace('_', '-')}", f"{name}.csv"]
        return self.judgments("build", *flags, *options)

    def stored(self):
        return {name: self.warehouse.table(f"judgments__{name}") for name in STORED}

    def outputs(self):
        texts = []
        for name, source, version in EXPORTS[: 1 if self.is_hosted else None]:
            chosen = ["--format", name, "--source", source, "--version", version]
            self.judgments("export", *chosen, "--output", "export.txt")
            texts.append((self.warehouse.folder / "export.txt").read_text())
        scored = self.judgments("evaluate", ROOT / "demo/runs.csv", "--version", 1, "--json")
        # Format 1 had no combined labels to score against.
        metrics = [row for row in json.loads(scored)["run_metrics"] if row["labels"] != "combined"]
        return texts, metrics

    def grades(self):
        """The last build's, since one that changes no grade publishes no counts."""
        rows = self.warehouse.table("judgments__candidates")
        rows = [row for row in rows if row["grade"] is not None]
        columns = ("source", "query", "doc_id", "impressions", "satisfied_clicks", "grade")
        return sorted(tuple(row[name] for name in columns) for row in rows)


@pytest.fixture(scope="module", params=["duckdb", "postgres"])
def story(request, release, tmp_path_factory):
    with servers.start(request.param, tmp_path_factory.mktemp(request.param)) as warehouse:
        site, story = Site(warehouse), SimpleNamespace()
        site.install(release)
        site.night(0, 19)
        site.night(0, 23)
        story.stored, story.outputs = site.stored(), site.outputs()
        story.old_file = Warehouse(tmp_path_factory.mktemp("old")).copy_of(warehouse)

        site.install(ROOT)
        story.outputs_before_a_build = site.outputs()
        story.third_night = site.night(18, 99)
        story.site = site
        yield story


def test_every_old_row_is_as_it_was(story):
    assert {row["version"] for row in story.stored["history"]} == {1, 2}
    now = story.site.stored()
    for name, rows in story.stored.items():
        columns = [column for column in rows[0] if column != "is_current"]
        before, after = ({tuple(map(row.get, columns)) for row in t} for t in (rows, now[name]))
        assert before < after, name


def test_exports_and_scores_are_the_same_before_and_after_a_build(story):
    assert all(story.outputs)
    assert story.outputs_before_a_build == story.outputs
    assert story.site.outputs() == story.outputs


def test_the_third_night_counts_the_old_days_and_raises_no_alarm(story):
    assert "clicks: published version 3" in story.third_night
    grades = story.site.grades()
    assert len(grades) > 100
    # The old days keep a fourth search of one query by one user, which a recount would set aside.
    story.site.night(0, 99, "--full-refresh", "--set", "max_daily_searches=99")
    recounted = story.site.grades()
    # The old days did not keep how their visits ended, so a grade near a cut-off may move.
    assert [row[:-1] for row in recounted] == [row[:-1] for row in grades]
    moves = [abs(ours[-1] - theirs[-1]) for ours, theirs in zip(grades, recounted, strict=True)]
    assert max(moves) <= 1 and sum(moves) < 0.05 * len(moves)


@pytest.mark.parametrize("story", ["duckdb"], indirect=True)
def test_every_command_opens_the_old_file(story):
    for command, *printed in [
        (["show", "trail runner"], "clicks, version 2)", "ridgeline-trail-runner", "grade is 3."),
        (["agreement"], "clicks: pass (agrees)", "raw_ctr", "citations: pass"),
        (["propensity"], "clicks, segment all: uses em", "1.00 (1.00 to 1.00)"),
        (["propensity", "--pin", "--output", "curve.csv"], "uses em", "Wrote curve.csv."),
        (["report"], "Wrote report.html"),
        (["diff"], "from clicks version 1 to clicks version 2", "regraded"),
        (["queue"], "queue.json"),
        (["evaluate", "live"], "Against clicks version 2, 16 queries", "nDCG@10"),
        (["retract", 2], "Retracted version 2 of clicks."),
        (["show", "trail runner"], "clicks, version 1)"),
        (["forget", "2026-03-02", "--yes"], "Took 1 day out of the counts."),
        (["erase", "down jacket"], "Erased from", "judgments__query_texts"),
    ]:
        result = story.old_file.judgments(*command)
        assert result.returncode == 0, (command, result.stderr)
        assert [text for text in printed if text not in result.stdout + result.stderr] == []
    page = (story.old_file.folder / "report.html").read_text("utf-8")
    assert "Ready to use" in page and "trail runner" in page


ONLY_FORMAT_1 = pytest.mark.parametrize("release", [RELEASES[1]], indirect=True)


@ONLY_FORMAT_1
def test_a_warehouse_whose_ubi_build_failed_builds(release, warehouse):
    hits = {"query_response_hit_ids": ["a", "b"], "timestamp": "2026-03-02T12:00:00Z"}
    records = [{"query_id": f"r{n}", "user_query": "tent"} | hits for n in range(5)]
    (warehouse.folder / "ubi.jsonl").write_text("\n".join(map(json.dumps, records)))
    site = Site(warehouse)
    site.install(release)
    assert warehouse.judgments("build", "--ubi", "ubi.jsonl").returncode == 2
    site.install(ROOT)
    assert "clicks: no grades published" in site.judgments("build", "--ubi", "ubi.jsonl")


@ONLY_FORMAT_1
def test_item_clicks_that_were_counted_as_events_are_recounted_as_clicks(release, warehouse):
    records = []
    for hour in range(10, 20):
        search = {"query_id": f"r{hour}", "timestamp": f"2026-03-02T{hour}:00:00Z"}
        records.append(search | {"user_query": "tent", "query_response_hit_ids": ["a", "b"]})
        for action, doc in [("click", "a"), ("item_click", "b")]:
            clicked = {"object": {"object_id": doc}}
            records.append(search | {"action_name": action, "event_attributes": clicked})
    (warehouse.folder / "ubi.jsonl").write_text("\n".join(map(json.dumps, records)))
    site, counted = Site(warehouse), "select sum(clicks) from judgments__daily_counts"
    site.install(release)
    warehouse.judgments("build", "--ubi", "ubi.jsonl")
    assert warehouse.value(counted) == 10
    site.install(ROOT)
    site.judgments("build", "--ubi", "ubi.jsonl")
    assert warehouse.value(counted) == 20
