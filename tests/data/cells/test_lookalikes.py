"""Cells that resemble a number or a time, but mean something else."""

import numpy as np
import pytest

import corrreg
from corrreg.data.cells.area import Area
from corrreg.data.cells.sample import read_sample
from corrreg.data.table.facts import Facts
from corrreg.data.table.selection import Selection
from corrreg.data.table.table import read_table


def in_formula(cells, mark=None):
    return read_sample({"x": Area([["x"], *zip(cells)], decimal_mark=mark)})[0]


def in_report(cells, **facts):
    rows = [("x", "y"), *((cell, 100.0 + 7 * i % 11) for i, cell in enumerate(cells))]
    return read_table(Selection((Area(rows),), "test", Facts(**facts))).columns[0]


@pytest.mark.parametrize(
    "levels",
    [
        ("1:10", "1:20", "1:40"),
        ("1:8", "1:16", "1:32", "1:128"),
        ("negative", "<1:20", "1:20", "1:160", "≥1:1280"),
        ("0", "1/40", "1/80", "1/160"),
        ("1", "1,2", "2"),
        ("1", "1,2", "2", "2,1"),
        ("1", "1,2,4", "1,3", "2"),
    ],
)
def test_titres_and_ticked_boxes_are_a_category_in_their_own_order(levels):
    found = in_formula(levels[::-1]).levels
    assert found == levels or (levels[0] == "1" and set(found) == set(levels))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1:15", "1:30", "1:45"], [75 / 1440, 90 / 1440, 105 / 1440]),
        (["1:10", "1:20", "2:40"], [70 / 1440, 80 / 1440, 160 / 1440]),
        (["1", "1,5", "2,5", "5"], [1, 1.5, 2.5, 5]),
        (["1", "1,2", "2", "2,2"], [1, 1.2, 2, 2.2]),
        (["1.200", "850", "0.750"], [1.2, 850, 0.75]),
        (["1.015", "1.020", "1"], [1.015, 1.02, 1]),
        (["12.345", "15", "17.125"], [12.345, 15, 17.125]),
        (["６１．５", "70"], [61.5, 70]),
        (["35%", 0.4, "0"], [0.35, 0.4, 0]),
    ],
)
def test_times_and_decimals_that_resemble_them_are_read_as_usual(cells, values):
    assert in_formula(cells).values == pytest.approx(values)


def test_titres_that_excel_made_into_times_are_titres_in_a_report():
    cells = [(60 + n) / 1440 for n in (20, 40, 80, 160)] + ["neg"]
    times = {("time", 1): [range(2, 4)]}

    assert in_report(cells, formats=times).levels == ("neg", "1:20", "1:40", "1:80", "1:160")
    assert in_report([75 / 1440, 80 / 1440, 100 / 1440], formats=times).is_time


@pytest.mark.parametrize("mark", [None, "."])
@pytest.mark.parametrize("cells", [["850", "1.200"], [850.0, "12.350"], ["95", "1.200"]])
def test_a_point_before_three_digits_is_ambiguous_beside_a_larger_whole_number(cells, mark):
    column = in_formula(cells, mark)
    assert "decimals or thousands" in str(column.error(*column.faults))


def test_a_percentage_beside_plain_numbers_is_on_their_scale_in_a_report():
    assert in_report(["35%", 40.0, "7 %", "52"]).values.tolist() == [35, 40, 7, 52]
    formatted = in_report([0.35, 0.07, 40.0], formats={("percent", 1): [range(2, 4)]})
    assert formatted.values.tolist() == [35, 7, 40]
    assert in_report(["35%", "40%", "0"]).values.tolist() == [0.35, 0.4, 0]


def test_a_percentage_beside_plain_numbers_is_an_error_in_a_formula():
    with pytest.raises(corrreg.DataError, match="'35%' beside numbers with no percent") as error:
        corrreg.pearson_r(["35%", 40, 52], [1, 2, 4])
    assert error.value.code == "#VALUE!"


@pytest.mark.parametrize("cells", [["36+2", "37+5", "40 + 0"], ["3.00 / 10", "5.00 / 10", "8/10"]])
def test_two_numbers_in_a_cell_get_a_message_that_shows_it(cells):
    column = in_report(cells)

    assert column.type.content == "nothing"
    assert f"'{cells[0]}', which is two numbers" in str(column.error(column.faults[0]))


def test_too_few_complete_rows_names_the_columns_that_cost_them():
    with pytest.raises(corrreg.DataError, match=r"found 1, .*: crp \(3\), age \(1\)\."):
        corrreg.pearson_r(["age", 1, 2, 3, 4, None], ["crp", np.nan, None, "NA", 5, 6])


def test_ticked_boxes_are_found_where_a_sheet_holds_the_lone_answers_as_numbers():
    assert set(in_report([1.0, 1.0, 2.0, 2.0, "1,2", "1,2"]).levels) == {"1", "2", "1,2"}
    assert in_report([1.0, 1.7, 2.0, 2.4, "1,2"]).values.tolist() == [1, 1.7, 2, 2.4, 1.2]
