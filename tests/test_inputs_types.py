"""Whatever types an input's columns have, the staged columns have the same ones."""

import pytest

from staging import rendered

COLUMNS = {
    "impressions": "request_id query query_hash context doc_id position page_offset "
    "original_position display_probability clicked shown_at session_id user_id sort filters",
    "clicks": "request_id doc_id clicked_at dwell_seconds",
    "events": "request_id session_id doc_id event_type occurred_at",
    "human_grades": "query context doc_id grade source rater anchor_set",
    "retrievals": "answer_id query chunk_id parent_id position cited answered_at model outcome",
    "runs": "run_id query doc_id score rank",
    "ubi": "query_id user_query action_name timestamp client_id doc_id position hit_ids "
    "page_offset",
}
TYPES = [
    *["tinyint", "ubigint", "hugeint", "float", "decimal(9, 2)", "boolean", "date", "timestamp_ns"],
    *["timestamptz", "uuid", "blob", "json", "enum('a')", "varchar collate nocase", "varchar[]"],
]
MODELS = [f"judgments__stg_{name}" for name in COLUMNS if name != "ubi"]


def staged_definitions(type_, names):
    tables = [
        f"create table raw_{name} ({', '.join(f'{c} {type_}' for c in COLUMNS[name].split())});"
        for name in names
    ]
    return rendered(
        "".join(f"create table copy_of_{model} as from {model};" for model in MODELS)
        + "select sql from duckdb_tables() where table_name like 'copy_of%' order by table_name",
        before="".join(tables),
        **{"impressions": None} | {name: f'"raw_{name}"' for name in names},
    )


@pytest.fixture(scope="module")
def expected():
    definitions = staged_definitions("varchar", ["impressions"])
    assert len(definitions) == len(MODELS)
    return definitions


@pytest.mark.parametrize("type_", TYPES)
def test_a_type_does_not_pass_through_staging(expected, type_):
    assert staged_definitions(type_, COLUMNS) == expected
