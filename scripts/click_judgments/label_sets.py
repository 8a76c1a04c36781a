"""One published version of one source's labels."""

import json
import sys
from dataclasses import dataclass
from typing import Any

import duckdb

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.warehouse import Row, rows

GRADE_COLUMNS = ("context", "query", "doc_id", "grade", "query_id", "query_type")
PAIR_COLUMNS = (
    *("context", "query", "preferred_doc_id", "other_doc_id"),
    *("kind", "weight", "split", "query_id"),
)
VERSION_TABLES = ("judgments__versions", "judgments__retractions")


@dataclass(frozen=True)
class LabelSet:
    provenance: Row
    grades: list[Row]
    pairs: list[Row]

    @property
    def source(self) -> str:
        return str(self.provenance["source"])

    @property
    def version(self) -> int:
        return int(self.provenance["version"])

    @property
    def title(self) -> str:
        return f"{self.source} version {self.version}"

    @property
    def matching_settings(self) -> dict[str, Any]:
        """The settings without which another file's queries would not match these."""
        return {"keep_case": self.provenance["settings"].get("keep_case", False)}


def published_versions(db: duckdb.DuckDBPyConnection) -> list[Row]:
    """Clicks before citations, and the newest first."""
    return rows(
        db,
        """
        select *, (source, version) in (select source, version from judgments__retractions)
            as is_retracted
        from judgments__versions
        order by source desc, version desc
        """,
    )


def choose_version(versions: list[Row], source: str | None, number: int | None) -> Row:
    standing = [row for row in versions if not row["is_retracted"]]
    source = source or next((row["source"] for row in standing + versions), None)
    own = [row for row in versions if row["source"] == source]
    if not own:
        raise UserError(
            f"No version {f'of {source} ' if source else ''}has been published. "
            "`judgments build` says why."
        )
    for row in own:
        if row["version"] == number or (number is None and not row["is_retracted"]):
            return row
    if number is None:
        raise UserError(f"Every version of {source} is retracted. Name one to use it anyway.")
    raise UserError(f"There is no version {number} of {source}; the newest is {own[0]['version']}.")


def read_current(source: str | None, required: bool) -> list[LabelSet]:
    """The current version of every source that has one, `source` first."""
    with warehouse.connect(*VERSION_TABLES) as db:
        sources = [row["source"] for row in published_versions(db) if not row["is_retracted"]]
    wanted = [source, *sources] if required and (source or not sources) else sources
    return [read_version(name, None) for name in dict.fromkeys(wanted)]


def read_version(source: str | None, number: int | None, all_pairs: bool = False) -> LabelSet:
    """Unless all are asked for, the pairs are those that rankers are scored on."""
    with warehouse.connect(*VERSION_TABLES, "judgments__history") as db:
        provenance = choose_version(published_versions(db), source, number)
        key = [provenance["source"], provenance["version"]]
        grades = rows(
            db,
            f"""
            select {", ".join(GRADE_COLUMNS)} from judgments__history
            where source = ? and version = ? and grade is not null
            order by context, query, query_id, doc_id
            """,
            key,
        )
        pairs = (
            []
            if not all_pairs
            else rows(
                db,
                f"""
            select {", ".join(PAIR_COLUMNS)} from judgments__pair_history
            where source = ? and version = ? and (? or (source = 'citations' and split = 'test'))
            order by context, query, query_id, preferred_doc_id, other_doc_id, kind, weight
            """,
                [*key, all_pairs],
            )
        )
    if provenance.pop("is_retracted"):
        print("judgments: {} version {} was retracted.".format(*key), file=sys.stderr)
    for name in ("settings", "curve"):
        provenance[name] = json.loads(provenance[name] or "{}")
    return LabelSet(provenance, grades, pairs)
