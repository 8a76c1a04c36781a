"""What a var names is found, once, and a compressed file is read whole or not at all."""

import random

import duckdb
import pytest

from click_judgments.errors import UserError
from staging import rendered, save

IDS = "select request_id from judgments__stg_clicks order by 1"


def one_click(name):
    return f"request_id,doc_id\n{name},d\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["run.bm25.trec", "clicks.2026.log", "memory.main.log", "a.b"])
def test_a_file_named_like_a_table_is_a_file(tmp_path, name):
    save(tmp_path / name, one_click("r"))
    assert rendered(IDS, clicks=name) == [("r",)]


def test_a_missing_file_named_like_a_table_is_a_missing_file():
    with pytest.raises(UserError, match=r"no file matches clicks\.2026\.log"):
        rendered(IDS, clicks="clicks.2026.log")


def test_a_table_without_quotes_is_a_table():
    table = "create table log as select 'r' as request_id, 'd' as doc_id"
    assert rendered(IDS, before=table, clicks="memory.main.log") == [("r",)]


def test_names_that_differ_in_case_are_two_files(tmp_path):
    for name in "Aa":
        save(tmp_path / f"{name}.csv", one_click(name))
    if len(list(tmp_path.iterdir())) == 1:
        pytest.skip("this file system ignores case")
    assert rendered(IDS, clicks=["A.csv", "a.csv", "a.csv"]) == [("A",), ("a",)]


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_a_name_with_brackets_is_not_taken_for_its_neighbour(kind):
    for name in ["log[1]", "log1"]:
        duckdb.sql(f"copy (select '{name}' as request_id, 'd' as doc_id) to '{name}.{kind}'")
    assert rendered(IDS, clicks=f"*.{kind}") == [("log1",), ("log[1]",)]


def compressed(path, rows):
    duckdb.sql(
        f"copy (select md5(range::text) request_id, 'd' doc_id from range({rows})) to '{path}'"
    )
    return path.read_bytes()


@pytest.mark.parametrize("name", ["clicks.csv.gz", "clicks.csv.zst", "clicks.jsonl.zst"])
def test_a_compressed_file_that_is_cut_short_stops_the_run(tmp_path, name):
    whole = compressed(tmp_path / name, 20_000)
    assert len(rendered(IDS, clicks=name)) == 20_000
    for length in [3, 12, len(whole) - 1, *random.Random(1).sample(range(13, len(whole)), 4)]:
        save(tmp_path / name, whole[:length])
        with pytest.raises(UserError, match=name):
            rendered(IDS, clicks=name)


def test_a_zst_may_hold_many_frames_and_frames_to_skip(tmp_path):
    frame = compressed(tmp_path / "clicks.csv.zst", 3)
    to_skip = bytes.fromhex("502a4d18 02000000 abcd")
    save(tmp_path / "clicks.csv.zst", to_skip + frame * 100)
    assert len(rendered(IDS, clicks="clicks.csv.zst")) == 300
    save(tmp_path / "clicks.csv.zst", frame * 100 + frame[:6])
    with pytest.raises(UserError, match="is cut short"):
        rendered(IDS, clicks="clicks.csv.zst")
