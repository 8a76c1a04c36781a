"""Every documented input through a whole build, in a process of its own, as a user runs it.

Each input tells one story under a query of its own: twenty users are shown `skipped` above
`chosen`, and all take `chosen`.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from harness import ROOT, TINY, Warehouse, as_vars, host_project, sample
from staging import save

pytestmark = pytest.mark.dbt

USERS = 20
STORY = f"""
create macro searches(name) as table
    select name || range as request_id, name as query, name || range as user_id,
        timestamp '2026-03-02 12:00:00' + to_minutes(range) as shown_at
    from range({USERS});
create macro impressions(name) as table
    from searches(name), (values ('skipped', 1), ('chosen', 2)) as results (doc_id, position);
create macro lists(name) as table
    select *, [{{'id': 'skipped', 'position': 1}}, {{'id': 'chosen', 'position': 2}}] as shown
    from searches(name);
create macro clicks(name) as table
    select request_id, 'chosen' as doc_id, shown_at + to_seconds(5) as clicked_at,
        90 as dwell_seconds
    from searches(name);
create macro retrievals(name) as table
    select request_id as answer_id, query, user_id, doc_id as chunk_id, position,
        doc_id = 'chosen' as cited, shown_at as answered_at
    from impressions(name);
"""
# Types that an export may well have, and that none of our columns has.
ODD_TYPES = """
    hash(request_id) as request_id, query::enum('parquet', 'table') as query,
    position::decimal(9, 2) as position, epoch_ms(shown_at) as shown_at,
    md5(user_id)::uuid as user_id
"""
HOST_TABLES = f"""
create schema raw; create schema segment; create schema ga4;
create schema algolia; create schema metarank;
create table raw.impressions as select * replace ({ODD_TYPES}) from impressions('table');
create table raw.clicks as select * replace (hash(request_id) as request_id) from clicks('table');

create table segment.products_searched as
    select 's' || request_id as id, user_id as anonymous_id, shown_at as timestamp, query
    from searches('segment');
create table segment.product_list_viewed as
    select request_id as id, user_id as anonymous_id, shown_at as timestamp,
        'search_results' as list_id, '[{{"product_id": "skipped"}}, {{"product_id": "chosen"}}]'
        as products
    from searches('segment');
create table segment.product_clicked as
    select 'c' || request_id as id, user_id as anonymous_id, shown_at + to_seconds(5) as timestamp,
        'chosen' as product_id
    from searches('segment');
create table segment.product_added as
    select * replace ('a' || id as id, timestamp + to_seconds(5) as timestamp)
    from segment.product_clicked;

create table ga4.events as
    select event_name, epoch_us(shown_at + to_seconds(second)) as event_timestamp,
        user_id as user_pseudo_id, {{'category': 'mobile'}} as device,
        [{{'key': 'ga_session_id', 'value': {{'string_value': null, 'int_value': 1}}}},
            {{'key': 'search_term', 'value': {{'string_value': query, 'int_value': null}}}}]
            as event_params,
        [{{'item_id': id, 'item_list_index': if(id = 'chosen', '1', '0'),
            'item_list_name': 'Search Results'}} for id in ids] as items
    from searches('ga4'), (values
        ('view_search_results', 0, []), ('view_item_list', 1, ['skipped', 'chosen']),
        ('select_item', 5, ['chosen']), ('add_to_cart', 10, ['chosen'])
    ) as steps (event_name, second, ids);

create table algolia.searches as
    select request_id as queryID, query, user_id as userToken, epoch_ms(shown_at) as timestamp,
        [{{'objectID': 'skipped'}}, {{'objectID': 'chosen'}}] as hits
    from searches('algolia');
create table algolia.events as
    select eventType, eventSubtype, request_id as queryID, user_id as userToken,
        ['chosen'] as objectIDs, epoch_ms(shown_at + to_seconds(second)) as timestamp
    from searches('algolia'), (values ('click', null, 5), ('conversion', 'addToCart', 10))
        as steps (eventType, eventSubtype, second);

create table metarank.events as
    select 'ranking' as event, request_id as id, user_id as user, epoch_ms(shown_at) as timestamp,
        [{{'name': 'query', 'value': query}}] as fields,
        [{{'id': 'skipped'}}, {{'id': 'chosen'}}] as items
    from searches('metarank')
    union all by name
    select 'interaction' as event, request_id as ranking, type, 'chosen' as item, user_id as user,
        epoch_ms(shown_at + to_seconds(second)) as timestamp
    from searches('metarank'), (values ('click', 5), ('purchase', 10)) as steps (type, second);
"""
TOOLS = ["segment", "ga4", "algolia", "metarank"]


def write(folder, queries):
    """Saves each query's rows in the format that its file name gives."""
    with duckdb.connect() as db:
        db.execute(STORY)
        for name, query in queries.items():
            db.execute(f"copy ({query}) to '{folder / name}'")


def build(warehouse, *options):
    done = warehouse.judgments("build", "--vars", as_vars(TINY), *options)
    assert done.returncode == 0, done.stdout + done.stderr
    return warehouse


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("text"))
    files = {
        "shown.csv": "from impressions('csv')",
        "shown.jsonl": "from impressions('json lines')",
        "shown.lists.jsonl": "from lists('json lists')",
        "clicks.csv": "from clicks('csv')",
        "clicks.jsonl": "from clicks('json lines') union all from clicks('json lists')",
        "retrievals.csv": "from retrievals('csv retrievals')",
        "grades.csv": "select 'csv' as query, 'chosen' as doc_id, 3 as grade",
    }
    write(warehouse.folder, files)
    save(warehouse.folder / "topics.tsv", "1\tcsv\n")
    save(
        warehouse.folder / "run.bm25.trec",
        "1 Q0 chosen 1 2.0 good\n1 Q0 skipped 2 1.0 good\n"
        "1 Q0 skipped 1 2.0 poor\n1 Q0 chosen 2 1.0 poor\n",
    )
    return build(
        warehouse,
        *["--impressions=shown.*", "--clicks=clicks.*", "--retrievals=retrievals.csv"],
        *["--human-grades=grades.csv", "--runs=run.bm25.trec", "--topics=topics.tsv"],
    )


