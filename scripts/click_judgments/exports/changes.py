"""What differs between two sets of grades."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import duckdb

from click_judgments.labels.label_sets import LabelSet
from click_judgments.rendering.macros import Macros
from click_judgments.terminal.display import shortened
from click_judgments.terminal.sections import Section, Verbatim
from click_judgments.warehouse import Row, rows_of

COLUMNS = (
    *("change", "context", "query", "doc_id", "old_grade", "new_grade"),
    *("is_beyond_noise", "title"),
)
KINDS = ("regraded", "removed", "added")
ALWAYS_DIFFERENT = (
    *("version", "content_hash", "build_id", "settings", "curve", "published_at", "aliases"),
    *("weights", "human_grades_hash", "absent"),
)
EVIDENCE = ("judgments__stored_labels", "judgments__versions")
STEP = "(select $source as source, $old as old_build_id, $new as build_id)"

Pair = tuple[int, str]


def beyond_noise(db: duckdb.DuckDBPyConnection, old: LabelSet, new: LabelSet) -> set[Pair] | None:
    """The regraded pairs whose clicks changed too. None unless the warehouse has both versions,
    since an export does not hold the clicks."""
    held = {(row["build_id"], row["content_hash"]) for row in rows_of(db, "judgments__versions")}
    wanted = {(s.provenance.get("build_id"), s.provenance.get("content_hash")) for s in (old, new)}
    if not wanted <= held:
        return None
    builds = {"old": old.provenance["build_id"], "new": new.provenance["build_id"]}
    changed = Macros(db, {}).call("grade_changes", STEP, *EVIDENCE)
    sql = f"select query_id, doc_id from ({changed}) where is_beyond_noise"
    return set(db.execute(sql, builds | {"source": new.source}).fetchall())


def changes(old: list[Row], new: list[Row], real: set[Pair] | None) -> list[Row]:
    """What is beyond noise first, then the largest moves, then what went and what came."""
    before, after = ({(r["query_id"], r["doc_id"]): r for r in side} for side in (old, new))
    found = []
    for key, row in (before | after).items():
        was, now = (side[key]["grade"] if key in side else None for side in (before, after))
        if was != now:
            change = "added" if was is None else "removed" if now is None else "regraded"
            found.append(
                row
                | {"change": change, "old_grade": was, "new_grade": now}
                | {"is_beyond_noise": None if real is None else key in real}
            )
    return sorted(
        found,
        key=lambda row: (
            not row["is_beyond_noise"],
            KINDS.index(row["change"]),
            -abs((row["old_grade"] or 0) - (row["new_grade"] or 0)),
            row["context"] or "",
            row["query"] or "",
            row["doc_id"],
        ),
    )


def sections(old: LabelSet, new: LabelSet, found: list[Row], top: int) -> Iterator[Section]:
    counts = Counter(row["change"] for row in found)
    unchanged = len(new.grades) - counts["added"] - counts["regraded"]
    yield Section(
        [f"Grades, from {old.title} to {new.title}"],
        ["unchanged", *KINDS, "queries affected"],
        [[unchanged, *(counts[kind] for kind in KINDS), len({r["query_id"] for r in found})]],
        " to ".join(f"{s.provenance.get('published_at')!s:.16}" for s in (old, new)) + " UTC",
    )
    real = [row for row in found if row["is_beyond_noise"]]
    others = found[len(real) :]
    is_tested = any(row["is_beyond_noise"] is not None for row in found)
    if is_tested:
        yield listed("Beyond noise", real, top)
    if others and top > len(real):
        title = "Within noise, or newly graded or withheld" if is_tested else "Largest changes"
        yield listed(title, others, top - len(real))
    before, after = (side.provenance["settings"] | side.provenance for side in (old, new))
    made = [
        [Verbatim(text) for text in (name, brief(before.get(name)), brief(after.get(name)))]
        for name in before | after
        if name not in ALWAYS_DIFFERENT and before.get(name) != after.get(name)
    ]
    if made:
        yield Section(["How they were made"], ["", "old", "new"], made)


def listed(title: str, found: list[Row], top: int) -> Section:
    shown = [row | {"title": shortened(row["title"])} for row in found[:top]]
    names = {"context": "context", "query": "query", "doc_id": "document", "title": "title"}
    columns = [name for name in names if any(row[name] not in (None, "all") for row in shown)]
    body = [[row["old_grade"], row["new_grade"], *(row[name] for name in columns)] for row in shown]
    count = f"{len(shown):,} of {len(found):,}" if found else "none"
    return Section([f"{title}: {count}"], ["old", "new", *(names[name] for name in columns)], body)


def brief(value: Any) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)
