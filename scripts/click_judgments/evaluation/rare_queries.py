"""The logged queries whose text must not go to raters or to an endpoint."""

from click_judgments import warehouse
from click_judgments.evaluation.request import Labels
from click_judgments.sql_models import Models

LOGGED = """
    select
        query_id, query,
        coalesce(is_erased or users_ever < ?, not is_kept, true) as is_rare
    from (
        select query_id, max(users_ever) as users_ever from judgments__int_query_totals group by 1
    )
    full join judgments__query_texts using (query_id)
"""
TABLES = ("judgments__builds", "judgments__int_query_totals", "judgments__query_texts")
COLUMNS = {"query_id": "bigint", "query": "varchar", "is_rare": "boolean"}


def provide(models: Models, labels: Labels) -> None:
    """Makes the table `logged_queries`. In a judgment file, a rare query is one with no text, and
    a warehouse that is at hand is asked too."""
    known = [
        row | {"is_rare": row["query"] is None}
        for found in labels.sets
        for row in found.grades + found.pairs
        if not labels.has_warehouse
    ]
    if warehouse.is_at_hand():
        with warehouse.connect(*TABLES) as db:
            settings = warehouse.required_build(db)["settings"]
            known += warehouse.rows(db, LOGGED, [settings["min_users"]])
    models.provide_rows("logged_queries", COLUMNS, known)
