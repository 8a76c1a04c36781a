"""Whether each source's labels can be used, and what to do next."""

from dataclasses import dataclass

from click_judgments.report.facts import Facts, first, where
from click_judgments.report.standing import pair_verdict, unproven
from click_judgments.report.wording import to_collect
from click_judgments.warehouse import Row

BY_STATUS = {
    "pass": ("good", "Ready to use"),
    "warn": ("caution", "Use with care"),
    "unanchored": ("caution", "Published, but unchecked"),
}
DISAGREEMENTS = ("no_better_than_chance", "under_fail_threshold", "under_warn_threshold")
READ_DISAGREEMENTS = (
    "See under Agreement which way the grades err, then read the results that "
    "`judgments analysis disagreements` lists."
)
PROVE_FIRST = (
    "Do not choose a ranker by these grades alone yet. Have people grade the results of more "
    "queries, which `judgments queue` picks, and build again."
)
WEIGH_THE_LEAD = (
    "Before you choose a ranker by these grades, see under Agreement how far the simpler method "
    "is ahead."
)


@dataclass(frozen=True)
class Verdict:
    """`version` is what `judgments__current` serves, which need not come from the last run.

    `caveat` is the step to take before relying on grades that the gate let through.
    """

    source: str
    tone: str
    headline: str
    summary: str
    run: Row
    version: Row
    is_published: bool = False
    caveat: str = ""


@dataclass(frozen=True)
class Step:
    tone: str
    about: str
    text: str


def verdicts(facts: Facts, build_id: int) -> list[Verdict]:
    runs = where(facts["run_log"], build_id=build_id)
    sources = {row["source"] for row in runs + facts["published"]} - {None}
    return [judge(facts, source, runs) for source in sorted(sources, reverse=True)]


def judge(facts: Facts, source: str, runs: list[Row]) -> Verdict:
    run = first(runs, source=source)
    standing = first(facts["published"], source=source)
    version = first(facts["versions"], source=source, version=standing.get("version"))
    served = (
        f"Version {version['version']}, from run {version['build_id']}, is the one in use."
        if version
        else "No version is in use."
    )
    apart = f"{served} The figures on this page are the last run's, and are not published."

    def say(tone: str, headline: str, summary: str) -> Verdict:
        return Verdict(source, tone, headline, summary, run, version)

    if first(runs, outcome="unfinished"):
        return say("bad", "The last run did not finish", served)
    if first(runs, outcome="partial"):
        return say("caution", "The last run built only some of the tables", served)
    if not run:
        return say("caution", "Not part of the last run", served)
    if run["outcome"] == "refused":
        why = first(facts["checks"], source=source, level="fail").get("message", "")
        why = why.replace(", which is under judgments__agreement_fail", "")
        whose = "the new" if version else "these"
        return say("bad", f"Do not use {whose} grades", f"{why} {served}")
    if run["outcome"] == "held":
        if first(facts["source_readiness"], source=source).get("usable_for") == "pairs":
            return say("caution", "Preference pairs, but no new grades", apart)
        return say("caution", "The last run published nothing", apart)
    if not standing.get("is_last_run"):
        retractions = where(facts["retractions"], source=source)
        if any(row["retracted_at"] > run["started_at"] for row in retractions):
            return say("bad", "The last run's grades were retracted", apart)
        return say("bad", "Some tables were rebuilt after the last run", served)
    return judge_published(facts, run, version)


def judge_published(facts: Facts, run: Row, version: Row) -> Verdict:
    """Passing the gate is not enough for a good verdict: no figure below may speak against it."""
    source = run["source"]
    rivals = where(facts["agreement"], source=source, is_gating=True)
    tone, headline = BY_STATUS[run["status"]]
    doubt = unproven(rivals) if run["status"] != "unanchored" else ""
    is_behind = any(row["baseline_lead"] for row in rivals)
    is_biased = first(facts["position_answers"], source=source, answer="No")
    is_warned = where(facts["checks"] + facts["diagnostics"], source=source, level="warn")
    caveat = ""
    if doubt:
        tone, headline, caveat = "caution", "Published, but not shown to help", PROVE_FIRST
    elif tone == "good" and is_behind:
        tone, headline, caveat = "caution", "Published, but a simpler method leads", WEIGH_THE_LEAD
    elif tone == "good" and (is_warned or is_biased):
        tone, headline = "caution", "Usable, with warnings"
    made = "published" if run["outcome"] == "published" else "changed no grade of"
    described = f"The last run {made} version {version['version']}, which this page describes."
    summary = f"{described} {doubt}".strip()
    return Verdict(source, tone, headline, summary, run, version, is_published=True, caveat=caveat)


def finding(facts: Facts, row: Row) -> str:
    """Pairs can fail with an interval that leaves chance out, so the page says why they did."""
    if row["name"] != "pairs_no_better_than_chance":
        return str(row["message"])
    pairs = first(facts["pair_agreement"], source=row["source"], kind="all")
    return f"Preference pairs, checked on {pairs['queries']:,} queries. {pair_verdict(pairs)[1]}"


def next_steps(facts: Facts, found: list[Verdict]) -> list[Step]:
    """What stops publishing comes first, then warnings, then what would make the labels better."""
    steps = [Step("caution", v.source, v.caveat) for v in found if v.caveat]
    steps += [
        Step("bad" if row["level"] == "fail" else "caution", row["source"], finding(facts, row))
        for row in facts["checks"] + where(facts["diagnostics"], level="warn")
        if row["level"] != "note"
    ]
    if any(row["name"] in DISAGREEMENTS for row in facts["checks"]):
        steps.append(Step("caution", "grades", READ_DISAGREEMENTS))
    if first(facts["run_comparisons"], verdict="regression"):
        steps.append(
            Step("bad", "rankers", "Do not release a ranker marked below as a regression.")
        )
    steps += [
        Step("bad", v.source, "Mend what was wrong, then run a whole `judgments build`.")
        for v in found
        if v.run.get("outcome") in ("published", "unchanged") and not v.is_published
    ]
    steps += [
        Step(
            "good",
            v.source,
            f"Score a ranker against version {v.version['version']} with "
            "`judgments evaluate`, or take the grades elsewhere with `judgments export`.",
        )
        for v in found
        if v.is_published and v.run["status"] == "pass" and not v.caveat
    ][:1]
    steps += [
        Step("plain", row["source"], to_collect(row))
        for row in facts["log_review"]
        if row["advice"]
    ]
    return sorted(steps, key=lambda step: step.tone != "bad")
