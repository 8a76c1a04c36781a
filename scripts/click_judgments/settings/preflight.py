"""Finds the mistakes in a build's settings and files before anything is built, all at once."""

import os
from typing import Any

import duckdb
import jinja2

from click_judgments.errors import UserError
from click_judgments.rendering.macros import project_vars
from click_judgments.rendering.sql_models import Models, in_memory, in_one_line
from click_judgments.settings.names import INPUTS, PREFIX

# Any other input is read by the staging model of its name.
READERS = {"ubi": "stg_ubi_records", "seed_curve": "int_assumed_curve"}


def settings_of(variables: dict[str, Any]) -> dict[str, Any] | None:
    """The settings that dbt would see, without their prefix. None if one holds a ref()."""
    project = project_vars()
    given = project | project.get("click_judgments", {}) | variables

    def rendered(value: Any) -> Any:
        if isinstance(value, list):
            return [rendered(entry) for entry in value]
        if not isinstance(value, str):
            return value
        return jinja2.Template(value, undefined=jinja2.StrictUndefined).render(env_var=os.getenv)

    try:
        return {
            name.removeprefix(PREFIX): rendered(value)
            for name, value in given.items()
            if name.startswith(PREFIX)
        }
    except jinja2.TemplateError:
        return None


def refuse_mistakes(settings: dict[str, Any]) -> None:
    """Reads only the first lines of each file."""
    with in_memory(settings) as models:
        models.call("check_settings")
        # A reader's other parents play no part in finding its files and columns.
        models.context["ref"] = str
        given = [name for name in INPUTS if name != "topics" and settings.get(name) is not None]
        found = [mistake_in(models, name) for name in given]
    if mistakes := dict.fromkeys(filter(None, found)):
        raise UserError("\njudgments: ".join(mistakes))


def mistake_in(models: Models, name: str) -> str | None:
    """A key may first appear late in a JSON file, so a mistake is confirmed on all its lines."""
    for json_lines in (True, False):
        models.context["peek"].update(lines=True, json_lines=json_lines)
        try:
            models.sql(PREFIX + READERS.get(name, f"stg_{name}"))
            return None
        except (UserError, duckdb.Error) as error:
            mistake = in_one_line(error)
    return mistake
