"""Logged exchanges become the right retrieval rows and documents, or are counted."""

import gzip
import json
from functools import partial

import pytest

from agent_logs import (
    SOUND,
    TWO_DOCUMENTS,
    assistant,
    cites,
    converted,
    credits,
    document,
    documents_in,
    events,
    exchange,
    file_search,
    positions,
    says,
    search_result,
    streamed,
    user,
)
from click_judgments.agents.conversion import convert
from click_judgments.errors import UserError
from harness import sample
from staging import rendered


@pytest.fixture
def run(tmp_path):
    return partial(converted, tmp_path)


def test_each_index_counts_its_own_kind_over_all_turns(run):
    found = {"type": "tool_result", "content": [search_result("s1"), document("d1")]}
    rows, _ = run(
        exchange(
            [
                user(document("d0"), search_result("s0"), says("An earlier question")),
                assistant(says("An earlier answer", cites(0))),
                user(says("The question"), document("d2", type="file", file_id="file_2")),
                assistant(says("So far", cites(1, "page_location")), {"type": "tool_use"}),
                user(found, says("Here are the results")),
            ],
            says("So.", {"type": "search_result_location", "search_result_index": 1}),
        )
    )
    assert credits(rows) == [("file_2", True), ("s1", True), ("d1", False)]
    assert positions(rows) == [1, 2, 3]
    assert {row["query"] for row in rows} == {"The question"}


def test_blocks_of_a_custom_document_are_siblings_unless_told_otherwise(run):
    manual = document("manual", type="content", content=[says("x"), says("y"), says("z")])
    citation = cites(0, "content_block_location", start_block_index=1, end_block_index=2)
    record = exchange([user(manual, says("Why?"))], says("So.", citation))
    assert credits(run(record)[0]) == [("manual", False), ("manual", True), ("manual", False)]
    assert len(dict(credits(run(record, parents=False)[0]))) == 3


def test_web_results_are_cited_by_url_and_fetched_pages_as_documents(run):
    results = [{"type": "web_search_result", "url": url} for url in ("u1", "u2", "u1")]
    page = {"type": "web_fetch_result", "url": "u3", "content": document("Page")}
    rows, _ = run(
        exchange(
            [{"role": "user", "content": "Why?"}],
            {"type": "web_search_tool_result", "content": results},
            {"type": "web_search_tool_result", "content": {"type": "web_search_tool_result_error"}},
            {"type": "web_fetch_tool_result", "content": page},
            says("So.", {"type": "web_search_result_location", "url": "u2"}, cites(0)),
        )
    )
    assert credits(rows) == [("u1", False), ("u2", True), ("u3", True)]


def test_streams_and_bodies_kept_as_text_give_the_same_rows(run):
    expected, _ = run(SOUND)
    assert credits(expected) == [("a", False), ("b", True)]
    assert run(streamed(events(cites(1))))[0] == expected
    assert run(SOUND | {"response": events(cites(1))})[0] == expected
    assert run({name: json.dumps(body) for name, body in SOUND.items()})[0] == expected


def test_a_file_is_cited_whole_and_the_index_is_no_rank(run):
    response = file_search(["f1", "f2", "f1", "f3"], "f2", prompt={"id": "p", "version": "2"})
    rows, _ = run({"request": {"input": "Can I get a refund?"}, "response": response})
    assert credits(rows) == [("f1", False), ("f2", True), ("f3", False)]
    assert positions(rows) == [1, 2, 4]
    assert [rows[0][name] for name in ("query", "answered_at", "prompt_template")] == [
        "Can I get a refund?",
        "2026-03-02T00:00:00+00:00",
        "p@2",
    ]
    stream = [{"type": "response.created"}, {"type": "response.completed", "response": response}]
    assert credits(run({"response": stream})[0]) == credits(rows)
    assert run(response)[0][0]["query"] == "refund rules"


def test_a_record_outranks_the_options(run):
    rows, _ = run(SOUND | {"context": "de", "outcome": "edited"}, SOUND, context="en")
    assert [(row["context"], row["outcome"]) for row in rows[::2]] == [
        ("de", "edited"),
        ("en", None),
    ]


@pytest.mark.parametrize(
    ("reason", "record"),
    [
        (
            "citations_lost",
            streamed([e for e in events(cites(1)) if "citation" not in str(e.get("delta"))]),
        ),
        ("citations_lost", streamed([]) | {"response": exchange([], says("So."))["response"]}),
        ("cut_short", streamed(events(cites(1))[:-1])),
        ("cut_short", exchange(TWO_DOCUMENTS, says("So", cites(1)), stop_reason="max_tokens")),
        ("cut_short", file_search(["f1"], status="incomplete")),
        ("not_final", exchange(TWO_DOCUMENTS, {"type": "tool_use"}, stop_reason="tool_use")),
        ("not_final", exchange(TWO_DOCUMENTS, {"type": "compaction"}, stop_reason="compaction")),
        ("refused", exchange(TWO_DOCUMENTS, says("So", cites(1)), stop_reason="refusal")),
        ("cut_short", exchange(TWO_DOCUMENTS, says("So", cites(1)), stop_reason="server_timeout")),
        ("candidates_not_logged", SOUND["response"]),
        ("candidates_not_logged", exchange(TWO_DOCUMENTS, says("So.", cites(2)))),
        ("candidates_not_logged", exchange(TWO_DOCUMENTS, says("So.", cites(-1)))),
        (
            "candidates_not_logged",
            exchange(TWO_DOCUMENTS, says("So.", cites(0, document_title="z"))),
        ),
        ("candidates_not_logged", file_search(None, "f1")),
        ("candidates_not_logged", file_search(["f1"], "f9")),
        ("no_candidates", exchange([user(document("a") | {"citations": None}, says("Why?"))])),
        ("no_query", exchange([user(document("a"))], says("So.", cites(0)))),
        ("failed", SOUND | {"response": {"type": "error", "error": {}}}),
        ("failed", {"response": {"error": {"message": "Overloaded"}}}),
        ("unreadable", '{"request": '),
        ("unreadable", "7"),
        ("unreadable", exchange([*TWO_DOCUMENTS, {"role": "Human", "content": "And when?"}])),
        ("unreadable", {"request": [], "response": {"content": 3}}),
    ],
)
def test_an_unusable_answer_is_counted_and_harms_no_other(run, reason, record):
    rows, tally = run(SOUND, record)
    assert (len(rows), tally.set_aside) == (2, {reason: 1})
    assert tally.first_seen[reason].endswith("log.jsonl, line 2")


