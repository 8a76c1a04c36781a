"""A host project whose inputs are tables: the Segment and GA4 examples, UBI, and Parquet."""

import contextlib
import json
import shutil
from datetime import datetime

import duckdb
import pytest

from harness import ROOT, invoke, only
from staging import MODELS, save

TABLES = """
create schema segment; create schema ga4; create schema ubi;
create macro at_minute(m) as timestamptz '2026-01-31 09:00:00+00' + to_minutes(m);
create table segment.products_searched as
    select 's1' as id, 'ann' as anonymous_id, at_minute(0) as timestamp, 'boots' as query;
create table segment.product_list_viewed as from (values
    ('results', 'ann', at_minute(0), 'search_results',
        '[{"product_id": "007", "position": 1}, {"product_id": 7, "position": 2}]'),
    ('category', 'ann', at_minute(5), 'shoes', '[{"product_id": "007", "position": 1}]'),
    ('again', 'ann', at_minute(7), 'search_results', '[{"product_id": "007", "position": 1}]')
) as t (id, anonymous_id, timestamp, list_id, products);
create table segment.product_clicked as from (values
    ('c1', 'ann', at_minute(1), '7'), ('from category', 'ann', at_minute(6), '007'),
    ('next session', 'ann', at_minute(60), '007'), ('other user', 'bo', at_minute(1), '007')
) as t (id, anonymous_id, timestamp, product_id);
create table segment.product_added as
    select 'a1' as id, 'ann' as anonymous_id, at_minute(2) as timestamp, '7' as product_id;

create table ga4.events as
select
    event_name, epoch_us(at_minute(minute)) as event_timestamp, 'cy' as user_pseudo_id,
    {'category': 'mobile'} as device,
    [{'key': 'ga_session_id', 'value': {'string_value': null, 'int_value': session}},
        {'key': 'search_term', 'value': {'string_value': term, 'int_value': null}}] as event_params,
    [{'item_id': i[1], 'item_list_index': i[2], 'item_list_name': list} for i in items] as items
from (values
    ('view_item_list', 0, 1, null, 'Search Results', [['a', '0'], ['b', '(not set)']]),
    ('view_search_results', 0, 1, 'tents', null, []),
    ('view_item_list', 1, 1, null, 'Search Results', [['c', '2']]),
    ('select_item', 2, 1, null, 'Search Results', [['a', '0']]),
    ('view_item_list', 3, 1, null, 'Related', [['c', '0']]),
    ('select_item', 4, 1, null, 'Related', [['c', '0']]),
    ('purchase', 5, 1, null, null, [['a', '(not set)']]),
    ('select_item', 6, 2, null, 'Search Results', [['c', '2']])
) as t (event_name, minute, session, term, list, items);

create table ubi.queries as select
    'u1' as query_id, 'maps' as user_query, at_minute(0) as timestamp,
    ['m', 'n'] as query_response_hit_ids;
create table ubi.events as select
    'click' as action_name, 'u1' as query_id, epoch_ms(at_minute(1)) as timestamp,
    {'object': {'object_id': 'n'}, 'position': {'ordinal': 2}} as event_attributes;
create table ubi.text_events as select
    'impression' as action_name, 'u1' as query_id, '2026-01-31T09:00:01Z' as timestamp,
    '{"object": {"object_id": 9}, "position": {"ordinal": {"index": 3}}}' as event_attributes;
"""
UBI_TABLES = ["queries", "events", "text_events"]
GA4_REQUEST = "cy.1.1769850000000000"


def examples(name):
    return [f"{{{{ ref('{tool}_{name}') }}}}" for tool in ["segment", "ga4"]]


def dbt(host, *arguments):
    with host.environment(), contextlib.chdir(host.folder):
        result, output = invoke([*arguments, "--project-dir", str(host.folder)])
    assert result.success, output


