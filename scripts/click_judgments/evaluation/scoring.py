"""Scores runs against labels, and compares them with a baseline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from click_judgments.errors import UserError
from click_judgments.evaluation import forecast
from click_judgments.evaluation.request import Labels, loaded
from click_judgments.rendering.sql_models import Models
from click_judgments.warehouse import Row, rows_of

EXIT_CODES = {"regression": 1, "inconclusive": 3, "pass": 0}

# The queries on which each run loses most, by the metric that decides. The report lists them too.
LOSSES = """
select
    gate.run_id, challenger.context, challenger.query,
    cast(challenger.query_id as text) as query_id,
    incumbent.value as baseline_value, challenger.value, challenger.results = 0 as is_left_out
from judgments__run_comparisons as gate
inner join judgments__query_metrics as challenger using (run_id, labels, metric)
inner join judgments__query_metrics as incumbent
    on (incumbent.run_id, incumbent.labels, incumbent.metric, incumbent.query_id)
        = (gate.baseline_run_id, gate.labels, gate.metric, challenger.query_id)
where gate.verdict is not null and challenger.value < incumbent.value
qualify row_number() over (
    partition by gate.run_id order by challenger.value - incumbent.value, challenger.query_id
) <= ?
order by gate.run_id, challenger.value - incumbent.value, challenger.query_id
"""
ANY_LABEL = """
select query_id from {{ ref('judgments__int_evaluation_labels') }}
union all select query_id from {{ ref('judgments__combined') }}
union all select query_id from judgments__pair_history
limit 1
"""
UNMATCHED = """
select run_id from {{ ref('judgments__int_run_results') }} where outcome = 'used'
except select run_id from {{ ref('judgments__int_rankings') }} where is_labelled
order by 1
"""
RUN_AUDIT = """
select
    'runs' as input, outcome, count(*) as row_count,
    outcome not in ('used', 'duplicate', 'no_results') as is_fault
from judgments__int_run_results
group by all
order by all
"""

MODEL_AUDIT = (
    "select coalesce(fault, 'used') as outcome, count(*) as row_count group by 1 order by 1"
)


@dataclass(frozen=True)
class Evaluation:
    depth: int
    run_metrics: list[Row]
    query_type_metrics: list[Row]
    comparisons: list[Row]
    forecasts: list[Row]
    losses: list[Row]
    human_estimates: list[Row]
    run_audit: list[Row]
    model_agreement: list[Row]
    model_audit: list[Row]

    @property
    def decisions(self) -> list[Row]:
        return [row for row in self.comparisons if row["verdict"]]

    @property
    def exit_code(self) -> int:
        verdicts = {row["verdict"] for row in self.decisions}
        return next((code for verdict, code in EXIT_CODES.items() if verdict in verdicts), 0)


def evaluate(
    runs: Sequence[str],
    baseline: str | None,
    labels: Labels,
    settings: Mapping[str, Any],
    losses: int = 10,
) -> Evaluation:
    with loaded(runs, baseline, labels, settings) as (models, names):
        if baseline and labels.is_current and settings.get("gate_labels", "auto") == "auto":
            forecast.provide(models)
        refuse_unmatched(models)
        common = labels.common_texts()

        def table(name: str) -> list[Row]:
            return models.rows(f"from {models.ref(f'judgments__{name}')} order by all")

        evaluation = Evaluation(
            depth=models.call("setting", "metric_depth"),
            run_metrics=table("run_metrics"),
            query_type_metrics=table("query_type_metrics"),
            comparisons=table("run_comparisons"),
            forecasts=table("forecasts"),
            losses=[
                row | {"is_common": common.get(int(row["query_id"])) == row["query"]}
                for row in models.rows(LOSSES, [losses])
            ],
            human_estimates=table("human_estimates"),
            run_audit=models.rows(RUN_AUDIT),
            model_agreement=rows_of(models.db, "judgments__model_agreement", "order by all"),
            model_audit=rows_of(models.db, "judgments__stg_model_scores", MODEL_AUDIT),
        )
    if baseline is not None and not evaluation.decisions:
        raise UserError(
            "The baseline is the only run."
            if len(names) == 1
            else f"There are no {settings.get('gate_labels', 'such')} labels to decide by."
        )
    return evaluation


def refuse_unmatched(models: Models) -> None:
    """A run that shares no query with the labels is a mistake in its file, not a bad ranker."""
    if not models.rows(ANY_LABEL):
        raise UserError(
            "No version has been published, and there are no human grades. `judgments build` says "
            "why; or give --human-grades."
        )
    for run in models.rows(UNMATCHED):
        example = "select min(query || ' (context ' || context || ')') as text from"
        [ours] = models.rows(f"{example} judgments__int_run_results where run_id = $run_id", run)
        [theirs] = models.rows(f"{example} judgments__int_evaluation_labels")
        raise UserError(
            f"No query of the run {run['run_id']} has labels. It has {ours['text']}; the labels "
            f"have {theirs['text'] or 'no grades'}. TREC files with topic "
            "numbers of your own need --topics."
        )
