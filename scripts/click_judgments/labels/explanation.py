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
    """A summary and then the steps, with a blank for each figure. The report fills them in too.

    A blank has the form `{clicks:,.0f}`. A step is left out where one of its figures is null.
    `scoring` has the `settings` of the label's version or run, and its fit if it recorded one.
    """
    settings = json.loads(scoring["settings"])
    if withheld_reason:
        yield f"No grade. {WITHHELD[withheld_reason]}."
    else:
        yield (
            "Grade {grade:,.0f}: allowing for position, it did {share:,.0f}% as well as the best "
            "to be expected for this query."
        )
    yield (
        "Shown {impressions:,.0f} times, at position {mean_position:,.1f} on average. "
        "Lower places get less attention, so that counts as {examinations:,.1f} looks."
    )
    if withheld_reason:
        yield "About {needed:,.0f} looks are needed."
        return
    if source == "citations":
        yield "Cited {clicks:,.0f} times."
    elif settings["score"] == "auto":
        yield (
            "Clicked {clicks:,.0f} times. The log shows {bounces:,.0f} coming straight back, "
            "which leaves {stayed:,.0f}."
        )
        yield (
            "Luck plays a part and a log can miss a return, so we count {adjusted:,.1f} as "
            "satisfied, nearer the site's usual share."
        )
    else:
        yield "Clicked {clicks:,.0f} times; {satisfied_clicks:,.0f} satisfied."
    name = f"By {settings['score']}"
    if settings["score"] in ("auto", "relevance"):
        name = "Per look"
        yield "About {trusted:,.1f} are owed to first place alone, and are taken off."
    yield name + ", that is a score of {plain_score:,.3f}, which is {share:,.0f}% of that best."
    cutoffs = [f"{cutoff:.0%}" for cutoff in settings["grade_cutoffs"]]
    if scoring.get("calibration") == "used":
        yield (
            "Your raters' grades set how much that share and its other click figures count. "
            "On their scale it comes to {score:,.2f}."
        )
        cutoffs = [f"{cutoff:.2f}" for cutoff in json.loads(scoring["cutoffs"])]
    yield "Grades 1, 2 and 3 start at {}, {} and {}. So its grade is {{grade:,.0f}}.".format(
        *cutoffs
    )


def formula(scoring: Row) -> str:
    """The sum behind a calibrated score, which the report keeps a click away."""
    weights = json.loads(scoring["weights"])
    terms = ", ".join(f"{weights[signal]:+.2f} times {SIGNALS[signal]}" for signal in SIGNALS)
    return f"{weights['intercept']:.2f}, {terms}."


def steps(label: Row, scoring: Row) -> Iterator[str]:
    """The script of a row of judgments__current or judgments__candidates, filled in."""
    least = json.loads(scoring["settings"])["min_evidence"]
    evidence = label.get("evidence") or least
    is_calibrated = scoring.get("calibration") == "used"
    satisfied = label.get("estimated_satisfied") or 0
    stayed = label["clicks"] - (label.get("bounces") or 0)
    figures = label | {
        "needed": math.ceil(label["examinations"] * least / evidence) if evidence < least else None,
        "stayed": stayed,
        "adjusted": satisfied if abs(satisfied - stayed) >= 0.05 else None,
        "trusted": label.get("trusted_clicks") or None,
        "plain_score": label["uncalibrated_score" if is_calibrated else "score"],
        # Rounded down, so that no share seems to pass a cut-off that it missed.
        "share": math.floor(100 * (label["share_of_best"] or 0) + 1e-7),
    }
    for step in script(label["source"], label["withheld_reason"], scoring):
        if all(figures[name] is not None for name in re.findall(r"{(\w+)", step)):
            yield step.format_map(figures).replace(" 1 times", " once")
