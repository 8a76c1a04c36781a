"""The forecast, on a log whose rates are known: a few common queries, and many asked once."""

import json
import random

import pytest

from harness import write_csv
from logs import HandLog
from rankers import run_rows

LOOKS = [1, 0.62, 0.44, 0.35]  # the seed curve
RATES = {"a": 0.3, "b": 0.6, "c": 0.1, "d": 0.02}
HEAD, TAIL = [f"head {n}" for n in range(6)], [f"tail {n}" for n in range(3000)]
SEARCHES = dict.fromkeys(HEAD, 250) | dict.fromkeys(TAIL, 1)


def lists(head, tail, sample=TAIL):
    return dict.fromkeys(HEAD, head) | dict.fromkeys(sample, tail)


RUNS = {
    "live": lists("abcd", "abcd"),
    "better": lists("bacd", "bacd"),
    "head only": lists("bacd", "dcab"),
    "sampled": lists("bacd", "bacd", TAIL[:1000]),
    "finds nothing for a third": lists("abcd", "abcd", TAIL[:2000]),
    "common queries alone": lists("bacd", "", []),
    "junk on the tail": lists("bacd", "wxyz"),
    "finds nothing on the tail": lists("bacd", "", []),
    "all new": lists("wxyz", "wxyz"),
}


def true_change(run):
    def value(name):
        return sum(
            SEARCHES[query] * look * RATES[doc]
            for query, docs in RUNS[name].items()
            for look, doc in zip(LOOKS, docs, strict=True)
        )

    return value(run) / value("live") - 1


@pytest.fixture(scope="module")
def site(shared_warehouse):
    log, chance, folder = HandLog(), random.Random(23), shared_warehouse.folder
    for query, searches in SEARCHES.items():
        for _ in range(searches):
            request = log.search(query, RATES)
            for (doc, rate), look in zip(RATES.items(), LOOKS, strict=True):
                if chance.random() < rate * look:
                    log.click(request, doc, dwell_seconds=60)
                    if chance.random() < 0.3:
                        log.event(request, "purchase", 30, doc_id=doc)
    empty = [{"run_id": "finds nothing on the tail", "query": query} for query in TAIL]
    runs = write_csv(folder / "runs.csv", run_rows(RUNS) + empty)
    shared_warehouse.attempt(**log.write(folder), runs=runs, baseline_run="live")
    return shared_warehouse


def forecast(site, run, outcome="satisfied_clicks"):
    [row] = site.rows("from judgments__forecasts where run_id = ? and outcome = ?", [run, outcome])
    return row


def decision(site, run):
    [row] = site.rows("from judgments__run_comparisons where run_id = ? and verdict > ''", [run])
    return row


@pytest.mark.parametrize("run", ["better", "head only", "finds nothing for a third"])
def test_it_finds_the_true_change(site, run):
    for outcome, error in {"satisfied_clicks": 0.015, "successes": 0.03}.items():
        found = forecast(site, run, outcome)
        assert found["change"] == pytest.approx(true_change(run), abs=error)
        assert found["change_low"] < true_change(run) < found["change_high"]
        assert (found["traffic_share"], found["unseen_share"]) == (1, 0)


def test_a_sample_stands_for_its_band_and_an_empty_band_for_nothing(site):
    sampled = forecast(site, "sampled")
    assert sampled["change"] == pytest.approx(true_change("better"), abs=0.02)
    assert sampled["traffic_share"] == 1
    assert forecast(site, "common queries alone")["traffic_share"] == pytest.approx(1 / 3, abs=1e-5)


def test_results_that_were_never_shown_decide_nothing(site):
    found = forecast(site, "all new")
    assert found["unseen_share"] == 1
    assert found["change_low"] < -1 and found["change_high"] > 0
    assert decision(site, "all new")["verdict"] == "inconclusive"


def test_a_loss_on_the_tail_stops_a_run_that_the_labels_favour(site):
    found = decision(site, "head only")
    assert found["difference"] > 0
    assert (found["verdict"], found["reason"]) == ("regression", "forecast")
    assert found["traffic_share"] == 1


def test_a_run_that_may_ruin_the_tail_does_not_pass_on_the_head(site):
    assert decision(site, "junk on the tail")["verdict"] == "inconclusive"
    found = decision(site, "finds nothing on the tail")
    assert (
        found["verdict"] == "regression" and "no result for about 3000 searches" in found["message"]
    )


def evaluated(site, *options):
    result = site.judgments("evaluate", "head only", "--baseline", "live", "--json", *options)
    return json.loads(result.stdout)


def test_the_command_gives_the_tables_forecast_in_a_sentence(site):
    assert evaluated(site)["forecasts"] == site.rows(
        "from judgments__forecasts where run_id = 'head only' order by all"
    )
    printed = site.judgments("evaluate", "better", "--baseline", "live").stdout
    assert forecast(site, "better")["message"] in " ".join(printed.split())


def test_a_version_or_a_file_decides_on_labels_alone_and_says_for_how_much(site):
    site.judgments("export", "--output", "labels.jsonl")
    from_file = site.judgments(
        "evaluate", "runs.csv", "--baseline", "live", "--json", "--judgments", "labels.jsonl"
    )
    for found in (evaluated(site, "--version", 1), json.loads(from_file.stdout)):
        [row] = [r for r in found["comparisons"] if r["verdict"] and r["run_id"] == "head only"]
        assert found["forecasts"] == [] and row["verdict"] != "regression"
        assert "These queries are 33% of the searches." in row["message"]


def test_retracted_counts_give_no_forecast(site, warehouse):
    warehouse.copy_of(site).rows(
        "insert into judgments__retractions (source, version) values ('clicks', 1)"
    )
    warehouse.regrade("9", "forecasts", impressions="log.csv", runs="runs.csv", baseline_run="live")
    assert warehouse.rows("from judgments__forecasts") == []