@pytest.fixture(scope="module")
def parquet(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("parquet"))
    files = {
        "shown.parquet": f"select * replace ({ODD_TYPES}) from impressions('parquet')",
        "shown.lists.parquet": "from lists('parquet lists')",
        "clicks.parquet": "select * replace (hash(request_id) as request_id) "
        "from clicks('parquet')",
        "clicks.lists.parquet": "from clicks('parquet lists')",
        "retrievals.parquet": "select * replace (position::ubigint as position, "
        "cited::tinyint as cited) from retrievals('parquet retrievals')",
    }
    write(warehouse.folder, files)
    return build(
        warehouse,
        *["--impressions=shown*.parquet", "--clicks=clicks*.parquet"],
        "--retrievals=retrievals.parquet",
    )


@pytest.fixture(scope="module")
def ubi(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("ubi"))
    files = {
        "queries.ndjson": "select request_id as query_id, query as user_query, "
        "user_id as client_id, shown_at as timestamp, "
        "['skipped', 'chosen'] as query_response_hit_ids from searches('ubi')",
        "events.ndjson": "select 'click' as action_name, request_id as query_id, clicked_at "
        "as timestamp, {'object': {'object_id': doc_id}} as event_attributes from clicks('ubi')",
    }
    write(warehouse.folder, files)
    return build(warehouse, "--ubi=*.ndjson")


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("tables"))

    def examples(name):
        return [f"{{{{ ref('{tool}_{name}') }}}}" for tool in TOOLS]

    inputs = {
        "impressions": ["{{ source('raw', 'impressions') }}", *examples("impressions")],
        "clicks": ["{{ ref('own_clicks') }}", *examples("clicks")],
        "events": examples("events"),
    }
    host_project(warehouse, ["impressions", "clicks"], vars=json.loads(as_vars(TINY | inputs)))
    project = warehouse.folder / "host"
    save(project / "models" / "own_clicks.sql", "select * from {{ source('raw', 'clicks') }}")
    for tool in TOOLS:
        shutil.copytree(ROOT / "examples" / tool, project / "models" / tool)
    with duckdb.connect(str(warehouse.path)) as db:
        db.execute(STORY + HOST_TABLES)
    done = subprocess.run(
        [Path(sys.executable).with_name("dbt"), "build"],
        cwd=project,
        env=os.environ | warehouse.variables,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return warehouse


@pytest.mark.parametrize(
    ("built", "source", "query"),
    [
        ("text", "clicks", "csv"),
        ("text", "clicks", "json lines"),
        ("text", "clicks", "json lists"),
        ("text", "citations", "csv retrievals"),
        ("parquet", "clicks", "parquet"),
        ("parquet", "clicks", "parquet lists"),
        ("parquet", "citations", "parquet retrievals"),
        ("ubi", "clicks", "ubi"),
        ("host", "clicks", "table"),
        *[("host", "clicks", tool) for tool in TOOLS],
    ],
)
def test_an_input_is_counted_and_its_labels_are_published(request, built, source, query):
    warehouse = request.getfixturevalue(built)
    rows = "where source = ? and query = ? order by doc_id"
    assert warehouse.tuples(
        f"select doc_id, impressions, clicks from judgments__candidates {rows}", [source, query]
    ) == [("chosen", USERS, USERS), ("skipped", USERS, 0)]
    grades = dict(
        warehouse.tuples(f"select doc_id, grade from judgments__current {rows}", [source, query])
    )
    assert grades["chosen"] > grades["skipped"]


def test_runs_are_scored_against_the_labels_and_the_human_grades(text):
    assert text.tuples(
        "select labels, arg_max(run_id, value), max(value), min(value) < 1 "
        "from judgments__query_metrics "
        "where metric = 'nDCG@10' and query = 'csv' group by labels order by labels"
    ) == [("clicks", "good", 1, True), ("human", "good", 1, True)]


def test_the_examples_successes_are_used(host):
    assert host.audit("events") == {"used": len(TOOLS) * USERS}


def test_no_input_changes_a_ledgers_columns(text, parquet, ubi, host):
    nodes = json.loads((host.folder / "target" / "manifest.json").read_text())["nodes"].values()
    ledgers = {
        node["alias"]
        for node in nodes
        if node["resource_type"] == "model" and "judgments_ledger" in node["tags"]
    }
    definitions = "select table_name, sql from duckdb_tables() where list_contains(?, table_name)"
    expected = dict(text.tuples(definitions, [list(ledgers)]))
    assert "judgments__daily_counts" in expected
    assert expected.keys() == ledgers
    for warehouse in [parquet, ubi, host]:
        assert dict(warehouse.tuples(definitions, [list(ledgers)])) == expected


def test_the_ubi_sample_is_built_and_reported(warehouse):
    for arguments in [["build", "--ubi", sample("ubi/ubi_queries_events.ndjson.gz")], ["report"]]:
        done = warehouse.judgments(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
    assert sum(warehouse.audit("ubi").values()) == 2 * (473 + 3448)
    assert warehouse.value("select sum(clicks) from judgments__candidates") > 100
    assert "Too little evidence" in (warehouse.folder / "report.html").read_text("utf-8")
