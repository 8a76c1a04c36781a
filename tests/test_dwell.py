"""Dwell in SQL against a plain reading of its rule, on sessions that are thick with ties."""

import random

from logs import HandLog, at

SESSIONS = 1500


def random_session(chance):
    """After a search at second 0: (second, kind, document), where a return may name none."""
    return {
        (chance.randrange(1, 9), kind, chance.choice(documents))
        for kind, documents, most in [
            ("click", "ab", 4),
            ("return", ["a", "b", None], 2),
            ("search", [None], 1),
        ]
        for _ in range(chance.randint(0, most))
    }


def dwell(session, second, document):
    """None where the user was not seen again."""
    if {(second, "return", document), (second, "return", None)} & session:
        return 0
    for later in sorted({step[0] for step in session if step[0] > second}):
        steps = {step[1:] for step in session if step[0] == later}
        if steps != {("click", document)}:
            return later - second
    return None


def test_every_result_has_the_dwell_of_its_longest_click(warehouse):
    chance, log, expected = random.Random(0), HandLog(), {}
    for number in range(SESSIONS):
        session, who = random_session(chance), {"session_id": f"s{number}"}
        request = log.search("tent", [f"a{number}", f"b{number}"], shown_at=at(0), **who)
        for second, kind, document in sorted(session, key=str):
            doc_id = document and f"{document}{number}"
            if kind == "click":
                log.click(request, doc_id, second)
                expected.setdefault(doc_id, []).append(dwell(session, second, document))
            elif kind == "return":
                log.event(request, "return", second, doc_id=doc_id)
            else:
                log.search("other", shown_at=at(second), **who)
    warehouse.run("int_clicked_results", **log.write(warehouse.folder), dwell_seconds=100)

    found = """
        select distinct doc_id, results.dwell_seconds, satisfied_by
        from judgments__int_clicked_results as results
        left join judgments__stg_clicks on doc_key = hash(doc_id) >> 1"""
    assert {doc_id: tuple(rest) for doc_id, *rest in warehouse.tuples(found)} == {
        doc_id: (
            max((seconds for seconds in dwells if seconds is not None), default=None),
            "no_return" if None in dwells else None,
        )
        for doc_id, dwells in expected.items()
    }
    assert len(expected) > SESSIONS
