"""What a cell means."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import corrreg
from corrreg import CellError, DataError
from corrreg.data.cells.area import Area
from corrreg.data.cells.columns import as_category
from corrreg.data.cells.sample import read_sample

X, Y = [1, 2, 4, 5], [2, 5, 4, 8]
SLOPE = pytest.approx(1.1)


def read(*cells, **area):
    """The column that these cells make under a heading."""
    return read_sample({"x": Area([["heading"], *([cell] for cell in cells)], **area)})[0]


def code_of(function, *args):
    with pytest.raises(DataError) as caught:
        function(*args)
    return caught.value.code


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("2.5", 2.5), (" 2,5 ", 2.5), ("1 234,5", 1234.5), ("1\u00a0234", 1234), ("−3", -3)],
        *[("12%", 0.12), ("0,7 %", 0.007), ("1,234.5", 1234.5), ("1.234,5", 1234.5), ("+.5", 0.5)],
        *[("1,234,567", 1234567), ("0,123", 0.123), ("1234,567", 1234.567), ("1.5E-3", 0.0015)],
        *[("1.234", 1.234), (True, 1), ("FALSE", 0), (Decimal("2.5"), 2.5), (np.int8(3), 3)],
        # Excel's serial number for 31 January 2024 is 45322.
        *[("2024-01-31", 45322), ("31.01.2024", 45322), ("31.01.2024 г.", 45322)],
        *[("31/01/2024", 45322), ("1/31/24", 45322), ("31-Jan-2024", 45322), ("05/05/2024", 45417)],
        *[("January 31, 2024", 45322), ("2024-01-31T18:00:00", 45322.75), ("6:00 PM", 0.75)],
        *[("2024-01-31T18:00+02:00", 45322.75)],
        *[(date(2024, 1, 31), 45322), (datetime(2024, 1, 31, 6, tzinfo=UTC), 45322.25)],
        *[(time(12), 0.5), (timedelta(hours=36), 1.5), (np.datetime64("2024-01-31"), 45322)],
    ],
)
def test_a_value_in_any_spelling(cell, value):
    assert read(cell).values.tolist() == [value]


@pytest.mark.parametrize(
    "cell", [None, "", "  ", "NA", "n/a", "NaN", "NULL", "-", ".", np.nan, pd.NA, pd.NaT]
)
def test_a_gap_in_any_spelling(cell):
    column = read(cell, 1.0, cell)

    assert np.isnan(column.values).tolist() == [True, False, True]
    assert (column.faults, column.name) == ([], "heading")


@pytest.mark.parametrize(
    "cell",
    [
        "<0.5",
        "12 kg",
        "1,234",
        "01/02/2024",
        "31.02.2024",
        "1 2",
        "1,2,3",
        "inf",
        "1_0",
        "08:00-16:00",
        "1e999",
        "#N/A",
    ],
)
def test_other_text_is_never_guessed_at(cell):
    for x in [cell, *X[1:]], [*X[:3], cell]:
        assert code_of(corrreg.pearson_r, x, Y) == "#VALUE!"


@pytest.mark.parametrize(
    "text", ["#N/A", "#DIV/0!", "#NAME?", "#N/D!", "#DZIEL/0!", "#ARG!", "#Н/Д", "Err:502"]
)
def test_an_error_saved_as_text_is_never_a_level_or_a_second_heading(text):
    with pytest.raises(corrreg.DataError, match=r"row 3 of x holds .*the name of an error"):
        corrreg.reg_beta([1, 2, 3, 4, 5], ["F", "M", text, "M", "F"])
    assert read(text, text, 1.0).levels == ()
    with pytest.raises(corrreg.DataError, match="row 2 of y holds"):
        corrreg.reg_beta(["y", text, 2, 3, 4], ["sex", "F", "M", "M", "F"])
    assert corrreg.reg_table(["y", *Y], [text, *X]).rows[2][0] == text


def test_a_level_may_begin_with_a_number_sign():
    assert read("#1", "#2", "#B").levels == ("#1", "#2", "#B")


def test_the_column_or_the_file_settles_what_is_ambiguous():
    assert read("1,234", "2,5").values[0] == 1.234
    assert read("1,234", "2.5").values[0] == 1234
    assert read("1.234", "2,5").values[0] == 1234
    assert read("1,234", decimal_mark=",").values[0] == 1.234
    assert [fault.cell for fault in read("1,234", "2,5", "2.5").faults] == ["1,234"]
    assert read("01/02/2024", "31/01/2024").values[0] == 45323
    assert read("01/02/2024", "01/31/2024").values[0] == 45293
    assert len(read("01/02/2024", "01/31/2024", "31/01/2024").faults) == 1


@pytest.mark.parametrize("swap", [{}, str.maketrans(".,", ",.")])
def test_one_stray_mark_does_not_make_a_column_a_thousand_times_larger(swap):
    slip = read(*(text.translate(swap) for text in ("1.015", "1,02", "1.025", "1.030")))
    costs = read(*(text.translate(swap) for text in ("1.015", "980,5", "1.025", "1.030")))

    assert [fault.place for fault in slip.faults] == [0, 2, 3]
    assert costs.values.tolist() == [1015, 980.5, 1025, 1030]


def test_letters_that_look_alike_are_one_level_and_keep_their_own_alphabets_order():
    column = read("М", "Ж", "M", "М")  # The third is Latin.

    assert (column.levels, column.values.tolist()) == (("Ж", "М"), [1, 0, 1, 1])


def test_any_dash_is_a_result_beside_plus_signs():
    assert read("–", "+", "-", "—").values.tolist() == [1, 0, 1, 1]
    assert read("-", "1+", "2+").levels == ("-", "1+", "2+")
    assert read("-", "65+", "18-64").levels == ("18-64", "65+")


def test_levels_ignore_case_and_sort_by_the_alphabet():
    assert read("m", "F", " M ", "NA", "f").levels == ("F", "M")
    assert read("żona", "mąż", "łoś", "zięć", "lis").levels == ("lis", "łoś", "mąż", "zięć", "żona")
    assert read("+", "-", "+").levels == ("+", "-")
    assert read("1st", "2nd", "18-25", "65+").levels == ("1st", "2nd", "18-25", "65+")


@pytest.mark.parametrize(
    ("above_y", "above_x", "name"),
    [
        (["y"], ["dose"], "dose"),
        (["Ward 3", None, "y"], [None, None, "dose"], "dose"),
        (["y", None, "NA"], ["dose", None, "NA"], "dose"),
        (["K"], ["Na"], "Na"),
        ([None], ["Na"], "Na"),
        (["Title", "48 h"], [None, "24 h"], "24 h"),
        (["y"], [None], "x"),
    ],
)
def test_titles_and_headings(above_y, above_x, name):
    row = corrreg.reg_table([*above_y, *Y], [*above_x, *X]).rows[2]

    assert row[:2] == [name, SLOPE]


def test_a_first_case_with_no_number_is_not_a_heading():
    for first in "F", "other":
        table = corrreg.reg_table(["y", None, *Y], ["sex", first, "F", "M", "F", "M"])
        assert table.rows[2][0] == "sex: M vs F"
    assert code_of(corrreg.pearson_r, ["x", "<0.5", *X], ["y", None, *Y]) == "#VALUE!"
    assert code_of(corrreg.pearson_r, ["<0.5", *X], [None, *Y]) == "#VALUE!"


def test_ranges_are_never_shifted_to_fit():
    assert code_of(corrreg.pearson_r, ["x", *X], Y) == "#N/A"
    assert code_of(corrreg.pearson_r, ["x", *X], [7, *Y]) == "#VALUE!"


def test_rows_columns_arrays_and_pandas_are_alike():
    for y, x in (
        ([Y], [[value] for value in X]),
        (tuple(Y), [X]),
        (np.array(Y), np.array([X], dtype=np.float32)),
        (np.ma.array([*Y, 0], mask=[0, 0, 0, 0, 1]), np.array([*map(str, X), "9"])),
        (pd.Series([*Y, None], dtype="Int64"), pd.DataFrame({"x": [*X, 9]})),
        (list(np.float32(Y)), X),
        (iter(Y), pd.to_datetime(X, unit="D")),
    ):
        assert corrreg.reg_beta(y, x) == SLOPE


def test_a_host_may_decode_a_cell_as_a_blank_or_as_a_truth():
    meanings = {(): None, (1,): True, (0,): False}

    column = read((1,), (), (0,), decode=meanings.get)

    np.testing.assert_equal((column.values, column.faults), ([1, np.nan, 0], []))


def test_each_column_of_a_mixed_frame_keeps_its_type():
    frame = pd.DataFrame({"n": X, "ill": [True, False] * 2, "sex": [*"FMMF"]})
    frame["day"] = pd.to_datetime(["2024-01-31", None] * 2)

    n, ill, sex, day = read_sample({"x": frame})

    assert (n.values.tolist(), sex.levels) == (X, ("F", "M"))
    assert as_category(ill).levels == ("0", "1")
    np.testing.assert_equal(day.values, [45322, np.nan] * 2)


def test_a_y_that_runs_across_makes_rows_the_predictors():
    table = corrreg.reg_table([["y", 3, 4, 8, 7]], [["a", 1, 2, 2, 3], ["b", 1, 1, 3, 2]])

    assert [row[:2] for row in table.rows[2:]] == [["a", 1], ["b", 2]]


def test_the_callers_arrays_are_left_alone():
    x, y = np.array([*X, np.nan]), np.array([*Y, 1.0])
    x.flags.writeable = y.flags.writeable = False

    assert corrreg.reg_table(y, x).rows[2][1] == SLOPE
    assert corrreg.kendall_tau(x[:4], y[:4]) == pytest.approx(2 / 3)


def test_whole_columns_are_padded_but_a_real_mismatch_is_not():
    y = Area([[value] for value in Y], height=1_048_576)
    x = Area([[value] for value in [*X, 9, None, None]], height=1_048_576)

    assert corrreg.reg_beta(y, x) == SLOPE
    assert len(corrreg.reg_residuals(y, x).rows) == 5
    assert code_of(corrreg.reg_beta, y, X) == "#N/A"


def test_labels_are_left_out_of_a_matrix_only_under_headings():
    rows = [["a", 1, 2], ["b", 2, 1], ["c", 3, 5]]

    assert corrreg.corr_matrix([["name", "x", "y"], *rows]).rows[0] == [None, "x", "y"]
    assert code_of(corrreg.corr_matrix, rows) == "#VALUE!"
    assert code_of(corrreg.corr_matrix, [["name", "x", "y"], *rows, ["d", "?", 1]]) == "#VALUE!"


def test_an_error_value_comes_before_bad_text_even_in_a_row_with_a_gap():
    assert code_of(corrreg.pearson_r, [1, "?", 3, None], [1, 2, 3, CellError("#REF!")]) == "#REF!"


def test_options_ignore_case_and_spaces_and_default_when_empty():
    assert corrreg.corr_test(X, Y, " PEARSON ", "95%", "") == corrreg.corr_test(X, Y, None, None)
    assert code_of(corrreg.corr_test, X, Y, "pearsons") == "#VALUE!"
    assert code_of(corrreg.corr_test, X, Y, None, "high") == "#VALUE!"
    for level in 0, 1, 95, -0.5:
        assert code_of(corrreg.corr_test, X, Y, None, level) == "#NUM!"


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        (lambda: corrreg.pearson_r(*[np.zeros(1_048_577)] * 2), "1,048,576 rows"),
        (lambda: corrreg.corr_matrix([[object()] * 500] * 40_001), "20 million cells"),
        (lambda: corrreg.corr_matrix(np.zeros((3, 1001))), "1,000 columns"),
        (lambda: corrreg.reg_beta(np.zeros(300), np.zeros((300, 201))), "200 terms"),
        (lambda: corrreg.reg_beta(range(50), [[f"g{i}"] * 5 for i in range(50)]), "200 terms"),
        (lambda: corrreg.reg_beta(range(51), [f"g{i}" for i in range(51)]), "50 levels"),
    ],
)
def test_each_limit_is_refused_by_name(call, limit):
    with pytest.raises(DataError, match=limit) as caught:
        call()
    assert caught.value.code == "#NUM!"


def test_the_limits_themselves_are_allowed():
    random = np.random.default_rng(0)

    assert len(corrreg.corr_matrix(random.normal(size=(4, 1000))).rows) == 1000
    assert len(corrreg.reg_beta(range(400), random.normal(size=(400, 200))).rows[0]) == 200
    assert len(corrreg.reg_beta(range(100), [f"g{i % 50}" for i in range(100)]).rows[0]) == 49


def test_a_blank_corner_does_not_make_the_first_case_a_heading():
    rest = [["Bob", 1, 2], ["Cy", 2, 1], ["Di", 4, 7]]

    assert (
        code_of(corrreg.corr_matrix, [[None, "a", "b"], ["Ann", "<0.5", "<1"], *rest]) == "#VALUE!"
    )
    for gap in "NA", None:
        assert corrreg.corr_matrix([[None, "a", "b"], ["3M", gap, gap], *rest]).rows[0][1] == "a"


@pytest.mark.parametrize("heading", ["24h urine", "Na"])
def test_a_title_over_every_column_is_still_a_title(heading):
    table = corrreg.reg_table(["Results", heading, *Y], ["Patient", "sex", *"FMFM"])

    assert table.rows[2][0] == "sex: M vs F"


def test_money_and_timestamps_are_not_levels():
    assert read("2024-01-31T18:00:00+02:00").values[0] == 45322.75
    assert read("₹5", "USD 5", "(5)").levels == ()
    assert read("м", "М", "м", "ж").levels == ("ж", "м")


def test_an_integer_too_large_for_a_float_is_refused_by_its_row():
    with pytest.raises(corrreg.DataError, match="row 2 of x holds a number that is too large"):
        corrreg.reg_beta([1, 2, 3], [1, 10**400, 3])


@pytest.mark.parametrize(
    ("name", "term"), [("dose", "dose"), (2024, "2024"), (None, "x"), (0, "x")]
)
def test_a_series_is_called_by_its_name(name, term):
    assert corrreg.reg_table(Y, pd.Series(X, name=name)).rows[2][0] == term


def test_pandas_positions_are_not_headings():
    frame = pd.DataFrame([["y", "x"], *zip(Y, X, strict=True)])

    assert corrreg.reg_beta(frame[0], frame[1]) == SLOPE
