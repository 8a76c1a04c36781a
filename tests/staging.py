"""Runs the staging models alone. Each input has its own, so one run can try five at once."""

import json
import re

from click_judgments.rendering.sql_models import in_memory
from harness import only

MODELS = [
    "stg_impressions",
    "stg_clicks",
    "stg_events",
    "stg_human_grades",
    "stg_ubi_other_records",
]
ONE_IMPRESSION = "request_id,query,doc_id,position\nr,q,d,1\n"


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def json_lines(*records):
    return "".join((r if isinstance(r, str) else json.dumps(r)) + "\n" for r in records)


def stage(warehouse, **settings):
    return warehouse.run(*MODELS, **with_a_log(warehouse, settings))


def rendered(sql, before="", **settings):
    """The rows of a query on staging models, which are built in memory and without dbt."""
    with in_memory(settings) as models:
        models.db.execute(before)
        for model in re.findall(r"judgments__stg_\w+", sql):
            models.ref(model)
        return models.db.execute(sql).fetchall()


def refusals(warehouse, **settings):
    """The messages with which dbt stops, as one text."""
    outcome = warehouse.dbt("build", *only("builds", "stg_*"), **with_a_log(warehouse, settings))
    assert not outcome.ok
    return "\n".join(re.findall("click_judgments: (.*)", outcome.output))


def with_a_log(warehouse, settings):
    if "ubi" in settings:
        return settings
    return {"impressions": save(warehouse.folder / "one.csv", ONE_IMPRESSION), **settings}
