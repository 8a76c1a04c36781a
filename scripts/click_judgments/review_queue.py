"""Sends pairs to raters, and keeps the random ones apart when their grades come back.

Raters see neither our grade nor why a pair was queued. That is in a key file beside the queue.
"""

import json
from collections import Counter
from pathlib import Path

from click_judgments import sql_models, warehouse
from click_judgments.errors import UserError
from click_judgments.exports.search_tools import NOT_TEXT, as_json, quepid
from click_judgments.exports.text import json_lines, refuse_overwriting, spreadsheet
from click_judgments.files import replace_files
from click_judgments.warehouse import Row

MOST_CHOSEN_PER_QUERY = 10
KEY_COLUMNS = ("source", "context", "query", "doc_id", "part", "reason", "human_grade")

POOL = """
    create temp table pool as
    select *, md5(concat_ws(' ', count(human_grade) over (), query_id, doc_id)) as draw
    from judgments__review_candidates
    where source = coalesce($source, (select max(source) from judgments__review_candidates))
        and context = coalesce($context, context)
        and not regexp_full_match(query, $not_text)
"""
# A drawn pair that has a human grade is not sent again, but stays in the sample: leaving it out
# would thin the sample of the hard pairs that earlier queues chose.
DRAW = """
    create temp table drawn as
    select * from pool where grade is not null
    qualify count(*) filter (human_grade is null)
        over (order by draw rows between unbounded preceding and 1 preceding) < $size
"""
QUEUE = """
    with chosen as (
        select * from pool anti join drawn using (query_id, doc_id)
        where human_grade is null and priority > 0
        qualify row_number() over (partition by query_id order by priority desc, draw) <= $most
        order by priority desc, draw
        limit $size - (select count(*) from drawn where human_grade is null)
    )
    select *, 'random' as part from drawn
    union all
    select *, 'chosen' as part from chosen
    order by query, draw
"""


def choose(size: int, random_share: float, source: str | None, context: str | None) -> list[Row]:
    with warehouse.connect("judgments__review_candidates") as db:
        db.execute(POOL, {"source": source, "context": context, "not_text": NOT_TEXT.pattern})
        contexts = db.execute("select distinct context from pool order by 1 limit 20").fetchall()
        if not contexts:
            raise UserError("No pair fits: a queue needs query text that enough users asked.")
        if len(contexts) > 1:
            names = ", ".join(name for (name,) in contexts)
            raise UserError(f"Quepid knows no context. Choose one with --context: {names}.")
        db.execute(DRAW, {"size": round(size * random_share)})
        return warehouse.rows(db, QUEUE, {"size": size, "most": MOST_CHOSEN_PER_QUERY})


def book(pairs: list[Row], name: str) -> str:
    return as_json(
        {
            "name": name,
            # Older releases of Quepid look the first two up by name; newer ones read the scale.
            "scorer": {"name": "nDCG@10", "scale": [0, 1, 2, 3]},
            "selection_strategy": {"name": "Multiple Raters"},
            "show_rank": False,
            "support_implicit_judgements": False,
            "query_doc_pairs": [
                {
                    "query_text": pair["query"],
                    "doc_id": pair["doc_id"],
                    "position": 1,
                    "document_fields": json.dumps({"id": pair["doc_id"]}),
                }
                for pair in pairs
            ],
        }
    )


def write_queue(pairs: list[Row], output: Path, overwrite: bool) -> str:
    unrated = [pair | {"grade": ""} for pair in pairs if pair["human_grade"] is None]
    key = output.with_suffix(".key.jsonl")
    is_book = output.suffix.lower() == ".json"
    files = {
        output: book(unrated, output.stem) if is_book else quepid(unrated),
        key: json_lines({name: pair[name] for name in KEY_COLUMNS} for pair in pairs),
    }
    save(files, overwrite)
    if not unrated:
        return f"Every pair worth rating has a human grade, so {output} is empty."
    parts = Counter(pair["part"] for pair in unrated)
    return (
        f"Wrote {parts['chosen']:,} chosen and {parts['random']:,} random pairs to {output}. "
        f"Keep {key} for `judgments queue --rated`."
        + ("" if is_book else " A Quepid case takes only the queries; a .json book takes pairs.")
    )


def read_key(key: Path) -> dict[tuple[str, str], Row]:
    try:
        lines = map(json.loads, key.read_text("utf-8-sig").splitlines())
        return {(p["query"], p["doc_id"]): {name: p[name] for name in KEY_COLUMNS} for p in lines}
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{key} is not a key that `judgments queue` wrote.") from error


def write_grades(rated: Path, key: Path, anchor_set: str, output: Path, overwrite: bool) -> str:
    """The newest anchor set gates, and NAME-random comes just after NAME-chosen."""
    refuse_overwriting(output, rated, key)
    pairs = read_key(key)
    with sql_models.in_memory({"human_grades": str(rated)}) as models:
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
    if not any(row["part"] == "random" for row in grades):
        raise UserError(f"{rated} rates none of the random pairs in {key}, which the gate needs.")
    left_out = len(given) - len(grades)
    grades += [
        pair | {"grade": pair["human_grade"], "rater": None}
        for pair in pairs.values()
        if pair["human_grade"] is not None
    ]
    columns = ("query", "context", "doc_id", "grade", "source", "rater")
    cells = [[*(row[name] for name in columns), f"{anchor_set}-{row['part']}"] for row in grades]
    save({output: spreadsheet((*columns, "anchor_set"), cells, guard=" ")}, overwrite)
    return f"Wrote {len(grades):,} grades to {output}. Add it to judgments__human_grades." + (
        f" Left out {left_out:,} rows that are faulty or not in the key." if left_out else ""
    )


def save(files: dict[Path, str], overwrite: bool) -> None:
    """A key is the only record of which pairs were random, so it is not replaced unasked."""
    for path, text in files.items():
        refuse_overwriting(path, warehouse.database_path())
        if not overwrite and path.exists() and path.read_bytes() != text.encode():
            raise UserError(f"{path} exists. Choose another --output, or pass --overwrite.")
    replace_files(files)
