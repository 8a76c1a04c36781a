"""An agent that is given chunks of the same documents, and cites them with a bias of its own."""

import duckdb
import numpy as np

from click_judgments.simulator.rankers import live_ranker
from click_judgments.simulator.tables import Queries, pick, register
from click_judgments.simulator.world import Array, World, stream

SECTIONS = ("overview", "details")
TEMPLATES = ("brief", "thorough")
OUTCOMES = {"accepted": 0.94, "abandoned": 0.03, "edited": 0.01, "reasked": 0.02}
SECONDS_A_DAY = 86_400


def agent_curve(positions: int) -> Array:
    """The agent reads the start best and the middle worst."""
    depth = np.linspace(0, 1, positions)
    return np.asarray(1 - 0.6 * np.sin(0.75 * np.pi * depth**0.8))


def retrieve(world: World, query: Array, random: np.random.Generator) -> Array:
    """Each answer's chunks, best first, numbered as slot x sections + section."""
    options = world.options
    score = live_ranker(world)[query]
    by_chunk = (score[:, :, None] - 0.5 * np.arange(len(SECTIONS))).reshape(len(query), -1)
    by_chunk += 0.15 * random.standard_normal(by_chunk.shape)
    return np.argsort(-by_chunk, axis=1)[:, : options.positions]


def answers(world: World) -> dict[str, Array]:
    """Columns by [answer, position]."""
    options = world.options
    random = stream(options, 20)
    answer = np.arange(options.answers)[:, None]
    shape = (options.answers, options.positions)
    query = random.choice(options.queries, answer.shape, p=world.popularity)
    is_shuffled = random.random(answer.shape) < options.shuffled
    original = np.argsort(random.random(shape) * is_shuffled, axis=1, kind="stable")
    chunk = np.take_along_axis(retrieve(world, query[:, 0], random), original, axis=1)
    slot, section = np.divmod(chunk, len(SECTIONS))

    # The earlier model is taken in by clickbait.
    is_earlier = answer < options.earlier_agent * options.answers
    quality = world.mean_quality[query, slot]
    quality = np.where(is_earlier & world.is_clickbait[query, slot], 1, quality)
    chance = (0.03 + 0.87 * quality) * np.where(section == 0, 1, 0.4)
    return {
        "answer": answer,
        "q": query,
        "is_one_off": random.random(answer.shape) < options.one_off_questions,
        "person": random.integers(options.user_count, size=answer.shape),
        "second": np.sort(random.integers(options.days * SECONDS_A_DAY, size=answer.shape), axis=0),
        "is_earlier": is_earlier,
        "template": random.integers(len(TEMPLATES), size=answer.shape),
        "ending": random.choice(len(OUTCOMES), answer.shape, p=list(OUTCOMES.values())),
        "is_shuffled": is_shuffled,
        "slot": slot,
        "section": section,
        "original": original + 1,
        "place": np.arange(1, options.positions + 1),
        "cited": random.random(shape) < chance * agent_curve(options.positions),
    }


def agent_tables(db: duckdb.DuckDBPyConnection, world: World) -> Queries:
    options = world.options
    if not options.answers:
        return {}
    register(db, "answered", **answers(world))
    register(
        db,
        "agent_curve",
        place=np.arange(1, options.positions + 1),
        propensity=agent_curve(options.positions),
    )
    return {
        "retrievals": f"""
            select 'a' || answer as answer_id,
                query_name(q) || if(is_one_off, ' like order ' || answer, '') as query,
                doc_name(q, slot) || '#' || {pick("section", SECTIONS)} as chunk_id,
                doc_name(q, slot) as parent_id, place as position,
                if(is_shuffled, original, null) as original_position, cited,
                timestamp '{options.start}' + to_seconds(second) as answered_at,
                'u' || person as user_id, if(is_earlier, 'agent-1', 'agent-2') as model,
                {pick("template", TEMPLATES)} as prompt_template, 'sections' as chunking_version,
                {pick("ending", tuple(OUTCOMES))} as outcome
            from answered""",
        "truth_agent_curve": """
            select place as position, round(propensity, 6) as propensity from agent_curve""",
    }
