"""The JSON Lines export: a line of provenance, then grades, then held-out citation pairs."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from click_judgments.errors import UserError
from click_judgments.exports.text import json_lines
from click_judgments.labels.label_sets import (
    COMBINED_COLUMNS,
    CURVE_COLUMNS,
    GRADE_COLUMNS,
    PAIR_COLUMNS,
    LabelSet,
)
from click_judgments.warehouse import Row

# The second has gains or aliases beside its grades, which a reader of the first would drop.
FORMAT, FORMAT_WITH_GAINS = "click_judgments/1", "click_judgments/2"
TYPES: dict[str, Any] = {"grade": int, "weight": float | int, "query": str | None}
TYPES |= dict.fromkeys(("context", "query_type", *PAIR_COLUMNS[-3:]), str | None)
TYPES |= dict.fromkeys(("gain", "gain_se", *CURVE_COLUMNS), float | int)
TYPES |= {"model_score": float | int | None}
LIMITS = {"weight": 1e12, "query_id": 2**60}
LIMITS |= dict.fromkeys(("grade", "gain", "gain_se", *CURVE_COLUMNS), 3)
HEADER_LISTS = {"aliases": [int, int], "absent": [int, str, str], "traffic": [int, float]}


def checksum(labels: LabelSet) -> str:
    """Of the values, so that line endings and the order of lines play no part."""
    lines = sorted(json.dumps(row, sort_keys=True) for row in labels.grades + labels.pairs)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def write(labels: LabelSet) -> str:
    """A commit is for good, so a question that too few asked to earn a grade goes by id alone."""
    common = {row["query_id"] for row in labels.grades if row["query"] is not None}
    pairs = [row if row["query_id"] in common else row | {"query": None} for row in labels.pairs]
    pairs.sort(key=lambda row: json.dumps([row["query_id"], *row.values()]))
    labels = replace(labels, pairs=pairs)
    has_gains = any(CURVE_COLUMNS[0] in row for row in labels.grades)
    is_plain = not has_gains and "aliases" not in labels.provenance
    header = {"format": FORMAT if is_plain else FORMAT_WITH_GAINS, **labels.provenance}
    header |= {"checksum": checksum(labels)}
    return json_lines([header, *labels.grades, *labels.pairs])


def read(path: Path, source: str | None = None, version: int | None = None) -> LabelSet:
    records: list[Row] = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            if line.strip():
                record = json.loads(line)
                records.append(as_label(record) if records else as_header(record))
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            problem = f"no {error}" if isinstance(error, KeyError) else error
            raise UserError(
                f"{path}, line {number}, is not as `judgments export --format jsonl` "
                f"writes it: {problem}."
            ) from error
    if not records:
        raise UserError(f"{path} is empty.")
    header, *body = records
    expected = header.pop("checksum", None)
    grades = [row for row in body if "grade" in row]
    labels = LabelSet(header, grades, [row for row in body if "grade" not in row])
    if expected not in (None, checksum(labels)):
        raise UserError(
            f"{path} was edited or cut short, and is no longer {labels.title}. Export it again, "
            "or delete `checksum` from its first line to use it as it is."
        )
    if len({(row["query_id"], row["doc_id"]) for row in grades}) < len(grades):
        raise UserError(f"{path} grades a document twice for one query.")
    if source not in (None, labels.source) or version not in (
        None,
        labels.version or labels.pair_version,
    ):
        raise UserError(f"{path} holds {labels.title}, and no other source or version.")
    return labels


def as_header(record: Any) -> Row:
    if record["format"] not in (FORMAT, FORMAT_WITH_GAINS):
        raise ValueError(f"its format is not {FORMAT} or {FORMAT_WITH_GAINS}")
    versions = {type(record["version"]), type(record.get("pair_version"))} - {type(None)}
    if record["source"] not in ("clicks", "citations") or versions != {int}:
        raise ValueError("its source or version is unknown")
    for name, types in HEADER_LISTS.items():
        if not all(list(map(type, entry)) == types for entry in record.get(name, [])):
            raise ValueError(f"its list `{name}` is damaged")
    del record["format"]
    return {**record, "settings": dict(record["settings"])}


def as_label(record: Any) -> Row:
    columns: tuple[str, ...] = PAIR_COLUMNS if "preferred_doc_id" in record else GRADE_COLUMNS
    if "origin" in record or CURVE_COLUMNS[0] in record:
        columns += COMBINED_COLUMNS if "origin" in record else CURVE_COLUMNS
    label = {name: record[name] for name in columns}
    for name, value in label.items():
        if not isinstance(value, TYPES.get(name, str)) or isinstance(value, bool):
            raise TypeError(f"{name} cannot be {json.dumps(value)}")
    label["query_id"] = int(label["query_id"])
    for name in LIMITS.keys() & label.keys():
        if not 0 <= label[name] <= LIMITS[name]:
            raise ValueError(f"{name} is out of range")
    return label
