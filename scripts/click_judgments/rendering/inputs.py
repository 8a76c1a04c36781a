"""Which inputs there are, when a command has their tables and not their files."""

from collections.abc import Container

from click_judgments.rendering.macros import Macros

# Each of these tables is built only if that input is given.
INPUT_OF = {
    "judgments__click_outcomes": "impressions",
    "judgments__int_human_labels": "human_grades",
    "judgments__int_run_results": "runs",
    "judgments__int_aliases": "query_aliases",
    "judgments__int_model_scores": "model_scores",
    "judgments__int_model_gains": "model_scores",
}


def find_inputs_in(tables: Container[str], macros: Macros) -> None:
    """Makes `has_input` true of an input whose table is among `tables`, which may grow."""
    macros.macros.clear()
    macros.context["has_input"] = lambda name: (
        any(table in tables for table, given in INPUT_OF.items() if given == name)
        or macros.call("has_input", name)
    )
