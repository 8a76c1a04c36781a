"""What can be chosen about a simulated log; kept apart so that `--help` needs no NumPy."""

import math
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any

from click_judgments.errors import UserError

MOST_DAILY_SEARCHES_PER_USER = 20


def number(default: float, meaning: str, low: float = 0, high: float = math.inf) -> Any:
    return field(default=default, metadata={"meaning": meaning, "range": (low, high)})


def share(default: float, meaning: str) -> Any:
    return number(default, meaning, high=1)


def switch(default: bool, meaning: str) -> Any:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True)
class Options:
    seed: int = number(0, "The same seed gives the same log")
    requests: int = number(200_000, "Searches in the log", low=1)
    queries: int = number(2_000, "Distinct queries", low=1)
    days: int = number(28, "Days that the log covers", low=1, high=36_500)
    start: date = date(2026, 3, 2)
    positions: int = number(10, "Results on the page", low=2)
    documents: int = number(20, "Candidate documents of each query", low=2)
    zipf: float = number(1.0, "Exponent of query popularity; 0 is uniform")
    users: int = number(0, "Distinct users; 0 means one for every five searches")
    search_again: float = share(0.35, "Chance of another search in the same session")

    click_rate: float = number(1.0, "Scales every chance of a click", high=1.5)
    weak_queries: float = share(0.05, "Share of queries with no good result")
    clickbait: float = share(0.03, "Share of documents with appeal and no substance")
    unretrieved: float = share(0.05, "Share of documents that the ranker never finds")

    releases: int = number(4, "Ranker releases, one after another", low=1)
    ranker_noise: float = number(0.3, "The ranker's error, on a quality scale of 0 to 1")
    swaps: float = share(0.0, "Share of searches with one adjacent pair swapped")
    personalisation: float = number(0.0, "Spread of quality between users, known to the ranker")

    ab_test: float = share(0.0, "Share of users who get a challenger, in an A/B test")
    interleaving: bool = switch(False, "Interleave that challenger in every search")
    challenger_gain: float = share(0.0, "Share of the ranker's error that the challenger lacks")
    keenness: float = share(0.0, "How unequally often users search, and click")

    mobile: float = share(0.0, "Share of users on mobile, which has a steeper curve")
    stop_when_satisfied: float = share(0.0, "Chance of leaving the list after a satisfied click")
    trust: float = share(0.0, "Share of users who open the first result whatever it is")
    open_everything: float = share(0.0, "Share of users who open nearly every result they look at")
    tabs: float = share(0.0, "Share of users who open their results in tabs, then read them")
    success_rate: float = share(0.3, "Chance of add_to_cart after a satisfied click, at best")
    log_returns: bool = switch(True, "Log a return event when a user comes back to the list")
    log_dwell_seconds: bool = switch(False, "Log dwell_seconds with each click")
    trading: bool = switch(False, "The shop, with adverts, pins, stock, a season and bots")

    answers: int = number(0, "Answers by an agent that cites chunks of the same documents")
    one_off_questions: float = share(0.2, "Share of its questions that are asked only once")
    shuffled: float = share(0.5, "Share of its answers whose chunks are shuffled")
    earlier_agent: float = share(0.0, "Share of its answers, the first, by an earlier model")

    graded_queries: int = number(100, "Queries that get simulated human grades")
    grades_per_query: int = number(10, "Documents graded for each of them", low=1)
    raters: int = number(3, "Simulated raters of each graded pair", low=1)
    rater_noise: float = number(0.15, "A rater's error, on a quality scale of 0 to 1")

    def __post_init__(self) -> None:
        for option in fields(self):
            if "range" in option.metadata:
                low, high = option.metadata["range"]
                value = getattr(self, option.name)
                if not (low <= value <= high and math.isfinite(value)):
                    allowed = f"at least {low}" if high == math.inf else f"from {low} to {high}"
                    raise UserError(f"{option.name} must be {allowed}, not {value}.")
        if self.documents < self.positions:
            raise UserError(f"documents must be at least positions ({self.positions}).")
        if self.requests > self.user_count * self.days * MOST_DAILY_SEARCHES_PER_USER:
            raise UserError(
                f"{self.users} users would each search over {MOST_DAILY_SEARCHES_PER_USER} "
                "times a day. Raise users or days."
            )

    @property
    def user_count(self) -> int:
        return self.users or math.ceil(self.requests / 5)


# What a shop has in place of the defaults.
SHOP = Options(
    requests=150_000,
    queries=117_600,
    days=42,
    positions=24,
    documents=60,
    zipf=0.9,
    click_rate=0.6,
    log_returns=False,
    graded_queries=0,
)
