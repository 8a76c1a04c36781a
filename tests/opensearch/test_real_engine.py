"""`judgments fetch` and the `rank-eval` export, on a real OpenSearch."""

import csv
import json
from pathlib import Path

import pytest
import urllib3
from engine import opensearch

from harness import Warehouse, write_csv
from rankers import committed, label_set

TITLES = {f"tent-{n:02}": "tent" + " pole" * n for n in range(30)}
TITLES |= {"-sum": "=1+1", "007": '27" monitor\n日本'}
GRADES = {"tent": {"tent-00": 3, "tent-01": 2, "tent-02": 1}, "=1+1": {"-sum": 3, "007": 0}}
GRADES |= {'27" monitor': {"007": 3, "-sum": 0}}
MATCH = {"query": {"match": {"title": "{{query}}"}}}


def call(method, url, body=None):
    reply = urllib3.request(method, url, json=body)
    assert reply.status < 300, reply.data
    return reply.json()


@pytest.fixture(scope="module")
def url():
    with opensearch() as address:
        yield address


@pytest.fixture(scope="module", autouse=True)
def indices(url):
    call("PUT", f"{url}/shop", {"settings": {"number_of_replicas": 0}})
    for number, (doc_id, title) in enumerate(TITLES.items()):
        call("PUT", f"{url}/shop/_doc/{doc_id}", {"title": title, "price": number})
    # A search that sorts by price fails on this one's shard, and works on the other.
    call("PUT", f"{url}/shop-old/_doc/a", {"title": "tent"})
    call("POST", f"{url}/_refresh")


@pytest.fixture
def user(tmp_path, monkeypatch):
    """Has a judgment file and no warehouse, as in CI."""
    monkeypatch.chdir(tmp_path)
    committed(Path("labels.jsonl"), label_set(GRADES))
    user = Warehouse(tmp_path)
    del user.variables["JUDGMENTS_DB"]
    return user


@pytest.fixture
def fetch(user, url):
    def run(request=MATCH, index="shop", queries="labels.jsonl", output="run.csv"):
        Path("request.json").write_text(json.dumps(request))
        where = ["--url", url, "--index", index, "--request", "request.json"]
        return user.judgments("fetch", *where, "--queries", queries, "--output", output)

    return run


def lists():
    found = {}
    with Path("run.csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            found.setdefault(row["query"].strip(), []).append(row["doc_id"].strip())
    return found


def test_each_query_gets_its_own_results_over_several_batches(fetch):
    texts = ["tent", "日本", '"}}\n{"query":{"match_all":{}}}', *(f"none{n}" for n in range(120))]
    write_csv(Path("queries.csv"), [{"query": text} for text in texts])
    assert fetch(queries="queries.csv").returncode == 0
    assert lists() == {text: [""] for text in texts} | {"tent": list(TITLES)[:24], "日本": ["007"]}


def test_a_request_keeps_its_own_size_and_order(fetch):
    assert fetch(MATCH | {"size": 2, "sort": {"price": "desc"}}).returncode == 0
    assert lists()["tent"] == ["tent-29", "tent-28"]


@pytest.mark.parametrize(
    ("body", "index", "cause"),
    [
        (MATCH, "absent", "no such index"),
        (MATCH, "", "index"),
        (MATCH, "absent-*", "no such index"),
        ({"query": {"mtach": {"title": "{{query}}"}}}, "shop", "unknown query"),
        ({"query": {"query_string": {"query": "{{query}}"}}}, "shop", "Failed to parse"),
        (MATCH | {"sort": "price"}, "shop,shop-old", "No mapping found"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_no_run(fetch, body, index, cause):
    done = fetch(body, index)
    assert (done.returncode, Path("run.csv").exists()) == (2, False)
    assert cause in done.stderr


def test_evaluate_and_rank_eval_both_find_the_ranking_ideal(fetch, user, url):
    assert fetch().returncode == 0
    scored = user.judgments("evaluate", "run.csv", "--judgments", "labels.jsonl")
    assert scored.returncode == 0 and "1.000" in scored.stdout, scored
    options = ["--format", "rank-eval", "--index", "shop", "--request", "request.json"]
    user.judgments("export", "--judgments", "labels.jsonl", *options, "--output", "body.json")
    answer = call("POST", f"{url}/shop/_rank_eval", json.loads(Path("body.json").read_bytes()))
    assert (answer["metric_score"], len(answer["details"]), answer["failures"]) == (1, 3, {})
