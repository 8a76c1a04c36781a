"""The report's view of queries in Chromium: search, links, history and the keyboard."""

import re

import pytest

from awkward_site import MARKUP, SECRET, Site
from report_pages import PHONE, chromium, opened, page_of

expect = pytest.importorskip("playwright.sync_api").expect

BEST, WEB_ADDRESS = f"doc {MARKUP}", 'https://shop.example/a?b="><img/src=x>'
TITLES = [
    (BEST, "all", f"title {MARKUP}", WEB_ADDRESS),
    (BEST, "elsewhere", "A title of another context", None),
    ("free-shoes-prize-draw", "all", "Zebra raffle", "javascript:alert(1)//https://shop.example"),
]
IS_FOCUS_CLEAR = """() => document.activeElement.closest("nav") !== null ||
    document.activeElement.getBoundingClientRect().top >=
    document.querySelector("nav").getBoundingClientRect().bottom"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site(tmp_path_factory)


@pytest.fixture(scope="module")
def page(site):
    site.warehouse.rows(
        "create or replace table judgments__titles as from (values (?, ?, ?, ?), (?, ?, ?, ?), "
        "(?, ?, ?, ?)) as titles (doc_id, context, title, url)",
        [value for row in TITLES for value in row],
    )
    return page_of(site.warehouse)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def tab(browser, page, tmp_path):
    with opened(browser, page, tmp_path) as tab:
        expect(tab.locator("#evidence h3")).to_have_text("trail runner")
        yield tab


def test_a_row_explains_its_grade(site, tab):
    [best] = site.warehouse.rows(
        "from judgments__current where source = 'clicks' and query = 'trail runner' "
        "order by score desc limit 1"
    )
    row = tab.locator("#evidence details[open]")
    expect(row.locator("summary")).to_contain_text(f"Position {best['mean_position']:.1f}")
    reasoning = row.inner_text()
    expect(row.locator(".gist")).to_contain_text("Grade 3: allowing for position, it did 100%")
    assert f"{best['bounces']} coming straight back, which leaves" in reasoning
    shown = site.warehouse.judgments("show", "trail runner").stdout
    for step in row.locator("li").all_inner_texts()[:-1]:
        assert step in shown or "comes to" in step
    assert "So its grade is 3" in reasoning and "the root of" not in reasoning
    expect(tab.locator("#queries > details")).to_contain_text("times its share of the best")


def test_users_text_stays_text_and_only_a_web_address_is_a_link(tab):
    expect(tab.locator("#evidence summary").first.locator("bdi")).to_have_text(
        [f"title {MARKUP}", BEST]
    )
    expect(tab.locator("#evidence .address").last).to_have_text(TITLES[2][3])
    expect(tab.locator("#fixes")).to_contain_text("Zebra raffle")
    for section in ["#fixes", "#evidence"]:
        links = tab.locator(f"{section} a:not([href^='#'])").all()
        assert {link.get_attribute("href") for link in links} == {WEB_ADDRESS}
    named = {"fixes": "title", "position": "device", "citations": "model", "rankers": "run"}
    for section, name in named.items():
        expect(tab.locator(f"#{section}")).to_contain_text(f"{name} {MARKUP}")
    assert tab.locator("img").count() == 0


def test_queries_are_found_by_their_text_or_a_document(tab):
    tab.fill("#search", "</SCRIPT> Tent")
    expect(tab.locator("#evidence h3")).to_have_text(f"tent {MARKUP}")
    tab.locator("#matches a").nth(1).click()
    expect(tab.locator("#evidence .note").first).to_contain_text("citations")
    tab.fill("#search", SECRET)
    expect(tab.locator("#found")).to_have_text("0 found")
    for by_title_or_id in ["raffle zebra", "shoes-prize", "runner zebra"]:
        tab.fill("#search", by_title_or_id)
        expect(tab.locator("#matches a").first).to_contain_text("has the document")
        expect(tab.locator("#evidence details[open]")).to_contain_text("Zebra raffle")


def test_queries_and_rows_are_sorted(site, tab):
    worst = site.warehouse.value(
        "select arg_min(query, live_ndcg) from judgments__query_health where users_at_least >= 3"
    )
    assert worst != "trail runner"
    tab.select_option("#sort", "ranking")
    expect(tab.locator("#evidence h3")).to_have_text(worst)
    tab.select_option("#sort", "listed")
    tab.select_option("#rows", "position")
    expect(tab.locator("#evidence summary").first).to_contain_text("Zebra raffle")


def test_a_link_opens_one_query_and_back_and_reload_keep_it(tab):
    title = tab.locator("#evidence h3")
    tab.locator("#fixes").get_by_role("link", name=f"tent {MARKUP}").first.click()
    expect(title).to_have_text(f"tent {MARKUP}")
    expect(title).to_be_in_viewport()
    tab.locator("#search").press_sequentially("headl")
    # Each key's search waits its turn, and the last one is what a reload brings back.
    for _ in range(600):
        if tab.evaluate("history.state?.controls?.search") == "headl":
            break
        tab.wait_for_timeout(100)
    expect(tab).to_have_url(re.compile("query=headlamp"))
    tab.reload()
    expect(title).to_have_text("headlamp")
    expect(tab.locator("#search")).to_have_value("headl")
    tab.go_back()
    expect(title).to_have_text(f"tent {MARKUP}")
    tab.go_back()
    expect(tab.locator("#fixes")).to_be_in_viewport()


def test_a_phone_keeps_its_place_and_its_query(tab):
    def is_at(top):
        tab.locator("#evidence details").nth(1).locator("ol").wait_for()
        for _ in range(600):
            if abs(tab.evaluate("scrollY") - top) < 2:
                return True
            tab.wait_for_timeout(50)
        return False

    tab.set_viewport_size({"width": 390, "height": 700})
    tab.locator("#matches a").nth(1).click()
    expect(tab.locator("#evidence h3")).to_have_text("rain jacket")
    tab.locator("#evidence summary").nth(1).click()
    top = tab.evaluate("scrollBy(0, 250), scrollY")
    tab.reload()
    assert is_at(top)
    tab.get_by_role("link", name="History").dispatch_event("click")
    expect(tab).to_have_url(re.compile(r"query=rain\+jacket.*section=history"))
    expect(tab.locator("#history h2")).to_be_in_viewport()
    expect(tab.locator("#evidence h3")).to_have_text("rain jacket")
    tab.go_back()
    assert is_at(top)


def test_a_result_to_bury_opens_its_own_reasoning(tab):
    rows = tab.locator("#fixes .panel", has_text="Clicks: results to bury").locator("tbody tr")
    for row in [rows.first, rows.last]:
        document = row.locator("bdi").last.inner_text()
        row.locator("a").first.click()
        expect(tab.locator("#evidence details[open]")).to_contain_text(document)
        expect(tab.locator("#evidence details[open] .gist")).to_be_in_viewport()


def test_a_link_from_outside(browser, page, tmp_path):
    for query, shown in [("rain+jacket", "rain jacket"), ("%E0%A4%A", "is not in this report")]:
        with opened(browser, page, tmp_path, f"#query={query}") as tab:
            expect(tab.locator("#evidence > *").first).to_contain_text(shown)
            expect(tab.locator("#evidence > *").first).to_be_in_viewport()


def test_the_rows_are_a_few_keys_from_the_search_box(tab):
    for keys in [["ArrowDown", "Enter"], ["Tab", "Tab"]]:
        tab.focus("#search")
        for key in keys:
            tab.keyboard.press(key)
        expect(tab.locator("#evidence summary").first).to_be_focused()
        expect(tab.locator("#evidence h3")).to_have_text("rain jacket")


def test_on_a_phone_the_menu_shows_that_it_scrolls_and_never_covers_the_focus(tab):
    arrow = "getComputedStyle(document.querySelector('nav'), '::after').content"
    assert tab.evaluate(arrow) == "none"
    tab.set_viewport_size(PHONE)
    assert "›" in tab.evaluate(arrow)
    tab.locator("#evidence summary").last.focus()
    for _ in range(30):
        tab.keyboard.press("Shift+Tab")
        assert tab.evaluate(IS_FOCUS_CLEAR)
