"""The serving side of an interleaved test. Standard library only: import it, or copy it."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple


class Drafted(NamedTuple):
    """One result as served. Log every field, and the test's name as `experiment`."""

    doc_id: str
    position: int
    team: str | None


def interleave(
    control: Sequence[str],
    challenger: Sequence[str],
    session_id: str,
    query: str,
    *,
    teams: tuple[str, str] = ("control", "challenger"),
    salt: str = "interleaving",
) -> list[Drafted]:
    """Team draft: in each round both rankers add their best result that is left, in an order that a
    coin decides. A result has no team if both chose it, or if the other ranker had none left.

    The page is as long as the longer list. The same session and query always get the same page.
    """
    page: dict[str, str | None] = {}
    length = max(len(set(control)), len(set(challenger)))
    while len(page) < length:
        picks = {
            doc_id: team
            for ranking, team in zip((control, challenger), teams, strict=True)
            for doc_id in [doc_id for doc_id in ranking if doc_id not in page][:1]
        }
        toss = f"{salt}\0{session_id}\0{query}\0{len(page)}".encode("utf-8", "surrogatepass")
        for doc_id in reversed(picks) if hashlib.sha256(toss).digest()[0] % 2 else picks:
            page[doc_id] = picks[doc_id] if len(picks) == 2 else None
    return [Drafted(doc_id, n, page[doc_id]) for n, doc_id in enumerate(page, 1)][:length]