def test_a_compressed_array_with_a_byte_order_mark_is_read(tmp_path):
    log = tmp_path / "log.JSON.GZ"
    log.write_bytes(gzip.compress(json.dumps([SOUND, SOUND], indent=1).encode("utf-8-sig")))
    assert convert([log], tmp_path / "rows.jsonl", {}).rows == 4


def test_a_failure_leaves_existing_files_alone(tmp_path):
    log, broken, output = (tmp_path / name for name in ("log.jsonl", "bad.json", "rows.jsonl"))
    log.write_text(json.dumps(SOUND))
    broken.write_text("{")
    documents = tmp_path / "rows.documents.jsonl"
    output.write_text("before")
    documents.write_text("before")
    with pytest.raises(UserError, match=r"bad\.json is not JSON"):
        convert([log, broken], output, {})
    with pytest.raises(UserError, match="one of the inputs"):
        convert([log], log, {})
    with pytest.raises(UserError, match="one of the inputs"):
        convert([log], output, {}, documents=log)
    with pytest.raises(UserError, match="its own file"):
        convert([log], output, {}, documents=tmp_path / "x/../rows.jsonl")
    (tmp_path / "folder.jsonl").mkdir()
    with pytest.raises(IsADirectoryError):
        convert([log], output, {}, documents=tmp_path / "folder.jsonl")
    broken.write_text("[7]")
    assert convert([broken], output, {}).answers == 0
    assert (output.read_text(), documents.read_text()) == ("before", "before")
    assert log.read_text() == json.dumps(SOUND)


def test_recorded_exchanges(tmp_path):
    output = tmp_path / "rows.jsonl"
    convert(sorted(sample("anthropic").glob("*.json")), output, {})
    rows = map(json.loads, output.read_text().splitlines())
    assert [(row["parent_id"], row["cited"]) for row in rows] == [
        ("facts.txt", True),
        ("https://example.com/ruby-facts", True),
        ("facts.txt", True),
    ]


def test_the_command_writes_what_a_build_reads(warehouse):
    records = [SOUND, file_search(["f1", "f2"], "f1"), file_search(None, "f1")]
    (warehouse.folder / "log.json").write_text(json.dumps(records))
    result = warehouse.judgments("convert", "log.json")
    assert "Set aside 1 as candidates_not_logged" in result.stdout
    assert "--documents retrievals.documents.jsonl" in result.stdout
    retrievals = warehouse.folder / "retrievals.jsonl"
    warehouse.run("int_answer_docs", retrievals=retrievals, citation_populations="all")
    assert warehouse.tuples(
        "select doc_id, is_cited from judgments__int_answer_docs where outcome = 'used' order by 1"
    ) == [("a", False), ("b", True), ("f1", True), ("f2", False)]
    assert rendered(
        "select doc_id, parent_id, text, fault from judgments__stg_documents order by 1",
        documents=str(warehouse.folder / "retrievals.documents.jsonl"),
    ) == [
        ("a", None, "About a.", None),
        ("b", None, "About b.", None),
        ("f1", None, "Words.", None),
        ("f2", None, "Words.", None),
    ]


@pytest.mark.parametrize("parents", [True, False])
def test_each_credited_document_is_written_once_with_its_distinct_chunks(run, tmp_path, parents):
    def given(*texts):
        results = [search_result("https://a.example", text) for text in texts]
        pdf = document("scan", type="base64", media_type="application/pdf", data="JVBERi0=")
        return exchange([user(*results, pdf, says("Why?"))], says("So.", cites(0)))

    cut_short = exchange(TWO_DOCUMENTS, stop_reason="max_tokens")
    rows, tally = run(given("One.", "Two."), given("Two.", "Three."), cut_short, parents=parents)
    documents = documents_in(tmp_path)
    assert documents.keys() == dict(credits(rows)).keys()
    texts = ["One.\n\nTwo.\n\nThree."] if parents else ["One.", "Two.", "Three."]
    expected = {("T", text, "https://a.example") for text in texts} | {("scan", None, None)}
    assert set(documents.values()) == expected
    assert (tally.documents, tally.without_text) == (len(expected), 1)


def test_a_text_too_long_for_a_build_is_cut_and_counted(run, tmp_path):
    _, tally = run({"query": "q", "answer": "[1]", "passages": ["x" * 1_000_001, "y"]})
    assert [len(text) for _, text, _ in documents_in(tmp_path).values()] == [1_000_000, 1]
    assert tally.shortened == 1
