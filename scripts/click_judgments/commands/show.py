"""`judgments show`: the grades of one query, with their evidence."""

import difflib
import hashlib
import itertools
import unicodedata
from typing import Annotated

import duckdb
import typer

from click_judgments import warehouse
from click_judgments.database_file import LockedError
from click_judgments.display import cell, interval, print_table
from click_judgments.errors import UserError

# Published grades first. A query that no version holds shows this run's candidates instead.
LABELS = """
    create temporary view labels as
    select *, null as withheld_reason from judgments__current
    union all by name
    select * from judgments__candidates as candidate
    where not exists (
        from judgments__current as published
        where published.source = candidate.source and published.query_id = candidate.query_id
            and (published.doc_id = candidate.doc_id or candidate.grade is not null)
    )
"""
PUBLISHED_LABELS = (
    "create temporary view labels as select *, null as withheld_reason from judgments__current"
)


def command(
    query: Annotated[str, typer.Argument(help="The query, in any case or spacing")],
    top: Annotated[int, typer.Option(min=1, help="Documents to list")] = 20,
    context: Annotated[str | None, typer.Option(help="Only this context")] = None,
) -> None:
    """Show the grades of one query, with their evidence."""
    try:
        found = read_labels(query, LABELS, "judgments__current", "judgments__candidates")
    except LockedError:
        found = read_labels(query, PUBLISHED_LABELS, "judgments__current")
    found = [row for row in found if context in (None, row["context"])]
    if not found:
        raise UserError(f"that query was not shown in the context {cell(context)}.")
    for (source, text, where), group in itertools.groupby(
        found, lambda row: (row["source"], row["query"], row["context"])
    ):
        labels = list(group)
        state = f"version {labels[0]['version']}" if labels[0]["version"] else "not published"
        print(f"{cell(text)}  (context {cell(where)}, {source}, {state})")
        print_table(
            [
                {
                    "document": row["doc_id"],
                    "grade": row["withheld_reason"] or str(row["grade"]),
                    "relevance": interval(row, "relevance"),
                    "shown": row["impressions"],
                    "clicked": row["clicks"],
                    "satisfied": row["satisfied_clicks"],
                    "position": f"{row['mean_position']:.1f}",
                }
                for row in labels[:top]
            ]
        )


def read_labels(query: str, view: str, *tables: str) -> list[warehouse.Row]:
    with warehouse.connect(*tables) as db:
        db.execute(view)
        return warehouse.rows(
            db,
            "from labels where list_contains(?, query) "
            "order by source desc, query, context, grade desc nulls last, score desc, doc_id",
            [spellings(db, query)],
        )


def spellings(db: duckdb.DuckDBPyConnection, query: str) -> list[str]:
    """The stored forms that the user may mean: the text itself, a variant of it, or its hash."""
    known = [
        row["query"]
        for row in warehouse.rows(db, "select distinct query from labels")
        if row["query"]
    ]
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
