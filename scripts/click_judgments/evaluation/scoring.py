"""Scores runs against labels, and compares them with a baseline."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from click_judgments.errors import UserError
from click_judgments.evaluation.labels import provide_derived, provide_human
from click_judgments.evaluation.runs import Runs
from click_judgments.label_sets import LabelSet
from click_judgments.sql_models import Models, in_memory
from click_judgments.warehouse import Row

EXIT_CODES = {"regression": 1, "inconclusive": 3, "pass": 0}

LOSSES = """
select
    gate.run_id, challenger.context, challenger.query,
    cast(challenger.query_id as text) as query_id,
    incumbent.value as baseline_value, challenger.value, challenger.results = 0 as is_left_out,
    -- Only a grade from the log shows that enough users asked a query.
    challenger.query_id in (select query_id from judgments__current) as is_common
from {{ ref('judgments__run_comparisons') }} as gate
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
RUN_AUDIT = """
select
    'runs' as input, outcome, count(*) as row_count,
    outcome not in ('used', 'duplicate') as is_fault
from judgments__int_run_results
group by all
order by all
"""


@dataclass(frozen=True)
class Evaluation:
    depth: int
    run_metrics: list[Row]
    query_type_metrics: list[Row]
    comparisons: list[Row]
    losses: list[Row]
    human_estimates: list[Row]
    run_audit: list[Row]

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
    label_sets: Sequence[LabelSet],
    settings: Mapping[str, Any],
    has_warehouse: bool = False,
    losses: int = 10,
    progress: Callable[[str], None] = lambda _: None,
) -> Evaluation:
    matching = label_sets[0].matching_settings if label_sets else {}
    with in_memory({**matching, **settings}) as models:
        progress("Reading the runs")
        staged = Runs(models, has_warehouse)
        for run in dict.fromkeys(runs):
            staged.add(run)
        if baseline is not None:
            models.settings["baseline_run"] = staged.add_baseline(baseline)
        progress("Reading the labels")
        provide_derived(models, label_sets)
        provide_human(models, has_warehouse)
        progress("Scoring")
        refuse_unmatched(models, staged.names)

        def table(name: str) -> list[Row]:
            return models.rows(f"select * from {models.ref(f'judgments__{name}')} order by all")

        evaluation = Evaluation(
            depth=models.call("setting", "metric_depth"),
            run_metrics=table("run_metrics"),
            query_type_metrics=table("query_type_metrics"),
            comparisons=table("run_comparisons"),
            losses=models.rows(LOSSES, [losses]),
            human_estimates=table("human_estimates"),
            run_audit=models.rows(RUN_AUDIT),
        )
    if baseline is not None and not evaluation.decisions:
        raise UserError(
            "The baseline is the only run."
            if len(staged.names) == 1
            else f"There are no {settings.get('gate_labels', 'such')} labels to decide by."
        )
    return evaluation


def refuse_unmatched(models: Models, run_ids: list[str]) -> None:
    """A run that shares no query with the labels is a mistake in its file, not a bad ranker."""
    matched = models.rows("select distinct run_id from {{ ref('judgments__int_rankings') }}")
    for run_id in run_ids:
        if {"run_id": run_id} not in matched:
            example = "select query || ' (context ' || context || ')' as text from"
            ours = models.rows(
                f"{example} judgments__int_run_results where run_id = ? order by 1 limit 1",
                [run_id],
            )
            theirs = models.rows(f"{example} judgments__int_evaluation_labels order by 1 limit 1")
            raise UserError(
                f"No query of the run {run_id} has labels. It has {ours[0]['text']}; the labels "
                f"have {theirs[0]['text'] if theirs else 'no grades'}. A TREC run with topic "
                "numbers of your own needs --topics."
            )
