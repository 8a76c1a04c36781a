"""One published version of one source's labels.

Grades and preference pairs are versioned apart, and a source may have only pairs.
"""

import json
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import duckdb

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.labels import privacy
from click_judgments.rendering.macros import Macros
from click_judgments.terminal.display import say
from click_judgments.warehouse import Row, rows

GRADE_COLUMNS = ("context", "query", "doc_id", "grade", "query_id", "query_type")
CURVE_COLUMNS = ("gain_if_flatter", "gain_if_steeper")
COMBINED_COLUMNS = ("origin", "gain", *CURVE_COLUMNS, "gain_se", "model", "model_score")
PAIR_COLUMNS = (
    *("context", "query", "preferred_doc_id", "other_doc_id", "kind", "weight", "split"),
    *("query_id", "model", "prompt_template", "chunking_version"),
)
JSON_COLUMNS = ("settings", "curve", "weights", "cutoffs", "aliases")
# A version from before these were recorded is exported as it always was, without them.
ADDED_LATER = ("is_curve_assumed", "returns_logged", "calibration", *JSON_COLUMNS[2:])
VERSION_TABLES = ("judgments__versions", "judgments__pair_versions", "judgments__retractions")
COMBINED_TRAFFIC = """
    select query_id, requests / sum(requests) over () from judgments__int_query_totals
    where source = ? and requests > 0
    qualify query_id in (select query_id from judgments__combined)
    order by 1
"""


@dataclass(frozen=True)
class LabelSet:
    provenance: Row
    grades: list[Row]
    pairs: list[Row]

    @property
    def source(self) -> str:
        return str(self.provenance["source"])

    @property
    def version(self) -> int | None:
        return self.provenance.get("version")

    @property
    def pair_version(self) -> int | None:
        return self.provenance.get("pair_version")

    @property
    def title(self) -> str:
        combined = ", combined" if self.provenance.get("combined") else ""
        if self.version is None:
            return f"{self.source} pair version {self.pair_version}{combined}"
        return f"{self.source} version {self.version}{combined}"

    @property
    def matching_settings(self) -> dict[str, Any]:
        """The settings without which another file's queries would not match these."""
        return {"keep_case": self.provenance["settings"].get("keep_case", False)}


def read_current(source: str | None) -> list[LabelSet]:
    """The current labels of every source that has some. One that is named comes first, and must."""
    with warehouse.connect(*VERSION_TABLES) as db:
        sources = standing_sources(gradable_versions(db))
    return [read_version(name, None) for name in dict.fromkeys([source, *sources]) if name]


def read_version(source: str | None, number: int | None, pairs: int | None = None) -> LabelSet:
    """Grades, and for citations the held-out pairs: by default, those of the grades' time."""
    with warehouse.connect(*VERSION_TABLES, "judgments__history", "judgments__pair_history") as db:
        source = source or default_source(gradable_versions(db))
        graded = versions_of(db, "grades", source)
        paired = versions_of(db, "pairs", source) if source == "citations" else []
        if paired and (not graded or (number is None and not standing_sources(graded))):
            return pairs_of(db, choose(paired, source, number if pairs is None else pairs), "test")

        version, grades = grades_of(db, choose(graded, source, number))
        if number is not None and pairs is None:
            pairs = next(
                (r["version"] for r in paired if r["build_id"] <= version["build_id"]), None
            )
        if pairs is None and (number is not None or not standing_sources(paired)):
            return LabelSet(version, grades, [])
        held_out = pairs_of(db, choose(paired, source, pairs, "pair version"), "test")
    return LabelSet(version | {"pair_version": held_out.pair_version}, grades, held_out.pairs)


def read_pairs(source: str | None, number: int | None) -> LabelSet:
    with warehouse.connect(*VERSION_TABLES, "judgments__pair_history") as db:
        source = source or default_source(versions_of(db, "pairs"))
        return pairs_of(
            db, choose(versions_of(db, "pairs", source), source, number, "pair version")
        )


def grades_of(db: duckdb.DuckDBPyConnection, version: Row) -> tuple[Row, list[Row]]:
    """The version gains each query's share of the traffic, and the results that are no longer
    shown. Of those, the replaced ones are no longer among its grades."""
    labels = (
        "(select *, true as is_curve_assumed from judgments__history "
        "where source = ? and version = ? and grade is not null)"
    )
    columns = list(GRADE_COLUMNS)
    if version.get("is_curve_assumed"):
        labels = f"({Macros(db, {}).call('with_curve_grades', labels)})"
        columns += CURVE_COLUMNS
    columns += ["absence", "traffic_share"] if "aliases" in version else []
    sql = f"select {', '.join(columns)} from {labels} order by all"
    grades, absent, traffic = [], [], {}
    for row in rows(db, sql, [version["source"], version["version"]]):
        if share := row.pop("traffic_share", None):
            traffic[row["query_id"]] = share
        if absence := row.pop("absence", None):
            absent.append([row["query_id"], row["doc_id"], absence])
        if absence != "replaced":
            grades.append(row)
    lists = {"absent": absent, "traffic": list(map(list, traffic.items()))}
    return version | {name: entries for name, entries in lists.items() if entries}, grades


