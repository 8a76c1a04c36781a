"""The manual's links lead somewhere, and its reference pages are complete."""

import pickle
import re

import pytest

from click_judgments.rendering.macros import project_vars
from harness import ROOT, parsed_project

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_one_page_has_every_setting():
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    settings = project_vars()["click_judgments_settings"]
    listed = set(re.findall(r"^\| `judgments__(\w+)`", page, re.MULTILINE))
    assert listed - {"seed_curve"} == {n for n, s in settings.items() if s["kind"] != "input"}


@pytest.mark.dbt
def test_one_page_has_every_table_that_is_not_private():
    page = (ROOT / "docs/tables.md").read_text("utf-8")
    nodes = pickle.loads(parsed_project()).nodes.values()
    for node in (node for node in nodes if node.resource_type == "model"):
        if node.name.startswith(("judgments__int_", "judgments__stg_")):
            assert node.access != "public", node.name
        else:
            assert f"`{node.name}`" in page, node.name
