"""Querqy rules, read back by the grammar of its line parser."""

import json
import re

import duckdb
import pytest

from click_judgments.errors import UserError
from click_judgments.exports.search_tools import fits_querqy, querqy_rule
from harness import Warehouse, write_csv
from logs import HandLog
from rankers import judgments
from test_answers import CURVE, add_day


def read(text):
    """Each instruction as (the whole query, direction, the engine's query)."""
    found, query = [], None
    for whole in re.split(r"[\r\n]", text):
        line = whole.partition("#")[0].strip()
        if line.endswith("=>"):
            query = re.fullmatch(r'"([^*\\]+)"\s*=>', line)[1]
            assert not re.search(r"\S:\S", query), "a field name"
        elif line:
            direction, raw = re.fullmatch(r"(UP|DOWN)\(\d+\):\s*\*\s*(.+)", line).groups()
            assert "%%" not in raw, "a parameter"
            found.append((query, direction, raw))
    return found


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    warehouse, log = Warehouse(tmp_path_factory.mktemp("querqy")), HandLog()
    add_day(log, 0, dict.fromkeys(["tent", "c# book", "secret"], (4, 20, 40)))
    curve = [{"position": n, "propensity": p} for n, p in enumerate(CURVE, 1)]
    seed = write_csv(warehouse.folder / "curve.csv", curve)
    warehouse.build(
        **log.write(warehouse.folder), seed_curve=seed, propensity_method="seed", min_events=0
    )
    return warehouse


def test_rules_move_the_misplaced_results_of_common_queries(shop, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGMENTS_DB", str(shop.path))
    output = tmp_path / "rules.txt"
    command = ["export", "--format", "querqy", "--output", output]
    with duckdb.connect(shop.path) as db:
        db.execute("delete from judgments__query_texts where query = 'secret'")
    said = judgments(*command).stderr
    assert "Left out 3 grades whose query is hashed, erased or rare" in said
    assert "Left out 3 rules with Querqy syntax" in said
    assert read(output.read_text()) == [
        ("tent", "DOWN", 'id:"a"'),
        ("tent", "UP", 'id:"b"'),
        ("tent", "UP", 'id:"c"'),
    ]
    with pytest.raises(UserError, match="none that fit"):
        judgments(*command, "--context", "mistyped")
    with duckdb.connect(shop.path) as db:
        db.execute("create table nothing as from judgments__misplaced_results limit 0")
        db.execute("create or replace view judgments__misplaced_results as from nothing")
    assert "Wrote 0 rules" in judgments(*command).stderr
    assert output.read_text() == ""


@pytest.mark.parametrize(
    "options", [["--version", 0], ["--combined"], ["--judgments", __file__], ["--id-query", "sku"]]
)
def test_options_that_make_no_sense_are_refused(tmp_path, options):
    with pytest.raises(UserError, match=options[0]):
        judgments("export", "--format", "querqy", "--output", tmp_path / "rules.txt", *options)


def test_text_stays_text_or_is_left_out():
    plain = ["@home", "t-shirt", "c++", "a - b", "日本 é", "{{id}}", "50%"]
    neither = ['27"', "a\\", "c#", "a =>", "a\nUP: b", "a\rb", "a\tb", "a%%"]
    only_ids = ["a*", "urn:a", "-a", "a +b"]
    texts = plain + neither + only_ids
    moves = [{"query": q, "doc_id": d, "action": "boost"} for q in texts for d in texts]
    text = "".join(
        querqy_rule(row, '{"term": {"_id": "{{id}}"}}') for row in moves if fits_querqy(row)
    )
    assert [(query, json.loads(raw)["term"]["_id"]) for query, _, raw in read(text)] == [
        (query, doc) for query in plain for doc in plain + only_ids
    ]
