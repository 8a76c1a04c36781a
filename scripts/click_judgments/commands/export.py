"""`judgments export`: write a version of the labels for another tool."""

from inspect import signature
from typing import Any

from click_judgments.exports.request import Request


def command(**options: Any) -> None:
    """Write a version of the labels for another tool, or to commit."""
    from click_judgments.exports.formats import export

    export(Request(**options))


command.__signature__ = signature(Request)  # type: ignore[attr-defined]
