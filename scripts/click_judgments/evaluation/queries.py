"""The queries to run a ranker on, each a `query` and a `context`."""

from pathlib import Path

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.exports.search_tools import NOT_TEXT
from click_judgments.exports.text import refuse_overwriting, table
from click_judgments.files import replace_files
from click_judgments.terminal.display import say
from click_judgments.warehouse import Row

SIZE = 10_000
TABLES = ("judgments__combined", "judgments__int_query_totals", "judgments__query_texts")
# The smallest of -ln(uniform) / weight are a weighted draw without replacement. A query's id is
# 60 bits of a hash, so it serves as the uniform number, and the draw repeats.
DRAWN = """
    with known as (
        select query_id, context, query, true as is_graded, 0 as requests
        from judgments__combined
        where origin <> 'model'
        union all
        select query_id, context, query, false as is_graded, requests
        from judgments__int_query_totals
        left join judgments__query_texts using (query_id)
        where requests > 0
    ),

    queries as (
        select
            min(query) filter (not regexp_full_match(query, $not_text)) as query,
            min(context) as context,
            if(bool_or(is_graded), 0, -ln((query_id + 1) / 2 ** 60) / sum(requests)) as turn
        from known
        group by query_id
    )

    select query, context
    from queries
    qualify query is null or turn = 0 or row_number() over (order by query is null, turn) <= $size
    order by turn, context, query
"""


def drawn(size: int = SIZE) -> list[Row]:
    """Every graded query, and as many of the window's others as `size` has room for."""
    with warehouse.connect(*TABLES) as db:
        return with_text(warehouse.rows(db, DRAWN, {"size": size, "not_text": NOT_TEXT.pattern}))


def with_text(queries: list[Row]) -> list[Row]:
    kept = [row for row in queries if row["query"]]
    if count := len(queries) - len(kept):
        say(f"Left out {count:,} queries whose text is hashed, erased or missing.")
    if not kept:
        raise UserError("there is no query with text to search for.")
    say("These queries may hold rare text, which is private. Do not commit or share the file.")
    return kept


def write(output: Path, records: list[Row]) -> None:
    """A space guards a formula, since our readers drop it and the text stays as it was."""
    refuse_overwriting(output)
    replace_files({output: table(list(records[0]), records, guard=" ")})
    say(f"Wrote {len(records):,} rows to {output}.")
