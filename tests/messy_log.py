"""One log with every kind of dirt and every rule of satisfaction, each under a query of its own."""

from logs import HandLog, at

ODD_QUERIES = ["null", '27" monitor', "=1+1", "o'neil \\ ${x}", "{{ 1 }}", "οδός", "istanbul"]
BOT_SEARCHES = 500
OVERUSES = 100


def add_repeats(log):
    for seconds in (0, 5):
        log.search("logged twice", request_id="twice", shown_at=at(seconds))
    log.click("twice", "a", 10)
    log.click("twice", "a", 10)
    log.search("listed twice", "aba")

    log.search("first use", "ab", request_id="reused", session_id="reused")
    log.search("second use", "bc", request_id="reused", session_id="reused", shown_at=at(100))
    log.click("reused", "a", 10)
    log.click("reused", "b", 110)

    request = log.search("three clicks")
    for seconds in (1, 2, 3):
        log.click(request, "a", seconds)


def add_shared_ids(log):
    """Each return would cut short the dwell in the other session."""
    log.search("kept its dwell", "a", request_id="handed on")
    log.click("handed on", "a", 1)
    log.search("took the return", "b", request_id="handed on", shown_at=at(2))
    log.click("handed on", "b", 3)
    log.event("handed on", "return", 4)

    log.search("named by the return", "a", request_id="side by side", session_id="named")
    log.click("side by side", "a", 1)
    log.search("not named", "b", request_id="side by side", shown_at=at(2))
    log.click("side by side", "b", 3)
    log.event("side by side", "return", 4, session_id="named")

    for index in range(OVERUSES):
        log.search(f"no real id {index % 2}", "a", request_id="undefined")
    log.click("undefined", "a")
    for _ in range(OVERUSES - 1):
        log.search("nearly overused", "a", request_id="cached")


def add_strays(log):
    log.click("nobody", "a")
    log.click(log.search("not shown"), "z")
    log.event("nobody", "purchase", 5, doc_id="a")
    log.event(log.search("other events"), "scroll", 5)
    log.search("no position", "a", first=-3)
    log.search("\u200b ", "a")
    log.search("wrong clock", "a", shown_at=at(days=4000))


def add_habits(log):
    for second, text in enumerate(["ty", "typ", "typed"]):
        log.search(text, "a", session_id="typing", shown_at=at(second / 4))
    log.search("(not set)", "a")
    log.impressions.append({"request_id": "empty", "query": "zzz", "shown_at": at()})
    log.search("two lists", "cd", request_id=log.search("two lists", "ab"))
    for _ in range(5):
        request = log.search("other ids", ["100", "https://x.example/p?id=1", "parent"])
        for second, doc in enumerate(["100.0", "https://x.example/p?utm_id=9&id=1", "red"]):
            log.click(request, doc, 30 * second + 1)
        log.event(request, "add_to_cart", 5, doc_id="100.0")


def add_positions(log):
    log.click(log.search("page two", "ab", page_offset=10), "a")
    log.search("page two from eleven", "ab", first=11, page_offset=10)
    for _ in range(3):
        log.click(log.search("from zero", first=0, application="app"), "b")
        log.click(log.search("from one"), "b")
    log.click(log.search("refined", filters="colour=red"), "a")
    log.search("refined", sort="price")
    log.search("refined", sort="Relevance", filters="{}")
    log.click(log.search("boots", context="uk"), "a")
    log.search("boots", context="us")


def add_clients(log):
    for index in range(BOT_SEARCHES):
        # The hour straddles one o'clock.
        shown_at = at(1800 + 7 * index)
        log.search("crawled", "a", user_id="crawler", shown_at=shown_at)
        request = log.search("signed out", "a", user_id="Anonymous", shown_at=shown_at)
        if index % 10 == 9:
            log.click(request, "a", 1801 + 7 * index)
    for seconds in range(10):
        log.search("one person", user_id="alone", shown_at=at(seconds))


def add_spellings(log):
    for query in ["Tax", "tax ", "tax", "ＴＡＸ", "\u00a0tax\u200b"]:
        log.search(query, ["007", "7"])
    for query in ["caf\u00e9  au lait", "cafe\u0301 au\tlait", "ΟΔΌΣ", "İstanbul", *ODD_QUERIES]:
        log.search(query, "a")


def add_dwell(log):
    for query, seconds in [("stayed 20", 21), ("stayed 19", 20), ("back at once", 1)]:
        request = log.search(query)
        log.click(request, "a")
        log.event(request, "return", seconds)
    log.click(log.search("never back"), "a")

    request = log.search("logged dwell wins")
    log.click(request, "a", dwell_seconds=30)
    log.event(request, "return", 2)
    log.click(request, "b", 10, dwell_seconds=3)

    request = log.search("next click")
    log.click(request, "a")
    log.click(request, "b", 5)

    request = log.search("two tabs")
    log.click(request, "a")
    log.click(request, "b")

    request = log.search("same result again")
    log.click(request, "a", 1)
    log.click(request, "a", 15)
    log.event(request, "return", 30)

    request = log.search("back from another")
    log.click(request, "a", 1)
    log.event(request, "return", 5, doc_id="a")
    log.click(request, "b", 5)

    log.click(log.search("next search", session_id="searching"), "a")
    log.search("the next search", session_id="searching", shown_at=at(6))

    log.click(log.search("return by session", session_id="returning"), "a")
    log.event(None, "return", 4, session_id="returning")

    log.click(log.search("no session", session_id=None, user_id="sessionless"), "a")
    log.search("no session either", session_id=None, user_id="sessionless", shown_at=at(6))

    log.click(log.search("slow clock"), "a", -2)


def add_successes(log):
    request = log.search("quick cart")
    log.click(request, "a")
    log.event(request, "add_to_cart", 5, doc_id="a")
    log.event(request, "return", 6)

    for query, seconds in [("looked first", 0), ("looked last", 50), ("looked after", 200)]:
        request = log.search(query, session_id="buying", shown_at=at(seconds))
        log.click(request, "a", seconds + 1)
        log.event(request, "return", seconds + 2)
    log.event(None, "purchase", 100, session_id="buying", doc_id="a")


def messy_log():
    log = HandLog()
    for add in (
        add_repeats, add_shared_ids, add_strays, add_positions, add_clients, add_spellings,
        add_dwell, add_successes, add_habits,
    ):  # fmt: skip
        add(log)
    for index in range(100):
        request = log.search("thin beside thick", "abc" if index == 0 else "ab")
        if index < 90:
            log.click(request, "a", dwell_seconds=60)
        if index == 0:
            log.click(request, "c", 2, dwell_seconds=60)
    return log
