"""Valid CSV is read as CSV, and a broken quote never loses or invents a row in silence."""

import csv
import io

import pytest

from click_judgments.errors import UserError
from staging import rendered, save

HEADER = ["request_id", "query", "doc_id", "position", "note"]
MADE_UP = "made up,q,d,1,n"


def read(folder, text, **settings):
    rows = "select request_id, query, fault from judgments__stg_impressions order by all"
    return rendered(rows, impressions=str(save(folder / "log.csv", text)), **settings)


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


@pytest.mark.parametrize("query", ['"open', '"red" shoes', '"27\\" monitor"', '"'])
@pytest.mark.parametrize("rows_before", [0, 200_000])
def test_broken_quotes_stop_at_their_line(tmp_path, query, rows_before):
    text = "Title\n" + written() + "1,tent,doc,1,n\n" * rows_before
    text += f'2,{query},d,1,n\n3,q,d,1,n\n4,"q",d,1,n\n'
    said = f"log.csv has broken quotes in the row at line {rows_before + 3}. .*judgments__quoting"
    with pytest.raises(UserError, match=said):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("quoting", "cell", "query"),
    [
        ("none", '"open', '"open'),
        ("none", '"red" shoes', '"red" shoes'),
        ("backslash", '"27\\" monitor, curved"', '27" monitor, curved'),
    ],
)
@pytest.mark.parametrize("last_cell", [",n", ""])
def test_the_setting_reads_other_quoting(tmp_path, quoting, cell, query, last_cell):
    text = written() + f"1,{cell},d,1,n\n2,q,d,1{last_cell}\n"
    found = read(tmp_path, text, quoting={"impressions": quoting})
    assert found == [("1", query, None), ("2", "q", None)]


def test_quoted_cells_run_on_from_block_to_block(tmp_path):
    query = "\n".join([MADE_UP] * 100)
    found = read(tmp_path, written(*([n, query, "d", 1, "n"] for n in range(3000))))
    assert sorted(found) == sorted((str(n), query, None) for n in range(3000))


def test_each_line_between_two_stray_quotes_that_make_too_many_cells_is_counted(tmp_path):
    text = written() + '1,q,d,1,"open\n2,q,d,1\n3,27",d,1\n'
    assert read(tmp_path, text) == [(None, None, "broken_quotes")] * 3


def test_each_line_of_a_row_past_the_limit_is_set_aside(tmp_path):
    most, too_many = ("\n".join([MADE_UP] * lines) for lines in [1000, 1001])
    found = read(tmp_path, written(["1", most, "d", 1], ["2", too_many, "d", 1]))
    assert found == [("1", most, None)] + [(None, None, "too_many_lines")] * 1001
