"""Titles and text for pairs that people or a model are to grade."""

from collections.abc import Mapping, Sequence
from typing import Any

from click_judgments.rendering.sql_models import in_memory
from click_judgments.warehouse import Row

# A document's row for the pair's own context comes before one for any.
DESCRIBED = """
    select number, title, text, url
    from pairs
    inner join {{ ref('judgments__stg_documents') }} as documents using (doc_id)
    where fault is null and coalesce(documents.context, 'all') in (pairs.context, 'all')
    qualify row_number() over (
        partition by number
        order by documents.context = pairs.context desc nulls last, text, title, url
    ) = 1
"""
FIELDS = ("title", "text", "url")


def described(pairs: Sequence[Row], settings: Mapping[str, Any]) -> list[Row]:
    """The pairs with `FIELDS`, which are None where the documents among the settings lack them."""
    found = {}
    if settings.get("documents"):
        with in_memory(settings) as models:
            numbered = [pair | {"number": number} for number, pair in enumerate(pairs)]
            columns = {"number": "bigint", "doc_id": "varchar", "context": "varchar"}
            models.provide_rows("pairs", columns, numbered)
            found = {row.pop("number"): row for row in models.rows(DESCRIBED)}
    return [pair | found.get(n, dict.fromkeys(FIELDS)) for n, pair in enumerate(pairs)]


def passage(document: Row) -> str:
    """What a model reads of a document, in training and in scoring alike."""
    return "\n".join(filter(None, (document["title"], document["text"])))
