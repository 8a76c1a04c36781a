"""`judgments agreement`: our labels and the baselines against human grades."""

import itertools

from click_judgments import warehouse
from click_judgments.display import cell, interval, print_table

FIGURES = ("exact", "within_one", "kappa", "pairwise_accuracy", "mistakes_caught")


def command() -> None:
    """Show how well the labels, and three baselines, agree with human grades."""
    with warehouse.connect("judgments__agreement", "judgments__rater_agreement") as db:
        raters = warehouse.rows(db, "from judgments__rater_agreement order by anchor_set desc")
        agreement = warehouse.rows(
            db,
            "from judgments__agreement order by source desc, is_gating desc, anchor_set desc, "
            "list_position(['derived', 'raw_ctr', 'logged_rank', 'constant'], labels)",
        )
    for _, group in itertools.groupby(agreement, lambda row: (row["source"], row["anchor_set"])):
        rows = list(group)
        ours = rows[0]
        role = "" if ours["is_gating"] else ", which does not gate"
        print(
            f"{ours['source']}: {ours['status']} ({ours['reason'].replace('_', ' ')}); "
            f"{ours['pairs']:,} pairs of {ours['queries']:,} queries, "
            f"anchor set {cell(ours['anchor_set'])}{role}"
        )
        if ours["pairs"]:
            print_table(
                [
                    {"labels": row["labels"]}
                    | {n.replace("_", " "): interval(row, n) for n in FIGURES}
                    for row in rows
                ]
            )
    if raters:
        print("How well the raters agree with each other, which is about the most to expect:")
        print_table(raters)
