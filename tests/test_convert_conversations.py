"""In a conversation, the right question is found, and only its own results are judged."""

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
    events,
    exchange,
    file_search,
    positions,
    says,
    search_result,
    user,
)

BY_CODE = {"caller": {"type": "code_execution_20260120", "tool_id": "code"}}


@pytest.fixture
def run(tmp_path):
    return partial(converted, tmp_path)


def search(query, *sources, **call):
    results = [search_result(source) for source in sources]
    return [
        assistant(
            {"type": "tool_use", "id": query, "name": "kb", "input": {"query": query}} | call
        ),
        user({"type": "tool_result", "tool_use_id": query, "content": results}),
    ]


def citing(*indexes, text="So."):
    return says(
        text, *({"type": "search_result_location", "search_result_index": n} for n in indexes)
    )


def talk(*texts):
    return [(assistant if n % 2 else user)(says(text)) for n, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("said", "searched", "question"),
    [
        (["return a stove", "Shall I look?", "yes"], "refunds", "return a stove"),
        (["return a stove", "I can look.", "OK, go ahead!"], "refunds", "return a stove"),
        (["return a stove", "Look?", "yes", "Really?", "sure"], "refunds", "return a stove"),
        (["zwrot kuchenki", "Sprawdzić?", "tak, proszę"], "zwrot kuchenki", "zwrot kuchenki"),
        (["return a stove", "Which one?", "gas"], "gas stove return", "return a stove gas"),
        (["hello", "How can I help?", "money back"], "refunds", "money back"),
        (
            ["the best tent", "Anything else?", "kayak paddles"],
            "the kayak paddles",
            "kayak paddles",
        ),
        (["hello", "Yes?", "no heat from stove"], "stove", "no heat from stove"),
        (["stove <system-reminder>Be brief.</system-reminder>"], "stove", "stove"),
    ],
)
def test_a_reply_to_the_agent_is_not_the_question(run, said, searched, question):
    rows, _ = run(exchange([*talk(*said), *search(searched, "a", "b")], citing(1)))
    assert (rows[0]["query"], credits(rows)) == (question, [("a", False), ("b", True)])


def test_yes_to_an_offer_after_an_answer_asks_what_the_agent_then_searched_for(run):
    answered = [*talk("stoves"), *search("stoves", "a"), assistant(citing(0, text="Fuel too?"))]
    rows, tally = run(exchange([*answered, *talk("yes"), *search("fuel", "b", "c")], citing(1)))
    assert (rows[0]["query"], credits(rows)) == ("fuel", [("b", True), ("c", False)])
    assert tally.notes["other_questions"] == 1


@pytest.mark.parametrize(
    ("first", "second", "question"),
    [
        ("how long do stoves last", "Keep it short.", "how long do stoves last"),
        ("gas stoves", "Keep it short.", "gas stoves"),
        ("Here is some reading.", "gas stoves", "gas stoves"),
        ("Read up on stoves.", "Wie lange hält er?", "Wie lange hält er?"),
    ],
)
def test_of_messages_in_a_row_the_question_is_chosen(run, first, second, question):
    turns = [user(document("stoves"), document("fuel"), says(first)), user(says(second))]
    assert run(exchange(turns, says("So.", cites(0))))[0][0]["query"] == question


def test_an_earlier_questions_results_count_only_if_they_are_cited_again(run):
    earlier = [*talk("stoves"), *search("stoves", "a", "b"), assistant(citing(0)), *talk("maps")]
    turns = [*earlier, *search("maps", "c", "d")]
    rows, tally = run(exchange(turns, citing(3)))
    assert (credits(rows), positions(rows)) == ([("c", False), ("d", True)], [1, 2])
    assert tally.notes["earlier_chunks"] == 2
    assert credits(run(exchange(turns, citing(1)))[0]) == [("c", False), ("d", False), ("b", True)]
    assert run(exchange(earlier, citing(1)))[1].set_aside == {"no_candidates": 1}


