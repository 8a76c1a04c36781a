"""Writes the simulated exchanges of a help desk's agent, as Anthropic's API would log them.

Each question is given four passages in a random order. The agent usually cites the current
instructions. A withdrawn page repeats the question's words more closely, and misleads a model that
has not seen this site.
"""

import json
import random
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

THINGS = [
    *("tent", "kayak", "stove", "headlamp", "compass", "hammock", "bicycle", "backpack"),
    *("lantern", "cooler", "helmet", "harness", "paddle", "kettle", "tarp", "watch"),
    *("radio", "flask", "mattress", "jacket", "sled", "drone", "camera", "scooter"),
]
TASKS = {
    "clean": "Wipe it with warm soapy water and let it dry in the shade.",
    "store": "Keep it dry and loosely packed, away from heat.",
    "repair": "Order the spare part from your account page and follow its leaflet.",
    "return": "Print a label within thirty days and drop the parcel at any post office.",
    "register": "Enter its serial number on your account page.",
    "recycle": "Bring it to one of our shops, and we take it back for free.",
}
CHANCE_OF_A_CITATION = {"current": 0.85, "withdrawn": 0.05, "advert": 0.05, "other": 0.02}
ASKINGS = 12


def passages(task: str, thing: str) -> dict[str, str]:
    other = next(name for name in TASKS if name != task)
    return {
        "current": f"Your {thing}. {TASKS[task]}",
        "withdrawn": f"How to {task} a {thing}. This page is withdrawn, and no longer applies.",
        "advert": f"Our new {thing} comes in three colours, and is easy to {task}.",
        "other": f"How to {other} a {thing}: see the guide on that subject.",
    }


def exchange(task: str, thing: str, number: int, dice: random.Random) -> dict[str, Any]:
    given = list(passages(task, thing).items())
    dice.shuffle(given)
    results = [
        {
            "type": "search_result",
            "source": f"help/{thing}/{task}/{kind}",
            "title": "Help",
            "content": [{"type": "text", "text": text}],
            "citations": {"enabled": True},
        }
        for kind, text in given
    ]
    citations = [
        {"type": "search_result_location", "search_result_index": index, "cited_text": text}
        | {"source": results[index]["source"], "start_block_index": 0, "end_block_index": 1}
        for index, (kind, text) in enumerate(given)
        if dice.random() < CHANCE_OF_A_CITATION[kind]
    ]
    question = {"type": "text", "text": f"How do I {task} my {thing}?"}
    return {
        "user_id": f"user-{number}",
        "request": {"messages": [{"role": "user", "content": [*results, question]}]},
        "response": {
            "id": f"answer-{number}",
            "type": "message",
            "role": "assistant",
            "model": "simulated-agent",
            "stop_reason": "end_turn",
            "content": [{"type": "text", "text": "Here is how.", "citations": citations}],
        },
    }


def exchanges() -> Iterator[dict[str, Any]]:
    dice = random.Random(0)
    for number, (task, thing, _) in enumerate(product(TASKS, THINGS, range(ASKINGS))):
        yield exchange(task, thing, number, dice)


def write(path: Path) -> Path:
    path.write_text("".join(json.dumps(record) + "\n" for record in exchanges()))
    return path
