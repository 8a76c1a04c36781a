"""What the figures on agreement allow one to claim, beyond the gate's pass or fail."""

from click_judgments.report.facts import first
from click_judgments.warehouse import Row

# What guessing scores, and on balanced accuracy also what echoing the live ranker scores. An
# interval has to clear it when it is shown with two decimals.
CHANCE = 0.505
UNCHECKED_PAIRS = {
    "no_human_grades": "Unchecked: there are no human grades.",
    "too_few_pairs": "Unchecked: too few have human grades.",
    "too_few_queries": "Unchecked: too few queries have human grades.",
    "anchor_lost": "Fails: the human grades that checked earlier pairs are gone.",
}


def unproven(rivals: list[Row]) -> str:
    """What our grades' intervals fail to show, if anything. `rivals` are one set's agreement."""
    ours = first(rivals, labels="derived")
    claims = {
        "pairwise_accuracy_low": "they order results better than chance",
        "balanced_accuracy_low": "they add anything to the order that users were already shown",
    }
    for name, claim in claims.items():
        if ours.get(name) is not None and ours[name] <= CHANCE:
            return f"On {ours['queries']:,} queries, it is not shown that {claim}."
    return ""


def pair_verdict(row: Row) -> tuple[str, str]:
    """A tone and a sentence for a row of judgments__pair_agreement, true to each of its figures."""
    reason = row["reason"]
    if reason in UNCHECKED_PAIRS:
        return "bad" if row["status"] == "fail" else "caution", UNCHECKED_PAIRS[reason]
    if reason == "no_better_than_chance":
        return "bad", (
            "Fails: more than half are right, but they share so few documents that luck could "
            "explain it."
            if (row["accuracy_low"] or 0) > CHANCE
            else "Fails: not shown to be right more often than chance."
        )
    if row["status"] == "fail":
        return "bad", "Fails: too few are right."
    if round(row["position_only_accuracy"], 2) >= round(row["accuracy"], 2):
        return "caution", "Better than chance, but preferring the higher result does as well."
    if row["status"] == "warn":
        return "caution", "Better than chance, but often wrong."
    return "good", "Better than chance, and than preferring the higher result."
