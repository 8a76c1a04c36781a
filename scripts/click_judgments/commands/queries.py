"""`judgments queries`: the queries to run a ranker on, each a `query` and a `context`."""

from pathlib import Path
from typing import Annotated

import typer

from click_judgments import files, warehouse
from click_judgments.errors import UserError
from click_judgments.exports import search_tools, text
from click_judgments.labels import privacy
from click_judgments.rendering import sql_models
from click_judgments.terminal.display import say
from click_judgments.warehouse import Row

File = Annotated[Path, typer.Option()]
SIZE = 10_000
PARAMETERS = {"not_text": search_tools.NOT_TEXT.pattern}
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
# The file is read as a run is. Text that may not be sent becomes null.
GIVEN = """
    with given as (
        select distinct
            if(fault is null, trim(query), null) as query,
            coalesce(context, 'all') as context,
            if(query is null or fault is not null, row_number() over (), 0) as faulty_row
        from ({{ read_input('runs', 'query text, context id', required=['query']) }})
    ),

    normalised as (select *, {{ normalised_query('query') }} as form from given)

    select
        case
            when form <> '' and not regexp_full_match(form, $not_text)
                and not {{ is_erased('form') }} and not {{ is_erased('sha256(form)') }}
                and not {{ is_erased('sha256(query)') }}
                then query
        end as query,
        context
    from normalised
    order by all
"""


def command(output: File, size: int = SIZE) -> None:
    """Write a CSV of every graded query, and a draw from the rest by traffic, up to --size in all.

    It holds rare text, so keep it private.
    """
    write(output, drawn(size))


def drawn(size: int = SIZE) -> list[Row]:
    """Every graded query, and as many of the window's others as `size` has room for."""
    with warehouse.connect(
        "judgments__combined", "judgments__int_query_totals", "judgments__query_texts"
    ) as db:
        return with_text(warehouse.rows(db, DRAWN, PARAMETERS | {"size": size}))


def given(file: str) -> list[Row]:
    with sql_models.in_memory({"runs": sql_models.as_pattern(file)}) as models:
        erasures = warehouse.stored("judgments__erasures") if privacy.has_warehouse() else []
        models.provide_rows("judgments__erasures", {"text_hash": "bigint"}, erasures)
        return with_text(models.rows(GIVEN, PARAMETERS))


def with_text(queries: list[Row]) -> list[Row]:
    kept = [row for row in queries if row["query"]]
    say(f"Left out {len(queries) - len(kept):,} hashed, erased or unreadable queries.")
    if not kept:
        raise UserError("no query has text.")
    return kept


def write(output: Path, records: list[Row]) -> None:
    """A space guards a formula, since our readers drop it and the text stays as it was."""
    if output.suffix == ".parquet":
        raise UserError("the output is CSV, so give it a name that ends in .csv.")
    text.refuse_overwriting(output)
    files.replace_files({output: text.table(list(records[0]), records, guard=" ")})
    say(f"Wrote {output}, which may hold rare text. Keep it private.")
