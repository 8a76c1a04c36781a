"""The truth behind a log: what each document is worth, how it is ranked, where users look.

Arrays are indexed [query, slot], where a slot is one of a query's candidate documents.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from click_judgments.settings.simulation import Options

Array = NDArray[Any]

DEVICES = ("desktop", "mobile")
GRADE_CUTOFFS = (0.15, 0.40, 0.75)
ORGANIC, PINNED, SPONSORED = 1, 2, 3
TASTES = 8
IDENTIFIER_EVERY = 7


@dataclass(frozen=True)
class World:
    options: Options
    queries: list[str]
    popularity: Array
    engagement: Array  # [query]: some queries draw more clicks than others
    quality: Array  # [taste, query, slot], 0 to 1; one taste unless personalised
    is_clickbait: Array
    is_retrievable: Array
    ranker_error: Array  # [release, query, slot]
    curves: Array  # [device, position - 1]
    lure: Array  # draws clicks, as a good photo does, without making a document better
    # [3, day, kind of product, slot]: its placement, whether it is in stock, and the share of its
    # quality that it has on that day.
    trade: Array
    # By pair, and used again by later queries. Without them, queries and documents are numbered.
    doc_ids: list[str] | None = None
    features: dict[str, Array] = field(default_factory=dict)

    def doc_id(self, query: int, slot: int) -> str:
        pair = query * self.options.documents + slot
        return self.doc_ids[pair % len(self.doc_ids)] if self.doc_ids else f"d{pair}"

    def trade_on(self, day: int, query: Array, slot: Any = slice(None)) -> Array:
        return self.trade[:, day, query % self.trade.shape[2], slot]

    def chances(self, quality: Array, is_clickbait: Array, query: Array) -> tuple[Array, Array]:
        """The chances of a click, and of a satisfied click, on a result that is examined."""
        engagement = self.engagement[query][:, None]
        appeal = np.where(is_clickbait, 0.65, 0.05 + 0.5 * quality) * engagement
        return np.minimum(appeal, 1), np.minimum(0.4 * quality * engagement, 1)

    def mean_chances(self) -> tuple[Array, Array]:
        query = np.arange(len(self.queries))
        appeal, relevance = self.chances(self.quality, self.is_clickbait, query)
        return appeal.mean(axis=0) * self.lure, relevance.mean(axis=0) * self.lure

    @property
    def relevance(self) -> Array:
        return self.mean_chances()[1]

    @property
    def mean_quality(self) -> Array:
        return np.asarray(self.quality.mean(axis=0))

    @property
    def grades(self) -> Array:
        """On an absolute scale: a query's best document need not be a 3."""
        return as_grade(self.mean_quality)


def as_grade(quality: Array) -> Array:
    return np.digitize(quality, GRADE_CUTOFFS)


def stream(options: Options, *purpose: int) -> np.random.Generator:
    """Each part draws from its own stream, so that changing one option leaves the rest alone."""
    return np.random.default_rng([options.seed, *purpose])


def true_curves(positions: int) -> Array:
    """Falling attention, with a step at the fold and a bump on the last result."""
    position = np.arange(1, positions + 1)
    bump = np.where(position == positions, 1.15, 1)
    desktop = position**-0.65 * np.where(position > 4, 0.75, 1) * bump
    mobile = 0.85 * position**-0.9 * np.where(position > 2, 0.7, 1) * bump
    return np.stack([desktop, mobile])


def make_world(options: Options) -> World:
    random = stream(options, 1)
    shape = (options.queries, options.documents)
    popularity = np.arange(1.0, options.queries + 1) ** -options.zipf

    quality = random.beta(0.8, 1.2, shape)
    is_clickbait = random.random(shape) < options.clickbait
    is_weak = random.random((options.queries, 1)) < options.weak_queries
    ceiling = np.where(is_clickbait, 0.12, np.where(is_weak, 0.3, 1.0))
    engagement = options.click_rate * random.lognormal(0, 0.15, options.queries)

    is_retrievable = random.random(shape) >= options.unretrieved
    is_retrievable[is_retrievable.sum(axis=1) < options.positions] = True

    # Half of the error's variance outlasts a release. Clickbait fools the ranker too.
    lasting = random.standard_normal(shape)
    passing = random.standard_normal((options.releases, *shape))
    error = options.ranker_noise * (lasting + passing) / np.sqrt(2) + 0.5 * is_clickbait

    tastes = TASTES if options.personalisation else 1
    liking = options.personalisation * random.standard_normal((tastes, *shape), dtype=np.float32)
    return World(
        options=options,
        queries=[
            f"query {q}" if (q + 1) % IDENTIFIER_EVERY else f"sku-{q}"
            for q in range(options.queries)
        ],
        popularity=popularity / popularity.sum(),
        engagement=engagement,
        quality=np.clip(quality + liking, 0, 1) * ceiling,
        is_clickbait=is_clickbait,
        is_retrievable=is_retrievable,
        ranker_error=error,
        curves=true_curves(options.positions),
        lure=np.broadcast_to(1.0, shape),
        trade=np.ones((3, options.days, 1, options.documents)),
    )
