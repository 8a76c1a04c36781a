"""Stands labels in for the published tables that the evaluation models read."""

from collections.abc import Sequence

from click_judgments import warehouse
from click_judgments.labels.label_sets import CURVE_COLUMNS, LabelSet, aliases_of
from click_judgments.rendering.inputs import find_inputs_in
from click_judgments.rendering.sql_models import Models
from click_judgments.warehouse import Row


def typed(**columns: str) -> dict[str, str]:
    """The columns of a table about queries: the usual keys, and these names for each type."""
    keys = {"source": "text", "query_id": "bigint", "context": "text", "query": "text"}
    return keys | {name: kind for kind, names in columns.items() for name in names.split()}


PUBLISHED = typed(
    text="doc_id query_type absence", int="grade version", double="gain_if_flatter gain_if_steeper"
)
PAIRS = typed(
    text="preferred_doc_id other_doc_id split", int="version", double="weight", bool="is_current"
)
HUMAN = typed(
    text="doc_id anchor_set",
    int="grade compared_grade recency",
    double="fractional_grade",
    bool="is_two_level is_gating",
)
SCORES = typed(text="doc_id model", double="score")
GAINS = typed(
    text="doc_id model", double="model_score gain gain_se gain_if_flatter gain_if_steeper"
)
TRAFFIC = typed(double="traffic_share")
FORECASTS = typed(
    text="run_id outcome message", double="change change_low change_high traffic_share"
)
ALIASES = typed(bigint="alias_id")
PUBLISHED_GRADES = "select *, source as origin, grade::double as gain from judgments__current"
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


def provide(models: Models, label_sets: Sequence[LabelSet], has_warehouse: bool) -> None:
    """Human grades and model scores come from the files among the settings, else from the
    warehouse, else from a combined export."""
    find_inputs_in(models.built, models)
    provide_derived(models, label_sets)
    provide_aliases(models, label_sets, has_warehouse)
    combined = [
        row | {"source": labels.source}
        for labels in label_sets
        for row in labels.grades
        if "origin" in row
    ]

    def given(name: str, table: str) -> list[Row]:
        if models.settings.get(name):
            return models.rows(f"from {models.ref(table)}")
        return warehouse.stored(table) if has_warehouse else []

    human = given("human_grades", "judgments__int_human_labels") + [
        row | FROM_A_FILE | {"source": source, "fractional_grade": row["gain"]}
        for row in combined
        if row["origin"] == "human"
        for source in ("clicks", "citations")
    ]
    models.provide_rows("judgments__int_human_labels", HUMAN, human)
    if models.settings.get("model_scores"):
        return
    if scores := given("model_scores", "judgments__int_model_scores"):
        models.provide_rows("judgments__int_model_scores", SCORES, scores)
    elif gains := [row for row in combined if row["model"] is not None]:
        models.provide_rows("judgments__int_model_gains", GAINS, gains)


def provide_derived(models: Models, label_sets: Sequence[LabelSet]) -> None:
    grades, pairs, traffic = [], [], []
    for labels in label_sets:
        key = {"source": labels.source, "is_current": True}
        own = {
            (row["query_id"], row["doc_id"]): dict.fromkeys(CURVE_COLUMNS, row["grade"]) | row
            for row in labels.grades
            if row.get("origin", labels.source) == labels.source
        }
        for query_id, doc_id, absence in labels.provenance.get("absent", []):
            if absence == "replaced" or (query_id, doc_id) in own:
                result = {"query_id": query_id, "doc_id": doc_id}
                own.setdefault((query_id, doc_id), result)["absence"] = absence
        grades += [row | key | {"version": labels.version} for row in own.values()]
        pairs += [row | key | {"version": labels.pair_version} for row in labels.pairs]
        for query_id, share in labels.provenance.get("traffic", []):
            traffic.append(key | {"query_id": query_id, "traffic_share": share})
    models.provide_rows("judgments__int_query_totals", TRAFFIC, traffic)
    models.provide_rows("judgments__forecasts", FORECASTS, [])
    models.provide_rows("judgments__current", PUBLISHED, grades)
    models.provide_rows("judgments__pair_history", PAIRS, pairs)
    models.provide("judgments__int_evidence", "from judgments__current")
    models.provide("judgments__query_texts", KNOWN_QUERIES)
    # The macro reads the ledgers, which a judgment file lacks.
    models.context["published_grades"] = lambda: PUBLISHED_GRADES


def provide_aliases(models: Models, label_sets: Sequence[LabelSet], has_warehouse: bool) -> None:
    """The labels were pooled by their own aliases, so a file among the settings only adds some."""
    table = "judgments__int_aliases"
    pools = dict(aliases_of(None)) if has_warehouse and not label_sets else {}
    for labels in reversed(label_sets):
        pools.update(aliases_of(labels) if has_warehouse else labels.provenance.get("aliases", []))
    texts = {row["query_id"]: row["query"] for labels in label_sets for row in labels.grades}
    aliases = [{"alias_id": a, "query_id": q, "query": texts.get(q)} for a, q in pools.items()]
    if models.settings.get("query_aliases"):
        pooled = {*pools, *pools.values()}
        given = models.rows(f"from {models.ref(table)}")
        aliases += [row for row in given if row["alias_id"] not in pooled]
    if aliases:
        models.provide_rows(table, ALIASES, aliases)
