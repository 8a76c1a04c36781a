"""`judgments queries`, and `judgments fetch` against a mock engine on loopback."""

import csv
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import yaml

from click_judgments.commands import fetch
from harness import ROOT, Warehouse, write_csv
from rankers import committed, label_set

AWKWARD = ["=1+1", "-tent", "'quoted", '27" monitor, 4k', '\\"}} {{query}} 日本', "null", "007"]
WHOLE = {"timed_out": False, "_shards": {"total": 2, "successful": 2, "failed": 0}}
NOTHING = WHOLE | {"hits": {"hits": []}}


class Engine(BaseHTTPRequestHandler):
    """Finds `-a` and `b` for any query but `nothing`, once its scripted replies are spent."""

    def do_POST(self):
        lines = self.rfile.read(int(self.headers["content-length"])).splitlines()
        bodies = [json.loads(line) for line in lines[1::2]]
        self.server.calls.append((self.path, self.headers["authorization"], bodies))
        found = WHOLE | {"hits": {"hits": [{"_id": "-a"}, {"_id": "b"}]}}
        answers = [NOTHING if body["query"] == "nothing" else found for body in bodies]
        scripted = self.server.replies.pop(0) if self.server.replies else None
        status, reply = scripted or (200, {"responses": answers})
        self.send_response(status)
        self.send_header("location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def engine(monkeypatch):
    monkeypatch.setattr(fetch, "RETRY", fetch.RETRY.new(backoff_factor=0))
    with HTTPServer(("127.0.0.1", 0), Engine) as server:
        server.calls, server.replies = [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Only the tables that the commands read: 200 queries asked 9 times, and 2,000 asked once."""
    monkeypatch.chdir(tmp_path)
    Path("request.json").write_text('{"query": "{{query}}"}')
    site = Warehouse(tmp_path)
    site.tuples(
        """
        create table judgments__query_texts as
        select md5_number_lower(query) >> 4 as query_id, 'all' as context, query from (
            select if(n < 200, 'head ', 'tail ') || n from range(2200) as _(n)
            union all values ('[erased 1]'), (sha256('x')), ('graded'), ('bygone')
        ) as _(query);
        create table judgments__int_query_totals as
        select query_id, case query[:4] when 'head' then 9 when 'bygo' then 0 else 1 end as requests
        from judgments__query_texts;
        create table judgments__combined as
        select *, 'clicks' as origin from judgments__query_texts where query = 'graded'
        union all values (1, 'de', '=1+1', 'human'), (2, 'all', 'scored', 'model');
        create table judgments__erasures as
        select ('0x' || md5('okapi lamp')[:15])::bigint as text_hash
        """
    )
    return site


def read(name):
    with Path(name).open(newline="", encoding="utf-8") as file:
        return [tuple(row) for row in csv.reader(file)][1:]


def fetched(site, engine, *texts):
    given = ["--queries", write_csv(Path("q.csv"), [{"query": t} for t in texts])] if texts else []
    where = ["--url", engine.url + "/", "--index", "shop", "--request", "request.json"]
    return site.judgments("fetch", *where, "--output", "run.csv", *given)


def sent(engine):
    return [body["query"] for *_, bodies in engine.calls for body in bodies]


def test_queries_are_the_graded_ones_and_a_repeatable_draw_by_traffic(site):
    def draw(size):
        site.said = site.judgments("queries", "--size", size, "--output", "q.csv").stderr
        return read("q.csv")

    graded = [("graded", "all"), (" =1+1", "de")]
    assert draw(1) == graded
    some, everything = draw(202), draw(5000)
    assert some[:2] == graded and some == everything[:202]
    # A head query is drawn with a chance of about 0.41, and an even draw would have 18 of them.
    assert 65 < sum(query.startswith("head") for query, _ in some) < 100
    assert len(set(everything)) == len(everything) == 2202
    assert "Left out 2 " in site.said and "rare text" in site.said


def test_queries_are_not_written_as_csv_under_another_name(site):
    assert "ends in .csv" in site.judgments("queries", "--output", "q.parquet").stderr


def test_fetch_draws_by_default_and_sends_batches_with_credentials(site, engine):
    os.environ["JUDGMENTS_AUTHORIZATION"] = "ApiKey abc\ndef\n"
    assert "rare text" in fetched(site, engine).stderr
    assert {call[:2] for call in engine.calls} == {("/_msearch", "ApiKey abcdef")}
    assert len(engine.calls) == 45
    assert engine.calls[0][2][1] == {"query": "=1+1", "size": 24, "_source": False}
    assert read("run.csv")[2:4] == [(" =1+1", "de", " -a", "1"), (" =1+1", "de", "b", "2")]


def test_awkward_text_reaches_the_engine_and_matches_its_labels(site, engine):
    assert fetched(site, engine, " =1+1", *AWKWARD, "nothing").returncode == 0
    assert sorted(sent(engine)) == sorted([*AWKWARD, "nothing"])
    assert ("nothing", "all", "", "") in read("run.csv")
    grades = {query: {"-a": 3, "b": 1} for query in [*AWKWARD, "nothing"]}
    labels = committed(Path("labels.jsonl"), label_set(grades))
    scored = site.judgments("evaluate", "run.csv", "--judgments", labels)
    assert f"{len(AWKWARD) / len(grades):.3f}" in scored.stdout, scored


def test_erased_text_in_a_file_is_neither_sent_nor_written(site, engine):
    done = fetched(site, engine, "tent", "ＯＫＡＰＩ  Lamp", "[erased 1]", "f" * 64)
    assert sent(engine) == ["tent"] and {row[0] for row in read("run.csv")} == {"tent"}
    assert "Left out 3 " in done.stderr
    assert fetched(site, engine, "okapi lamp").returncode == 2
    site.path.unlink()
    assert "does not exist" in fetched(site, engine, "okapi lamp").stderr
    assert sent(engine) == ["tent"]


def test_a_busy_engine_is_asked_again(site, engine):
    engine.replies = [(429, {}), (503, {})]
    assert fetched(site, engine, "tent").returncode == 0
    assert (len(engine.calls), len(read("run.csv"))) == (3, 2)


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([(200, {"responses": [NOTHING | {"timed_out": True}]})], "'timed_out': True"),
        ([(200, {"responses": [NOTHING | {"_shards": {"total": 2, "successful": 1}}]})], "_shards"),
        ([(200, {"responses": [{"error": "bad query", "status": 400}]})], "bad query"),
        ([(200, {"responses": []})], "shorter"),
        ([(200, {"page": "log in"})], "responses"),
        ([(401, "who are you")], "who are you"),
        ([(307, "")], "307"),
        ([(503, "")] * 6, "503"),
    ],
)
def test_a_failure_in_a_later_batch_leaves_the_old_run(site, engine, replies, cause):
    Path("run.csv").write_text("old")
    engine.replies = [None, *replies]
    done = fetched(site, engine, *(f"q{n}" for n in range(fetch.BATCH + 1)))
    assert (done.returncode, Path("run.csv").read_text()) == (2, "old")
    assert cause in done.stderr
    assert [path for path, *_ in engine.calls] == ["/_msearch"] * (1 + len(replies))


def test_the_ci_example_fetches_both_runs_with_no_warehouse(engine, tmp_path):
    for side in ("old", "new"):
        (tmp_path / side / "relevance").mkdir(parents=True)
        request = {"query": "{{query}}" if side == "old" else "new {{query}}"}
        (tmp_path / side / "relevance/request.json").write_text(json.dumps(request))
    committed(tmp_path / "old/relevance/judgments.jsonl", label_set({"tent": {"-a": 3, "b": 0}}))
    workflow = yaml.safe_load((ROOT / "examples/release_gate/relevance.yml").read_text())
    [step] = [step for step in workflow["jobs"]["gate"]["steps"] if "fetch" in step.get("run", "")]
    command = f'judgments() {{ "{sys.executable}" -m click_judgments "$@"; }}\n'
    environment = dict.fromkeys(step["env"], "x") | {"URL": engine.url}
    environment["PYTHONPATH"] = f"{ROOT}/scripts"
    subprocess.run(["sh", "-ec", command + step["run"]], cwd=tmp_path, env=environment, check=True)
    assert sent(engine) == ["tent", "new tent"]
    assert read(tmp_path / "new.csv") == [("tent", "all", " -a", "1"), ("tent", "all", "b", "2")]
