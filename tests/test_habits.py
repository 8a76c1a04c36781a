"""What real sites and users do gives the right grade, or none and a named cause."""

from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

import pytest

from click_judgments.errors import UserError
from click_judgments.rendering.sql_models import first_build
from click_judgments.terminal.summary import log_review
from harness import write_csv
from logs import HandLog, at
from shop import RESULTS, RIGHT, Shop
from staging import json_lines, save

UUIDS = {doc: str(UUID(int=0xABCDEF + n)) for n, doc in enumerate(RESULTS)}
URLS = {doc: f"https://shop.example/p?id={doc}" for doc in RESULTS}
NUMBERS = {doc: str(100 + n) for n, doc in enumerate(RESULTS)}


class Built:
    def __init__(self, models):
        self.models = models

    def pairs(self, sql, *parameters):
        return dict(tuple(row.values()) for row in self.models.rows(sql, parameters))

    def grades(self, query, ids=None):
        names = {logged: doc for doc, logged in (ids or {}).items()}
        found = self.models.rows("from {{ ref('judgments__candidates') }} where query = ?", [query])
        return {
            names.get(r["doc_id"], r["doc_id"]): r["withheld_reason"] or r["grade"] for r in found
        }

    def audit(self, name):
        sql = "select outcome, row_count from {{ ref('judgments__input_audit') }} where input = ?"
        return self.pairs(sql, name)

    @property
    def findings(self):
        return self.pairs("select name, message from {{ ref('judgments__checks') }}")

    @property
    def satisfied(self):
        return self.pairs(
            "select query, sum(satisfied_clicks) from {{ ref('judgments__candidates') }} group by 1"
        )


@contextmanager
def built(log, folder, **settings):
    given = {
        name: str(value) if hasattr(value, "name") else value for name, value in settings.items()
    }
    with first_build(log.write(folder) | given) as models:
        models.inlines_ephemerals = False
        yield Built(models)


@pytest.mark.parametrize(
    ("pause", "logs_returns"), [(1.5, True), (6, True), (1.5, False), (5, False)]
)
def test_results_opened_in_tabs_are_not_bounces(tmp_path, pause, logs_returns):
    shop = Shop()
    for request, _, wanted in shop.visits("tabs", 2000):
        for number, (doc, _) in enumerate(wanted, 1):
            shop.click(request, doc, pause * number)
        if wanted and logs_returns:
            shop.event(request, "return", pause * len(wanted) + sum(stay for _, stay in wanted))
    with built(shop, tmp_path) as site:
        grades = site.grades("tabs")
        assert "tabs" in site.findings
    # With no return, nothing tells the bait from the rest.
    assert grades == (RIGHT if logs_returns else RIGHT | {"bait": 3})


def test_the_last_click_is_not_taken_as_satisfied_where_no_returns_are_logged(tmp_path):
    shop = Shop()
    for request, _, wanted in shop.visits("times only", 3000):
        now = 4
        for doc, stay in wanted:
            shop.click(request, doc, now)
            now += stay + 4
    with built(shop, tmp_path) as site:
        assert site.grades("times only") == RIGHT
        [advice] = [row for row in log_review(site.models) if row["step"] == 2]
        assert "return event" in advice["advice"] and "% of clicks" in advice["advice"]
    with built(shop, tmp_path, score="relevance") as site:
        assert site.grades("times only")["bait"] == 3


def test_users_who_are_seen_again_only_after_a_bounce(tmp_path):
    with built(Shop().search_again("stop", only_after_bounces=True), tmp_path) as site:
        grades = site.grades("stop")
    assert (grades["good"], grades["bait"]) == (3, 0)


