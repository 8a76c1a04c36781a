"""What an answer's text cites, passages as frameworks log them, and logs without evidence."""

import json
from functools import partial

import pytest

from agent_logs import converted, credits, documents_in, says
from click_judgments.errors import UserError
from rankers import judgments

PASSAGES = [{"id": name, "text": f"About {name}."} for name in ("ash", "birch", "cedar", "elm")]


@pytest.fixture
def run(tmp_path):
    return partial(converted, tmp_path)


def answered(text, passages=PASSAGES):
    return {"query": "Which wood?", "answer": text, "passages": passages}


def completion(content, ending="stop", **more):
    choice = {"finish_reason": ending, "message": {"content": content}}
    return {"query": "Which wood?", "response": {"id": "c", "choices": [choice], **more}}


def cited(rows):
    return " ".join(name for name, is_cited in credits(rows) if is_cited)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<think>Not [1].\nNor [2].</think> This [3].", "cedar"),
        ("Not [1], I think.\n</think>\nThis [3].", "cedar"),
        ("[THINK]Not [1].[/THINK]This [3].", "cedar"),
        ("<|channel|>analysis<|message|>[1]?<|channel|>final<|message|>This [3].", "cedar"),
        ("<thinking>Perhaps [1]", ""),
        ("So [doc1] and [Document 4].", "ash elm"),
        ("So [Source 1: ash trees] and [Document 4: elms].", "ash elm"),
        ("So [Sources 1 and 3] (Passage 4).", "ash cedar elm"),
        ("So [[2]], [cite: 3] and 【4†notes】.", "birch cedar elm"),
        ("So [birch, elm] [source: ash] [sic].", "ash birch elm"),
        ("So (documented in [2]).", "birch"),
        ("Take rows[1] and grid[2][3] from it.", ""),
        ("It is in rows[1], they say [4].", "elm"),
        ("Ash[1] burns, as does elm[3][4].", "ash cedar elm"),
        ("很好[2]也好", "birch"),
    ],
)
def test_only_the_answers_own_markers_cite(run, text, expected):
    rows, tally = run(answered(text))
    assert (cited(rows), tally.notes["cites_nothing"]) == (expected, not expected)


def test_an_id_that_looks_like_a_worded_number_is_an_id(run):
    assert cited(run(answered("So [doc1].", [{"id": "doc2"}, {"id": "doc1"}]))[0]) == "doc1"


def test_a_log_that_counts_from_zero_stops_until_it_is_numbered(run, tmp_path):
    with pytest.raises(UserError, match=r"cite \[0\], as in .*line 2"):
        run(answered("So [2]."), answered("So [doc0]."))
    assert not (tmp_path / "rows.jsonl").exists()
    for start, expected in [(0, "ash cedar"), (1, "birch")]:
        numbered = [given | {"number": n} for n, given in enumerate(PASSAGES, start)]
        assert cited(run(answered("So [0] [2].", numbered))[0]) == expected
    assert run(answered("So [0]."), *[answered("So [1].")] * 30)[1].answers == 31


@pytest.mark.parametrize(
    ("shape", "name"),
    [
        (lambda s: {"pageContent": "Oak.", "metadata": {"source": "a.md", "score": s}}, "a.md"),
        (lambda s: {"node": {"id_": "n1", "text": "Oak."}, "score": s}, "n1"),
        (lambda s: {"_id": "7", "_score": s, "_source": {"content": "Oak."}}, "7"),
        (
            lambda s: {
                "content": {"text": "Oak."},
                "location": {"webLocation": {"url": "https://a.example"}},
                "score": s,
            },
            "https://a.example",
        ),
    ],
)
def test_a_frameworks_passage_has_one_id_and_its_text(run, tmp_path, shape, name):
    rows, _ = run(*(answered("So [1].", [shape(score)]) for score in (0.5, 0.25)))
    assert len({row["chunk_id"] for row in rows}) == 1
    assert documents_in(tmp_path)[name][1] == "Oak."


def test_a_score_does_not_name_a_passage_whose_text_is_not_found(run):
    logs = [answered("[1]", [{"sku": n, "score": s} for n in (1, 2)]) for s in (0.5, 0.25)]
    assert run(*logs)[1].documents == 2


@pytest.mark.parametrize(
    "records",
    [
        [answered("So [1-4]."), answered("No idea.")],
        [answered("So [1].", [{"id": f"{n}a"}, {"id": f"{n}b"}]) for n in range(50)],
    ],
)
def test_a_log_without_evidence_is_no_success(tmp_path, records):
    log = tmp_path / "log.json"
    log.write_text(json.dumps(records))
    with pytest.raises(UserError, match="gives no evidence"):
        judgments("convert", log, "--output", tmp_path / "rows.jsonl")


def test_other_chat_servers_endings_and_blocks_are_read(run):
    content = [{"type": "thinking", "thinking": [says("[1]?")]}, says("So ["), says("4].")]
    assert cited(run(completion(content, "eos_token") | {"passages": PASSAGES})[0]) == "elm"


def test_pages_that_the_provider_numbered_are_the_passages(run):
    urls = ["https://a.example", "https://b.example"]
    for found in ({"citations": urls}, {"search_results": [{"url": url} for url in urls]}):
        rows, _ = run(completion("It burns[2].", **found))
        assert credits(rows) == [(urls[0], False), (urls[1], True)]


def test_an_entry_of_bedrocks_invocation_log_is_read(run):
    response = {"id": "m", "stop_reason": "end_turn", "content": [says("So [2].")]}
    entry = {
        "requestId": "r",
        "timestamp": "2026-01-05T10:00:00Z",
        "modelId": "big",
        "input": {"inputBodyJson": {"messages": [{"role": "user", "content": "Why?"}]}},
        "output": {"outputBodyJson": response},
    }
    rows, _ = run(entry | {"passages": PASSAGES})
    assert cited(rows) == "birch"
    columns = [rows[0][name] for name in ("answer_id", "answered_at", "model", "query")]
    assert columns == ["r", entry["timestamp"], "big", "Why?"]


def test_cohere_results_in_one_text_give_the_first_no_credit(run):
    result = {"role": "tool", "tool_call_id": "t", "content": json.dumps(PASSAGES)}
    message = {"content": [says("So.")], "citations": [{"sources": [{"id": "t:0"}]}]}
    response = {"finish_reason": "COMPLETE", "message": message}
    _, tally = run({"query": "q", "request": {"messages": [result]}, "response": response})
    assert tally.set_aside == {"cited_as_one": 1}
