"""Bedrock, Cohere, Gemini, OpenAI web search and numbered citations give the same kind of rows."""

import json
from functools import partial

import pytest

from agent_logs import converted, credits, documents_in, events, exchange, positions, says, user

A, B = "https://example.com/a", "https://example.com/b"
PAGES = [(A, "Stoves", "About stoves."), (B, "Fuel", "About fuel.")]
CITABLE = {"citations": {"enabled": True}}


@pytest.fixture
def run(tmp_path):
    return partial(converted, tmp_path)


def bedrock(location=None, blocks=None, stop="end_turn", stream=False):
    results = [
        {"searchResult": {"source": url, "title": title, "content": [{"text": text}]} | CITABLE}
        for url, title, text in PAGES
    ]
    call = {"toolUse": {"toolUseId": "t", "name": "kb", "input": {"query": "fuel"}}}
    messages = [
        {"role": "user", "content": [{"text": "Why?"}]},
        {"role": "assistant", "content": [call]},
        {
            "role": "user",
            "content": [{"toolResult": {"toolUseId": "t", "content": blocks or results}}],
        },
    ]
    citation = {"location": location or {"searchResultLocation": {"searchResultIndex": 1}}}
    content = [{"citationsContent": {"content": [{"text": "So."}], "citations": [citation]}}]
    response = {
        "output": {"message": {"role": "assistant", "content": content}},
        "stopReason": stop,
        "usage": {"inputTokens": 1, "outputTokens": 1, "totalTokens": 2},
        "metrics": {"latencyMs": 1},
    }
    streamed = [
        {"messageStart": {"role": "assistant"}},
        {"contentBlockDelta": {"contentBlockIndex": 0, "delta": {"text": "So."}}},
        {"contentBlockDelta": {"contentBlockIndex": 0, "delta": {"citation": citation}}},
        {"messageStop": {"stopReason": stop}},
    ]
    request = {"modelId": "m", "messages": messages}
    return {"request": request, "response": streamed if stream else response}


def cohere(cited="doc:1", ids=(None, None), tool=False, stop="COMPLETE", stream=False):
    documents = [
        {"data": {"url": url, "title": title, "snippet": text}, "id": own_id}
        for (url, title, text), own_id in zip(PAGES, ids, strict=True)
    ]
    request = {"model": "m", "messages": [{"role": "user", "content": "Why?"}]}
    if tool:
        call = {"id": "t", "type": "function", "function": {"name": "kb", "arguments": "{}"}}
        content = [{"type": "document", "document": document} for document in documents]
        request["messages"] += [
            {"role": "assistant", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "t", "content": content},
        ]
    else:
        request["documents"] = documents
    citations = [
        {"type": kind, "sources": [{"type": "tool" if tool else "document", "id": name}]}
        for kind, name in (("TEXT_CONTENT", cited), ("PLAN", "doc:0"))
    ]
    message = {"role": "assistant", "content": [says("So.")], "citations": citations}
    streamed = [
        {"type": "message-start", "id": "c1"},
        {"type": "content-delta", "delta": {"message": {"content": {"text": "So."}}}},
        *({"type": "citation-start", "delta": {"message": {"citations": c}}} for c in citations),
        {"type": "message-end", "delta": {"finish_reason": stop}},
    ]
    response = {"id": "c1", "finish_reason": stop, "message": message}
    return {"request": request, "response": streamed if stream else response}


def gemini(cited=1, stop="STOP", part=None, stream=False):
    def body(pages, supports, **more):
        chunks = [{"retrievedContext": {"uri": u, "title": t, "text": x}} for u, t, x in pages]
        grounding = {"groundingChunks": chunks, "groundingSupports": supports}
        content = {"role": "model", "parts": [part or {"text": "So."}]}
        candidate = {"content": content, "groundingMetadata": grounding} | more
        return {"responseId": "g1", "modelVersion": "m", "candidates": [candidate]}

    last = body(PAGES[stream:], [{"groundingChunkIndices": [cited]}], finishReason=stop)
    request = {"contents": [{"role": "user", "parts": [{"text": "Why?"}]}]}
    return {"request": request, "response": [body(PAGES[:1], []), last] if stream else last}


