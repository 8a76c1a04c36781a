"""The gate and the history, on a simulated log."""

import random

import duckdb
import pytest
from scipy.stats import sem, t
from sklearn.metrics import cohen_kappa_score

from click_judgments.simulator import Options, simulate
from harness import Warehouse, write_csv

HISTORY = "from judgments__history order by version, query_id, doc_id"
OTHER_CUTOFFS = {"grade_cutoffs": [0.2, 0.45, 0.7]}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    options = Options(requests=12_000, queries=40, days=8)
    return simulate(options, tmp_path_factory.mktemp("log")).inputs


@pytest.fixture(scope="module")
def first(shared_warehouse, inputs):
    shared_warehouse.outcome = shared_warehouse.build(**inputs)
    return shared_warehouse


@pytest.fixture
def published(first, warehouse):
    return warehouse.copy_of(first)


def last_run(warehouse):
    return warehouse.tuples(
        "select status, outcome, version, findings from judgments__run_log order by build_id"
    )[-1]


def regraded(warehouse, inputs, grades_for):
    grades = warehouse.rows(
        "select query, doc_id, median(grade)::int as grade from read_parquet(?) "
        "group by all order by all",
        [inputs["human_grades"]],
    )
    new = grades_for([row["grade"] for row in grades])
    rows = [row | {"grade": grade} for row, grade in zip(grades, new, strict=True)]
    return inputs | {"human_grades": write_csv(warehouse.folder / "grades.csv", rows)}


def test_a_sound_log_publishes_and_raises_nothing(first):
    assert last_run(first) == ("pass", "published", 1, None)
    assert first.outcome.statuses["judgments__human_agreement"] == "pass"
    graded = "select query, doc_id, grade from {} where grade is not null order by all"
    current = first.tuples(graded.format("judgments__current"))
    assert current == first.tuples(graded.format("judgments__candidates"))
    assert first.tuples(
        "select labels, curve_method, json_array_length(curve), settings ->> 'dwell_seconds', "
        "window_end - window_start, dwell_measured from judgments__versions"
    ) == [(len(current), "em", 10, "20", 7, True)]


def test_kappa_and_its_interval_match_scikit_learn(first):
    pairs = first.tuples(
        "select query_id, ours.grade, theirs.grade from judgments__int_compared_labels as ours "
        "join judgments__int_human_labels as theirs using (source, query_id, doc_id) "
        "join judgments__current using (source, query_id, doc_id) where labels = 'derived'"
    )

    def kappa(without=None):
        _, ours, theirs = zip(*(pair for pair in pairs if pair[0] != without), strict=True)
        return cohen_kappa_score(ours, theirs, labels=range(4), weights="quadratic")

    left_out = [kappa(query) for query in {pair[0] for pair in pairs}]
    margin = t.ppf(0.975, len(left_out) - 1) * sem(left_out) * (len(left_out) - 1)
    agreement = {row["labels"]: row for row in first.rows("from judgments__agreement")}
    assert agreement["derived"]["kappa"] == pytest.approx(kappa())
    assert agreement["derived"]["kappa_low"] == pytest.approx(kappa() - margin, abs=1e-4)
    assert {row["pairs"] for row in agreement.values()} == {len(pairs)}
    assert (
        agreement["derived"]["kappa"]
        > agreement["raw_ctr"]["kappa"]
        > agreement["constant"]["kappa"]
    )
    assert agreement["logged_rank"]["mistakes_caught"] == 0


@pytest.mark.dbt
def test_shuffled_grades_fail_and_even_dbt_run_publishes_nothing(published, inputs):
    before = published.rows(HISTORY)
    shuffled = regraded(published, inputs, lambda g: random.Random(0).sample(g, len(g)))
    assert published.dbt("run", **shuffled, **OTHER_CUTOFFS).ok
    assert last_run(published) == ("fail", "refused", None, "no_better_than_chance")
    assert published.dbt("test", **shuffled).statuses["judgments__human_agreement"] == "fail"
    assert published.rows(HISTORY) == before


def test_middling_grades_fail_although_most_labels_are_within_one(warehouse, inputs):
    outcome = warehouse.attempt(**regraded(warehouse, inputs, lambda g: [2] * len(g)))
    assert not outcome.ok
    assert outcome.statuses["judgments__human_agreement"] == "fail"
    assert (
        warehouse.value("select within_one from judgments__agreement where labels = 'derived'")
        > 0.75
    )
    assert (
        warehouse.rows("from judgments__current")
        == warehouse.rows("from judgments__versions")
        == []
    )


def test_losing_the_human_grades_fails(published, inputs):
    assert not published.attempt(**inputs | {"human_grades": None}).ok
    assert last_run(published) == ("fail", "refused", None, "anchor_lost")


