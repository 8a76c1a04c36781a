"""A host project whose inputs are tables: the example models, UBI, and Parquet."""

import contextlib
import json
import shutil
from datetime import datetime

import duckdb
import pytest

from click_judgments.rendering.macros import project_vars
from harness import ROOT, invoke, only
from staging import MODELS, json_lines, save

TABLES = """
create schema segment; create schema ga4; create schema ubi;
create schema algolia; create schema metarank;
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

-- Only a server knows Di and Ed. Di's page has a second list, and her last search finds nothing.
alter table segment.products_searched add user_id text;
alter table segment.product_list_viewed add user_id text;
alter table segment.product_clicked add user_id text;
insert into segment.products_searched values
    ('s2', null, at_minute(0), 'kayak', 'di'), ('s3', null, at_minute(1), 'paddle', 'ed'),
    ('s4', '', at_minute(9), 'kayyak', 'di'), ('s5', 'phone', at_minute(0), 'rope', 'flo');
insert into segment.product_list_viewed values
    ('kayaks', null, at_minute(2), 'search_results', '[{"product_id": "k"}]', 'di'),
    ('paddles', null, at_minute(3), 'search_results', '[{"product_id": "k"}]', 'ed'),
    ('carousel', null, at_minute(3), 'recent', '[{"product_id": "kk"}]', 'di'),
    ('ropes', null, at_minute(1), 'search_results', '[{"product_id": "r"}]', 'flo'),
    ('of nobody', null, at_minute(4), 'search_results', '[{"product_id": "x"}]', null);
insert into segment.product_clicked values ('c2', null, at_minute(4), 'k', 'di');

create table ga4.events as
select
    event_name, epoch_us(at_minute(minute)) as event_timestamp, 'cy' as user_pseudo_id,
    batch_event_index, {'category': 'mobile'} as device,
    [{'key': 'ga_session_id', 'value': {'string_value': null, 'int_value': session}},
        {'key': 'search_term', 'value': {'string_value': term, 'int_value': null}}] as event_params,
    [{'item_id': i[1], 'item_list_index': i[2], 'item_list_name': list} for i in items] as items
from (values
    ('view_item_list', 0, null, 1, null, 'Search Results', [['a', '0'], ['b', '(not set)']]),
    ('view_search_results', 0, null, 1, 'tents', null, []),
    ('view_item_list', 1, null, 1, null, 'Search Results', [['c', '2']]),
    ('select_item', 2, null, 1, null, 'Search Results', [['a', '0']]),
    ('view_item_list', 3, null, 1, null, 'Related', [['c', '0']]),
    ('select_item', 4, null, 1, null, 'Related', [['c', '0']]),
    ('purchase', 5, null, 1, null, null, [['a', '(not set)']]),
    ('select_item', 6, null, 2, null, 'Search Results', [['lost', '2']]),

    ('search', 10, 1, 3, 'stove', null, []),
    ('view_item_list', 10, 2, 3, null, 'Search Results', [['s', '1'], ['t', '2']]),
    ('view_search_results', 10, 3, 3, 'stove', null, []),
    ('view_item_list', 11, 1, 3, null, 'Recently viewed', [['s', '1']]),
    ('select_item', 12, 1, 3, null, '(not set)', [['t', '2']]),
    ('select_item', 13, 1, 3, null, 'Search Results', [['s', '1']]),
    ('view_search_results', 13, 2, 3, 'pot', null, []),
    ('view_item_list', 13, 3, 3, null, 'Search Results', [['s', '1']]),
    ('view_search_results', 14, 1, 3, 'pott', null, [])
) as t (event_name, minute, batch_event_index, session, term, list, items);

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
TOOLS = ["segment", "ga4", "algolia", "metarank"]
START = 1769850000000


def algolia_search(query_id, query, ids, **more):
    hits = [{"objectID": id, "name": "a record"} for id in ids]
    return {"queryID": query_id, "query": query, "hits": hits, "index": "shop"} | more


def algolia_event(kind, ids, **more):
    return {"eventType": kind, "eventName": "Any", "objectIDs": ids} | more


def ranking(id, fields, ids):
    named = [{"name": name, "value": value} for name, value in fields.items()]
    return {"event": "ranking", "id": id, "fields": named, "items": [{"id": i} for i in ids]}


def interaction(kind, item, **more):
    return {"event": "interaction", "id": "any", "type": kind, "item": item} | more


# Each table's records, and the keys that all of them have.
JSON_TABLES = {
    "algolia.searches": (
        [
            algolia_search("a1", "lamp", ["007", "7"], page=0, params="facetFilters=%5B%5D"),
            algolia_search("a2", "lamp", ["p"], page=2, hitsPerPage=20),
            algolia_search("a3", "lammp", []),
            algolia_search("a4", "", ["p"], offset=5),
            algolia_search("a5", "lamp", ["p"], params="query=lamp&facetFilters=%5B%22a%3Ab%22%5D"),
            algolia_search("a6", "lamp", ["p"], index="shop_price_asc"),
        ],
        {"userToken": "gil", "timestamp": START},
    ),
    "algolia.events": (
        [
            algolia_event("click", ["007", "7"], queryID="a1", positions=[1, 2]),
            algolia_event("click", ["banner"]),
            algolia_event("view", None, filters=["a:b"]),
            algolia_event("conversion", ["7"], queryID="a1", eventSubtype="addToCart"),
            algolia_event(
                "conversion",
                ["7", "p"],
                eventSubtype="purchase",
                objectData=[{"queryID": "a1"}, {"queryID": "a2"}],
            ),
        ],
        {"userToken": "gil", "timestamp": START + 60_000},
    ),
    "metarank.events": (
        [
            {"event": "item", "id": "i", "item": "f", "fields": [{"name": "n", "value": [1]}]},
            ranking("m1", {"adult": False, "query": "film"}, ["f", "g"]),
            ranking("m2", {"source": "similar"}, ["h"]),
            interaction("click", "g", ranking="m1"),
            interaction("click", "h", ranking="m2"),
            interaction("click", "j", ranking="not logged"),
            interaction("purchase", "g"),
        ],
        {"user": "hal", "session": "visit", "timestamp": str(START)},
    ),
}


def examples(name):
    return [f"{{{{ ref('{tool}_{name}') }}}}" for tool in TOOLS]


def dbt(host, *arguments):
    with host.environment(), contextlib.chdir(host.folder):
        result, output = invoke([*arguments, "--project-dir", str(host.folder)])
    assert result.success, output


@pytest.fixture(scope="module")
def host(shared_warehouse):
    host, folder = shared_warehouse, shared_warehouse.folder
    for tool in TOOLS:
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
    ours = {"name": "click_judgments", "models": {"+materialized": "table"}, "vars": project_vars()}
    save(package / "dbt_project.yml", json.dumps(ours))

    # Neither of these may need an input to exist.
    dbt(host, "docs", "generate", "--empty-catalog")
    with duckdb.connect(str(host.path)) as db:
        db.execute(TABLES)
        for table, (records, shared) in JSON_TABLES.items():
            log = save(folder / f"{table}.jsonl", json_lines(*(r | shared for r in records)))
            db.execute(f"create table {table} as from read_json(?, sample_size = -1)", [str(log)])
    dbt(host, "build", "--empty", *only(*MODELS))
    host.rows_when_empty = host.value("select count(*) from judgments__stg_impressions")
    duckdb.sql("""
        select 'p' as request_id, 'q' as query, 'd' as doc_id, 1 as position,
            timestamptz '2026-01-29 00:00:00+00' + to_days(range) as shown_at
        from range(2)
    """).write_parquet(str(folder / "log.parquet"))
    dbt(host, "build", *only(*MODELS))
    return host


@pytest.mark.dbt
def test_an_empty_build_reads_no_rows(host):
    assert host.rows_when_empty == 0


@pytest.mark.dbt
def test_tables_and_parquet_need_no_reader_of_text(host):
    assert ("judgments__stg_text_files",) not in host.tuples("show tables")


def story(host, user):
    """What one user was shown, and which of it they clicked."""
    found = host.tuples(
        "select concat_ws(' ', shown.query, shown.doc_id, shown.page_offset + shown.position, "
        "shown.fault, shown.sort, if(filters is not null, 'filtered', null), "
        "if(clicked_at is not null, 'clicked', null)) "
        "from judgments__stg_impressions as shown "
        "left join judgments__stg_clicks using (request_id, doc_id) "
        "where user_id = ? order by shown_at, request_id, position",
        [user],
    )
    return [line for (line,) in found]


@pytest.mark.parametrize(
    ("user", "expected"),
    [
        ("ann", ["boots 007 1", "boots 7 2 clicked", "boots 007 1"]),
        ("di", ["kayak k 1 clicked", "kayyak no_results"]),
        ("ed", ["paddle k 1"]),
        ("phone", ["rope r 1"]),
        ("of nobody", ["x 1 missing_query"]),
    ],
)
@pytest.mark.dbt
def test_segment_keeps_visitors_apart_and_gives_a_click_to_its_list(host, user, expected):
    assert story(host, user) == expected


@pytest.mark.dbt
def test_ga4_gives_a_click_to_the_list_that_it_names_in_the_order_of_its_batch(host):
    assert story(host, "cy") == [
        *("tents a 0 clicked", "tents b missing_position", "tents c 2"),
        *("stove s 1 clicked", "stove t 2 clicked", "pot s 1", "pott no_results"),
    ]


@pytest.mark.dbt
def test_algolia_responses_become_impressions(host):
    assert story(host, "gil") == [
        *("lamp 007 1 clicked", "lamp 7 2 clicked", "lamp p 41", "lammp no_results", "* p 6"),
        *("lamp p 1 filtered", "lamp p 1 shop_price_asc"),
    ]


@pytest.mark.dbt
def test_a_metarank_ranking_with_a_query_is_a_search(host):
    assert story(host, "hal") == ["film f 1", "film g 2 clicked"]


@pytest.mark.dbt
def test_ubi_tables_may_hold_structs_or_json_text(host):
    assert host.tuples(
        "select query, doc_id, position, clicked_at from judgments__stg_impressions "
        "left join judgments__stg_clicks using (request_id, doc_id) "
        "where request_id = 'u1' order by position"
    ) == [
        ("maps", "m", 1, None),
        ("maps", "n", 2, datetime(2026, 1, 31, 9, 1)),
        ("maps", "9", 3, None),
    ]


@pytest.mark.dbt
def test_a_click_on_search_results_that_were_not_logged_reaches_the_audit(host):
    assert host.tuples(
        "select clicks.doc_id, clicks.fault from judgments__stg_clicks as clicks "
        "anti join judgments__stg_impressions using (request_id, doc_id) order by 1"
    ) == [("j", None), ("lost", "missing_request_id")]


@pytest.mark.dbt
def test_other_lists_and_their_clicks_reach_the_audit_as_events(host):
    assert dict(
        host.tuples(
            "select event_type, count(*) from judgments__stg_events "
            "where fault is null and event_type not in ('add_to_cart', 'purchase') group by 1"
        )
    ) == {
        **{"product_list_viewed": 2, "product_clicked": 3},
        **{"view_item_list": 2, "select_item": 1, "view_search_results": 1},
        **{"click": 2, "view": 1, "ranking": 1},
    }


@pytest.mark.dbt
def test_successes_share_the_session_or_the_request_of_their_list(host):
    assert host.tuples(
        "select event_type, query, doc_id, events.request_id from judgments__stg_events as events "
        "join judgments__stg_impressions as shown using (session_id, doc_id) "
        "where event_type in ('add_to_cart', 'purchase') "
        "and coalesce(events.request_id = shown.request_id, true) order by all"
    ) == [
        ("add_to_cart", "boots", "7", None),
        ("add_to_cart", "lamp", "7", "a1"),
        ("purchase", "film", "g", None),
        ("purchase", "lamp", "7", "a1"),
        ("purchase", "lamp", "p", "a2"),
        ("purchase", "tents", "a", None),
    ]


@pytest.mark.dbt
def test_grades_from_a_model(host):
    assert host.tuples("select query, doc_id, grade from judgments__stg_human_grades") == [
        ("maps", "7", 2)
    ]


@pytest.mark.dbt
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
    # UBI's results are in a scratch file, which has a scan of its own.
    [scan] = [scan for scan in scans(json.loads(plan)[0]) if "is_record" not in str(scan)]
    assert "shown_at" in str(scan["Filters"])
