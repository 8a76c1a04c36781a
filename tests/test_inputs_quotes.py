"""Valid CSV is read as CSV, and a quote that is not valid costs no other row."""

import csv
import io

import pytest

from staging import rendered, save

HEADER = ["request_id", "query", "doc_id", "position", "note"]
MADE_UP = "made up,q,d,1,n"


def read(folder, text):
    rows = "select request_id, query, fault from judgments__stg_impressions order by all"
    return rendered(rows, impressions=str(save(folder / "log.csv", text)))


def written(*rows):
    text = io.StringIO()
    csv.writer(text).writerows([HEADER, *rows])
    return text.getvalue()


@pytest.mark.parametrize(
    "query",
    [
        f"q,d,1,n\n{MADE_UP}\nlast,q",
        f"\n{MADE_UP}\n\n{MADE_UP}\n",
        "q\n" + ",".join(HEADER) + "\nq",
        'q\n{"request_id": "made up"}\nq',
        f'q\n"made up","q","d","1","n"\n{MADE_UP}',
    ],
)
@pytest.mark.parametrize("rest", [["n"], [], ["n", "", ""], [f"\n{MADE_UP}\n"]])
def test_lines_in_a_quoted_cell_are_its_text(tmp_path, query, rest):
    text = written(["1", query, "d", 1, *rest], ["2", query, "d", 1, *rest])
    assert read(tmp_path, text) == [("1", query, None), ("2", query, None)]


def test_a_lone_carriage_return_does_not_take_the_quote_after_it(tmp_path):
    text = written(["1", "a\r", "d", 1], ["2", f"\n{MADE_UP}\rb", "d", 1])
    assert read(tmp_path, text) == [("1", "a\n", None), ("2", f"\n{MADE_UP}\nb", None)]


def test_an_unclosed_quote_takes_neither_rows_nor_the_next_quoted_cell(tmp_path):
    query = f"q\n{MADE_UP}\nq"
    text = written(["2", "q", "d", 1], ["3", query, "d", 1], ["4", "q", "d", 1])
    text = text.replace("\r\n", '\r\n1,"open,d,1\r\n', 1)
    assert read(tmp_path, text + '5,"cut o') == [
        ("2", "q", None),
        ("3", query, None),
        ("4", "q", None),
        (None, None, "broken_quotes"),
        (None, None, "broken_quotes"),
    ]


def test_two_stray_quotes_that_make_too_many_cells_enclose_nothing(tmp_path):
    text = written() + '1,q,d,1,"open\n2,q,d,1\n3,27",d,1\n'
    assert read(tmp_path, text) == [
        ("2", "q", None),
        ("3", '27"', None),
        (None, None, "broken_quotes"),
    ]


def test_each_line_of_a_row_past_the_limit_is_set_aside(tmp_path):
    most, too_many = ("\n".join([MADE_UP] * lines) for lines in [1000, 1001])
    found = read(tmp_path, written(["1", most, "d", 1], ["2", too_many, "d", 1]))
    assert found == [("1", most, None)] + [(None, None, "too_many_lines")] * 1001