def test_a_list_that_is_replaced_at_once_was_not_examined(tmp_path):
    log = HandLog()
    for name, texts, seconds in [
        ("keys", ["te", "ten", "tent"], [0, 0.2, 0.4]),
        ("whole seconds", ["sto", "stov", "stove"], [0, 0, 1]),
        ("backspace", ["bootz", "boot"], [0, 1.5]),
        ("converted", ["neko", "猫"], [0, 0.5]),
        ("fetched twice", ["cap", "cap"], [0, 0.3]),
        ("read", ["map", "map case"], [0, 2]),
        ("two panels", ["mug", "offers"], [0, 0.02]),
        ("dates only", ["hat", "hat pin"], [-43200, -43200]),
    ]:
        for text, second in zip(texts, seconds, strict=True):
            log.search(text, shown_at=at(second), session_id=name)
    seen = {
        "tent",
        "stove",
        "boot",
        "猫",
        "map",
        "map case",
        "mug",
        "offers",
        "hat",
        "hat pin",
        "cap",
    }
    with built(log, tmp_path) as site:
        assert set(site.satisfied) == seen
        assert site.audit("impressions")["replaced_at_once"] == 18
        assert site.audit("impressions")["duplicate"] == 3
        assert "keystroke" in site.findings["replaced_at_once"]
    with built(log, tmp_path, min_view_seconds=0) as site:
        assert len(site.satisfied) == len(seen) + 6


def test_a_result_listed_twice_is_found_beside_lists_that_look_alike(tmp_path):
    log = HandLog()
    lists = ["a", "abb", "bab", "acc", "abc", "bb", "aaa", "abbcc"] * 5
    for docs in lists:
        log.click(log.search("tent", docs), docs[0])
    for query, docs in [("stove", "ddee"), ("mug", "def")]:
        log.search(query, docs, request_id="shared")
        lists.append(docs)
    with built(log, tmp_path) as site:
        assert site.audit("impressions") == {
            "used": sum(len(set(docs)) for docs in lists),
            "duplicate": sum(len(docs) - len(set(docs)) for docs in lists),
        }


def test_any_sign_of_being_back_at_the_list_ends_dwell(tmp_path):
    log, nested, ubi = HandLog(), [], []
    signs = ["blank row", "empty list", "ubi", "placeholder", "shown again", "next page", "none"]
    for sign in signs:
        who = {"session_id": sign, "user_id": sign}
        request = log.search(sign, **who)
        log.click(request, "a", 4)
        later = who | {"shown_at": at(10)}
        if sign == "blank row":
            log.impressions.append({"request_id": "blank", "query": "zzz"} | later)
        elif sign == "empty list":
            nested.append(who | {"request_id": "empty", "query": "zzz", "shown": []})
        elif sign == "ubi":
            ubi.append({"query_id": "u", "user_query": "zzz", "session_id": sign})
        elif sign == "placeholder":
            log.search("*", **later)
        elif sign != "none":
            page = {"page_offset": 3, "docs": "def"} if sign == "next page" else {}
            log.search(sign, request_id=request, **later, **page)
    when = at(10).isoformat()
    inputs = log.write(tmp_path)
    lists = save(tmp_path / "lists.jsonl", json_lines(nested[0] | {"shown_at": when}))
    records = save(tmp_path / "ubi.jsonl", json_lines(ubi[0] | {"timestamp": when}))
    with built(log, tmp_path, impressions=[inputs["impressions"], str(lists)], ubi=records) as site:
        assert site.satisfied == {sign: sign == "none" for sign in signs}
        assert site.audit("impressions")["no_results"] == 2
        assert "faulty_rows" not in site.findings
        counted = "select 'zzz', sum(no_result_requests) from judgments__daily_queries"
        assert site.pairs(counted) == {"zzz": 3}


def test_an_empty_list_without_its_query_or_id_is_counted_and_is_no_request(tmp_path):
    log = HandLog()
    log.click(log.search("tent", session_id="s"), "a", 4)
    empty = {"session_id": "s", "shown_at": at(10).isoformat(), "shown": []}
    rows = json_lines(empty | {"request_id": "r"}, empty | {"query": "zzz"})
    files = [log.write(tmp_path)["impressions"], str(save(tmp_path / "lists.jsonl", rows))]
    with built(log, tmp_path, impressions=files) as site:
        assert site.satisfied == {"tent": True}
        assert site.audit("impressions")["no_results"] == 2
        assert site.pairs("select count(*), count(query_id) from judgments__daily_queries") == {
            1: 1
        }