def read_combined(source: str | None) -> LabelSet:
    """The current version, with the human and model-labelled grades of the last build."""
    published = read_version(source, None)
    with warehouse.connect("judgments__combined", "judgments__int_query_totals") as db:
        combined = rows(db, "from judgments__combined where source = ?", [published.source])
        traffic = db.execute(COMBINED_TRAFFIC, [published.source]).fetchall()
    types = {row["query_id"]: row["query_type"] for row in published.grades}
    grades = [
        {name: row.get(name) for name in GRADE_COLUMNS + COMBINED_COLUMNS}
        | {"query_type": types.get(row["query_id"])}
        for row in privacy.screened(combined, privacy.common_texts())
    ]
    grades.sort(
        key=lambda row: (row["context"] or "", row["query"] or "", row["query_id"], row["doc_id"])
    )
    return LabelSet(
        published.provenance | {"combined": True, "traffic": traffic}, grades, published.pairs
    )


def aliases_of(labels: LabelSet | None) -> list[Any]:
    """The id of each alias and of its pool. The last build's stand in where none were recorded."""
    if labels and "aliases" in labels.provenance:
        return list(labels.provenance["aliases"])
    found = warehouse.stored("judgments__int_aliases", "order by alias_id")
    return [[row["alias_id"], row["query_id"]] for row in found]


def with_aliases(labels: LabelSet) -> LabelSet:
    """With only the aliases of its own queries, as a judgment file has them."""
    known = {row["query_id"] for row in labels.grades + labels.pairs}
    aliases = [ids for ids in aliases_of(labels) if ids[1] in known]
    others = {name: value for name, value in labels.provenance.items() if name != "aliases"}
    return replace(labels, provenance=others | ({"aliases": aliases} if aliases else {}))


def version_on(source: str | None, day: date) -> int:
    """The newest standing version that was published by the end of a day, in UTC."""
    with warehouse.connect(*VERSION_TABLES) as db:
        source = source or default_source(gradable_versions(db))
        standing = [row for row in versions_of(db, "grades", source) if not row["is_retracted"]]
    for row in standing:
        if row["published_at"].date() <= day:
            return int(row["version"])
    first = f" The first is of {standing[-1]['published_at'].date()}." if standing else ""
    raise UserError(f"No version of {source} had been published by {day}.{first}")


def pairs_of(db: duckdb.DuckDBPyConnection, version: Row, split: str | None = None) -> LabelSet:
    pairs = rows(
        db,
        f"""
        select {", ".join(PAIR_COLUMNS)} from judgments__pair_history
        where source = ? and version = ? and split = coalesce(?, split)
        order by all
        """,
        [version["source"], version["version"], split],
    )
    return LabelSet(version | {"version": None, "pair_version": version["version"]}, [], pairs)


def versions_of(
    db: duckdb.DuckDBPyConnection, product: str, source: str | None = None
) -> list[Row]:
    """The versions of `grades` or of `pairs`, newest first."""
    states = Macros(db, {}).call("version_states", *VERSION_TABLES)
    return rows(
        db,
        f"""
        select made.*, not states.is_standing as is_retracted
        from judgments__{"pair_" * (product == "pairs")}versions as made
        inner join ({states}) as states using (source, version)
        where states.product = ? and source = coalesce(?, source)
        order by version desc
        """,
        [product, source],
    )


def gradable_versions(db: duckdb.DuckDBPyConnection) -> list[Row]:
    """The versions that a ranker can be scored on."""
    return versions_of(db, "grades") + versions_of(db, "pairs", "citations")


def standing_sources(versions: list[Row]) -> list[str]:
    """Clicks come before citations."""
    return sorted({row["source"] for row in versions if not row["is_retracted"]}, reverse=True)


def default_source(versions: list[Row]) -> str:
    if not versions:
        raise UserError("No version has been published. `judgments build` says why.")
    return str(max(standing_sources(versions) or [row["source"] for row in versions]))


def choose(versions: list[Row], source: str, number: int | None, noun: str = "version") -> Row:
    """The provenance of the version named, or else of the newest that stands."""
    if not versions:
        raise UserError(f"No {noun} of {source} has been published. `judgments build` says why.")
    for row in versions:
        if row["version"] == number or (number is None and not row["is_retracted"]):
            if row["is_retracted"]:
                say(f"judgments: {source} {noun} {number} was retracted.")
            return {
                name: json.loads(value) if name in JSON_COLUMNS else value
                for name, value in row.items()
                if name != "is_retracted" and not (name in ADDED_LATER and value is None)
            }
    if number is None:
        raise UserError(f"Every {noun} of {source} is retracted. Name one to use it anyway.")
    newest = versions[0]["version"]
    raise UserError(f"There is no {noun} {number} of {source}; the newest is {newest}.")
