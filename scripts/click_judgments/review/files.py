"""The queue as files for raters, and their grades as a file for the build.

Raters see neither our grade nor why a pair was queued. That is in a key file beside the queue.
"""

import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from click_judgments.documents import FIELDS
from click_judgments.errors import UserError
from click_judgments.exports.search_tools import as_json
from click_judgments.exports.text import refuse_overwriting, spreadsheet, table
from click_judgments.files import replace_files
from click_judgments.rendering import sql_models
from click_judgments.warehouse import Row

KEY_COLUMNS = ("source", "context", "query", "doc_id", "part", "reason", "human_grade")
GRADE_COLUMNS = ("query", "context", "doc_id", "grade", "source", "rater")
# A spreadsheet's cell holds 32,767 characters.
LONGEST_TEXT = 5000
# Quepid shows raters its own guidelines for buttons of these names.
BUTTONS = {"0": "Poor", "1": "Fair", "2": "Good", "3": "Perfect"}


def refuse_mixed_contexts(contexts: list[str]) -> None:
    if len(contexts) > 1:
        names = ", ".join(contexts[:20])
        raise UserError(f"Quepid knows no context. Choose one with --context: {names}.")


def fields(pair: Row) -> Row:
    return {name: pair[name][:LONGEST_TEXT] for name in FIELDS if pair[name]}


def sheet(pairs: list[Row]) -> str:
    """A leading space keeps a formula from running, and is trimmed when the ratings come back."""
    shown = [name for name in FIELDS if any(pair[name] for pair in pairs)]
    cells = [(p["query"], p["doc_id"], "", *map(fields(p).get, shown)) for p in pairs]
    return spreadsheet(("query", "docid", "rating", *shown), cells, guard=" ")


def book(pairs: list[Row], name: str) -> str:
    """`title` is the heading that raters see, so the id stands in where there is none."""
    return as_json(
        {
            "name": name,
            # Older releases of Quepid look the first two up by name; newer ones read the scale.
            "scorer": {"name": "nDCG@10", "scale": [0, 1, 2, 3], "scale_with_labels": BUTTONS},
            "selection_strategy": {"name": "Multiple Raters"},
            "show_rank": False,
            "support_implicit_judgements": False,
            "query_doc_pairs": [
                {
                    "query_text": pair["query"],
                    "doc_id": pair["doc_id"],
                    "position": 1,
                    "document_fields": json.dumps(
                        {"id": pair["doc_id"], "title": pair["doc_id"], **fields(pair)}
                    ),
                }
                for pair in pairs
            ],
        }
    )


def write_queue(pairs: list[Row], output: Path, overwrite: bool) -> str:
    unrated = [pair for pair in pairs if pair["human_grade"] is None]
    key = output.with_suffix(".key.jsonl")
    is_book = output.suffix.lower() == ".json"
    files = {
        output: book(unrated, output.stem) if is_book else sheet(unrated),
        key: table(KEY_COLUMNS, pairs, as_csv=False),
    }
    save(files, overwrite)
    if not unrated:
        return f"Every pair worth rating has a human grade, so {output} is empty."
    parts = Counter(pair["part"] for pair in unrated)
    return (
        f"Wrote {parts['chosen']:,} chosen and {parts['random']:,} random pairs to {output}. "
        f"Keep {key} for `judgments queue --rated`."
        + ("" if any(map(fields, unrated)) else " Give --documents for titles and text.")
        + ("" if is_book else " This is for a spreadsheet; for Quepid, write a .json book.")
    )


def read_key(key: Path) -> dict[tuple[str, str], Row]:
    try:
        lines = map(json.loads, key.read_text("utf-8-sig").splitlines())
        return {(p["query"], p["doc_id"]): {name: p[name] for name in KEY_COLUMNS} for p in lines}
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{key} is not a key that `judgments queue` wrote.") from error


def write_grades(
    rated: Path,
    key: Path,
    anchor_set: str,
    output: Path,
    overwrite: bool,
    settings: Mapping[str, Any],
) -> str:
    """The column `judgments_queue` keeps a build's column map and grade map away from the file."""
    refuse_overwriting(output, rated, key)
    pairs = read_key(key)
    with sql_models.in_memory(
        {**settings, "human_grades": sql_models.as_pattern(str(rated))}
    ) as models:
        given = models.rows(
            "select trim(query) as query, doc_id, grade, rater, fault"
            " from {{ ref('judgments__stg_human_grades') }}"
            " where fault is distinct from 'no_grade' order by all"
        )
    grades = [
        pairs[row["query"], row["doc_id"]] | row
        for row in given
        if not row["fault"] and (row["query"], row["doc_id"]) in pairs
    ]
    if not grades:
        raise UserError(f"{rated} rates none of the pairs in {key}.")
    levels = [row["grade"] for row in grades]
    if max(levels) == 1 and 4 * sum(levels) >= len(levels) and "human_grade_map" not in settings:
        raise UserError(
            f"{rated} has only the ratings 0 and 1. If 1 means relevant, add --set "
            "'human_grade_map={0: 0, 1: 3}'; if it is 1 of 3, map it to 1."
        )
    left_out = len(given) - len(grades)
    grades += [
        pair | {"grade": pair["human_grade"], "rater": None}
        for pair in pairs.values()
        if pair["human_grade"] is not None
    ]
    cells = [[*map(row.get, GRADE_COLUMNS), f"{anchor_set}-{row['part']}", 1] for row in grades]
    header = (*GRADE_COLUMNS, "anchor_set", "judgments_queue")
    save({output: spreadsheet(header, cells, guard=" ")}, overwrite)
    return f"Wrote {len(grades):,} grades to {output}. Add it to judgments__human_grades." + (
        f" Left out {left_out:,} rows that are faulty or not in the key." if left_out else ""
    )


def save(files: dict[Path, str], overwrite: bool) -> None:
    """A key is the only record of which pairs were random, so it is not replaced unasked."""
    for path, text in files.items():
        refuse_overwriting(path)
        if not overwrite and path.exists() and path.read_bytes() != text.encode():
            raise UserError(f"{path} exists. Choose another --output, or pass --overwrite.")
    replace_files(files)
