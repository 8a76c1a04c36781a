"""The data behind the searchable view of queries, cut to the room that the page has left."""

import base64
import gzip
from collections.abc import Iterator
from dataclasses import dataclass

import duckdb
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from click_judgments.report.facts import sql
from click_judgments.warehouse import required_build

BLOCK_QUERIES = 100
BLOCKS_PER_READ = 100
MOST_DOCUMENTS = 200
LONGEST_TEXT = 300
INDEX_SHARE = 0.6
INDEX = """
    select left(query, $longest_text), requests, grades, documents, round(missed_clicks)::bigint,
        round(100 * live_ndcg)::integer, (source = 'citations')::int, left(context, $longest_text)
    from named_queries
    where place is not null
    order by place
"""


@dataclass(frozen=True)
class Explorer:
    """Query text is plain JSON, so that the file can be searched for what it gives away.

    Evidence is gzipped in blocks, and the browser unpacks only the block that it shows.
    """

    data: Markup
    queries: int
    named: int
    listed: int
    detailed: int


def read_explorer(db: duckdb.DuckDBPyConnection, room: int) -> Explorer:
    """Graded queries come first, then the most asked; what does not fit is cut from the end."""
    [(queries, named)] = db.execute(
        "select count(distinct (source, query_id)), (select count(place) from named_queries) "
        "from judgments__candidates"
    ).fetchall()
    # The usual source and context are left off the end of a row.
    index = [
        row[:-2] if row[-2:] == (0, "all") else row
        for row in db.execute(INDEX, {"longest_text": LONGEST_TEXT}).fetchall()
    ]
    while (index_size := len(as_json(index).encode())) > INDEX_SHARE * room and index:
        index = index[: int(len(index) * 0.99 * INDEX_SHARE * room / index_size)]
    room -= index_size
    blocks = []
    for block in evidence_blocks(db, len(index)):
        room -= len(block) + len('"",')
        if room < 0:
            break
        blocks.append(block)
    data = {"index": index, "blocks": blocks, "blockQueries": BLOCK_QUERIES}
    detailed = min(len(blocks) * BLOCK_QUERIES, len(index))
    return Explorer(as_json(data), queries, named, len(index), detailed)


def evidence_blocks(db: duckdb.DuckDBPyConnection, queries: int) -> Iterator[str]:
    limits = {"longest_text": LONGEST_TEXT, "most_documents": MOST_DOCUMENTS}
    limits["min_evidence"] = required_build(db)["settings"]["min_evidence"]
    step = BLOCK_QUERIES * BLOCKS_PER_READ
    for after in range(0, queries, step):
        span = {"after": after, "until": min(after + step, queries)}
        found = [row[0] for row in db.execute(sql("evidence"), limits | span).fetchall()]
        for start in range(0, len(found), BLOCK_QUERIES):
            text = "[" + ",".join(found[start : start + BLOCK_QUERIES]) + "]"
            yield base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def as_json(value: object) -> Markup:
    return htmlsafe_json_dumps(value, separators=(",", ":"), ensure_ascii=False)
