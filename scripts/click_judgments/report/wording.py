"""Plain words for the names that the tables and their messages use."""

import re
from typing import Any

from click_judgments.terminal.summary import CURVES
from click_judgments.warehouse import Row

LABELS = {
    "derived": "These grades",
    "uncalibrated": "Without calibration",
    "model": "Model-labelled",
    "raw_ctr": "Raw rate",
    "logged_rank": "Logged rank",
    "constant": "One grade for all",
}
PAIR_KINDS = {
    "all": "all",
    "within_rank": "seen at the same position",
    "cross_rank": "seen at different positions",
}
METRICS = {
    "FilledNDCG@": "how near the order is to the best one, with an estimate for ungraded results",
    "nDCG@": "how near the order is to the best one, with ungraded results as irrelevant",
    "JudgedNDCG@": "how near the order of the graded results is to the best one",
    "RR@": "one over the position of the first relevant result",
    "R@": "the share of the relevant documents that it returns",
    "Judged@": "the share of its results that have a grade",
    "PairwiseAccuracy": "how often it puts the better of two documents first, on held-out queries",
}
# By step of judgments__log_review.sql, whose own advice is for the engineer who writes the log.
TO_COLLECT = {
    1: "Log every click with the `request_id` and `doc_id` of the result that was shown.",
    2: "Log how long people stay on a result (`dwell_seconds`), or when they come back to the "
    "list. That tells clickbait from good results.",
    3: "Swap two neighbouring results at random for a few sessions in a hundred, and log "
    "`original_position`, so that position bias can be measured by experiment.",
    4: "Collect more days of traffic: most of what was shown has no grade yet.",
    5: "Have people grade a few hundred results that were shown often. `judgments queue` picks "
    "them.",
}
SHUFFLE_CHUNKS = (
    "Shuffle the chunks for some answers, and log `original_position`, so that position bias can "
    "be measured by experiment."
)
TERMS = {
    "kappa": "agreement beyond chance, from 0 (none) to 1 (perfect)",
    "em": f"the position curve {CURVES['em'][1]}",
    "logged rank": "the order that users were shown",
    "pairwise accuracy": "how often two results are ordered as people did",
    "balanced accuracy": "pairwise accuracy, where echoing the ranker scores 0.5",
    "clicked_at": "the time of a click",
    "display_probability": "the logged chance that a result was shown where it was",
    "doc_id": "a document's id",
    "dwell": "the time spent on a result",
    "dwell_seconds": "the time spent on a result, as a column of the log",
    "original_position": "where a result stood before it was swapped",
    "parent_id": "the product that a variant belongs to",
    "request_id": "a search's id",
    "judgments__agreement_fail": "the least agreement that is published",
    "judgments__agreement_warn": "the least agreement that passes without a warning",
    "judgments__min_events": "the least evidence that is published",
    "judgments__pair_accuracy_fail": "the least accuracy at which pairs are published",
    "judgments__pair_accuracy_warn": "the least accuracy at which pairs pass without a warning",
}


def to_collect(review: Row) -> str:
    if (review["source"], review["step"]) == ("citations", 3):
        return SHUFFLE_CHUNKS
    return str(TO_COLLECT.get(review["step"], review["advice"]))


def glossary(text: str, settings: dict[str, Any]) -> dict[str, str]:
    """The meaning of each technical name in one of our messages."""
    meanings = {}
    for word in re.findall(r"logged rank|\w+ accuracy|\w+", text):
        name = word.removeprefix("judgments__")
        if word in TERMS:
            meanings[word] = TERMS[word]
        elif name != word:
            meanings[word] = "a setting" if name in settings else "a table"
    return meanings
