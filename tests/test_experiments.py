"""Online tests, on logs whose truth is known."""

from datetime import datetime

import duckdb
import numpy as np
import pyarrow as pa
import pytest
import statsmodels.api as sm

from click_judgments.interleaving import interleave
from harness import Warehouse
from logs import HandLog, at
from report_pages import page_of

USERS = 4000


def searches(name, share=0.5, rates=(0.3, 0.3), seed=0, **columns):
    """Users of unequal keenness, each with a few searches and a click rate of their own."""
    random = np.random.default_rng([25, seed])
    user = np.repeat(np.arange(USERS), random.geometric(0.4, USERS))
    is_new = (random.random(USERS) < share)[user]
    rate = np.array(rates)[is_new.astype(int)] * random.uniform(0.2, 1.8, USERS)[user]
    return {
        "request_id": [f"{name} {n}" for n in range(len(user))],
        "experiment": [name] * len(user),
        "user_id": [f"{name} {n}" for n in user],
        "ranker": np.where(is_new, "new", "control"),
        "clicked": random.random(len(user)) < rate,
        "second": random.integers(6 * 86_400, size=len(user)),
    } | {column: make(len(user), random) for column, make in columns.items()}


TESTS = {
    "gain": searches("gain", rates=(0.3, 0.39)),
    "same": searches("same", seed=1),
    "lopsided": searches("lopsided", share=0.6, seed=2),
    "meant": searches("meant", share=0.8, seed=3),
    "mixed": searches("mixed", ranker=lambda n, random: random.choice(["control", "new"], n)),
    "anonymous": searches("anonymous", user_id=lambda n, _: ["guest"] * n),
    "rare": searches("rare", clicked=lambda n, _: np.arange(n) == 0),
    "alone": searches("alone", share=1),
}
# The arms have as many users in all, but the new one has them in the last three days.
RAMPED = TESTS["ramped"] = searches("ramped", seed=4)
RAMPED["second"] = np.where(
    RAMPED["ranker"] == "new", RAMPED["second"] // 2 + 3 * 86_400, RAMPED["second"]
)
SPLITS = {"meant": {"control": 20, "new": 80}}


def write(folder, first_day=0, last_day=9):
    rows = pa.concat_tables(map(pa.table, TESTS.values()))
    duckdb.from_arrow(rows).filter(f"second // 86400 between {first_day} and {last_day}").project(
        "*, 'query ' || hash(request_id) % 50 as query, 'a' as doc_id, 1 as position, "
        f"timestamp '{datetime(2026, 3, 2)}' + to_seconds(second) as shown_at"
    ).write_parquet(str(folder / "shown.parquet"))
    return {"impressions": str(folder / "shown.parquet"), "experiment_splits": SPLITS}


@pytest.fixture(scope="module")
def site(shared_warehouse):
    shared_warehouse.build(**write(shared_warehouse.folder))
    return shared_warehouse


def result(site, experiment, metric="click_rate"):
    [row] = site.rows(
        "from judgments__experiments where experiment = ? and metric = ?", [experiment, metric]
    )
    return row


def test_the_interval_is_a_confidence_sequence_on_errors_by_user(site):
    found, log = result(site, "gain"), TESTS["gain"]
    model = sm.GLM(
        log["clicked"] * 1.0, sm.add_constant((log["ranker"] == "new") * 1.0), sm.families.Poisson()
    )
    users = np.unique(log["user_id"], return_inverse=True)[1]
    fit = model.fit(cov_type="cluster", cov_kwds={"groups": users})
    ratio = np.exp(fit.params[1])
    assert found["change"] == pytest.approx(ratio - 1, abs=0.003)
    errors = (found["change_high"] - found["change"]) / (ratio * fit.bse[1])
    assert 3 < errors < 3.7
    assert found["verdict"] == "better" and found["change_low"] < 0.3 < found["change_high"]


@pytest.mark.parametrize(
    ("experiment", "verdict", "words"),
    [
        ("same", "no_clear_difference", "not clearly better or worse than control in click rate"),
        ("rare", "no_clear_difference", "not clearly"),
        ("meant", "no_clear_difference", "not clearly"),
        ("lopsided", "invalid", "too unequal"),
        ("ramped", "invalid", "split changed"),
        ("mixed", "invalid", "in two arms"),
        ("anonymous", "invalid", "name no user"),
        ("alone", "invalid", "one arm only"),
    ],
)
def test_verdicts(site, experiment, verdict, words):
    found = result(site, experiment)
    assert found["verdict"] == verdict and words in found["message"]


def test_nightly_runs_equal_a_full_build_and_outlive_the_logs(site, warehouse):
    for days in [(0, 4), (1, 5), (4, 5)]:
        warehouse.run("experiments", "counted_days", **write(warehouse.folder, *days))
    everything = "from judgments__experiments order by all"
    assert warehouse.rows(everything) == site.rows(everything)


def test_the_command_and_the_report_say_it_in_words(site):
    message = result(site, "gain")["message"]
    assert message.startswith("new is better than control in click rate: +")
    assert message in site.judgments("experiments").stdout
    assert message in page_of(site).text("experiments")


def test_interleaving_and_searches_that_find_nothing(tmp_path):
    log, random = HandLog(), np.random.default_rng(25)
    for n in range(600):
        page = interleave("abcd", "cadb", f"s{n}", "tent", teams=("old", "new"))
        request = log.search("tent", [r.doc_id for r in page], experiment="draft")
        for row, shown in zip(log.impressions[-4:], page, strict=True):
            row["team"] = shown.team
        log.click(request, random.choice(["a", "c"], p=[0.3, 0.7]), dwell_seconds=60)
        arm = {"experiment": "strict", "ranker": "new" if n % 2 else "old"}
        if n % 4 == 1:
            nothing = {"request_id": f"n{n}", "query": "x", "user_id": f"n{n}", "shown_at": at()}
            log.impressions.append(nothing | arm)
        else:
            log.search("stove", **arm)
    for n in range(300):
        log.search(f"crawl {n}", user_id="crawler", experiment="strict", ranker="new")
    log.search("stove", experiment="strict", team="stray")
    log.search("stove", experiment="strict")
    log.search("stove", experiment="strict", ranker="new", page_offset=10)
    site = Warehouse(tmp_path)
    site.run("experiments", **log.write(tmp_path), control_ranker="old")
    draft, strict = result(site, "draft", "preference"), result(site, "strict", "no_result_rate")
    assert (draft["ranker"], draft["verdict"]) == ("new", "better")
    assert draft["value"] == pytest.approx(0.7, abs=0.05) == 1 - draft["control_value"]
    assert (strict["searches"], strict["value"], strict["verdict"]) == (300, 0.5, "worse")


def test_a_release_during_an_interleaved_test_is_no_change_of_split(warehouse):
    rows = duckdb.sql("""
        select
            n as request_id, n as user_id, 'tent' as query, place as doc_id, place as position,
            timestamp '2026-03-02 12:00:00' + to_days(n // 500) as shown_at, 'draft' as experiment,
            'release ' || n // 500 as ranker, ['old', 'new'][place] as team,
            n % 5 = place as clicked
        from range(1000) as searches (n), range(1, 4) as places (place)
    """)
    rows.write_parquet(shown := str(warehouse.folder / "shown.parquet"))
    warehouse.run("experiments", impressions=shown)
    assert result(warehouse, "draft", "preference")["verdict"] == "no_clear_difference"
