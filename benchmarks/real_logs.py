"""Our labels beside four baselines on four public logs. Exits 1 if ours trail raw CTR.

python -m benchmarks.real_logs FOLDER
"""

import sys
from pathlib import Path
from typing import Any

import typer

from click_judgments.rendering.sql_models import Models, first_build
from click_judgments.terminal.display import interval, print_table
from click_judgments.warehouse import Row

MOST_BEHIND = 0.03
LOGS: dict[str, dict[str, Any]] = {
    "yandex": {"impressions": "impressions.csv.gz", "human_grades": "human_grades.csv"},
    "trec_session_2013": {
        "impressions": "impressions.csv.gz",
        "clicks": "clicks.csv.gz",
        "human_grades": "human_grades.csv.gz",
    },
    "naver": {
        "impressions": "impressions.csv.gz",
        "clicks": "clicks.csv.gz",
        "human_grades": "grades_of_unstated_origin.csv.gz",
    },
    "dl22_user_study": {
        feed: f"{feed}.csv.gz" for feed in ("impressions", "clicks", "events", "human_grades")
    },
}
SETTINGS: dict[str, dict[str, Any]] = {
    "yandex": {},
    # With 399 requests, no pair would have the evidence for a grade.
    "trec_session_2013": {
        "human_grade_map": {"-2": 0, "0": 0, "1": 1, "2": 2, "3": 3, "4": 3},
        "min_evidence": 0,
        "min_users": 1,
    },
    "naver": {"human_grade_map": {"0": 0, "1": 0, "2": 1, "3": 2, "4": 3, "5": 3}},
    "dl22_user_study": {"success_events": ["choose"]},
}
NAMES = {
    "derived": "Ours",
    "uncalibrated": "Ours, uncalibrated",
    "raw_ctr": "Raw CTR",
    "coec": "Clicks over expected clicks",
    "sdbn": "SDBN",
    "logged_rank": "The logged rank",
}
# Only order is compared, so the added baselines borrow our grades.
WITH_BASELINES = """
    with expected as (
        select query_id, doc_id, sum(impressions * click_rate) as clicks
        from judgments__int_position_counts
        inner join (
            select position, sum(clicks) / sum(impressions) as click_rate
            from judgments__int_position_counts
            group by position
        ) using (position)
        group by query_id, doc_id
    )

    from compared
    union all
    select compared.* replace (name as labels, round(coalesce(case name
        when 'coec' then candidates.clicks / nullif(expected.clicks, 0) else candidates.sdbn
    end, 0), 9) as score)
    from compared
    inner join judgments__candidates as candidates using (query_id, doc_id)
    inner join expected using (query_id, doc_id)
    cross join unnest(['coec', 'sdbn']) as added (name)
    where compared.labels = 'derived'
"""


def figures(models: Models) -> dict[str, Row]:
    compared = "judgments__int_compared_labels"
    models.provide("compared", f"from {models.ref(compared)}")
    models.provide(compared, WITH_BASELINES)
    found = models.rows("from {{ ref('judgments__int_agreement_figures') }}")
    return {row["subject"]: row for row in found}


def main(folder: Path) -> None:
    missed = False
    for name, files in LOGS.items():
        inputs = {feed: str((folder / name / file).resolve()) for feed, file in files.items()}
        with first_build(inputs | SETTINGS[name]) as models:
            found = figures(models)
            [fit] = models.rows("select outcome from judgments__int_calibration")
        ours, raw = found["derived"], found["raw_ctr"]
        is_met = (
            ours["pairwise_accuracy"] >= raw["pairwise_accuracy"] - MOST_BEHIND
            and ours["mistakes_caught"] > raw["mistakes_caught"]
        )
        missed |= not is_met
        print(
            f"\n{'met' if is_met else 'MISSED'} {name}: {ours['pairs']:,} pairs of "
            f"{ours['queries']:,} queries; calibration: {fit['outcome']}"
        )
        print_table(
            [
                {
                    "labels": title,
                    "pairwise accuracy": interval(found[labels], "pairwise_accuracy"),
                    "balanced accuracy": interval(found[labels], "balanced_accuracy"),
                    "mistakes caught": interval(found[labels], "mistakes_caught"),
                }
                for labels, title in NAMES.items()
            ]
        )
    sys.exit(missed)


if __name__ == "__main__":
    typer.run(main)
