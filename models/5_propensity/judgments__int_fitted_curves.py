"""Fits the position curve from counts: one row per source, method, segment and position.

P(click) = propensity(cell) x relevance(pair), where a cell is a position on one page of one
segment. Given how many clicks a pair got, *where* they fell does not depend on its relevance, so
the fit maximises that conditional likelihood, by Newton steps on log propensity.

A host project cannot import our package, so this file stands alone on NumPy.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The smoothing prior, as standard deviations of log propensity against log position.
SLOPE_SD = 10.0  # any power law is as good as another
SLOPE_DRIFT_SD = 0.3  # the slope changes slowly
STEP_SD = 0.12  # a fold or a bump moves one step; less beyond FULL_STEPS positions
FULL_STEPS = 10

MAX_ROUNDS = 50
TOLERANCE = 1e-8
LONGEST_STEP = 2.0
MAX_CELLS = 2_000
CHUNK = 2_000_000
DECIMALS = 9

COLUMNS = {
    "source": "text",
    "method": "text",
    "segment": "text",
    "page_offset": "integer",
    "position": "integer",
    "propensity": "double",
    "log_se": "double",
    "basis": "text",
    "converged": "boolean",
    "rounds": "integer",
}


class Point(NamedTuple):
    segment: Any
    page_offset: int
    position: int
    propensity: float
    log_se: float
    basis: str
    converged: bool
    rounds: int


class Table:
    """A sparse table of pairs by cells, sorted so that the input's order plays no part."""

    def __init__(self, pair: Array, cell: Array, shown: Array, clicks: Array, cells: int) -> None:
        _, pair, size = np.unique(pair, return_inverse=True, return_counts=True)
        informative = (size > 1) & (np.bincount(pair, clicks) > 0)
        order = np.argsort((size[pair] * len(size) + pair) * cells + cell)
        order = order[informative[pair[order]]]
        self.pair = np.cumsum(np.diff(pair[order], prepend=-1) != 0) - 1
        self.cell, self.cells = cell[order], cells
        self.shown, self.clicks = shown[order].astype(float), clicks[order].astype(float)
        self.sizes, self.pairs_of_size = np.unique(size[informative], return_counts=True)
        self.pair_clicks = self.by_pair(self.clicks)

    def by_pair(self, values: Array) -> Array:
        """Each row's total over its pair."""
        return np.asarray(np.bincount(self.pair, values)[self.pair])

    def by_cell(self, values: Array) -> Array:
        return np.bincount(self.cell, values, minlength=self.cells)

    def blocks(self) -> Iterator[tuple[slice, int]]:
        """Runs of rows whose pairs have the same number of cells."""
        start = 0
        for size, pairs in zip(self.sizes, self.pairs_of_size, strict=True):
            end = start + size * pairs
            step = size * max(CHUNK // min(size * size, 8 * self.cells), 1)
            for first in range(start, end, step):
                yield slice(first, min(first + step, end)), size
            start = end

    def cross(self, left: Array, right: Array) -> Array:
        """Cells by cells: the sum over pairs of left in one cell times right in the other."""
        total = np.zeros((self.cells, self.cells))
        for rows, size in self.blocks():
            cell, a, b = (x[rows].reshape(-1, size) for x in (self.cell, left, right))
            if size * size < 4 * self.cells:
                index = cell[:, :, None] * self.cells + cell[:, None]
                products = a[:, :, None] * b[:, None]
                total += np.bincount(index.ravel(), products.ravel(), total.size).reshape(
                    total.shape
                )
            else:
                dense = np.zeros((2, len(cell), self.cells))
                dense[:, np.arange(len(cell))[:, None], cell] = a, b
                total += dense[0].T @ dense[1]
        return total

    def shares(self, log_curve: Array) -> Array:
        """The share of its pair's clicks that each row should get."""
        examinations = self.shown * np.exp(log_curve)[self.cell]
        return np.asarray(examinations / self.by_pair(examinations))


def linked(table: Table, reference: int) -> Array:
    """Cells that clicks tie to the reference in both directions, so that their ratio is finite."""
    beats = table.cross(table.clicks, table.shown) > 0

    def reach(edges: Array) -> Array:
        reached = frontier = np.arange(table.cells) == reference
        while frontier.any():
            frontier = edges[frontier].any(axis=0) & ~reached
            reached = reached | frontier
        return np.asarray(reached)

    return np.asarray(reach(beats) & reach(beats.T))


def bend_penalty(page: Array, slot: Array) -> Array:
    """The prior's precision matrix. A power law costs almost nothing; pages never touch."""
    penalty = np.zeros((len(page), len(page)))
    for number in np.unique(page):
        cells = np.flatnonzero(page == number)
        x = np.log(slot[cells])
        width, middle = np.diff(x), (x[1:] + x[:-1]) / 2
        slopes = SLOPE_SD**2 + SLOPE_DRIFT_SD**2 * np.minimum.outer(middle, middle)
        steps = STEP_SD**2 * np.minimum(np.diff(slot[cells]), FULL_STEPS * width)
        covariance = np.outer(width, width) * slopes + np.diag(steps)
        difference = np.diff(np.eye(len(cells)), axis=0)
        penalty[np.ix_(cells, cells)] = difference.T @ np.linalg.solve(covariance, difference)
    return penalty


def information(table: Table, share: Array) -> Array:
    expected = table.pair_clicks * share
    return np.asarray(np.diag(table.by_cell(expected)) - table.cross(expected, share))


def maximise(table: Table, penalty: Array, free: Array, max_rounds: int) -> tuple[Array, bool, int]:
    """The log curve, whether it converged, and the rounds taken."""

    def objective(log_curve: Array) -> float:
        likelihood = np.sum(table.clicks * np.log(table.shares(log_curve)))
        return float(likelihood - log_curve @ penalty @ log_curve / 2)

    log_curve = np.zeros(table.cells)
    best = objective(log_curve)
    for rounds in range(1, max_rounds + 1):
        share = table.shares(log_curve)
        gradient = table.by_cell(table.clicks - table.pair_clicks * share) - penalty @ log_curve
        curvature = information(table, share) + penalty
        step = np.zeros(table.cells)
        step[free] = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        length = np.abs(step).max()
        if length < TOLERANCE:
            return log_curve + step, True, rounds
        step *= min(1, LONGEST_STEP / length)
        rounding_error = 1e-10 * (1 + abs(best))
        while (reached := objective(log_curve + step)) < best - rounding_error:
            step /= 2
        log_curve, best = log_curve + step, reached
    return log_curve, False, max_rounds


def score_variance(table: Table, log_curve: Array) -> Array:
    """The variance of the gradient: binomial, and wider where the counts scatter more than that."""
    share = table.shares(log_curve)
    total = table.pair_clicks
    # n p^2, estimated without bias even for a pair with one click.
    own = share**2 / table.shown
    squared = total * (total - 1) * own / np.maximum(1 - table.by_pair(own), 1e-12)
    variance = np.maximum(total * share - squared, 0)

    pair_variance = table.by_pair(variance)
    residual_variance = variance * (1 - 2 * share) + share**2 * pair_variance
    weight = 1 / (1 + residual_variance)
    scatter = np.sum(weight * (table.clicks - total * share) ** 2)
    dispersion = max(1, scatter / max(np.sum(weight * residual_variance), 1))

    mixed = table.cross(variance - share * pair_variance / 2, share)
    return np.asarray(dispersion * (np.diag(table.by_cell(variance)) - mixed - mixed.T))


def standard_errors(table: Table, log_curve: Array, penalty: Array, free: Array) -> Array:
    """A sandwich estimate. The penalty in its middle stands for the bias that smoothing adds."""
    inner = np.ix_(free, free)
    bread = np.linalg.inv((information(table, table.shares(log_curve)) + penalty)[inner])
    meat = (score_variance(table, log_curve) + penalty)[inner]
    errors = np.zeros(table.cells)
    errors[free] = np.sqrt(np.maximum(np.sum(bread @ meat * bread, axis=1), 0))
    return errors


def number_cells(*columns: Array) -> tuple[Array, list[Array]]:
    """Each row's cell, numbered in sorted order, and the columns' values by cell."""
    values = [np.unique(column) for column in columns]
    shape = [len(distinct) for distinct in values]
    key = np.ravel_multi_index(
        [v.searchsorted(c) for v, c in zip(values, columns, strict=True)], shape
    )
    keys = np.unique(key)
    by_cell = [v[index] for v, index in zip(values, np.unravel_index(keys, shape), strict=True)]
    return keys.searchsorted(key), by_cell


def fit(
    pair_key: Array,
    position: Array,
    impressions: Array,
    clicks: Array,
    segment: Array | None = None,
    page_offset: Array | None = None,
    smooth: bool = True,
    max_rounds: int = MAX_ROUNDS,
) -> list[Point]:
    """The curve, from one entry per pair and cell. Empty when nothing is linked to position 1."""
    if not np.any(clicks):
        return []
    segment = np.full(len(position), "all") if segment is None else segment
    page_offset = np.zeros_like(position) if page_offset is None else page_offset
    cell, (segments, offsets, positions) = number_cells(segment, page_offset, position)
    volume = np.bincount(cell, impressions)
    segment_number, (names,) = number_cells(segments)
    largest = names[np.bincount(segment_number, volume).argmax()]
    is_reference = (segments == largest) & (offsets == 0) & (positions == 1)
    if not is_reference.any():
        return []

    def table_of(kept: Array) -> Table:
        rows = kept[cell] & (impressions > 0)
        renumbered = (np.cumsum(kept) - 1)[cell[rows]]
        return Table(pair_key[rows], renumbered, impressions[rows], clicks[rows], int(kept.sum()))

    kept = is_reference.copy()
    kept[np.argsort(-volume, kind="stable")[:MAX_CELLS]] = True
    table = table_of(kept)
    measured = np.zeros_like(kept)
    measured[kept] = linked(table, int(is_reference[kept].argmax()))
    if measured.sum() < 2:
        return []

    # Smoothing reaches the rest of a page once two measured cells give it a slope.
    page, _ = number_cells(segments, offsets)
    kept &= measured | (smooth & (np.bincount(page, measured)[page] >= 2))
    if kept.sum() < table.cells:
        table = table_of(kept)
    slot = positions - offsets
    slot = np.where(np.bincount(page, slot < 1)[page] > 0, positions, slot)
    penalty = smooth * bend_penalty(page[kept], slot[kept])
    free = ~is_reference[kept]
    log_curve, converged, rounds = maximise(table, penalty, free, max_rounds)
    columns = (
        segments[kept],
        offsets[kept],
        positions[kept],
        np.exp(log_curve.round(DECIMALS)),
        standard_errors(table, log_curve, penalty, free).round(DECIMALS),
        np.where(measured[kept], "measured", "extended"),
    )
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return [Point._make((*row, converged, rounds)) for row in rows]


def fit_all(counts: Any, session: Any) -> Any:
    """Fits each source and method of a DuckDB relation shaped like judgments__int_fit_counts."""
    groups = counts.aggregate("source, method, list(distinct segment)").order("1, 2").fetchall()
    session.register("judgments__counts_to_fit", counts)
    rows: list[tuple[Any, ...]] = []
    for source, method, segments in groups:
        segments.sort()
        arrays = session.execute(
            """
            select pair_key, position, page_offset, list_position(?, segment) - 1 as segment,
                cast(impressions as bigint) as impressions, cast(clicks as bigint) as clicks,
                is_held_out
            from judgments__counts_to_fit
            where source = ? and method = ?
            """,
            [segments, source, method],
        ).fetchnumpy()
        is_training = ~arrays.pop("is_held_out")
        samples = {source: arrays}
        if source == "clicks":
            samples["clicks_training"] = {k: column[is_training] for k, column in arrays.items()}
        with ThreadPoolExecutor() as pool:
            curves = {name: pool.submit(fit, **sample) for name, sample in samples.items()}
        for name, curve in curves.items():
            rows += [(name, method, segments[p.segment], *p[1:]) for p in curve.result()]
    session.unregister("judgments__counts_to_fit")
    select = ", ".join(f"unnest(cast(? as {kind}[])) as {name}" for name, kind in COLUMNS.items())
    columns = [[row[index] for row in rows] for index in range(len(COLUMNS))]
    return session.sql(f"select {select}", params=columns)


def model(dbt: Any, session: Any) -> Any:
    return fit_all(dbt.ref("judgments__int_fit_counts"), session)