def test_attached_documents_serve_a_follow_up_that_brings_none(run):
    turns = [*TWO_DOCUMENTS, assistant(says("So.", cites(1))), *talk("And when?")]
    rows, _ = run(exchange(turns, says("Now.", cites(0))))
    assert (rows[0]["query"], credits(rows)) == ("And when?", [("a", True), ("b", False)])


def test_results_that_went_to_code_are_no_negatives(run):
    def found(*urls):
        pages = [{"type": "web_search_result", "url": url} for url in urls]
        return {"type": "web_search_tool_result", "content": pages, "caller": {"type": "direct"}}

    answer = says("So.", {"type": "web_search_result_location", "url": "u2"})
    filtered = found("u1", "u2") | BY_CODE
    rows, tally = run(
        exchange(talk("Why?"), filtered, answer),
        exchange([*talk("Why?"), *search("why", "a", "b", **BY_CODE)], citing(0)),
        exchange(talk("Why?"), filtered, found("u3"), answer),
    )
    assert credits(rows) == [("u3", False), ("u2", True)]
    assert (tally.set_aside, tally.notes) == ({"filtered_by_code": 2}, {"filtered_chunks": 1})


def test_after_a_fallback_the_answer_is_the_second_models(run):
    handover = {"type": "fallback", "from": {"model": "claude"}, "to": {"model": "second"}}
    stream = [
        *events(cites(0))[:3],
        {"type": "content_block_start", "index": 1, "content_block": handover},
        *(event | {"index": 2} for event in events(cites(1))[1:]),
    ]
    rows, _ = run(SOUND | {"response": stream})
    assert (rows[0]["model"], credits(rows)) == ("second", [("a", False), ("b", True)])


def asked(response, *more, **request):
    response = response | {"output": [*response["output"], *more]}
    return {"request": {"input": "Why?"} | request, "response": response}


@pytest.mark.parametrize(
    "kind",
    ["function_call", "computer_call", "shell_call", "apply_patch_call", "mcp_approval_request"],
)
def test_a_response_that_waits_on_the_client_is_no_answer(run, kind):
    record = asked(file_search(["f1", "f2"], "f1"), {"type": kind, "call_id": "c"})
    assert run(record)[1].set_aside == {"not_final": 1}


def test_commentary_and_refusals_are_no_answers_but_a_tool_that_the_server_ran_is_no_obstacle(run):
    commentary = file_search(["f1", "f2"], "f1")
    commentary["output"][1]["phase"] = "commentary"
    refusal = {"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}
    ran = [{"type": kind, "call_id": "c"} for kind in ("shell_call", "shell_call_output")]
    sound = file_search(["f1", "f2"], "f1")
    _, tally = run(asked(commentary), asked(sound, refusal), asked(sound, *ran))
    assert (tally.answers, tally.set_aside) == (1, {"not_final": 1, "refused": 1})


def test_a_continued_response_is_joined_to_its_start_or_set_aside(run):
    start = asked(file_search(["f1"], id="start"), {"type": "function_call", "call_id": "c"})
    result = [{"type": "function_call_output", "call_id": "c", "output": "done"}]
    rest = asked(file_search(["f2", "f3"], "f3"), input=result, previous_response_id="start")
    rows, _ = run(start, rest)
    assert (rows[0]["query"], credits(rows)) == (
        "Why?",
        [("f1", False), ("f2", False), ("f3", True)],
    )
    assert run(rest)[1].set_aside == {"continued": 1}
    new_question = asked(file_search(["f2", "f3"], "f3"), previous_response_id="elsewhere")
    assert run(new_question)[1].answers == 1


def test_files_can_be_named_by_filename_or_an_attribute(run):
    response = file_search(["f1", "f1", "f2", "f3"], "f2")
    for result in response["output"][0]["results"][:3]:
        number = result["file_id"][1]
        result |= {"filename": f"{number}.md", "attributes": {"sku": float(number)}}
    rows, tally = run(asked(response), doc_id="sku")
    assert (credits(rows), positions(rows)) == (
        [("1", False), ("2", True), ("f3", False)],
        [1, 3, 4],
    )
    assert tally.notes == {"unnamed_chunks": 1}
    assert credits(run(asked(response), doc_id="filename")[0])[1] == ("2.md", True)
