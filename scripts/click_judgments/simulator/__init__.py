"""Search logs with known truth.

`simulate(options, folder)` writes a log. `make_world(options)` and `days(world)` give the same
log as arrays, and `count(world)` as counts.
"""

from click_judgments.settings.simulation import Options
from click_judgments.simulator.counts import Counts, count
from click_judgments.simulator.files import Layout, Log, simulate, write
from click_judgments.simulator.searches import Searches, days
from click_judgments.simulator.world import World, make_world

__all__ = [
    "Counts",
    "Layout",
    "Log",
    "Options",
    "Searches",
    "World",
    "count",
    "days",
    "make_world",
    "simulate",
    "write",
]