@pytest.fixture(scope="module")
def renamed():
    shop = Shop().browse("control")
    shop.browse("float", NUMBERS, {doc: f"{number}.0" for doc, number in NUMBERS.items()})
    shop.browse("shown as float", {doc: f"{n}.0" for doc, n in NUMBERS.items()}, NUMBERS)
    shop.browse("uuid", UUIDS, {"fine": UUIDS["fine"].upper()})
    shop.browse(
        "url", URLS, {"fine": URLS["fine"] + "&utm_source=x", "good": URLS["good"] + "#top"}
    )
    shop.browse("variant", clicked_as={"fine": "sku-9"})
    for request, _, wanted in shop.visits("cart"):
        for number, (doc, stay) in enumerate(wanted):
            shop.click(request, doc, 20 * number + 4)
            if stay > 20:
                named = "sku-9" if doc == "fine" else doc
                shop.event(request, "add_to_cart", 20 * number + 8, doc_id=named)
            shop.event(request, "return", 20 * number + 12)
    return shop


def test_a_click_under_another_id_is_credited_if_certain_and_else_costs_the_grade(
    renamed, tmp_path
):
    with built(renamed, tmp_path) as site:
        for query, ids in {"float": NUMBERS, "uuid": UUIDS, "url": URLS, "control": None}.items():
            assert site.grades(query, ids) == RIGHT, query
        assert sorted(site.grades("shown as float").values()) == [0, 0, 3, 3]
        assert site.grades("variant") == RIGHT | {"fine": "ids_differ", "poor": "ids_differ"}
        assert site.grades("cart") == RIGHT | {"fine": "ids_differ"}
        assert "judgments__documents" in site.findings["ids_differ"]
        assert not site.models.rows(
            "from {{ ref('judgments__pairs') }} "
            "where query in ('variant', 'cart') and 'fine' in (preferred_doc_id, other_doc_id)"
        )


def test_a_variant_credits_its_parent(renamed, tmp_path):
    rows = [{"doc_id": "sku-9", "parent_id": "fine"}, {"doc_id": "fine"}, {"title": "no id"}]
    with built(renamed, tmp_path, documents=write_csv(tmp_path / "documents.csv", rows)) as site:
        assert site.grades("variant") == site.grades("cart") == RIGHT
        assert "ids_differ" not in site.findings
        assert site.audit("documents") == {"used": 2, "missing_doc_id": 1}


def test_variants_that_come_later_reach_the_days_already_counted(warehouse):
    log = HandLog()
    for day in range(8):
        request = log.search("tent", shown_at=at(days=day))
        for doc in ("a", "b", "c-red"):
            log.click(request, doc, days=day)
    inputs = log.write(warehouse.folder)
    parents = write_csv(warehouse.folder / "documents.csv", [{"doc_id": "x", "parent_id": "y"}])
    warehouse.run("counted_days", **inputs, documents=str(parents))
    parents = write_csv(warehouse.folder / "documents.csv", [{"doc_id": "c-red", "parent_id": "c"}])
    warehouse.run("counted_days", **inputs, documents=parents)
    assert (
        warehouse.value("select sum(clicks) from judgments__daily_counts where doc_id = 'c'") == 8
    )


def test_a_click_that_fits_two_results_credits_neither(tmp_path):
    log = HandLog()
    log.click(log.search("twins", ["7", "7.0", "007"]), "7.00")
    log.click(log.search("zeros", ["7", "A"]), "007")
    with built(log, tmp_path) as site:
        assert site.audit("clicks") == {"document_not_shown": 2}


def test_two_lists_that_share_positions_are_set_aside(tmp_path):
    log = HandLog()
    log.search(
        "two lists", "def", request_id=log.search("two lists", session_id="s"), session_id="s"
    )
    log.search("one slip", "d", request_id=log.search("one slip"))
    log.search("told apart", "def", request_id=log.search("told apart"), context="charts")
    with built(log, tmp_path) as site:
        assert set(site.satisfied) == {"one slip", "told apart"}
        assert site.audit("impressions")["shared_positions"] == 6
        assert "two lists" in site.findings["shared_positions"]
    with built(log, tmp_path, keep_shared_positions=True) as site:
        assert "two lists" in site.satisfied


