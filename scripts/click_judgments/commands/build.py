"""`judgments build`: `dbt build` from any folder, then a short summary."""

from typing import Annotated, Any

import typer

from click_judgments import warehouse
from click_judgments.settings.options import dbt_variables, with_input_options
from click_judgments.terminal import summary
from click_judgments.warehouse import database_file
from click_judgments.warehouse.dbt_runner import Target, is_failed_gate, run_dbt

TABLES = (
    "input_audit",
    "checks",
    "propensities",
    "agreement",
    "run_log",
    "diagnostics",
    "int_decisions",
)
CALIBRATION = """
    select distinct calibration from judgments__int_decisions
    where source = ? and calibration not in ('no_human_grades', 'not_for_citations')
"""
CALIBRATIONS = {
    "used": "human grades chose the weights and cut-offs.",
    "ruled_out_by_setting": "none, since a setting fixes the score, cut-offs, floor or weight.",
    "too_few_human_grades": "none; it takes 50 graded pairs of 10 queries.",
    "no_better_than_chance": "none, since the fit is no better than chance on held-out queries.",
    "contradicts_clicks": "none, since the fit would turn the clicks' order over.",
    "default_does_better": "none, since the default does about as well on held-out queries.",
}
OUTCOMES = {
    "published": "published version {version}",
    "unchanged": "no grade changed, so no new version",
    "held": "no grades published",
    "refused": "failed, so no grades published",
}


@with_input_options
def command(
    full_refresh: Annotated[
        bool, typer.Option("--full-refresh", help="Recount every day that the inputs still hold")
    ] = False,
    **options: Any,
) -> None:
    """Build and publish judgments, or the demo if no input is named. Exit 1 if a gate fails."""
    from click_judgments.settings import preflight

    arguments = ["build", "--select", "package:click_judgments"]
    arguments += ["--exclude-resource-type", "unit_test", *["--full-refresh"] * full_refresh]
    target, variables = warehouse.writable_target(), dbt_variables(options)
    if target.is_file and (settings := preflight.settings_of(variables)):
        preflight.refuse_mistakes(settings)
    texts_before = held_texts(target)
    try:
        results = run_dbt(target, arguments, variables)
    finally:
        if target.is_file:
            database_file.remove_scratch(target.database)
    if target.is_file:
        has_dropped_text = not texts_before <= held_texts(target)
        (database_file.rewrite if has_dropped_text else database_file.save)(target.database)
    with warehouse.connect(*(f"judgments__{table}" for table in TABLES)) as db:
        summary.print_audit(db)
        for run in warehouse.rows(
            db,
            "from judgments__run_log qualify build_id = max(build_id) over () order by source desc",
        ):
            print(f"\n{run['source']}: {OUTCOMES[run['outcome']].format(**run)}.")
            print(f"  Graded: {run['labels']:,} of {run['candidates']:,} pairs shown.")
            print(f"  Position bias: {summary.describe_curve(db, run['source'])}")
            print(f"  Agreement: {summary.describe_agreement(db, run['source'])}")
            for fit in warehouse.rows(db, CALIBRATION, [run["source"]]):
                print(f"  Calibration: {CALIBRATIONS[fit['calibration']]}")
            if run["pair_version"]:
                print(f"  Preference pairs: published as version {run['pair_version']}.")
        summary.print_findings(db, "judgments__checks", "judgments__diagnostics")
    failed = [result.node.name for result in results if is_failed_gate(result)]
    if failed:
        print(f"Failed: {', '.join(failed)}")
        raise typer.Exit(1)


def held_texts(target: Target) -> set[int | str]:
    """The queries whose text a DuckDB file holds. Format 1 also held the raw logs."""
    if not (target.is_file and target.database.exists()):
        return set()
    with database_file.open_file(target.database, read_only=True) as db:
        if "judgments__query_texts" not in warehouse.table_names(db):
            return set()
        ids = db.sql("select query_id from judgments__query_texts").fetchnumpy()["query_id"]
        return {*ids.tolist(), *["raw logs"] * (warehouse.stored_format(db) == 1)}
