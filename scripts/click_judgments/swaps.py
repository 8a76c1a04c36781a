"""The serving side of the position experiment. Standard library only: import it, or copy it."""

import hashlib
import itertools
import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

HASH_BYTES = 6  # 48 bits are exact in any language's double


class Shown(NamedTuple):
    """One result as served. Log every field, for every search, swapped or not."""

    doc_id: str
    position: int
    original_position: int
    display_probability: float
    eligible: bool
    swap_moves: str  # where it could have gone: none, up, down or both


def stable_hash(*parts: str) -> int:
    digest = hashlib.sha256("\0".join(parts).encode("utf-8", "surrogatepass")).digest()
    return int.from_bytes(digest[:HASH_BYTES], "big")


def swap(
    results: Sequence[str],
    session_id: str | None,
    query: str,
    *,
    eligible: Collection[str],
    may_lead: Collection[str] | None = None,
    rate: float = 0.02,
    depth: int = 10,
    salt: str = "position",
) -> list[Shown]:
    """The results in the order to show, with one adjacent pair swapped in `rate` of sessions.

    Only `eligible` results move. If `may_lead` is given, only those can rise to first place.
    A search without a session is left alone: all such searches would share one draw.
    """
    if not 0 <= rate <= 1:
        raise ValueError(f"rate must be from 0 to 1, not {rate}")
    if depth < 2:
        raise ValueError(f"depth must be at least 2, not {depth}")
    if isinstance(eligible, str) or isinstance(may_lead, str):
        raise TypeError("eligible and may_lead are collections of ids, not one id")

    allowed = {
        upper
        for upper, (above, below) in enumerate(itertools.pairwise(results[:depth]))
        if session_id and rate and above in eligible and below in eligible
        if upper > 0 or may_lead is None or below in may_lead
    }
    order = list(range(len(results)))
    if session_id and stable_hash(salt, "who", session_id) < rate * 256**HASH_BYTES:
        # A barred pair is not redrawn, so no pair's chance depends on the rest of the list.
        upper = stable_hash(salt, "pair", session_id, query) % (depth - 1)
        if upper in allowed:
            order[upper : upper + 2] = upper + 1, upper

    chance = rate / (depth - 1)
    shown = []
    for place, origin in enumerate(order):
        up, down = origin - 1 in allowed, origin in allowed
        shown.append(
            Shown(
                doc_id=results[origin],
                position=place + 1,
                original_position=origin + 1,
                display_probability=1 - chance * (up + down) if place == origin else chance,
                eligible=results[origin] in eligible,
                swap_moves=("none", "up", "down", "both")[up + 2 * down],
            )
        )
    return shown


def searches_needed(click_rates: Sequence[float], log_se: float = 0.05, rate: float = 0.02) -> int:
    """Searches until the curve's mean standard error, below position 1, is `log_se`.

    `click_rates` are the raw rates at positions 1, 2, ... down to the depth of the swaps.
    Holds for queries that recur, with every pair eligible.
    """
    if len(click_rates) < 2 or not all(0 < clicks < 1 for clicks in click_rates):
        raise ValueError("click_rates needs two or more rates, each between 0 and 1")
    if log_se <= 0 or not 0 < rate <= 1:
        raise ValueError("log_se must be above 0, and rate above 0 and at most 1")
    # Each step down the list is measured by the clicks on the two results that changed places.
    steps = [(1 - (a + b) / 2) / (a + b) for a, b in itertools.pairwise(click_rates)]
    mean_se_of_one_swap = sum(map(math.sqrt, itertools.accumulate(steps))) / len(steps)
    return math.ceil((mean_se_of_one_swap / log_se) ** 2 * len(steps) / rate)
