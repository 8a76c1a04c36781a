"""Preference pairs as text that sentence-transformers trains on: anchor, positive, negative."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from click_judgments.documents import described, passage
from click_judgments.errors import UserError
from click_judgments.exports.search_tools import NOT_TEXT
from click_judgments.warehouse import Row

SIDES = {"positive": "preferred_doc_id", "negative": "other_doc_id"}
# A trainer takes every column for text, so a file has no other.
COLUMNS = ("anchor", *SIDES)


def with_text(pairs: list[Row], settings: Mapping[str, Any]) -> list[Row]:
    """The pairs that have a query and two different texts. Triplets carry no weight, so of two
    documents that were each preferred to the other, only the stronger preference stays."""
    if not settings.get("documents"):
        raise UserError("--format triplets needs --documents, a file of doc_id and text.")
    wanted = {(row["context"], row[side]) for row in pairs for side in SIDES.values()}
    documents = described([{"context": c, "doc_id": d} for c, d in wanted], settings)
    texts = {(row["context"], row["doc_id"]): passage(row) for row in documents}
    weights: dict[tuple[str, ...], float] = defaultdict(float)
    splits: dict[str, str] = {}
    for row in pairs:
        positive, negative = (texts[row["context"], row[side]] for side in SIDES.values())
        if positive and negative and not NOT_TEXT.fullmatch(row["query"]):
            weights[row["query"], positive, negative] += row["weight"]
            # A text that is held out in one context must not be trained on in another.
            splits[row["query"]] = min(splits.get(row["query"], "train"), row["split"])
    return [
        {"anchor": query, "positive": positive, "negative": negative, "split": splits[query]}
        for (query, positive, negative), weight in weights.items()
        if weight > weights.get((query, negative, positive), 0)
    ]
