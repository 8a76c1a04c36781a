"""Judgment lists for tools that run each query against a search engine."""

import json
import re
from operator import itemgetter
from typing import Any

from click_judgments.errors import UserError
from click_judgments.exports.text import grouped, spreadsheet
from click_judgments.warehouse import Row

NOT_TEXT = re.compile(r"[0-9a-f]{64}|\[erased \d+\]")
PLACEHOLDER = "{{query}}"
DEFAULT_REQUEST = {"query": {"multi_match": {"query": PLACEHOLDER, "lenient": True}}}
# _rank_eval refuses a request with any of these, none of which changes a ranking.
NOT_FOR_RANK_EVAL = ("aggs", "aggregations", "highlight", "suggest", "explain", "profile")
# A Workbench list is one document, in which each query and each rating is a nested object.
WORKBENCH_OBJECTS = 10_000
WORKBENCH_NAME_LENGTH = 50
WORKBENCH_QUERY = re.compile(r'[^"\\<>\r\n]{1,2000}')
# Escapes differ between Querqy's releases and between engines, so text that needs one is left out.
QUERQY_SYNTAX = re.compile(r'["\\#\x00-\x1f]|%%|=>')
QUERQY_INPUT_SYNTAX = re.compile(r"[*:]|(^| )[-+]\S")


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


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def quepid(grades: list[Row]) -> str:
    """Quepid strips a leading space, so that guard leaves the query as it was."""
    return spreadsheet(
        ("query", "docid", "rating"), map(itemgetter("query", "doc_id", "grade"), grades), guard=" "
    )


def fits_quepid_csv(row: Row) -> bool:
    """Quepid refuses a whole file over a line with an extra comma, unless it has just two quotes.
    It also takes every line break for the end of a row."""
    _, line, *more = quepid([row]).removesuffix("\n").split("\n")
    return not more and (line.count(",") == 2 or line.count('"') == 2)


def quepid_rre(grades: list[Row]) -> str:
    """The Rated Ranking Evaluator's JSON, which Quepid imports whatever the text."""
    queries = [
        {
            "placeholders": {"$query": query},
            "relevant_documents": {
                grade: [row["doc_id"] for row in same]
                for grade, same in grouped(group, "grade").items()
            },
        }
        for query, group in grouped(grades, "query").items()
    ]
    return as_json({"queries": queries})


def fits_querqy(row: Row) -> bool:
    query = row["query"]
    return not (QUERQY_SYNTAX.search(query + row["doc_id"]) or QUERQY_INPUT_SYNTAX.search(query))


def querqy_rule(row: Row, id_query: str) -> str:
    """Quotes tie a rule to the whole query, and `*` hands the rest of a line to the engine.
    Querqy merges the rules of one query."""
    direction = "UP" if row["action"] == "boost" else "DOWN"
    document = id_query.replace("{{id}}", row["doc_id"])
    return f'"{row["query"]}" =>\n  {direction}(100): * {document}\n'


def workbench_lists(grades: list[Row], title: str) -> list[str]:
    """As many lists as it takes, each of whole queries."""
    parts: list[list[Row]] = []
    room = 0
    for query, group in grouped(grades, "query").items():
        objects = 1 + len(group)
        if objects > WORKBENCH_OBJECTS:
            raise UserError(f"{query} has {len(group):,} grades, more than a Workbench list holds.")
        if objects > room:
            parts.append([])
            room = WORKBENCH_OBJECTS
        parts[-1] += group
        room -= objects
    return [
        workbench_list(part, title, f", {n} of {len(parts)}" if parts[1:] else "")
        for n, part in enumerate(parts, 1)
    ]


def workbench_list(grades: list[Row], title: str, ending: str) -> str:
    name = title[: WORKBENCH_NAME_LENGTH - len(ending)] + ending
    ratings = [
        {
            "query": query,
            "ratings": [{"docId": row["doc_id"], "rating": f"{row['grade']:.3f}"} for row in group],
        }
        for query, group in grouped(grades, "query").items()
    ]
    return as_json({"name": name, "type": "IMPORT_JUDGMENT", "judgmentRatings": ratings})


def rank_eval(grades: list[Row], index: str, request: Any) -> str:
    requests = [
        {
            "id": str(group[0]["query_id"]),
            "request": filled(request, query),
            "ratings": [
                {"_index": index, "_id": row["doc_id"], "rating": row["grade"]} for row in group
            ],
        }
        for query, group in grouped(grades, "query").items()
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