def gemini_sdk():
    """As `model_dump()` spells it."""
    text = json.dumps(gemini()["response"])
    for name in (
        "Metadata",
        "Chunks",
        "Supports",
        "Indices",
        "Chunk",
        "Context",
        "Reason",
        "Version",
        "Id",
    ):
        text = text.replace(name, f"_{name.lower()}")
    response = json.loads(text) | {"prompt_feedback": None}
    return {"request": {"contents": "Why?"}, "response": response}


def web_search(cited=f"{B}?utm_source=openai", sources=(A, B), results=True):
    action = {"type": "search", "sources": sources and [{"type": "url", "url": u} for u in sources]}
    call = {"id": "w", "type": "web_search_call", "status": "completed", "action": action}
    if results:
        call["results"] = [
            {"type": "text_result", "url": u, "title": t, "snippet": x} for u, t, x in PAGES
        ]
    note = {"type": "url_citation", "url": cited, "title": "Fuel", "start_index": 0, "end_index": 2}
    content = [{"type": "output_text", "text": "So.", "annotations": [note]}]
    message = {"id": "o", "type": "message", "role": "assistant", "status": "completed"}
    output = [call, message | {"content": content}]
    response = {"id": "r1", "model": "m", "status": "completed", "output": output}
    return {"request": {"input": "Why?"}, "response": response}


def chat(text="So [2].", stop="stop", stream=False, prompt="Why?"):
    head = {"id": "c1", "model": "m", "created": 1772409600}
    choice = {"index": 0, "finish_reason": stop, "message": {"role": "assistant", "content": text}}
    pieces = [{"delta": {"content": letter}} for letter in text]
    streamed = [
        head | {"object": "chat.completion.chunk", "choices": [piece | {"index": 0}]}
        for piece in [*pieces, {"delta": {}, "finish_reason": stop}]
    ]
    return {
        "request": {"messages": [{"role": "user", "content": prompt}]},
        "response": streamed
        if stream
        else head | {"object": "chat.completion", "choices": [choice]},
        "passages": [{"url": url, "title": title, "text": x} for url, title, x in PAGES],
    }


SOUND = {
    "bedrock": bedrock(),
    "bedrock stream": bedrock(stream=True),
    "cohere": cohere(),
    "cohere stream": cohere(stream=True),
    "cohere tool": cohere("t:1", tool=True),
    "gemini": gemini(),
    "gemini stream": gemini(stream=True),
    "gemini sdk": gemini_sdk(),
    "web search": web_search(),
    "chat": chat(),
    "chat stream": chat(stream=True),
}


@pytest.mark.parametrize("name", SOUND)
def test_every_provider_gives_the_same_rows_and_documents(run, tmp_path, name):
    rows, tally = run(SOUND[name])
    assert (credits(rows), positions(rows)) == ([(A, False), (B, True)], [1, 2])
    assert {(row["query"], row["model"]) for row in rows} == {("Why?", "m")}
    assert documents_in(tmp_path) == {url: (title, text, url) for url, title, text in PAGES}
    assert not tally.notes


@pytest.mark.parametrize(
    ("reason", "record"),
    [
        ("not_final", bedrock(stop="tool_use")),
        ("refused", bedrock(stop="guardrail_intervened")),
        ("cut_short", bedrock(stop="max_tokens", stream=True)),
        ("cut_short", {"response": bedrock(stream=True)["response"][:-1]}),
        ("failed", {"response": [{"messageStart": {}}, {"throttlingException": {}}]}),
        ("failed", {"response": {"Error": {"Code": "ThrottlingException"}}}),
        ("candidates_not_logged", bedrock({"searchResultLocation": {"searchResultIndex": 2}})),
        ("candidates_not_logged", {"response": {"output": {"text": "So."}, "citations": []}}),
        ("not_final", cohere(stop="TOOL_CALL")),
        ("cut_short", cohere(stop="MAX_TOKENS", stream=True)),
        ("cut_short", {"response": cohere(stream=True)["response"][:-1]}),
        ("failed", {"response": {"message": "too many requests"}}),
        ("candidates_not_logged", cohere("doc:2")),
        ("not_final", gemini(part={"functionCall": {"name": "kb"}})),
        ("refused", gemini(stop="SAFETY")),
        ("refused", {"response": {"promptFeedback": {"blockReason": "SAFETY"}}}),
        ("cut_short", gemini(stop=None, stream=True)),
        ("candidates_not_logged", gemini(cited=-1)),
        ("candidates_not_logged", web_search(sources=None, results=False)),
        ("candidates_not_logged", web_search("https://example.com/c")),
        ("cut_short", chat(stop="length")),
        ("cut_short", chat(stop=None, stream=True)),
        ("no_query", chat(prompt="[1] About stoves. [2] About fuel. Why?")),
        ("unreadable", chat() | {"passages": "About stoves."}),
        ("unreadable", chat() | {"passages": [{"text": "a", "number": 2}, "b"]}),
    ],
)
def test_an_unusable_answer_is_counted(run, reason, record):
    assert run(record)[1].set_aside == {reason: 1}


