"""`judgments agreement`: our labels and the baselines against human grades."""

from click_judgments import warehouse
from click_judgments.exports.text import grouped
from click_judgments.terminal import summary
from click_judgments.terminal.display import cell, interval, print_table


def command() -> None:
    """Show how well the labels, and three baselines, agree with human grades."""
    with warehouse.connect("judgments__agreement", optional=["judgments__rater_agreement"]) as db:
        raters = warehouse.rows_of(db, "judgments__rater_agreement", "order by anchor_set desc")
        agreement = summary.agreement_rows(db)
    for rows in grouped(agreement, "source", "anchor_set").values():
        ours = rows[0]
        role = "" if ours["is_gating"] else ", which does not gate"
        print(
            f"{ours['source']}: {ours['status']} ({ours['reason'].replace('_', ' ')}); "
            f"{ours['pairs']:,} pairs of {ours['queries']:,} queries, "
            f"anchor set {cell(ours['anchor_set'])}{role}"
        )
        if ours["pairs"]:
            if ours["is_two_level"]:
                print("The human grades have two levels, so our 2 and 3 count as relevant.")
            figures = [n for n in ours if f"{n}_low" in ours and ours[n] is not None]
            print_table(
                [
                    {"labels": row["labels"]}
                    | {n.replace("_", " "): interval(row, n) for n in figures}
                    for row in rows
                ]
            )
        for row in rows:
            if row["baseline_lead"]:
                print(row["baseline_lead"])
    if raters:
        print("How well the raters agree with each other, which is about the most to expect:")
        columns = [name for name in raters[0] if any(row[name] is not None for row in raters)]
        print_table([{name: row[name] for name in columns} for row in raters])
