"""Joins labelled pairs to the user's features, and writes them for a learner."""

import glob
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from click_judgments.errors import UserError
from click_judgments.exports.request import Request
from click_judgments.exports.trec import docno
from click_judgments.files import replacing
from click_judgments.rendering.sql_models import Models, in_memory, in_one_line
from click_judgments.terminal.display import say

KEYS = {"query", "doc_id", "context"}
# Our columns travel as one struct, `_pair`, so that a feature may have any of their names.
MATCHED = r"""
{% set feature = 'columns(features.* exclude (query, doc_id, context))' %}
with spellings as (select distinct query, coalesce(context, 'all') as context from features)

select distinct
    pairs as _pair,
    case
        when isfinite(try_cast({{ feature }} as double)) then {{ feature }}::double
        else error(format('click_judgments: {}: the feature {} must be a number, not {}.',
            ?, alias({{ feature }}), coalesce({{ feature }}::text, 'blank')))
    end as "\0"
from features
inner join ({{ with_query_id('spellings', '(select distinct query_id from pairs)') }}) as ids
    on features.query = ids.query and coalesce(features.context, 'all') = ids.context
inner join pairs
    on ids.query_id = pairs.query_id and trim(features.doc_id::text, e' \t\r\n') = pairs.doc_id
where pairs.grade is not null
"""
DOUBLED = "select _pair.doc_id from matched group by _pair.query_id, 1 having count(*) > 1"
# Queries are numbered from 1, since some readers keep a qid in 32 bits.
RANKLIB = r"""
select concat_ws(
    ' ',
    _pair.grade,
    'qid:' || dense_rank() over (order by _pair.context, _pair.query, _pair.query_id),
    {% if is_built('features') %}
    list_transform([*columns(* exclude (_pair))], lambda x, n: n || ':' || x).array_to_string(' '),
    {% endif %}
    '#',
    if(regexp_matches(_pair.doc_id, '[^!-~]'), docno(_pair.doc_id), _pair.doc_id),
    regexp_replace(_pair.query::text, '\s+', ' ', 'g')
)
from matched
order by _pair.context, _pair.query, _pair.query_id, _pair.doc_id
"""
TRAINING = r"""
select _pair.* exclude (context, query), matched.* exclude (_pair)
from matched
order by _pair.query_id, _pair.doc_id
"""
NO_FORMULA = r"""* replace (if(
    regexp_matches(doc_id, '^(\s*[-+=@]|[\t\r])')
    and not regexp_full_match(doc_id, '[-+]\d+(\.\d+)?'),
    chr(39) || doc_id,
    doc_id
) as doc_id)"""


def is_parquet(file: Path | str) -> bool:
    return Path(file).suffix.lower() == ".parquet"


def match(models: Models, file: str) -> None:
    """Provides the table `matched`: the `pairs` that the file has a row for."""
    reader = "parquet(?)" if is_parquet(file) else "csv(?, header = true, all_varchar = true)"
    try:
        models.provide("features", f"from read_{reader}", [glob.escape(file)])
    except duckdb.Error as error:
        raise UserError(f"{file} cannot be read: {in_one_line(error)}") from error
    names = {name.lower() for name in models.db.table("features").columns}
    if not {"query", "doc_id"} <= names or names <= KEYS:
        raise UserError(f"{file} needs the columns query and doc_id, and one of numbers.")
    models.db.execute(
        "alter table features alter query type varchar; "
        "alter table features add column if not exists context varchar"
    )
    models.provide("matched", models.render(MATCHED), [file])
    if doubled := models.db.execute(DOUBLED).fetchone():
        raise UserError(f"{file} has two different rows for the document {doubled[0]}.")


def write(pairs: pa.Table, settings: dict[str, Any], title: str, wanted: Request) -> None:
    file = wanted.features
    with in_memory(settings) as models, replacing(wanted.output) as draft:
        db = models.db
        db.register("pairs", pairs)
        if file:
            match(models, file)
        else:
            models.provide("matched", "select pairs as _pair from pairs")
        if not (count := len(db.table("matched"))):
            raise UserError(f"No query and doc_id of {file} has a grade in {title}.")
        if wanted.format == "ranklib":
            db.create_function("docno", docno)
            db.sql(models.render(RANKLIB)).write_csv(str(draft), header=False, quotechar="")
        elif taken := set(map(str.lower, db.table("matched").columns)) & set(pairs.column_names):
            raise UserError(f"{file}: rename {min(taken)}, which is a column of the export.")
        elif is_parquet(wanted.output):
            db.sql(TRAINING).write_parquet(str(draft))
        else:
            db.sql(TRAINING).select(NO_FORMULA).write_csv(str(draft))
    if count < len(pairs):
        say(f"Left out {len(pairs) - count:,} pairs that have no features, or faulty counts.")
    say(f"Wrote {count:,} grades of {title} to {wanted.output}.")
