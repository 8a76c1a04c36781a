"""Rare text stays out of what is shared, old text out of the file, and erased text out of both."""

import json
import pickle

import duckdb
import pytest

from awkward_site import RARE, SECRET, Site
from harness import TINY, parsed_project, write_csv
from logs import HandLog, at


def holding(folder, text):
    """The files of a warehouse whose bytes hold the text, Parquet files unpacked."""
    found = []
    for file in folder.glob("warehouse*/**/*.parquet"):
        if text in str(duckdb.read_parquet(str(file)).fetchall()).lower():
            found.append(file.name)
    for file in [*folder.glob("warehouse*"), *folder.glob("warehouse*/**/*")]:
        if file.is_file() and text.encode() in file.read_bytes().lower():
            found.append(file.name)
    return found


@pytest.mark.dbt
def test_rare_text_is_in_nothing_that_is_meant_to_be_shared(tmp_path_factory):
    warehouse = Site(tmp_path_factory).warehouse
    assert warehouse.rows("from judgments__pairs where query = ?", [RARE])
    # Any operation writes the read copy anew.
    assert warehouse.judgments("retract", 1, "--source", "click_pairs").returncode == 0
    copy = warehouse.folder / "warehouse.published"
    pairs = duckdb.read_parquet(str(copy / "judgments__pairs.parquet"))
    assert len(pairs) == warehouse.value("select count(*) from judgments__pairs")
    assert pairs.filter("query = 'trail runner'").fetchall()
    for file in copy.iterdir():
        assert SECRET not in str(duckdb.read_parquet(str(file)).fetchall()), file.name

    compared = ["evaluate", "worse", "--baseline", "live", "--source", "human", "--top", 100]
    warehouse.tuples(
        "update judgments__int_run_results set run_id = 'worse' where run_id like 'run %'"
    )
    assert RARE in warehouse.judgments(*compared, "--markdown", "shared/gate.md").stdout
    for source in ("clicks", "citations"):
        warehouse.judgments("export", "--source", source, "--output", f"shared/{source}.jsonl")
    shared = [file.read_text() for file in (warehouse.folder / "shared").iterdir()]
    assert len(shared) == 3
    for text in shared:
        assert "trail runner" in text
        assert SECRET not in text


@pytest.mark.dbt
def test_everything_that_reads_the_raw_logs_comes_before_they_are_emptied():
    nodes = pickle.loads(parsed_project()).nodes
    earlier = ["model.click_judgments.judgments__run_log"]
    for name in earlier:
        earlier += [p for p in nodes[name].depends_on_nodes if p not in earlier]
    scratch = {name for name, node in nodes.items() if "judgments_scratch" in node.tags}
    readers = {name for name, node in nodes.items() if scratch & set(node.depends_on_nodes)}
    assert scratch
    assert readers <= set(earlier)


@pytest.mark.dbt
def test_text_and_ids_from_before_the_window_are_not_in_the_warehouse_file(warehouse):
    log = HandLog()
    for day in (0, 1, 2, 40):
        for _ in range(5):
            log.click(log.search("tent", shown_at=at(days=day)), "a", days=day)
    who = {"user_id": "bygone-user", "session_id": "bygone-session"}
    log.click(log.search("bygone query", **who), "a")
    log.impressions.append(log.impressions[-1] | {"position": "unreadable"})
    log.search("fading query", shown_at=at(days=2))
    answers = [
        {"answer_id": day, "query": query, "chunk_id": chunk, "position": n, "cited": n == 1}
        | {"answered_at": at(days=day), "user_id": query}
        for day, query in [(0, "bygone question"), (40, "tent")]
        for n, chunk in enumerate("ab", 1)
    ]
    inputs = log.write(warehouse.folder)
    inputs["retrievals"] = write_csv(warehouse.folder / "answers.csv", answers)
    warehouse.dbt_build(**inputs, window_days=39)
    assert warehouse.audit("impressions")["unreadable_position"] == 1
    assert holding(warehouse.folder, "bygone") == []
    assert holding(warehouse.folder, "fading query") == ["warehouse.duckdb"]

    options = [f"--{name}={path}" for name, path in inputs.items()]
    assert warehouse.judgments("build", *options, "--set", "window_days=10").returncode == 0
    assert holding(warehouse.folder, "fading query") == []


