"""What `judgments evaluate` says, as sections for the terminal or for Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from click_judgments.evaluation.scoring import Evaluation
from click_judgments.terminal.display import interval
from click_judgments.terminal.sections import Cell, Section, Verbatim
from click_judgments.warehouse import Row


def sections(evaluation: Evaluation, is_shared: bool = False) -> Iterator[Section]:
    """What is to be shared names a query only if enough users are known to have asked it."""
    for decision in evaluation.decisions:
        yield verdict(decision, evaluation.forecasts)
        yield from losses(evaluation, decision, is_shared)
    for part in (metrics, query_types, human_estimates, models):
        yield from part(evaluation)
    for what, audit in ("runs", evaluation.run_audit), ("model scores", evaluation.model_audit):
        aside = [[row["outcome"], row["row_count"]] for row in audit if row["outcome"] != "used"]
        if aside:
            yield Section([f"Rows of the {what} set aside"], ["reason", "rows"], aside)


def models(evaluation: Evaluation) -> Iterator[Section]:
    body = [
        [
            Verbatim(row["model"]),
            row["source"],
            row["labels"],
            row["queries"],
            interval(row, "pairwise_accuracy"),
            "used" if row["is_used"] else "not used: no better than chance",
        ]
        for row in evaluation.model_agreement
    ]
    if body:
        header = ["model", "source", "against", "queries", "pairwise accuracy", ""]
        yield Section(["How well the model scores agree with the labels"], header, body)


def label_name(row: Row) -> str:
    if row["labels"] == "human":
        return "human grades"
    if row["labels"] == "combined":
        return "the combined labels" + (f" of version {row['version']}" if row["version"] else "")
    is_pairs = (row["labels"], row["metric"]) == ("citations", "PairwiseAccuracy")
    return f"{row['labels']} {'pair version' if is_pairs else 'version'} {row['version']}"


def verdict(decision: Row, forecasts: list[Row]) -> Section:
    sentences = [
        decision["message"],
        f"Compared on {decision['queries']:,} queries of {label_name(decision)}.",
    ]
    sentences += [
        row["message"]
        for row in forecasts
        if row["run_id"] == decision["run_id"] and row["message"] not in decision["message"]
    ]
    bounds = "{difference_low:+.4f} to {difference_high:+.4f}"
    return Section(
        [
            f"{decision['verdict'].capitalize()}: ",
            Verbatim(decision["run_id"]),
            " against ",
            Verbatim(decision["baseline_run_id"]),
        ],
        ["metric", "baseline", "run", "difference", "allowing for chance and the unjudged"],
        [
            [
                *(decision[name] for name in ("metric", "baseline_value", "value")),
                f"{decision['difference']:+.4f}",
                None if decision["difference_low"] is None else bounds.format(**decision),
            ]
        ],
        " ".join(sentences),
    )


def losses(evaluation: Evaluation, decision: Row, is_shared: bool) -> Iterator[Section]:
    lost = [
        [
            Verbatim(((row["is_common"] or not is_shared) and row["query"]) or row["query_id"]),
            Verbatim(row["context"] or ""),
            row["baseline_value"],
            "left out" if row["is_left_out"] else row["value"],
            row["value"] - row["baseline_value"],
        ]
        for row in evaluation.losses
        if row["run_id"] == decision["run_id"]
    ]
    if lost:
        header = ["query", "context", "baseline", "run", "difference"]
        yield Section(["Queries that lost most"], header, lost)


def by_labels(records: list[Row]) -> Iterator[tuple[str, list[Row]]]:
    for name, group in groupby(sorted(records, key=label_name), label_name):
        yield name, list(group)


def metrics(evaluation: Evaluation) -> Iterator[Section]:
    """Runs go across when there are few, as in a release gate, and down when there are many."""
    names = ("FilledNDCG", "nDCG", "JudgedNDCG", "Judged", "RR", "P")
    wanted = [*(f"{name}@{evaluation.depth}" for name in names), "R@100", "PairwiseAccuracy"]
    for name, group in by_labels(evaluation.run_metrics):
        runs = list(dict.fromkeys(row["run_id"] for row in group))
        found = {(row["run_id"], row["metric"]): row for row in group}
        # A metric's full name may hold the relevant grade, as in `P(rel=2)@10`.
        full_names = {re.sub(r"\(.*\)", "", metric): metric for _, metric in found}
        shown = [full_names[short] for short in wanted if short in full_names]
        grid: list[list[Cell]] = [["", *map(Verbatim, runs)]]
        grid += [[metric, *(found[run, metric]["value"] for run in runs)] for metric in shown]
        grid += [["left out", *(found[run, shown[0]]["queries_left_out"] for run in runs)]]
        header, *body = grid if len(runs) <= 4 else map(list, zip(*grid, strict=True))
        queries = found[runs[0], shown[0]]["queries"]
        yield Section([f"Against {name}, {queries:,} queries"], header, body)


def query_types(evaluation: Evaluation) -> Iterator[Section]:
    shown = [f"JudgedNDCG@{evaluation.depth}", "PairwiseAccuracy"]
    records = [row for row in evaluation.query_type_metrics if row["metric"] in shown]
    for name, group in by_labels(records):
        found = {(row["query_type"], row["run_id"], row["metric"]): row for row in group}
        keys = sorted({key[:2] for key in found})
        if len({kind for kind, _ in keys}) > 1:
            body: list[list[Cell]] = []
            for kind, run in keys:
                cells = [found.get((kind, run, metric)) for metric in shown]
                queries = max(row["queries"] for row in cells if row)
                values = [row["value"] if row else None for row in cells]
                body.append([Verbatim(kind), Verbatim(run), queries, *values])
            yield Section([f"By query type, {name}"], ["type", "run", "queries", *shown], body)


def human_estimates(evaluation: Evaluation) -> Iterator[Section]:
    for name, group in by_labels(evaluation.human_estimates):
        yield Section(
            [f"Estimate of human-judged {group[0]['metric']}, with {name}"],
            ["run", "estimate (95%)", "human grades alone", "narrower by"],
            [
                [
                    Verbatim(row["run_id"]),
                    "{estimate:.3f} ({estimate_low:.3f}-{estimate_high:.3f})".format(**row),
                    "{human_only:.3f} ({human_only_low:.3f}-{human_only_high:.3f})".format(**row),
                    None if row["narrower_by"] is None else f"{row['narrower_by']:.0%}",
                ]
                for row in group
            ],
            "People graded {human_queries:,} of the {queries:,} queries.".format(**group[0]),
        )
