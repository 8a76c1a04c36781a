"""TREC qrels and their topics. The topic number is the query_id, the same in every version."""

import re
from collections import Counter
from urllib.parse import quote

from click_judgments.errors import UserError
from click_judgments.warehouse import Row


def docno(doc_id: str) -> str:
    return re.sub(r"\s", lambda space: quote(space[0]), doc_id)


def qrels(grades: list[Row]) -> str:
    for (_, written), count in Counter((r["query_id"], docno(r["doc_id"])) for r in grades).items():
        if count > 1:
            raise UserError(f"Two documents would both be written {written}. Use another format.")
    return "".join(f"{r['query_id']} 0 {docno(r['doc_id'])} {r['grade']}\n" for r in grades)


def topics(grades: list[Row]) -> str:
    texts = {row["query_id"]: row["query"] or "" for row in grades}
    return "".join(f"{query_id}\t{text}\n" for query_id, text in texts.items())