EMOJI, QUOTED, SPELT = "zebra 🦓 tent", 'the 27" "quokka" monitor', "okapi lamp"


@pytest.mark.dbt
def test_erase_reaches_every_byte_and_later_builds_keep_the_text_out(warehouse):
    log = HandLog()
    for query in (EMOJI, QUOTED, SPELT, "tent"):
        log.click(log.search(query), "a")
        log.impressions.append(log.impressions[-1] | {"position": "unreadable"})
    inputs = log.write(warehouse.folder)
    spelt = [{"query": q, "doc_id": "a"} for q in ("ＯＫＡＰＩ  Lamp", "Okapi   Lamp ", "tent")]
    runs = [row | {"run_id": "live", "rank": 1} for row in spelt]
    inputs["runs"] = write_csv(warehouse.folder / "runs.csv", runs)
    grades = [row | {"grade": 3} for row in spelt]
    inputs["human_grades"] = write_csv(warehouse.folder / "grades.csv", grades)
    warehouse.dbt_build(**inputs, **TINY)
    words = ["zebra", "quokka", "okapi"]
    assert all("warehouse.duckdb" in holding(warehouse.folder, word) for word in words)
    scores = json.loads(warehouse.judgments("evaluate", "live", "--json").stdout)["run_metrics"]

    for query in (EMOJI, QUOTED, SPELT):
        said = warehouse.judgments("erase", query).stdout
        assert said.startswith("Erased from"), said
    assert "judgments__int_run_results" in said
    assert warehouse.judgments("erase", "never asked").stdout.startswith("Nothing matched")
    for _ in ("after erasing", "after the next build"):
        assert [holding(warehouse.folder, word) for word in [*words, "ＯＫ"]] == [[]] * 4
        assert warehouse.value("select count(*) from judgments__current where query = 'tent'") == 3
        again = json.loads(warehouse.judgments("evaluate", "live", "--json").stdout)
        assert again["run_metrics"] == scores
        warehouse.dbt_build(**inputs, **TINY)


@pytest.mark.dbt
def test_an_emoji_passes_through_the_options(warehouse):
    (warehouse.folder / "🦓.csv").write_text("request_id,query,doc_id,position\nr,q,d,1\n")
    result = warehouse.judgments("build", "--impressions", "🦓.csv", "--set", "success_events=[🛒]")
    assert result.returncode == 0, result.stderr
    settings = json.loads(warehouse.value("select settings from judgments__builds"))
    assert settings["success_events"] == ["🛒"]


def test_one_users_clicks_make_no_pair(warehouse):
    rows = [
        {"request_id": f"{query}{n}", "query": query, "doc_id": doc, "position": at}
        | {"clicked": at == 2, "user_id": n if query == "tent" else "one"}
        for query in ("tent", "4111 1111 1111 1111")
        for n in range(40)
        for at, doc in enumerate("ab", 1)
    ]
    log = write_csv(warehouse.folder / "log.csv", rows)
    warehouse.run("pairs", impressions=log, **TINY | {"min_users": 3, "min_evidence": 6})
    assert warehouse.tuples("select distinct query from judgments__pairs") == [("tent",)]


@pytest.mark.dbt
def test_a_build_that_stops_leaves_no_raw_row_beside_the_warehouse(warehouse):
    log = HandLog()
    for _ in range(30):
        log.click(log.search("bygone query"), "a", dwell_seconds=40_000)
    options = [f"--{name}={path}" for name, path in log.write(warehouse.folder).items()]
    assert "probably not seconds" in warehouse.judgments("build", *options).stderr
    assert holding(warehouse.folder, "bygone") == []