@pytest.mark.dbt
def test_history_survives_full_refresh_and_empty(published, inputs):
    before = published.rows(HISTORY)
    published.dbt_build("--full-refresh", **inputs)
    assert last_run(published) == ("pass", "unchanged", None, None)
    counts = published.value("select sum(impressions) from judgments__daily_counts")
    published.dbt_build("--empty", "--full-refresh", **inputs)
    assert published.rows(HISTORY) == before
    assert published.value("select count(*) from judgments__current") == len(before)
    assert published.value("select sum(impressions) from judgments__daily_counts") == counts


@pytest.mark.dbt
def test_a_retracted_version_stays_in_history_and_does_not_come_back(published, inputs):
    first_version = published.rows(HISTORY)
    published.build(**inputs, **OTHER_CUTOFFS)
    history = published.rows(HISTORY)
    assert history[: len(first_version)] == first_version
    assert published.tuples("select distinct version from judgments__current") == [(2,)]

    assert published.judgments("retract", 2, "--reason", "it's wrong").returncode == 0
    assert published.rows(HISTORY.replace("history", "current")) == first_version
    assert published.value("select reason from judgments__retractions") == "it's wrong"

    published.build(**inputs, **OTHER_CUTOFFS)
    assert last_run(published) == ("pass", "held", None, "retracted_labels")
    assert published.rows(HISTORY) == history


@pytest.mark.dbt
def test_erasing_a_query_removes_its_text_and_nothing_else(published, inputs):
    published.dbt_build(**inputs)
    erased = "query 33"
    expected = [
        row | {"query": f"[erased {row['query_id']}]"} if row["query"] == erased else row
        for row in published.rows(HISTORY)
    ]
    assert expected != published.rows(HISTORY)
    result = published.judgments("erase", " Query  33")
    assert result.returncode == 0, result.stderr
    assert published.rows(HISTORY) == expected
    for (table,) in published.tuples("select table_name from duckdb_tables()"):
        assert not published.rows(f"from {table} as t where contains(t::text, ?)", [erased]), table
    copy = published.path.with_suffix(".published") / "judgments__current.parquet"
    assert (erased,) not in duckdb.read_parquet(str(copy)).select("query").fetchall()

    published.dbt_build(**inputs)
    assert last_run(published) == ("pass", "unchanged", None, None)
    assert published.rows(HISTORY) == expected
    assert not published.rows("from judgments__candidates where query = ?", [erased])


def test_a_day_of_lost_clicks_stops_publishing_until_accepted(tmp_path):
    log = simulate(Options(requests=12_000, queries=40, days=9), tmp_path / "log", "daily")
    last_day = {
        feed: max((log.folder / feed).iterdir()) for feed in ("impressions", "clicks", "events")
    }
    for file in last_day.values():
        file.rename(file.with_suffix(".waiting"))
    warehouse = Warehouse(tmp_path)
    warehouse.build(**log.inputs)

    for feed, file in last_day.items():
        rows = duckdb.read_parquet(str(file.with_suffix(".waiting")))
        rows.filter("hash(request_id) % 3 = 0" if feed == "clicks" else "true").write_parquet(
            str(file)
        )
    outcome = warehouse.attempt(**log.inputs)
    assert outcome.statuses["judgments__stable_labels"] == "fail"
    assert "judgments__accept_changes" in outcome.output
    assert last_run(warehouse) == ("fail", "refused", None, "click_rate_fell")
    assert not warehouse.attempt(**log.inputs).ok, "a rerun must not let it through"

    warehouse.build(**log.inputs, accept_changes=True)
    assert last_run(warehouse) == ("pass", "published", 2, "click_rate_fell")


def test_queries_seen_once_are_too_little_evidence(warehouse):
    rows = [
        {"request_id": r, "query": f"q{r}", "doc_id": p, "position": p, "clicked": p == 1}
        for r in range(1200)
        for p in (1, 2, 3)
    ]
    outcome = warehouse.build(impressions=write_csv(warehouse.folder / "once.csv", rows))
    assert "Too little evidence" in outcome.output
    assert "The position curve is assumed" in outcome.output
    assert outcome.statuses["judgments__enough_evidence"] == "warn"
    assert last_run(warehouse)[:3] == ("unanchored", "held", None)
    assert warehouse.rows("from judgments__versions") == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"dwel_seconds": 5},
            "judgments__dwel_seconds is not a setting. Did you mean judgments__dwell_seconds",
        ),
        ({"agreement_fail": 75}, "judgments__agreement_fail must be a number from 0 to 1"),
        (
            {"grade_cutoffs": [0.4, 0.2, 0.9]},
            "judgments__grade_cutoffs must be three rising numbers",
        ),
        ({"as_of": "2026-02-30"}, "judgments__as_of must be a date"),
        ({"propensity_method": "best"}, "judgments__propensity_method must be one of auto"),
        ({"clicks": "absent.csv"}, "no file matches absent.csv"),
    ],
)
@pytest.mark.dbt
def test_a_mistake_stops_the_run_and_is_named(published, inputs, settings, message):
    outcome = published.dbt("build", "--fail-fast", **inputs | settings)
    assert not outcome.ok
    assert message in outcome.output
    if "clicks" in settings:
        assert last_run(published) == ("error", "unfinished", None, None)
