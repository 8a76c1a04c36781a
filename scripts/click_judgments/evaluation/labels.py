"""Stands labels in for the published tables that the evaluation models read."""

from collections.abc import Sequence

from click_judgments import warehouse
from click_judgments.label_sets import LabelSet
from click_judgments.sql_models import Models

KEYS = {"source": "varchar", "query_id": "bigint", "context": "varchar", "query": "varchar"}
GRADES = KEYS | {"doc_id": "varchar", "grade": "integer"}
PAIRS = KEYS | dict.fromkeys(("preferred_doc_id", "other_doc_id", "split"), "varchar")
PAIRS |= {"weight": "double", "is_current": "boolean"}


def provide_derived(models: Models, label_sets: Sequence[LabelSet]) -> None:
    grades, pairs = [], []
    for labels in label_sets:
        key = {"source": labels.source, "is_current": True}
        grades += [row | key | {"version": labels.version} for row in labels.grades]
        pairs += [row | key | {"version": labels.pair_version} for row in labels.pairs]
    version = {"version": "integer"}
    models.provide_rows("judgments__current", GRADES | version | {"query_type": "varchar"}, grades)
    models.provide_rows("judgments__pair_history", PAIRS | version, pairs)


def provide_human(models: Models, has_warehouse: bool) -> None:
    """From the file among the settings, else from the warehouse, else none."""
    if models.settings.get("human_grades"):
        models.provide(
            "judgments__query_texts",
            "select query_id, max(query) as query from (select query_id, query "
            "from judgments__current union select query_id, query from judgments__pair_history) "
            "group by query_id",
        )
        models.provide("judgments__int_evidence", "from judgments__current")
        models.ref("judgments__int_human_labels")
        return
    grades = []
    if has_warehouse:
        with warehouse.connect(optional=["judgments__int_human_labels"]) as db:
            grades = warehouse.rows_if_built(
                db, "select * from judgments__int_human_labels where is_gating"
            )
    models.provide_rows("judgments__int_human_labels", GRADES | {"is_gating": "boolean"}, grades)
    models.settings["human_grades"] = "provided"
