"""Turns the simulator's arrays into the product's input tables, as DuckDB queries."""

from datetime import date, timedelta

import duckdb
import numpy as np

from click_judgments.simulator.raters import rate
from click_judgments.simulator.searches import ARMS, Searches
from click_judgments.simulator.timeline import EVENT_TYPES, timeline
from click_judgments.simulator.world import DEVICES, IDENTIFIER_EVERY, Array, World

Queries = dict[str, str]


def register(db: duckdb.DuckDBPyConnection, name: str, **columns: Array) -> None:
    """Columns are broadcast against each other, one row per element."""
    spread = np.broadcast_arrays(*columns.values())
    db.register(name, {column: a.flatten() for column, a in zip(columns, spread, strict=True)})


def define_names(db: duckdb.DuckDBPyConnection, world: World) -> None:
    """Numbered names are computed, since looking them up takes most of a large log's time."""
    pair = f"(q * {world.options.documents} + slot)"
    if world.doc_ids:
        for name, texts in {"query_names": world.queries, "doc_names": world.doc_ids}.items():
            register(db, name, n=np.arange(len(texts)), text=np.array(texts, dtype=object))
        query = "(select text from query_names where n = q)"
        doc_id = f"(select text from doc_names where n = {pair} % {len(world.doc_ids)})"
    else:
        query = f"if((q + 1) % {IDENTIFIER_EVERY} = 0, 'sku-', 'query ') || q"
        doc_id = f"'d' || {pair}"
    db.execute(f"create macro query_name(q) as {query}")
    db.execute(f"create macro doc_name(q, slot) as {doc_id}")


def pick(index: str, words: tuple[str, ...]) -> str:
    return f"{list(words)}[{index} + 1]"


def date_of(world: World, day: int) -> date:
    return world.options.start + timedelta(days=day)


def day_tables(db: duckdb.DuckDBPyConnection, world: World, day: Searches) -> Queries:
    options = world.options
    times = timeline(world, day)
    placement, in_stock, _ = world.trade_on(day.day, day.query[:, None], day.slot)
    register(
        db,
        "shown",
        request=day.request[:, None],
        session=day.session[:, None],
        person=day.user[:, None],
        device=day.device[:, None],
        q=day.query[:, None],
        release=day.release[:, None],
        second=times.shown_at[:, None],
        slot=day.slot,
        arm=day.arm,
        why=placement,
        in_stock=in_stock > 0,
        original=day.original_position,
        place=np.arange(1, options.positions + 1),
    )
    for name, rows in {"clicked": times.clicks, "happened": times.events}.items():
        search = rows["search"]
        owners = {"request": day.request, "session": day.session, "q": day.query}
        register(db, name, **rows, **{column: a[search] for column, a in owners.items()})

    time = f"timestamp '{date_of(world, day.day)}' + to_seconds(second)"
    query_type = (
        ", if(starts_with(query, 'sku-'), 'identifier', 'natural_language') as query_type"
        if world.doc_ids is None
        else ""
    )
    original = ", nullif(original, place) as original_position" if options.swaps else ""
    trade = ", ['organic', 'pinned', 'sponsored'][why::int] as placement, in_stock"
    ranker = "'v' || (release + 1) as ranker"
    if options.ab_test or options.interleaving:
        column = "team" if options.interleaving else "ranker"
        ranker = f"'simulated' as experiment, {pick('arm', ARMS)} as {column}"
    dwell = ", dwell as dwell_seconds" if options.log_dwell_seconds else ""
    return {
        "impressions": f"""
            select 'r' || request as request_id, query_name(q) as query,
                doc_name(q, slot) as doc_id, place as position, {time} as shown_at,
                's' || session as session_id, 'u' || person as user_id,
                {pick("device", DEVICES)} as device, {ranker}
                {query_type} {original} {trade if options.trading else ""}
            from shown {"order by request, place" if world.doc_ids else ""}""",
        "clicks": f"""
            select 'r' || request as request_id, doc_name(q, slot) as doc_id,
                {time} as clicked_at {dwell}
            from clicked""",
        # A checkout knows its session, but not the search that led to it.
        "events": f"""
            select if(kind = {EVENT_TYPES.index("purchase")}, null, 'r' || request) as request_id,
                's' || session as session_id, {pick("kind", EVENT_TYPES)} as event_type,
                doc_name(q, slot) as doc_id, {time} as occurred_at
            from happened order by session, second, kind, request, slot""",
    }


def closing_tables(db: duckdb.DuckDBPyConnection, world: World, impressions: Array) -> Queries:
    """The human grades and the truth."""
    options = world.options
    appeal, relevance = world.mean_chances()
    register(db, "rated", **rate(world))
    register(
        db,
        "pairs",
        q=np.arange(options.queries)[:, None],
        slot=np.arange(options.documents),
        grade=world.grades,
        relevance=relevance,
        appeal=appeal,
        is_clickbait=world.is_clickbait,
        impressions=impressions,
        is_asked=impressions.sum(axis=1)[:, None] > 0,
        **world.features,
    )
    devices = len(DEVICES) if options.mobile else 1
    register(
        db,
        "curves",
        device=np.arange(devices)[:, None],
        place=np.arange(1, options.positions + 1),
        propensity=world.curves[:devices],
    )
    features = f"""
        select query_name(q) as query, doc_name(q, slot) as doc_id, {", ".join(world.features)}
        from pairs where is_asked"""
    extras = {"features": features} if world.features else {}
    if options.trading:
        register(db, "stock", in_stock=world.trade[1, -1] > 0)
        extras["documents"] = "select text as doc_id, in_stock from doc_names positional join stock"
    return extras | {
        "human_grades": """
            select query_name(rated.query) as query, doc_name(rated.query, slot) as doc_id, grade,
                'simulated' as source, 'simulated-' || rater as rater
            from rated""",
        "truth_pairs": """
            select query_name(q) as query, doc_name(q, slot) as doc_id, grade,
                round(relevance, 6) as relevance, round(appeal, 6) as appeal, is_clickbait,
                impressions
            from pairs""",
        "truth_curve": f"""
            select {pick("device", DEVICES)} as device, place as position,
                round(propensity, 6) as propensity
            from curves""",
    }