def bedrock_documents(location):
    sources = {
        "stoves": {"text": "Hot."},
        "fuel": {"content": [{"text": "Gas."}, {"text": "Wood."}]},
    }
    blocks = [{"document": {"name": name, "source": s} | CITABLE} for name, s in sources.items()]
    return bedrock(location, blocks)


def test_bedrock_documents_are_cited_whole_or_by_chunk(run):
    rows, _ = run(
        bedrock_documents({"documentChar": {"documentIndex": 0, "start": 0, "end": 4}}),
        bedrock_documents({"documentChunk": {"documentIndex": 1, "start": 0, "end": 1}}),
    )
    assert credits(rows[:3]) == [("stoves", True), ("fuel", False), ("fuel", False)]
    assert credits(rows[3:]) == [("stoves", False), ("fuel", True), ("fuel", False)]
    assert len({row["answer_id"] for row in rows}) == 2


def test_a_cohere_document_keeps_its_id_and_an_id_used_twice_is_reported(run):
    rows, tally = run(cohere("y", ("x", "y"), tool=True), cohere("y", ("y", "z")))
    assert credits(rows) == [("x", False), ("y", True), ("y", True), ("z", False)]
    assert tally.notes == {"retitled_chunks": 1}


def test_a_cited_page_gets_no_title_that_an_uncited_one_lacks(run, tmp_path):
    rows, _ = run(web_search(results=False))
    assert credits(rows) == [(A, False), (B, True)]
    assert documents_in(tmp_path) == {A: (None, None, A), B: (None, None, B)}


@pytest.mark.parametrize(
    ("answer", "cited", "dangling"),
    [
        ("So[1].", "a", 0),
        ("[2][5] says so.", "be", 0),
        ("So [1, 3] and [^4].", "acd", 0),
        ("So [2-4].", "bcd", 0),
        ("So [0], [2, 9] and [2019-2024].", "b", 3),
        ("Use `row[1]` or\n```\nrow[3]\n```\nas in [2].", "b", 0),
    ],
)
def test_numbers_in_the_text_are_citations(run, answer, cited, dangling):
    passages = [{"id": name, "text": name} for name in "abcde"]
    for field in ("answer", "response"):
        rows, tally = run({"query": "Why?", field: answer, "passages": passages})
        assert "".join(name for name, is_cited in credits(rows) if is_cited) == cited
        assert tally.notes["dangling_citations"] == dangling


def test_passages_may_give_their_number_parent_and_rank(run):
    passages = [
        {"id": "1", "parent_id": "a", "number": 0, "original_position": 2},
        {"id": "1", "parent_id": "b", "number": 1, "original_position": 1},
    ]
    rows, _ = run({"query": "Why?", "answer": "So [0].", "passages": passages})
    assert credits(rows) == [("a", True), ("b", False)]
    assert [row["original_position"] for row in rows] == [2, 1]


def test_numbers_are_read_from_a_stream_that_has_no_citations_of_its_own(run):
    start, _, _, *end = events({})
    deltas = [{"type": "text_delta", "text": text} for text in ("So [", "2].")]
    stream = [
        start,
        *({"type": "content_block_delta", "index": 0, "delta": d} for d in deltas),
        *end,
    ]
    record = exchange([user(says("Why?"))]) | {"response": stream, "passages": ["One.", "Two."]}
    assert [row["cited"] for row in run(record)[0]] == [False, True]
