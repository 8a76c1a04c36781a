"""Small logged exchanges in each provider's shape, and a way to convert them."""

import json

from click_judgments.agents.conversion import convert

CITABLE = {"citations": {"enabled": True}}


def document(title, **source):
    source = source or {"type": "text", "media_type": "text/plain", "data": f"About {title}."}
    return {"type": "document", "title": title, "source": source} | CITABLE


def search_result(source, text="Words."):
    content = [{"type": "text", "text": text}]
    return {"type": "search_result", "source": source, "title": "T", "content": content} | CITABLE


def says(text, *citations):
    return {"type": "text", "text": text} | ({"citations": list(citations)} if citations else {})


def user(*blocks):
    return {"role": "user", "content": list(blocks)}


def assistant(*blocks):
    return {"role": "assistant", "content": list(blocks)}


def exchange(turns, *content, **response):
    message = {"id": "m1", "type": "message", "model": "claude", "stop_reason": "end_turn"}
    return {"request": {"messages": turns}, "response": message | {"content": content} | response}


def cites(index, kind="char_location", **more):
    return {"type": kind, "document_index": index} | more


def events(citation):
    delta = {"type": "citations_delta", "citation": citation}
    return [
        {"type": "message_start", "message": {"id": "m1", "model": "claude", "content": []}},
        {"type": "content_block_start", "index": 0, "content_block": says("") | {"citations": []}},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}},
        {"type": "message_stop"},
    ]


def streamed(stream):
    text = "".join(f"event: {e['type']}\r\ndata: {json.dumps(e)}\r\n\r\n" for e in stream)
    return {"request": {"messages": TWO_DOCUMENTS, "stream": True}, "response": text}


def file_search(results, *cited, **more):
    annotations = [{"type": "file_citation", "file_id": file, "index": 0} for file in cited]
    found = results and [{"file_id": file, "text": "Words."} for file in results]
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 1772409600,
        "status": "completed",
        "model": "gpt",
        "output": [
            {"type": "file_search_call", "queries": ["refund rules"], "results": found},
            {"type": "message", "content": [{"type": "output_text", "annotations": annotations}]},
        ],
    } | more


TWO_DOCUMENTS = [user(document("a"), document("b"), says("Why?"))]
SOUND = exchange(TWO_DOCUMENTS, says("So.", cites(1)))


def converted(folder, *records, parents=True, doc_id=None, **defaults):
    """The retrieval rows and the tally. `documents_in` gives the other file."""
    log, output = folder / "log.jsonl", folder / "rows.jsonl"
    log.write_text("".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records))
    tally = convert([log], output, defaults, parents, doc_id=doc_id)
    return (read(output) if tally.answers else []), tally


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def documents_in(folder):
    rows = read(folder / "rows.documents.jsonl")
    return {row["doc_id"]: (row["title"], row["text"], row["url"]) for row in rows}


def credits(rows):
    return [(row["parent_id"] or row["chunk_id"], row["cited"]) for row in rows]


def positions(rows):
    return [row["position"] for row in rows]
