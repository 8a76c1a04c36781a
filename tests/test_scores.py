"""Weights and scores against known answers."""

import duckdb
import pytest

from click_judgments.rendering.sql_models import in_memory
from harness import TINY, sample, write_csv

AUDIT = """
    select effective_sample_size, weighted_click_rate, max_weight from judgments__weight_audit
    where weights = ? and clip is not distinct from ?
"""


def audit(warehouse, weights, clip=None):
    [row] = warehouse.tuples(AUDIT, [weights, clip])
    return row


def test_open_bandit(warehouse):
    log = sample("open_bandit/impressions.csv.gz")
    warehouse.run("diagnostics", impressions=log)
    size, rate, largest = audit(warehouse, "display_probability")
    assert (round(size, 2), round(rate, 6), round(largest, 1)) == (655.71, 0.003189, 6060.6)
    for clip in (5, 100):
        assert audit(warehouse, "display_probability", clip) == pytest.approx(
            duckdb.sql(
                "select sum(w) ** 2 / sum(w * w), sum(w * clicked) / sum(w), max(w)"
                f" from (select clicked, least(1 / display_probability, {clip}) as w from '{log}')"
            ).fetchall()[0]
        )
    assert ("heavy_display_probability_weights",) in warehouse.tuples(
        "select name from judgments__diagnostics"
    )


def test_retrotech(warehouse):
    settings = {
        "impressions": str(sample("retrotech") / "*_sessions.csv.gz"),
        "column_map": {
            "impressions": {"request_id": "sess_id", "position": "rank", "doc_id": "clicked_doc_id"}
        },
        "score": "sdbn",
    }
    score = "select score from judgments__candidates where doc_id = ?"
    warehouse.run("candidates", **settings)
    assert warehouse.value(score, ["97360810042"]) == pytest.approx(412 / 642)
    assert warehouse.value(score, ["856751002097"]) == pytest.approx(133 / 323)
    warehouse.regrade("6", "candidates", **settings, sdbn_prior_grade=0.3, sdbn_prior_weight=100)
    assert warehouse.value(score, ["97360810042"]) == pytest.approx(0.595687, abs=5e-7)


def shown(request, day, doc_id, position, probability, clicked):
    return {
        "request_id": request,
        "query": "tent",
        "doc_id": doc_id,
        "position": position,
        "shown_at": f"2026-03-{day:02} 10:00:00",
        "display_probability": probability,
        "clicked": clicked,
    }


def test_weights_outlast_the_raw_log_and_a_clip_is_recorded(warehouse, tmp_path):
    old = [shown("r1", 1, "a", 1, 0.5, 1), shown("r1", 1, "b", 2, 0.25, 0)]
    new = [
        shown("r2", 20, "a", 1, 0, 1),
        shown("r2", 20, "b", 2, 1.5, 0),
        shown("r2", 20, "c", 3, "", 0),
        shown("r2", 20, "d", 4, 0.2, 1),
    ]
    success = {"request_id": "r2", "doc_id": "d", "event_type": "purchase"}
    settings = TINY | {
        "impressions": write_csv(tmp_path / "log.csv", [*old, old[0], *new]),
        "events": write_csv(
            tmp_path / "events.csv", [success | {"occurred_at": "2026-03-20 10:01"}]
        ),
        "max_weight": 2.5,
    }
    warehouse.run("counted_days", **settings)
    write_csv(tmp_path / "log.csv", new)
    warehouse.run("weight_audit", "run_log", **settings, success_weight=3)

    assert audit(warehouse, "display_probability") == pytest.approx((121 / 45, 7 / 11, 5))
    assert audit(warehouse, "display_probability", 2) == pytest.approx((3, 2 / 3, 2))
    assert warehouse.tuples(
        "select distinct weights, impressions, unweighted_impressions from judgments__weight_audit"
        " order by 1"
    ) == [("display_probability", 3, 3), ("position", 6, 0)]
    weights = [1, 1, 1 / 0.62, 1 / 0.62, 1 / 0.44, 2.5]
    assert audit(warehouse, "position", 2.5) == pytest.approx(
        (sum(weights) ** 2 / sum(w * w for w in weights), 4.5 / sum(weights), 2.5)
    )
    assert warehouse.value("select clip from judgments__weight_audit where is_used") == 2.5
    assert warehouse.value("select settings ->> 'max_weight' from judgments__versions") == "2.5"

    # Position 4 has the propensity 0.35, which the clip raises to 0.4.
    scores = "select relevance, success, score, grade from judgments__candidates where doc_id = ?"
    assert warehouse.tuples(scores, ["d"]) == [(2.5, 2.5, 7.5, 3)]
    assert warehouse.tuples(scores, ["a"]) == [(1, 0, 1, 0)]
    warehouse.regrade("6", "candidates", **settings, score="success")
    assert warehouse.tuples(scores, ["d"]) == [(2.5, 2.5, 2.5, 3)]
    assert warehouse.tuples(scores, ["a"]) == [(1, 0, 0, 0)]


def test_a_share_on_a_cutoff_takes_the_higher_grade():
    with in_memory({}) as models:
        found = models.rows(
            "select {{ grade_of('score / 0.4::double') }} as grade "
            "from unnest([0.4, 0.3, 0.16, 0.06, 0.059, 0, null]::double[]) as scores (score)"
        )
    assert [row["grade"] for row in found] == [3, 3, 2, 1, 0, 0, None]
