"""Reads the report's page as text, and opens it in Chromium."""

import base64
import gzip
import html
import json
import re
import shutil
from contextlib import contextmanager

import duckdb
import pytest

from click_judgments.report.page import render

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
QUIET += ["--disable-background-networking", "--disable-component-update"]
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 640}


class Page:
    def __init__(self, markup):
        self.markup = markup
        found = re.search(r'id="query-data">(.*?)</script>', markup, re.DOTALL)
        data = json.loads(found[1]) if found else {"index": [], "blocks": []}
        self.index = data["index"]
        unpacked = (json.loads(gzip.decompress(base64.b64decode(b))) for b in data["blocks"])
        self.evidence = [query for block in unpacked for query in block]

    def text(self, section):
        [inner] = re.findall(f'<section id="{section}">(.*?)</section>', self.markup, re.DOTALL)
        inner = re.sub(r"<(script|style).*?</\1>|<[^>]*>", " ", inner, flags=re.DOTALL)
        return " ".join(html.unescape(inner).split())


# The view as a table, so that a test can change its rows.
STORED_CANDIDATES = """
    create table stored_candidates as from judgments__candidates;
    drop view judgments__candidates;
    alter table stored_candidates rename to judgments__candidates
"""


def page_of(warehouse, *changes, **options):
    """The changes are rolled back, so that one warehouse serves many cases."""
    with duckdb.connect(str(warehouse.path)) as db:
        db.begin()
        if any("judgments__candidates" in change for change in changes):
            db.execute(STORED_CANDIDATES)
        for change in changes:
            db.execute(change)
        return Page(render(db, **options))


@contextmanager
def chromium():
    if not BROWSER:
        pytest.skip("chromium is not on PATH, so the page was not opened")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET)


@contextmanager
def opened(browser, page, folder, fragment="", viewport=DESKTOP):
    """A tab on the page, which must fetch nothing, log nothing and raise nothing."""
    path = folder / "report.html"
    path.write_text(page.markup, "utf-8")
    events = set()
    with browser.new_page(offline=True, viewport=viewport) as tab:
        for event in ["request", "console", "pageerror", "dialog"]:
            tab.on(event, lambda happened: events.add(getattr(happened, "url", None) or happened))
        tab.goto(path.as_uri() + fragment)
        yield tab
    assert {str(event).partition("#")[0] for event in events} == {path.as_uri()}
