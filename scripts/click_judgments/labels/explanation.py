"""One grade in plain steps, from impressions to cut-off."""

import json
import math
from collections.abc import Iterator

from click_judgments.warehouse import Row

SIGNALS = {
    "share_of_best": "its share of the best",
    "satisfied_rate": "the root of its satisfied clicks per look",
    "click_rate": "the root of its clicks per look",
    "satisfied_share": "the satisfied share of its clicks",
    "sole_click_rate": "the root of its sole clicks per look",
    "success_rate": "the root of its successes per look",
}
WITHHELD = {
    "too_little_evidence": "It was seen too seldom to judge",
    "too_few_users": "Too few different users saw it",
    "only_supported_document": "No other document of this query was seen enough to compare it with",
    "query_text_not_kept": "The text of its query was not kept",
    "placeholder_query": "Its query is a placeholder that stands for many needs",
    "clocks_disagree": "Its dwell is unknown, since the clocks of clicks and searches disagree",
    "ids_differ": "Clicks or successes that name no document shown may be this one's",
}


def steps(label: Row, scoring: Row) -> Iterator[str]:
    """`scoring` has the `settings` of the label's version or run and, since format 2, its fit."""
    settings = json.loads(scoring["settings"])
    yield (
        f"Shown {label['impressions']:,} times, at position {label['mean_position']:.1f} on "
        f"average. Allowing for position bias, that is {label['examinations']:,.1f} looks."
    )
    if label["withheld_reason"] == "too_little_evidence" and (
        0 < label["evidence"] < settings["min_evidence"]
    ):
        needed = math.ceil(label["examinations"] * settings["min_evidence"] / label["evidence"])
        yield f"Seen too seldom to judge: {needed:,} looks are needed, so the grade is withheld."
        return
    if label["withheld_reason"]:
        yield f"{WITHHELD[label['withheld_reason']]}, so the grade is withheld."
        return
    if label["source"] == "citations":
        yield f"Cited {label['clicks']:,} times."
    elif settings["score"] == "auto":
        yield (
            f"Clicked {label['clicks']:,} times. A bounce would have shown for about "
            f"{label['known_clicks']:,.0f} of those, and {label['bounces']:,} did. "
            f"So about {label['estimated_satisfied']:,.1f} clicks satisfied."
        )
    else:
        yield f"Clicked {label['clicks']:,} times; {label['satisfied_clicks']:,} satisfied."
    is_calibrated = scoring.get("calibration") == "used"
    score = label["uncalibrated_score" if is_calibrated else "score"]
    name = "per look" if settings["score"] in ("auto", "relevance") else f"by {settings['score']}"
    yield (
        f"That is a score of {score:.3f} {name}, or {percent(label['share_of_best'])} of the best "
        "that the query is measured against."
    )
    if is_calibrated:
        yield weighing(label, json.loads(scoring["weights"]))
        yield cut(label["grade"], [f"{cutoff:.2f}" for cutoff in json.loads(scoring["cutoffs"])])
    else:
        yield cut(label["grade"], [f"{cutoff:.0%}" for cutoff in settings["grade_cutoffs"]])


def percent(share: float) -> str:
    """Rounded down, so that no share seems to pass a cut-off that it missed."""
    return f"{math.floor(100 * share + 1e-7)}%"


def weighing(label: Row, weights: dict[str, float]) -> str:
    terms = ", ".join(f"{weights[name]:+.2f} times {words}" for name, words in SIGNALS.items())
    return (
        f"Human grades chose these weights: {weights['intercept']:.2f}, {terms}. "
        f"With {label['sole_clicks']:,.0f} sole clicks and {label['successes']:,} successes, "
        f"that comes to {label['score']:.2f}."
    )


def cut(grade: int, cutoffs: list[str]) -> str:
    return "Grades 1, 2 and 3 start at {}, {} and {}. So its grade is {}.".format(*cutoffs, grade)
