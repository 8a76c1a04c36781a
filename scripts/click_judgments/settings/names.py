"""The names of the inputs, and how a setting is spelt."""

from typing import Any

PREFIX = "judgments__"
INPUTS = {
    "impressions": "One row per result shown",
    "clicks": "One row per click",
    "events": "Returns to the list, and success events",
    "human_grades": "Grades that people gave",
    "ubi": "OpenSearch User Behavior Insights queries and events",
    "retrievals": "One row per chunk given to an agent",
    "runs": "Results of rankers to score",
    "documents": "One row per document: its title and text, and a variant's parent",
    "model_scores": "A model's scores of queries and documents",
    "query_aliases": "Spellings whose evidence is pooled with another query's",
    "topics": "Query text for TREC qrels and runs",
    "seed_curve": "A position curve of your own",
}


def prefixed(name: str) -> str:
    return PREFIX + name.strip().removeprefix(PREFIX).replace("-", "_")


def is_table(location: str) -> bool:
    return location.replace(" ", "").startswith(("{{ref(", "{{source("))


def is_remote(location: str) -> bool:
    """Whether an input is anything but a local file."""
    return is_table(location) or "://" in location


def listed(value: Any) -> list[Any]:
    """An input is one location, or a list of them."""
    return value if isinstance(value, list) else [value]
