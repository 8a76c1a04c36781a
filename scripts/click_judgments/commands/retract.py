"""`judgments retract`: withdraw a version without deleting it."""

from typing import Annotated, Literal

import typer

from click_judgments import warehouse
from click_judgments.warehouse.dbt_runner import run_operation


def command(
    version: Annotated[int, typer.Argument(help="The version to withdraw")],
    source: Literal["clicks", "citations", "click_pairs", "citation_pairs"] = "clicks",
    reason: Annotated[str, typer.Option(help="Kept in judgments__retractions")] = "",
) -> None:
    """Withdraw a version. It stays in the history; the one before it becomes current."""
    arguments = {"version": version, "source": source, "reason": reason}
    run_operation(warehouse.writable_target(must_exist=True), "judgments_retract", arguments)
    print(f"Retracted version {version} of {source}.")
