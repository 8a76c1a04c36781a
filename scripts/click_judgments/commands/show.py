"""`judgments show`: the grades of one query, with their evidence."""

import difflib
import hashlib
import unicodedata
from typing import Annotated

import duckdb
import typer

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.exports.text import grouped
from click_judgments.labels import explanation
from click_judgments.terminal.display import cell, interval, print_table, shortened
from click_judgments.warehouse import titles
from click_judgments.warehouse.database_file import LockedError

PUBLISHED = (
    "create temporary view labels as select *, null as withheld_reason from judgments__current"
)
# Published grades first. A query that no version holds shows this run's candidates instead.
UNPUBLISHED = """
    union all by name
    select * from judgments__candidates as candidate
    where not exists (
        from judgments__current as published
        where published.source = candidate.source and published.query_id = candidate.query_id
            and (published.doc_id = candidate.doc_id or candidate.grade is not null)
    )
"""


def command(
    query: Annotated[str, typer.Argument(help="The query, in any case or spacing")],
    top: Annotated[int, typer.Option(min=1, help="Documents to list")] = 20,
    context: Annotated[str | None, typer.Option(help="Only this context")] = None,
    document: Annotated[
        str | None, typer.Option(help="Explain this document's grade", show_default="the first")
    ] = None,
) -> None:
    """Show the grades of one query, with their evidence."""
    try:
        found = read_labels(query, with_last_run=True)
    except LockedError:
        found = read_labels(query, with_last_run=False)
    found = [row for row in found if context in (None, row["context"])]
    if not found:
        raise UserError(f"that query was not shown in the context {cell(context)}.")
    if document is not None and document not in {row["doc_id"] for row in found}:
        raise UserError(f"the document {cell(document)} was not shown for that query.")
    for (source, text, where), labels in grouped(found, "source", "query", "context").items():
        state = f"version {labels[0]['version']}" if labels[0]["version"] else "not published"
        if labels[0]["scoring"].get("outcome") == "refused":
            state = "failed a check: do not use these grades"
        print(f"{cell(text)}  (context {cell(where)}, {source}, {state})")
        has_titles = any(row["title"] for row in labels)
        print_table(
            [
                {
                    "document": row["doc_id"],
                    **({"title": shortened(row["title"])} if has_titles else {}),
                    "grade": row["withheld_reason"] or str(row["grade"]),
                    "score": None if row["withheld_reason"] else row["score"],
                    "relevance": interval(row, "relevance"),
                    "shown": row["impressions"],
                    "clicked": row["clicks"],
                    "satisfied": row["satisfied_clicks"],
                    "position": f"{row['mean_position']:.1f}",
                }
                for row in labels[:top]
            ]
        )
        for label in [row for row in labels if document in (None, row["doc_id"])][:1]:
            gist, *steps = explanation.steps(label, label["scoring"])
            print(f"\nWhy, for {cell(label['doc_id'])}:\n  {gist}")
            for number, step in enumerate(steps, 1):
                print(f"  {number}. {step}")


def read_labels(query: str, with_last_run: bool) -> list[warehouse.Row]:
    """Each label has the `scoring` of its version, or of the last run."""
    tables = ["judgments__current", "judgments__versions"]
    if with_last_run:
        tables += ["judgments__candidates", "judgments__builds", "judgments__int_decisions"]
    with warehouse.connect(*tables, optional=[titles.TABLE, "judgments__spellings"]) as db:
        db.execute(PUBLISHED + UNPUBLISHED * with_last_run)
        labels = warehouse.rows(
            db,
            "from labels where query_id in (select unnest(?)) "
            "order by source desc, query, context, grade desc nulls last, score desc, doc_id",
            [query_ids(db, query)],
        )
        labels = titles.titled(db, labels)
        made = warehouse.rows(db, "from judgments__versions")
        if with_last_run:
            last = warehouse.last_build(db) | {"version": None}
            made += [row | last for row in warehouse.rows(db, "from judgments__int_decisions")]
    scoring = {(row["source"], row["version"]): row for row in made}
    return [row | {"scoring": scoring[row["source"], row["version"]]} for row in labels]


def query_ids(db: duckdb.DuckDBPyConnection, query: str) -> list[int]:
    """The queries that the text names, itself or as an alias."""
    named = warehouse.rows(db, "select distinct query_id, query from labels where query <> ''")
    named += warehouse.rows_of(
        db,
        "judgments__spellings",
        "select query_id, spelling as query "
        "where query_id in (select query_id from labels where query <> '')",
    )
    meant = spellings(sorted({row["query"] for row in named}), query)
    return [row["query_id"] for row in named if row["query"] in meant]


def spellings(known: list[str], query: str) -> list[str]:
    """The stored forms that the user may mean: the text itself, a variant of it, or its hash."""
    if query in known:
        return [query]
    wanted = {
        loosely(query),
        *(hashlib.sha256(q.encode(errors="replace")).hexdigest() for q in (query, loosely(query))),
    }
    matches = [text for text in known if loosely(text) in wanted]
    if not matches:
        close = difflib.get_close_matches(loosely(query), known)
        hint = f" Did you mean: {', '.join(map(cell, close))}?" if close else ""
        raise UserError(f'no results for the query "{cell(query)}" are in the window.{hint}')
    return matches


def loosely(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())