@pytest.fixture(scope="module")
def host(shared_warehouse):
    host, folder = shared_warehouse, shared_warehouse.folder
    for tool in ["segment", "ga4"]:
        shutil.copytree(ROOT / "examples" / tool, folder / "models" / tool)
    sources = [{"name": "ubi", "tables": [{"name": name} for name in UBI_TABLES]}]
    save(folder / "models" / "ubi.yml", json.dumps({"sources": sources}))
    inputs = {
        "judgments__impressions": [*examples("impressions"), "*.parquet"],
        "judgments__clicks": examples("clicks"),
        "judgments__events": examples("events"),
        "judgments__human_grades": "{{ ref('grades') }}",
        "judgments__ubi": [f"{{{{ source('ubi', '{name}') }}}}" for name in UBI_TABLES],
    }
    save(folder / "models" / "grades.sql", "select 'maps' as query, 7 as doc_id, 2.0 as grade")
    project = {"name": "host", "profile": "click_judgments", "vars": inputs}
    save(folder / "dbt_project.yml", json.dumps(project))
    package = folder / "dbt_packages" / "click_judgments"
    for part in ["macros", "models/1_staging"]:
        shutil.copytree(ROOT / part, package / part)
    for name in ["builds", "erasures"]:
        save(package / f"models/judgments__{name}.sql", "select 1 as stand_in")
    save(package / "dbt_project.yml", "{name: click_judgments, models: {+materialized: table}}")

    # Neither of these may need an input to exist.
    dbt(host, "docs", "generate", "--empty-catalog")
    with duckdb.connect(str(host.path)) as db:
        db.execute(TABLES)
    dbt(host, "build", "--empty", *only(*MODELS))
    host.rows_when_empty = host.value("select count(*) from judgments__stg_impressions")
    duckdb.sql("""
        select 'p' as request_id, 'q' as query, 'd' as doc_id, 1 as position,
            timestamptz '2026-01-29 00:00:00+00' + to_days(range) as shown_at
        from range(2)
    """).write_parquet(str(folder / "log.parquet"))
    dbt(host, "build", *only(*MODELS))
    return host


def test_an_empty_build_reads_no_rows(host):
    assert host.rows_when_empty == 0


def test_lists_of_search_results_become_impressions(host):
    assert host.tuples(
        "select request_id, query, doc_id, position, fault from judgments__stg_impressions "
        "where request_id <> 'p' order by all"
    ) == [
        ("again", "boots", "007", 1, None),
        (GA4_REQUEST, "tents", "a", 0, None),
        (GA4_REQUEST, "tents", "b", None, "missing_position"),
        (GA4_REQUEST, "tents", "c", 2, None),
        ("results", "boots", "007", 1, None),
        ("results", "boots", "7", 2, None),
        ("u1", "maps", "9", 3, None),
        ("u1", "maps", "m", 1, None),
        ("u1", "maps", "n", 2, None),
    ]


def test_a_click_goes_to_the_latest_list_of_its_session(host):
    assert host.tuples(
        "select request_id, doc_id, clicked_at from judgments__stg_clicks order by 1"
    ) == [
        (GA4_REQUEST, "a", datetime(2026, 1, 31, 9, 2)),
        ("results", "7", datetime(2026, 1, 31, 9, 1)),
        ("u1", "n", datetime(2026, 1, 31, 9, 1)),
    ]


def test_successes_share_the_session_of_their_list(host):
    assert host.tuples(
        "select event_type, request.request_id from judgments__stg_events "
        "join judgments__stg_impressions as request using (session_id, doc_id) order by 1"
    ) == [("add_to_cart", "results"), ("purchase", GA4_REQUEST)]


def test_grades_from_a_model(host):
    assert host.tuples("select query, doc_id, grade from judgments__stg_human_grades") == [
        ("maps", "7", 2)
    ]


def test_parquet_is_a_view_that_works_from_any_folder_and_filters_in_the_scan(host):
    kind = "select table_type from information_schema.tables where table_name = ?"
    assert host.value(kind, ["judgments__stg_impressions"]) == "VIEW"
    recent = "from judgments__stg_impressions where shown_at >= timestamp '2026-01-30'"
    assert host.value(f"select count(*) {recent} and request_id = 'p'") == 1

    def scans(node):
        is_log = "PARQUET" in node["name"] and "shown_at" in str(node["extra_info"])
        own = [node["extra_info"]] if is_log else []
        return own + [scan for child in node["children"] for scan in scans(child)]

    [(_, plan)] = host.tuples(f"explain (format json) select * {recent} and fault is null")
    [scan] = scans(json.loads(plan)[0])
    assert "shown_at" in str(scan["Filters"])
