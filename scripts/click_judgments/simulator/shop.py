"""A shop with a long tail: queries made from a catalogue's attributes, and results in a grid."""

from dataclasses import replace
from itertools import product

import numpy as np

from click_judgments.settings.simulation import Options
from click_judgments.simulator.world import (
    ORGANIC,
    PINNED,
    SPONSORED,
    Array,
    World,
    make_world,
    stream,
)

USES = """alpine arctic beach canyon city climbing commuter cycling desert festival fishing garden
    hiking junior kayak running sailing ski travel winter"""
GOODS = """backpack belt boots bottle cap chair fleece gloves goggles hoodie jacket lamp mat
    sandals scarf shorts socks tent trousers vest"""
ATTRIBUTES = {
    "brand": "fernway norvik ridgeline solace tarn wildmere",
    "colour": "black blue green grey red yellow",
    "style": "classic folding light padded waterproof",
}
COLUMNS = 4


def grid_curves(positions: int) -> Array:
    """Attention falls from row to row, and from left to right."""
    row, column = np.divmod(np.arange(positions), COLUMNS)
    return np.stack([(row + 1.0) ** -fall * 0.88**column for fall in (0.9, 1.3)])


def trade(options: Options, shape: tuple[int, int]) -> Array:
    """An advert, a pin or a lack of stock lasts half of the log's days, and may overlap either
    end. Seasonal products reach their full quality in the last third."""
    random = stream(options, 11)
    advert, pin, shortage, seasonal = (
        random.random(shape) < share * options.trading for share in (0.08, 0.01, 0.15, 0.1)
    )
    elapsed = np.linspace(0, 1, options.days)[:, None, None]
    is_on = abs(elapsed - random.random(shape)) < 0.25
    placement = np.select([advert & is_on, pin & is_on], [SPONSORED, PINNED], ORGANIC)
    season = np.where(seasonal & (elapsed < 2 / 3), 0.3, 1)
    return np.stack([placement, ~(shortage & is_on), season])


def make_shop(options: Options) -> World:
    """Each kind of product has `documents` products. A query names a kind and any of the
    attributes, and the fewer it names, the more often it is asked."""
    random = stream(options, 10)
    kinds = [" ".join(words) for words in product(USES.split(), GOODS.split())]
    values = [["", *words.split()] for words in ATTRIBUTES.values()]
    wishes = random.permutation(list(product(*(range(len(words)) for words in values))))
    wishes = wishes[np.argsort((wishes > 0).sum(axis=1), kind="stable")]
    options = replace(options, queries=min(options.queries, len(wishes) * len(kinds)))
    wish, kind = np.divmod(np.arange(options.queries), len(kinds))

    shape = (len(kinds), options.documents)
    attributes = np.stack([random.integers(1, len(words), shape) for words in values], axis=2)
    worth, photo = random.beta(1.5, 1.2, shape), random.random(shape)
    wanted = wishes[wish][:, None]
    # 1 where a product has what was asked for, -1 where it has something else, and else 0.
    match = (np.where(attributes[kind] == wanted, 1, -1) * (wanted > 0)).astype(np.int8)
    quality = worth[kind] * 0.45 ** (match < 0).sum(axis=2)

    text = 0.12 * match.sum(axis=2) + 0.3 * worth[kind] + random.normal(0, 0.12, quality.shape)
    drift = random.standard_normal((options.releases, *quality.shape), dtype=np.float32)
    live = text + 0.2 * options.ranker_noise * drift
    features = {f"{name}_match": match[:, :, n] for n, name in enumerate(ATTRIBUTES)} | {
        "rating": (1 + 4 * worth + random.normal(0, 0.7, shape))[kind],
        "photo": photo[kind],
        "live_score": live[-1],
    }

    def named(chosen: Array, kind: int) -> list[str]:
        return [words[n] for words, n in zip(values, chosen, strict=True) if n] + [kinds[kind]]

    return replace(
        make_world(replace(options, clickbait=0, unretrieved=0, releases=1)),
        options=options,
        queries=list(map(" ".join, map(named, wishes[wish], kind))),
        doc_ids=[
            " ".join([*named(attributes[kind, slot], kind), str(slot)]).replace(" ", "-")
            for kind, slot in np.ndindex(shape)
        ],
        quality=quality[None],
        lure=(0.6 + 0.8 * photo)[kind],
        ranker_error=live - quality,
        curves=grid_curves(options.positions),
        trade=trade(options, shape),
        features=features,
    )
