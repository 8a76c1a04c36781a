"""Judgment lists for tools that run each query against a search engine."""

import json
import re
from typing import Any

from click_judgments.errors import UserError
from click_judgments.exports.text import spreadsheet
from click_judgments.warehouse import Row

NOT_TEXT = re.compile(r"[0-9a-f]{64}|\[erased \d+\]")
PLACEHOLDER = "{{query}}"
DEFAULT_REQUEST = {"query": {"multi_match": {"query": PLACEHOLDER, "lenient": True}}}


def searchable(grades: list[Row]) -> list[Row]:
    """These tools know a query by its text alone."""
    contexts = sorted({row["context"] for row in grades if row["context"]})
    if len(contexts) > 1:
        raise UserError(
            "This format has no place for a context. "
            f"Choose one with --context: {', '.join(contexts[:20])}."
        )
    kept = [row for row in grades if row["query"] and not NOT_TEXT.fullmatch(row["query"])]
    if not kept:
        raise UserError("This format needs query text, and these queries are hashed or erased.")
    return kept


def by_query(grades: list[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in grades:
        groups.setdefault(row["query"], []).append(row)
    return groups


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def quepid(grades: list[Row]) -> str:
    """Quepid strips a leading space, so that guard leaves the query as it was."""
    cells = [(row["query"], row["doc_id"], row["grade"]) for row in grades]
    return spreadsheet(("query", "docid", "rating"), cells, guard=" ")


def workbench(grades: list[Row], title: str) -> str:
    ratings = [
        {
            "query": query,
            "ratings": [{"docId": row["doc_id"], "rating": f"{row['grade']:.3f}"} for row in group],
        }
        for query, group in by_query(grades).items()
    ]
    return as_json({"name": title, "type": "IMPORT_JUDGMENT", "judgmentRatings": ratings})


def rank_eval(grades: list[Row], index: str, request: Any) -> str:
    requests = [
        {
            "id": str(group[0]["query_id"]),
            "request": filled(request or DEFAULT_REQUEST, query),
            "ratings": [
                {"_index": index, "_id": row["doc_id"], "rating": row["grade"]} for row in group
            ],
        }
        for query, group in by_query(grades).items()
    ]
    return as_json({"requests": requests, "metric": {"dcg": {"k": 10, "normalize": True}}})


def filled(template: Any, query: str) -> Any:
    """Works on parsed JSON, so that no query can change the shape of the request."""
    if isinstance(template, dict):
        return {key: filled(value, query) for key, value in template.items()}
    if isinstance(template, list):
        return [filled(value, query) for value in template]
    return template.replace(PLACEHOLDER, query) if isinstance(template, str) else template


def parse_request(text: bytes) -> Any:
    try:
        request = json.loads(text)
    except ValueError as error:
        raise UserError(f"--request is not JSON: {error}.") from error
    if not isinstance(request, dict) or filled(request, "") == request:
        raise UserError(f'--request must be a search body with "{PLACEHOLDER}" in it.')
    return request
