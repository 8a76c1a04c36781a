"""Exports that train a ranker: RankLib lists, and weighted pairs."""

import glob
import math
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import Any

import duckdb

from click_judgments.errors import UserError
from click_judgments.exports.text import grouped
from click_judgments.exports.trec import docno
from click_judgments.labels.label_sets import PAIR_COLUMNS, LabelSet
from click_judgments.rendering.sql_models import in_memory
from click_judgments.warehouse import Row

KEYS = ("query", "doc_id", "context")
FEATURES = """
with spellings as (select distinct query, coalesce(context, 'all') as context from features)
select ids.query_id, features.* exclude (query, context)
from features
inner join ({{ with_query_id('spellings', '(select distinct query_id from labels)') }}) as ids
    on features.query = ids.query and coalesce(features.context, 'all') = ids.context
"""


def held_out_queries(labels: LabelSet) -> set[int]:
    with in_memory({}) as models:
        models.provide_rows("labels", {"query_id": "bigint"}, labels.grades + labels.pairs)
        found = models.rows(
            "select distinct query_id from labels where {{ query_split('query_id') }} = 'test'"
        )
    return {row["query_id"] for row in found}


def ranklib(grades: list[Row]) -> str:
    """Queries are numbered from 1, since some readers keep a qid in 32 bits."""
    return "".join(
        " ".join(
            [
                f"{row['grade']} qid:{qid}",
                *(f"{n}:{value!r}" for n, value in enumerate(row.get("features", []), 1)),
                f"# {docno(row['doc_id'])}",
                *(row["query"] or "").split(),
            ]
        )
        + "\n"
        for qid, group in enumerate(grouped(grades, "query_id").values(), 1)
        for row in group
    )


def with_features(labels: LabelSet, file: str) -> list[Row]:
    """The grades that the file has a row for, each with that row's numbers."""
    grades = {(row["query_id"], row["doc_id"]): row for row in labels.grades}
    found: dict[tuple[int, str], list[float]] = {}
    for row in read_features(labels, file):
        key = (row.pop("query_id"), str(row.pop("doc_id")).strip())
        if key in grades:
            numbers = [number(file, name, value) for name, value in row.items()]
            if found.setdefault(key, numbers) != numbers:
                raise UserError(f"{file} has two different rows for the document {key[1]}.")
    if not found:
        raise UserError(f"No query and doc_id of {file} has a grade in {labels.title}.")
    return [row | {"features": found[key]} for key, row in grades.items() if key in found]


def read_features(labels: LabelSet, file: str) -> list[Row]:
    is_parquet = Path(file).suffix.lower() == ".parquet"
    reader = "read_parquet(?)" if is_parquet else "read_csv(?, header = true, all_varchar = true)"
    with in_memory(labels.matching_settings) as models:
        try:
            models.provide("features", f"from {reader}", [glob.escape(file)])
        except duckdb.Error as error:
            raise UserError(f"{file} cannot be read: {str(error).splitlines()[0]}") from error
        names = {name.lower() for name in models.db.table("features").columns}
        if not {"query", "doc_id"} <= names or not names - set(KEYS):
            raise UserError(f"{file} needs the columns query and doc_id, and one of numbers.")
        models.provide_rows("labels", {"query_id": "bigint"}, labels.grades)
        models.db.execute("alter table features alter query type varchar")
        models.db.execute("alter table features add column if not exists context varchar")
        return [{k.lower(): v for k, v in row.items()} for row in models.rows(FEATURES)]


def number(file: str, name: str, value: Any) -> float:
    with suppress(ValueError, TypeError):
        if math.isfinite(parsed := float(value)):
            return parsed
    raise UserError(f"{file}: the feature {name} must be a number, not {value or 'blank'}.")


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
