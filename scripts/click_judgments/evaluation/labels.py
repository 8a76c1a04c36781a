"""Stands labels in for the published tables that the evaluation models read."""

from collections.abc import Sequence

from click_judgments import warehouse
from click_judgments.labels.label_sets import CURVES, LabelSet, aliases_of
from click_judgments.rendering.sql_models import Models
from click_judgments.warehouse import Row

KEYS = {"source": "varchar", "query_id": "bigint", "context": "varchar", "query": "varchar"}
GRADES = KEYS | {"doc_id": "varchar", "grade": "integer"}
PUBLISHED = GRADES | {"version": "integer", "query_type": "varchar", "absence": "varchar"}
PUBLISHED |= {f"gain_if_{curve}": "double" for curve in CURVES}
PAIRS = KEYS | dict.fromkeys(("preferred_doc_id", "other_doc_id", "split"), "varchar")
PAIRS |= {"weight": "double", "is_current": "boolean", "version": "integer"}
HUMAN = GRADES | {"anchor_set": "varchar", "recency": "bigint", "compared_grade": "integer"}
HUMAN |= {"is_two_level": "boolean", "is_gating": "boolean", "fractional_grade": "double"}
SCORES = KEYS | {"doc_id": "varchar", "model": "varchar", "score": "double"}
GAINS = KEYS | {"doc_id": "varchar", "model": "varchar", "model_score": "double"}
GAINS |= dict.fromkeys(("gain", "gain_se", *(f"gain_if_{curve}" for curve in CURVES)), "double")
# A file's human grades give way to any that are named beside it.
FROM_A_FILE = {"anchor_set": "combined", "recency": 10**9, "is_gating": True}
KNOWN_QUERIES = """
    select query_id, max(context) as context, max(query) as query
    from (
        select query_id, context, query from judgments__current
        union select query_id, context, query from judgments__pair_history
    )
    group by query_id
"""
ALIASES = {"alias_id": "bigint", "query_id": "bigint", "query": "varchar"}


def provide(models: Models, label_sets: Sequence[LabelSet], has_warehouse: bool) -> None:
    """Human grades and model scores come from the files among the settings, else from the
    warehouse, else from a combined export."""
    provide_derived(models, label_sets)
    provide_aliases(models, label_sets, has_warehouse)
    combined = [
        row | {"source": labels.source}
        for labels in label_sets
        for row in labels.grades
        if "origin" in row
    ]
    provide_human(models, has_warehouse, [row for row in combined if row["origin"] == "human"])
    provide_model(models, has_warehouse, [row for row in combined if row["model"] is not None])


def provide_derived(models: Models, label_sets: Sequence[LabelSet]) -> None:
    grades, pairs = [], []
    for labels in label_sets:
        key = {"source": labels.source, "is_current": True}
        own = {
            (row["query_id"], row["doc_id"]): row | curve_grades(row)
            for row in labels.grades
            if row.get("origin", labels.source) == labels.source
        }
        for query_id, doc_id, absence in labels.provenance.get("absent", []):
            if absence == "replaced" or (query_id, doc_id) in own:
                result = {"query_id": query_id, "doc_id": doc_id, "absence": absence}
                own[query_id, doc_id] = own.get((query_id, doc_id), {}) | result
        grades += [row | key | {"version": labels.version} for row in own.values()]
        pairs += [row | key | {"version": labels.pair_version} for row in labels.pairs]
    models.provide_rows("judgments__current", PUBLISHED, grades)
    models.provide_rows("judgments__pair_history", PAIRS, pairs)
    models.provide("judgments__int_evidence", "from judgments__current")
    models.context["published_grades"] = lambda: (
        "select *, source as origin, grade::double as gain from judgments__current"
    )
    models.provide("judgments__query_texts", KNOWN_QUERIES)


def provide_aliases(models: Models, label_sets: Sequence[LabelSet], has_warehouse: bool) -> None:
    """The labels were pooled by their own aliases, so a file among the settings only adds some."""
    table = "judgments__int_aliases"
    pools: dict[int, int] = {}
    for labels in label_sets:
        own = aliases_of(labels) if has_warehouse else labels.provenance.get("aliases", [])
        pools = dict(own) | pools
    if has_warehouse and not label_sets:
        pools = dict(aliases_of(None))
    texts = {row["query_id"]: row["query"] for labels in label_sets for row in labels.grades}
    aliases = [{"alias_id": a, "query_id": q, "query": texts.get(q)} for a, q in pools.items()]
    if models.settings.get("query_aliases"):
        pooled = {row[name] for row in aliases for name in ("alias_id", "query_id")}
        given = models.rows(f"from {models.ref(table)}")
        aliases += [row for row in given if row["alias_id"] not in pooled]
    if aliases:
        models.provide_rows(table, ALIASES, aliases)
        models.settings["query_aliases"] = "provided"


def curve_grades(row: Row) -> Row:
    return {
        f"gain_if_{c}": int(row[f"gain_if_{c}" if f"gain_if_{c}" in row else "grade"])
        for c in CURVES
    }


def provide_human(models: Models, has_warehouse: bool, carried: Sequence[Row]) -> None:
    table = "judgments__int_human_labels"
    if models.settings.get("human_grades"):
        grades = models.rows(f"from {models.ref(table)}")
    else:
        grades = stored(table) if has_warehouse else []
    grades += [
        row | FROM_A_FILE | {"source": source, "fractional_grade": row["gain"]}
        for row in carried
        for source in ("clicks", "citations")
    ]
    models.provide_rows(table, HUMAN, grades)
    models.settings["human_grades"] = "provided"


def provide_model(models: Models, has_warehouse: bool, carried: Sequence[Row]) -> None:
    if models.settings.get("model_scores"):
        return
    if scores := stored("judgments__int_model_scores") if has_warehouse else []:
        models.provide_rows("judgments__int_model_scores", SCORES, scores)
    elif carried:
        models.provide_rows("judgments__int_model_gains", GAINS, carried)
    else:
        return
    models.settings["model_scores"] = "provided"


def stored(table: str) -> list[Row]:
    with warehouse.connect(optional=[table]) as db:
        return warehouse.rows_if_built(db, f"from {table}")
