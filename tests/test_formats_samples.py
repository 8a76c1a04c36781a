"""The public samples, read as they were published."""

import pytest

from harness import sample


def test_the_ubi_audit_accounts_for_every_record(warehouse):
    warehouse.run(
        "input_audit",
        ubi=sample("ubi/ubi_queries_events.ndjson.gz"),
        human_grades=sample("quepid/case_ratings.csv"),
    )
    audit = warehouse.audit("ubi")
    assert audit.pop("bulk_action_line") == sum(audit.values()) == 473 + 3448
    assert (
        warehouse.value("select count(*) from judgments__stg_impressions where is_record") == 1999
    )
    assert warehouse.value("select count(*) from judgments__stg_clicks") == 287 + 11
    assert sum(warehouse.audit("human_grades").values()) == 207
    assert warehouse.tuples(
        "select grade, count(*) from judgments__stg_human_grades group by 1 order by 1"
    ) == [(1, 111), (3, 96)]


def test_retrotech_through_a_column_map(warehouse):
    names = {"request_id": "sess_id", "position": "rank", "doc_id": "clicked_doc_id"}
    warehouse.run(
        "candidates",
        impressions=sample("retrotech") / "*.csv.gz",
        column_map={"impressions": names},
        propensity_method="seed",
    )
    ctr = warehouse.value(
        "select ctr "
        "from judgments__candidates where query like 'transformers%' and doc_id = '97360810042'"
    )
    assert ctr == pytest.approx(0.0824, abs=5e-5)


def test_a_workbench_list(warehouse):
    warehouse.run(
        "stg_human_grades",
        impressions="unread.csv",
        human_grades=sample("ubi/opensearch_judgments_sample.json"),
        human_grade_map={100: 3, 10: 2, 1: 1, 0: 0},
    )
    assert warehouse.tuples(
        "select count(distinct query), count(*), count(grade), "
        "max(grade) filter (doc_id = 'B07QLRTGVQ') "
        "from judgments__stg_human_grades"
    ) == [(5, 202, 202, 2)]
