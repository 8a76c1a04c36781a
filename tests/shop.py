"""A shop whose users have one habit at a time, with results whose right grades are known."""

import random

from logs import HandLog, at

LOOKS = [1, 0.62, 0.44, 0.35]  # the seed curve
# The chance of a click once looked at, and the seconds stayed.
RESULTS = {"good": (0.6, 60), "bait": (0.7, 3), "fine": (0.6, 60), "poor": (0.01, 60)}
RIGHT = {"good": 3, "bait": 0, "fine": 3, "poor": 0}


class Shop(HandLog):
    def __init__(self):
        super().__init__()
        self.chance = random.Random(5)

    def visits(self, query, count=600, ids=None, **columns):
        """Yields each visit's request, its session, and the results that its user wants."""
        for _ in range(count):
            who = {"session_id": f"visit{next(self.ids)}"}
            request = self.search(query, [(ids or {}).get(d, d) for d in RESULTS], **who, **columns)
            wanted = [
                (doc, stay)
                for (doc, (appeal, stay)), look in zip(RESULTS.items(), LOOKS, strict=True)
                if self.chance.random() < appeal * look
            ]
            yield request, who, wanted

    def browse(self, query, ids=None, clicked_as=None, dwell_per_second=None):
        """Users who open one result at a time, and are seen to return from each."""
        for request, _, wanted in self.visits(query, ids=ids):
            now = 4
            for doc, stay in wanted:
                dwell = {"dwell_seconds": stay * dwell_per_second} if dwell_per_second else {}
                self.click(
                    request, ({**(ids or {}), **(clicked_as or {})}).get(doc, doc), now, **dwell
                )
                self.event(request, "return", now + stay)
                now += stay + 4
        return self

    def search_again(self, query, skew=0, only_after_bounces=False):
        """Users who open one result and then search anew, on a site that logs no returns."""
        for request, who, wanted in self.visits(query, 1500):
            for doc, stay in wanted[:1]:
                self.click(request, doc, 4 + skew)
                if stay < 20 or not only_after_bounces:
                    self.search(f"after {request}", "xy", shown_at=at(4 + stay), **who)
        return self
