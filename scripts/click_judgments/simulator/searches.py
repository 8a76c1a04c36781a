"""One day's searches: who asked what, what was shown, and what was clicked."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from click_judgments.interleaving import interleave
from click_judgments.simulator.world import SPONSORED, Array, World, stream

ARMS = ("control", "challenger")
LONGEST_SESSION = 8
LEAST_APPEAL_TO_OPENERS = 0.9


@dataclass(frozen=True)
class Searches:
    """Arrays by [search], or by [search, position - 1] from `slot` on."""

    day: int
    request: Array
    session: Array
    user: Array
    device: Array
    query: Array
    release: Array
    uses_tabs: Array
    slot: Array
    arm: Array  # 0 for the control, 1 for the challenger, -1 for neither
    original_position: Array
    clicked: Array
    satisfied: Array


def days(world: World) -> Iterator[Searches]:
    options = world.options
    shape = (2, options.user_count)
    is_mobile, is_trusting = stream(options, 2).random(shape) < [[options.mobile], [options.trust]]
    opens_everything, uses_tabs = stream(options, 8).random(shape) < [
        [options.open_everything],
        [options.tabs],
    ]
    draw, zeal = stream(options, 12).random((2, options.user_count, 1))
    for day in range(options.days):
        random = stream(options, 3, day)
        first, end = (options.requests * d // options.days for d in (day, day + 1))
        request = np.arange(first, end)
        session, user = sessions(world, request, random)
        query = random.choice(options.queries, len(request), p=world.popularity)
        # Each of five slow bots keeps asking one common query.
        is_bot = user < options.trading * 0.03 * options.user_count
        user[is_bot] %= 5
        query[is_bot] = 10 * user[is_bot] % options.queries
        release = request * options.releases // options.requests
        device = is_mobile[user].astype(np.int8)

        quality = world.quality[user % len(world.quality), query]
        # Adverts come first, then pins.
        score = quality + world.ranker_error[release, query] + 100 * world.trade_on(day, query)[0]
        control, challenger = (
            np.argsort(np.where(world.is_retrievable[query], -scores, np.inf), kind="stable")
            for scores in (
                score,
                score - options.challenger_gain * world.ranker_error[release, query],
            )
        )
        arm = np.broadcast_to(draw[user] < options.ab_test, control.shape).astype(int)
        ranking = np.where(arm, challenger, control)
        if options.interleaving:
            draft(ranking, arm, challenger[:, : options.positions], session, query)
        order = swapped_order(world, len(request), random)
        slot = np.take_along_axis(ranking, order, axis=1)

        placement, in_stock, season = world.trade_on(day, query[:, None], slot)
        appeal, relevance = world.chances(
            np.take_along_axis(quality, slot, axis=1) * in_stock * season,
            world.is_clickbait[query[:, None], slot],
            query,
        )
        lure = world.lure[query[:, None], slot] * np.where(placement == SPONSORED, 0.25, 1)
        lure = lure * (1 + options.keenness * (2 * zeal[user] - 1))
        appeal, relevance = appeal * lure, relevance * lure
        appeal = np.maximum(appeal, LEAST_APPEAL_TO_OPENERS * opens_everything[user, None])
        clicked = random.random(slot.shape) < world.curves[device] * appeal
        clicked[:, 0] |= is_trusting[user]
        satisfied = clicked & (random.random(slot.shape) * appeal < relevance)
        clicked[is_bot], satisfied[is_bot] = slot[is_bot] % 10 == 0, False
        leaves = satisfied & (random.random(slot.shape) < options.stop_when_satisfied)
        leaves &= ~uses_tabs[user, None]
        present = np.cumsum(leaves, axis=1) == leaves
        yield Searches(
            day=day,
            request=request,
            session=session,
            user=user,
            device=device,
            query=query,
            release=release,
            uses_tabs=uses_tabs[user],
            slot=slot,
            arm=np.take_along_axis(arm, order, axis=1),
            original_position=order + 1,
            clicked=clicked & present,
            satisfied=satisfied & present,
        )


def sessions(world: World, request: Array, random: np.random.Generator) -> tuple[Array, Array]:
    """The session of each search, numbered by its first request, and its user."""
    index = np.arange(len(request))
    starts = random.random(len(request)) >= world.options.search_again
    first = np.maximum.accumulate(np.where(starts, index, 0))
    first = index - (index - first) % LONGEST_SESSION
    users, keenness = world.options.user_count, world.options.keenness
    user = random.integers(users, size=len(request))[first]
    return request[first], (user * (user / users) ** keenness).astype(int)


def draft(ranking: Array, arm: Array, challenger: Array, session: Array, query: Array) -> None:
    """Interleaves each search's first page in place, as a search service would."""
    for n, theirs in enumerate(challenger.tolist()):
        ours = ranking[n, : len(theirs)].tolist()
        for place, result in enumerate(interleave(ours, theirs, session[n], query[n])):
            ranking[n, place] = result.doc_id
            arm[n, place] = ARMS.index(result.team) if result.team else -1


def swapped_order(world: World, searches: int, random: np.random.Generator) -> Array:
    """For each place on each page, the place where the ranker had put its result, from 0."""
    positions = world.options.positions
    order = np.tile(np.arange(positions), (searches, 1))
    chosen = np.flatnonzero(random.random(searches) < world.options.swaps)
    upper = random.integers(positions - 1, size=searches)[chosen]
    order[chosen, upper] += 1
    order[chosen, upper + 1] -= 1
    return order