def test_dwell_in_milliseconds_stops_until_its_unit_is_named(tmp_path):
    shop = Shop().browse("tent", dwell_per_second=1000)
    with pytest.raises(UserError, match="judgments__dwell_unit"), built(shop, tmp_path) as site:
        site.grades("tent")
    with built(shop, tmp_path, dwell_unit="milliseconds") as site:
        assert site.grades("tent") == RIGHT


def test_dwell_across_clocks_that_disagree_is_unknown(tmp_path):
    shop = Shop().search_again("right").search_again("slow", -300).search_again("fast", 50)
    with built(shop, tmp_path) as site:
        assert (site.grades("right")["good"], site.grades("right")["bait"]) == (3, 0)
        for query in ("slow", "fast"):
            assert set(site.grades(query).values()) == {"clocks_disagree"}
        assert "one clock" in site.findings["clocks_disagree"]


@pytest.mark.parametrize("skew", [-300, 50, 3600])
def test_clicks_by_another_clock_than_their_returns_are_withheld(tmp_path, skew):
    shop = Shop().browse("tent")
    for row in shop.clicks:
        row["clicked_at"] += timedelta(seconds=skew)
    with built(shop, tmp_path) as site:
        assert set(site.grades("tent").values()) == {"clocks_disagree"}


def test_a_wrong_clock_costs_no_grade_where_returns_share_it(tmp_path):
    shop = Shop().browse("tent")
    for row in shop.impressions:
        row["shown_at"] = at(300)
    with built(shop, tmp_path) as site:
        assert site.grades("tent") == RIGHT


def test_placeholders_are_set_aside_and_encoded_queries_pointed_out(tmp_path):
    log = HandLog()
    for query in ["(not set)", "*", "[REDACTED]", "rain+coat", "rain%20coat", "rain coat", "c++"]:
        log.search(query)
    with built(log, tmp_path) as site:
        assert set(site.satisfied) == {"rain+coat", "rain%20coat", "rain coat", "c++"}
        assert site.audit("impressions")["placeholder_query"] == 9
        assert site.findings["encoded_queries"].startswith("2 queries look URL-encoded")


def test_a_chunk_is_known_by_its_parent_too(tmp_path):
    chunks = [("faq", 0, False), ("manual", 0, True), ("terms", 1, False)]
    rows = [
        {"answer_id": answer, "query": "how", "chunk_id": chunk, "parent_id": parent}
        | {"position": position, "cited": cited}
        for answer in range(20)
        for position, (parent, chunk, cited) in enumerate(chunks, 1)
    ]
    with built(HandLog(), tmp_path, retrievals=write_csv(tmp_path / "r.csv", rows)) as site:
        assert site.grades("how") == {"faq": 0, "manual": 3, "terms": 0}


def test_human_grades_match_uuids_and_the_rest_are_counted_with_a_cause(tmp_path):
    log = HandLog()
    log.search("tent", [UUIDS["good"], "007"])
    log.search("zelt", context="de")
    graded = [
        ("tent", UUIDS["good"].upper()),
        ("tent", "7"),
        ("tent", "new"),
        ("zelt", "a"),
        ("?", "a"),
    ]
    rows = [{"query": query, "doc_id": doc, "grade": 3} for query, doc in graded]
    with built(log, tmp_path, human_grades=write_csv(tmp_path / "h.csv", rows)) as site:
        assert site.audit("human_grades") == dict.fromkeys(
            [
                "used",
                "id_spelt_otherwise",
                "document_not_shown",
                "other_context",
                "query_not_in_log",
            ],
            1,
        )
        labels = site.pairs("select doc_id, grade from {{ ref('judgments__int_human_labels') }}")
        assert {UUIDS["good"], "7", "new"} <= set(labels)
        assert {"id_spelt_otherwise", "other_context"} <= set(site.findings)
