"""What differs between two sets of grades."""

from collections import Counter
from collections.abc import Iterator

from click_judgments.exports.text import spreadsheet
from click_judgments.label_sets import LabelSet
from click_judgments.sections import Section, Verbatim
from click_judgments.warehouse import Row

COLUMNS = ("change", "context", "query", "doc_id", "old_grade", "new_grade")
KINDS = ("regraded", "removed", "added")
ALWAYS_DIFFERENT = ("version", "content_hash", "build_id", "settings", "curve")


def changes(old: list[Row], new: list[Row]) -> list[Row]:
    """The largest moves first, then what went and what came, high grades first."""
    before, after = ({(r["query_id"], r["doc_id"]): r for r in side} for side in (old, new))
    found = []
    for key, row in (before | after).items():
        was, now = (side[key]["grade"] if key in side else None for side in (before, after))
        if was != now:
            change = "added" if was is None else "removed" if now is None else "regraded"
            found.append(row | {"change": change, "old_grade": was, "new_grade": now})
    return sorted(
        found,
        key=lambda row: (
            KINDS.index(row["change"]),
            -abs((row["old_grade"] or 0) - (row["new_grade"] or 0)),
            row["context"] or "",
            row["query"] or "",
            row["doc_id"],
        ),
    )


def as_csv(found: list[Row]) -> str:
    return spreadsheet(COLUMNS, ([row[name] for name in COLUMNS] for row in found))


def sections(old: LabelSet, new: LabelSet, found: list[Row], top: int) -> Iterator[Section]:
    counts = Counter(row["change"] for row in found)
    unchanged = len(new.grades) - counts["added"] - counts["regraded"]
    yield Section(
        [f"Grades, from {old.title} to {new.title}"],
        ["unchanged", *KINDS, "queries affected"],
        [[unchanged, *(counts[kind] for kind in KINDS), len({r["query_id"] for r in found})]],
    )
    before, after = (side.provenance["settings"] | side.provenance for side in (old, new))
    made = [
        [Verbatim(text) for text in (name, str(before.get(name)), str(after.get(name)))]
        for name in before | after
        if name not in ALWAYS_DIFFERENT and before.get(name) != after.get(name)
    ]
    if made:
        yield Section(["How they were made"], ["", "old", "new"], made)
    if found[:top]:
        body = [[row[name] for name in COLUMNS] for row in found[:top]]
        yield Section([f"Largest changes, {len(body):,} of {len(found):,}"], COLUMNS, body)
