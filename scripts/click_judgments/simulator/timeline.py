"""When things happened: dwell, returns and successes, in whole seconds from midnight."""

from dataclasses import dataclass

import numpy as np

from click_judgments.simulator.searches import Searches
from click_judgments.simulator.world import Array, World, stream

DAY = 86_400
LONGEST_DWELL = 900
EVENT_TYPES = ("return", "add_to_cart", "purchase")
PURCHASE_RATE = 0.4

Columns = dict[str, Array]


@dataclass(frozen=True)
class Timeline:
    """`search` in the clicks and events is an index into the day's searches."""

    shown_at: Array
    clicks: Columns
    events: Columns


def timeline(world: World, searches: Searches) -> Timeline:
    """Users click down the page. Searches fall within the day; what follows may pass midnight."""
    random = stream(world.options, 4, searches.day)
    search, place = np.nonzero(searches.clicked)
    slot, satisfied = searches.slot[search, place], searches.satisfied[search, place]

    # The two kinds of visit overlap, so a few in a hundred fall on the wrong side of 20 seconds.
    dwell = random.lognormal(np.where(satisfied, np.log(75), np.log(6)), 0.6)
    dwell = np.ceil(np.minimum(dwell, LONGEST_DWELL)).astype(int)
    spent = np.zeros_like(searches.slot)
    spent[search, place] = dwell + random.integers(2, 9, len(search))
    elapsed = np.cumsum(spent, axis=1)
    duration = elapsed[:, -1] + random.integers(5, 30, len(elapsed))
    shown_at = search_times(searches.session, duration, random)
    left_at = shown_at[search] + elapsed[search, place]
    read_at = left_at - dwell

    # Tabs are opened 1 to 4 seconds apart, and the list is seen again only after the last is read.
    pauses = np.zeros_like(spent)
    pauses[search, place] = (spent[search, place] - dwell) // 2
    in_tab = searches.uses_tabs[search]
    opened_at = shown_at[search] + np.cumsum(pauses, axis=1)[search, place]
    clicked_at = np.where(in_tab, opened_at, read_at)

    ends_session = np.diff(searches.session[search], append=-1) != 0
    in_last_search = np.diff(searches.session, append=-1)[search] != 0
    returns = ~(satisfied & ends_session & in_last_search) & world.options.log_returns
    returns &= ~in_tab | (np.diff(search, append=-1) != 0)
    quality = world.quality[
        searches.user[search] % len(world.quality), searches.query[search], slot
    ]
    adds = satisfied & (random.random(len(search)) < world.options.success_rate * quality)
    buys = adds & (random.random(len(search)) < PURCHASE_RATE)
    added_at = read_at + np.ceil(dwell * random.random(len(search))).astype(int)
    bought_at = left_at + random.integers(60, 600, len(search))

    # A cart straight from the list leaves no click.
    opens = ~adds | (random.random(len(search)) >= 0.45 * world.options.trading)
    clicks = {"search": search, "slot": slot, "second": clicked_at, "dwell": dwell}

    kind, click = np.nonzero(np.stack([returns & opens, adds, buys]))
    return Timeline(
        shown_at=shown_at,
        clicks={name: column[opens] for name, column in clicks.items()},
        events={
            "search": search[click],
            "slot": slot[click],
            "second": np.stack([left_at, added_at, bought_at])[kind, click],
            "kind": kind,
        },
    )


def search_times(session: Array, duration: Array, random: np.random.Generator) -> Array:
    """Each search starts when the one before it in its session is over."""
    first = np.searchsorted(session, session)
    last = np.searchsorted(session, session, side="right") - 1
    before = np.cumsum(duration) - duration
    offset = before - before[first]
    latest_start = np.maximum(DAY - offset[last], 0)
    start = (random.random(len(session))[first] * latest_start).astype(int)
    return np.asarray(start + offset)
