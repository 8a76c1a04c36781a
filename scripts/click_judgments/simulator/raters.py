"""Simulated human grades: the true quality, seen with error."""

import numpy as np

from click_judgments.simulator.world import Array, World, as_grade, stream


def rate(world: World) -> dict[str, Array]:
    """Queries are drawn by popularity, and their documents at random, shown or not."""
    options = world.options
    random = stream(options, 5)
    waiting_time = random.exponential(size=options.queries) / np.maximum(world.popularity, 1e-300)
    query = np.sort(np.argsort(waiting_time)[: options.graded_queries])
    shuffled = np.argsort(random.random((len(query), options.documents)))
    slot = np.sort(shuffled[:, : options.grades_per_query])
    query, slot, rater = (
        column.ravel()
        for column in np.broadcast_arrays(
            query[:, None, None], slot[:, :, None], np.arange(1, options.raters + 1)
        )
    )
    seen = world.mean_quality[query, slot]
    seen = seen + options.rater_noise * random.standard_normal(len(seen))
    return {"query": query, "slot": slot, "rater": rater, "grade": as_grade(seen)}
