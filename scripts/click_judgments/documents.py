"""Titles and text for pairs that people or a model are to grade."""

from collections.abc import Mapping, Sequence
from typing import Any

from click_judgments.rendering.sql_models import in_memory
from click_judgments.warehouse import Row
from click_judgments.warehouse.titles import with_fields

DOCUMENTS = """
    select distinct on (1, 2) coalesce(context, 'all') as context, doc_id, title, text, url
    from {{ ref('judgments__stg_documents') }} as documents
    where fault is null and doc_id in (from wanted)
    order by documents.context is null, text, title, url
"""
FIELDS = ("title", "text", "url")


def described(pairs: Sequence[Row], settings: Mapping[str, Any]) -> list[Row]:
    """The pairs with `FIELDS`, which are None where the documents among the settings lack them."""
    if not settings.get("documents"):
        return [pair | dict.fromkeys(FIELDS) for pair in pairs]
    with in_memory(settings) as models:
        models.provide_rows("wanted", {"doc_id": "varchar"}, pairs)
        models.provide("described", models.render(DOCUMENTS))
        return with_fields(models.db, pairs, "described", *FIELDS)


def passage(document: Row) -> str:
    """What a model reads of a document, in training and in scoring alike."""
    return "\n".join(filter(None, (document["title"], document["text"])))
