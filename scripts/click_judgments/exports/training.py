"""The held-out queries, and weighted pairs to train on."""

from itertools import permutations

from click_judgments.exports.text import grouped
from click_judgments.labels.label_sets import PAIR_COLUMNS, LabelSet
from click_judgments.rendering.sql_models import in_memory
from click_judgments.warehouse import Row


def held_out_queries(labels: LabelSet) -> set[int]:
    with in_memory({}) as models:
        models.provide_rows("labels", {"query_id": "bigint"}, labels.grades + labels.pairs)
        found = models.rows(
            "select distinct query_id from labels where {{ query_split('query_id') }} = 'test'"
        )
    return {row["query_id"] for row in found}


def has_query(row: Row) -> bool:
    return row["query"] not in (None, f"[erased {row['query_id']}]")


def pairs_from_gains(labels: LabelSet) -> list[Row]:
    """Every two documents of a query whose grades differ, weighted by the gap in gain."""
    held_out = held_out_queries(labels)
    return [
        dict.fromkeys(PAIR_COLUMNS)
        | {name: better[name] for name in ("context", "query", "query_id")}
        | {"preferred_doc_id": better["doc_id"], "other_doc_id": worse["doc_id"]}
        | {"kind": "combined", "weight": round(better["gain"] - worse["gain"], 6)}
        | {"split": "test" if query_id in held_out else "train"}
        for query_id, documents in grouped(labels.grades, "query_id").items()
        for better, worse in permutations(documents, 2)
        if better["grade"] > worse["grade"]
    ]
