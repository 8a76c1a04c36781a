"""Grades and pairs are versioned apart. The published tables are written here directly."""

import json

import duckdb
import pytest

from click_judgments.errors import UserError
from click_judgments.labels.label_sets import read_version
from harness import write_csv
from rankers import judgments, query_id, run_rows

QUESTIONS = [q for q in map("private {}".format, range(60)) if query_id(q) % 5 == 0]
TABLES = """
create table judgments__builds as select 1 as build_id, '{"min_users": 3}' as settings;
create table judgments__query_texts as select 1 as query_id, 'common' as query, 3 as users;
create table judgments__retractions (source text, version int);
create table judgments__versions (source text, version int, build_id int, settings text,
    content_hash text);
create table judgments__history as
    select 'citations' as source, 1 as version, 'all' as context, 'common' as query, 'a' as doc_id,
        3 as grade, 1 as query_id, null as query_type;
create table judgments__pair_versions as
    select 'citations' as source, range as version, range as build_id, '{}' as settings,
        null::int as label_version, '' as content_hash
    from range(1, 4);
create table judgments__pair_history as
    select source, version, 'all' as context, unnest($queries) as query, unnest($ids) as query_id,
        if(version = 1, 'a', 'b') as preferred_doc_id, if(version = 1, 'b', 'a') as other_doc_id,
        'citation' as kind, 0.5::double as weight, 'test' as split,
        'm' as model, null as prompt_template, null as chunking_version
    from judgments__pair_versions
"""


@pytest.fixture
def change(warehouse):
    with duckdb.connect(str(warehouse.path)) as db:
        db.execute(TABLES, {"queries": QUESTIONS, "ids": list(map(query_id, QUESTIONS))})
    with warehouse.environment():
        yield warehouse.rows


def test_a_source_with_pairs_alone_gates_from_a_file_that_keeps_no_question(change, tmp_path):
    lists = {"old": dict.fromkeys(QUESTIONS, "ab"), "new": dict.fromkeys(QUESTIONS, "ba")}
    gate = ["evaluate", write_csv(tmp_path / "runs.csv", run_rows(lists)), "--baseline", "old"]
    assert judgments(*gate).exit_code == 0
    assert judgments(*gate, "--version", 1).exit_code == 1
    judgments("export", "--version", 1, "--output", tmp_path / "labels.jsonl")
    assert "private" not in (tmp_path / "labels.jsonl").read_text()
    done = judgments(*gate, "--judgments", tmp_path / "labels.jsonl")
    assert done.exit_code == 1
    assert "citations pair version 1" in done.stdout
    with pytest.raises(UserError, match="Try --format pairs"):
        judgments("export", "--format", "trec", "--output", tmp_path / "qrels.txt")


def test_old_grades_come_with_the_pairs_of_their_time(change, capsys):
    def versions(*numbers):
        labels = read_version(None, *numbers)
        return labels.version, labels.pair_version

    change("insert into judgments__versions values ('citations', 1, 2, '{}', '')")
    assert [versions(None), versions(1), versions(1, 1)] == [(1, 3), (1, 2), (1, 1)]
    change("insert into judgments__retractions values ('citation_pairs', 3)")
    assert versions(None) == (1, 2)
    change("insert into judgments__retractions values ('citations', 1)")
    assert [versions(None), versions(1)] == [(None, 2), (1, 2)]
    assert "citations version 1 was retracted" in capsys.readouterr().err


def test_pairs_without_their_query_are_left_out_and_counted(change, tmp_path):
    change("update judgments__pair_history set query = null where query = ?", QUESTIONS[:1])
    done = judgments("export", "--format", "pairs", "--output", tmp_path / "pairs.jsonl")
    assert "Left out 1 pairs" in done.stderr
    pairs = map(json.loads, (tmp_path / "pairs.jsonl").read_text().splitlines())
    assert [(p["query"], p["preferred_doc_id"], p["weight"]) for p in pairs] == [
        (question, "b", 0.5) for question in sorted(QUESTIONS[1:])
    ]
