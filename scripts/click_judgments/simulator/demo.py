"""The bundled demo: an invented outdoor shop."""

from dataclasses import replace

import numpy as np

from click_judgments.exports.text import spreadsheet
from click_judgments.settings.simulation import Options
from click_judgments.simulator.rankers import RUN_COLUMNS, live_ranker
from click_judgments.simulator.world import World, make_world, stream

# For each query: what the user means, then near misses, then accessories.
SHELVES = {
    "trail runner": "trail-runner road-runner hiking-shoe approach-shoe gaiters insoles laces",
    "rain jacket": "rain-jacket windbreaker poncho softshell rain-pants umbrella rain-hat",
    "tent": "dome-tent tarp-shelter bivy hammock-tent tent-pegs groundsheet guy-lines",
    "sleeping bag": "sleeping-bag down-quilt bag-liner blanket pillow foam-mat stuff-sack",
    "headlamp": "headlamp flashlight lantern clip-light batteries head-strap charger",
    "water bottle": "water-bottle soft-flask thermos bladder bottle-cap bottle-cage mug",
    "daypack": "daypack running-vest hip-pack duffel pack-cover dry-bag chest-strap",
    "wool socks": "wool-socks liner-socks ski-socks crew-socks slippers foot-balm wool-wash",
    "camp stove": "camp-stove spirit-burner grill fire-pit gas-canister lighter cook-pot",
    "hiking boots": "hiking-boots snow-boots work-boots hiking-shoe boot-wax laces insoles",
    "trekking poles": "trekking-poles ski-poles staff tarp-pole pole-tips baskets pole-bag",
    "down jacket": "down-jacket down-vest parka fleece down-wash beanie repair-tape",
    "water filter": "water-filter uv-purifier tablets straw cartridge hose bucket",
    "sun hat": "sun-hat cap visor bandana sunscreen sunglasses head-net",
    "camp chair": "camp-chair stool hammock bench seat-pad camp-table cup-holder",
    "snowboard": "sled snowshoes ski-wax goggles mittens ski-socks balaclava",
}
UNRELATED = "gift-card dog-leash yoga-block bike-bell key-ring sticker-pack frisbee"
BRANDS = "ridgeline alder cairn tarn osier scree fernway moraine larch corrie bracken"
QUALITY = (1.0, 0.62, 0.56, 0.5, 0.3, 0.26, 0.22, 0.06, 0.04, 0.03, 0.02, 0.05)
NOT_STOCKED = "snowboard"
CLICKBAIT = {"trail runner": "free-shoes-prize-draw", "tent": "mystery-box-90-off"}

OPTIONS = Options(
    requests=4_200,
    queries=len(SHELVES),
    documents=len(QUALITY),
    days=28,
    zipf=0.6,
    clickbait=0,
    unretrieved=0,
    graded_queries=len(SHELVES),
    grades_per_query=len(QUALITY),
    rater_noise=0.1,
    answers=900,
    one_off_questions=0.1,
    shuffled=1,
    earlier_agent=0.15,
)


def products(index: int, query: str) -> list[str]:
    brands, unrelated = BRANDS.split(), UNRELATED.split()
    kinds = SHELVES[query].split()
    kinds += [unrelated[(index + n) % len(unrelated)] for n in range(len(QUALITY) - len(kinds))]
    slugs = [f"{brands[(index + n) % len(brands)]}-{kind}" for n, kind in enumerate(kinds)]
    return [*slugs[:-1], CLICKBAIT.get(query, slugs[-1])]


def demo_world() -> World:
    world = make_world(OPTIONS)
    queries = list(SHELVES)
    quality = np.tile(QUALITY, (1, len(queries), 1))
    quality[0, queries.index(NOT_STOCKED)] *= 0.25
    is_clickbait = np.zeros_like(world.is_clickbait)
    is_clickbait[[queries.index(query) for query in CLICKBAIT], -1] = True

    # The ranker promotes the clickbait, and underrates the one real trail runner.
    error = world.ranker_error + 0.8 * is_clickbait
    error[:, queries.index("trail runner"), 0] = -0.6
    return replace(
        world,
        queries=queries,
        quality=quality,
        is_clickbait=is_clickbait,
        ranker_error=error,
        doc_ids=[slug for index, query in enumerate(queries) for slug in products(index, query)],
    )


def release_files(world: World) -> dict[str, str]:
    """A ranker that brings new products, a simulated model's scores, and the catalogue."""
    random = stream(world.options, 9)
    live, results, scores = np.argsort(-live_ranker(world)), [], []
    for index, query in enumerate(world.queries):
        # A new brand's take on the two best kinds of product, which no log shows.
        added = [f"nova-{kind}" for kind in SHELVES[query].split()[:2]]
        quality = world.quality[0, index]
        worth = {world.doc_id(index, slot): value for slot, value in enumerate(quality)}
        worth |= dict(zip(added, 0.9 * quality[:2], strict=True))
        ranked = added + [world.doc_id(index, slot) for slot in live[index, :8]]
        results += [("new", query, doc, rank) for rank, doc in enumerate(ranked, 1)]
        scores += [
            (query, doc, round(8 * value - 4 + random.normal(0, 0.8), 2), "simulated")
            for doc, value in worth.items()
        ]
    catalogue = [
        (doc, doc.replace("-", " ").capitalize()) for doc in sorted({s[1] for s in scores})
    ]
    return {
        "new_ranker.csv": spreadsheet(RUN_COLUMNS, results),
        "model_scores.csv": spreadsheet(("query", "doc_id", "score", "model"), scores),
        "documents.csv": spreadsheet(("doc_id", "title"), catalogue),
    }
