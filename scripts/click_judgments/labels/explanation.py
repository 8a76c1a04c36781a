"""One grade in plain steps, from impressions to cut-off, for `judgments show` and the report."""

import json
import math
import re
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


def script(source: str, withheld_reason: str | None, scoring: Row) -> Iterator[str]:
    """The steps, with a blank for each figure of a label. The report fills them in the browser.

    A blank has the form `{clicks:,.0f}`. A step is left out where one of its figures is null.
    `scoring` has the `settings` of the label's version or run, and its fit if it recorded one.
    """
    settings = json.loads(scoring["settings"])
    yield (
        "Shown {impressions:,.0f} times, at position {mean_position:,.1f} on average. "
        "Allowing for position bias, that is {examinations:,.1f} looks."
    )
    if withheld_reason:
        yield f"{WITHHELD[withheld_reason]}, so the grade is withheld."
        yield "About {needed:,.0f} looks are needed."
        return
    if source == "citations":
        yield "Cited {clicks:,.0f} times."
    elif settings["score"] == "auto":
        yield (
            "Clicked {clicks:,.0f} times. A bounce would have shown for about {known_clicks:,.0f} "
            "of those, and {bounces:,.0f} did. "
            "So about {estimated_satisfied:,.1f} clicks satisfied."
        )
    else:
        yield "Clicked {clicks:,.0f} times; {satisfied_clicks:,.0f} satisfied."
    name = f"by {settings['score']}"
    if settings["score"] in ("auto", "relevance"):
        name = "per look"
        yield "About {trusted:,.1f} are owed to first place alone, which the score allows for."
    yield (
        "That is a score of {plain_score:,.3f} " + name + ", or {share:,.0f}% of the best "
        "that the query is measured against."
    )
    cutoffs = [f"{cutoff:.0%}" for cutoff in settings["grade_cutoffs"]]
    if scoring.get("calibration") == "used":
        weights = json.loads(scoring["weights"])
        terms = ", ".join(f"{weights[signal]:+.2f} times {SIGNALS[signal]}" for signal in SIGNALS)
        yield (
            f"Human grades chose these weights: {weights['intercept']:.2f}, {terms}. "
            "With {sole_clicks:,.0f} sole clicks and {successes:,.0f} successes, "
            "that comes to {score:,.2f}."
        )
        cutoffs = [f"{cutoff:.2f}" for cutoff in json.loads(scoring["cutoffs"])]
    yield "Grades 1, 2 and 3 start at {}, {} and {}. So its grade is {{grade:,.0f}}.".format(
        *cutoffs
    )


def steps(label: Row, scoring: Row) -> Iterator[str]:
    """The script of a row of judgments__current or judgments__candidates, filled in."""
    least = json.loads(scoring["settings"])["min_evidence"]
    evidence = label.get("evidence") or least
    is_calibrated = scoring.get("calibration") == "used"
    figures = label | {
        "needed": math.ceil(label["examinations"] * least / evidence) if evidence < least else None,
        "trusted": label.get("trusted_clicks") or None,
        "plain_score": label["uncalibrated_score" if is_calibrated else "score"],
        # Rounded down, so that no share seems to pass a cut-off that it missed.
        "share": math.floor(100 * (label["share_of_best"] or 0) + 1e-7),
    }
    for step in script(label["source"], label["withheld_reason"], scoring):
        if all(figures[name] is not None for name in re.findall(r"{(\w+)", step)):
            yield step.format_map(figures)
