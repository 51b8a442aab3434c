import pytest

from corrreg.analysis.settling import settle
from corrreg.data.cells.area import Area
from corrreg.data.table.facts import Block
from corrreg.data.table.layout import RowChoices
from corrreg.data.table.legends import read_legend
from corrreg.data.table.selection import Selection
from corrreg.data.table.table import read_table
from corrreg.errors import UserError
from tests.support.tables import (
    BODY,
    HEAD,
    NAMED,
    SLOPE,
    fit_of,
    plan_on,
    selected,
    warnings_on,
    with_column,
)


def names_in(table):
    return [column.name for column in table.columns]


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        ([["patient", 0.0, 30.0]], ["patient", "0", "30"]),
        ([["Glucose test", None, None], ["Име", "0", "30"]], ["Име", "0", "30"]),
        ([["country", 2023.0, 2024.0]], ["country", "2023", "2024"]),
        ([["who", "Glucose", None], [None, 0.0, 30.0]], ["who", "Glucose: 0", "Glucose: 30"]),
        ([["who", "BP", None], [None, "sys", "dia"]], ["who", "sys", "dia"]),
        ([["who", "mass", "rate"], [None, "kg", "1/min"]], ["who", "mass (kg)", "rate (1/min)"]),
    ],
)
def test_headings_that_are_figures_or_take_two_rows(top, expected):
    table = read_table(selected([*top, *NAMED[1:]]))

    assert names_in(table) == expected
    assert table.columns[1].values.tolist() == [row[0] for row in BODY]


def test_headings_that_are_dates():
    rows = [[None, 45_296.0, 45_327.0], *NAMED[1:]]

    table = read_table(selected(rows, formats={("date", i): [range(1, 2)] for i in (2, 3)}))

    assert names_in(table) == ["[A]", "2024-01-05", "2024-02-05"]
    assert not table.columns[1].is_date


def test_headings_merged_down_and_across():
    top = [["who", "Before", None, "After", None], [None, "SBP", "DBP", "SBP", "DBP"]]
    rows = [*top, *([*row, *row[1:]] for row in NAMED[1:])]

    table = read_table(selected(rows, merged=[Block(1, 1, 2, 1), Block(1, 2, 1, 3)]))

    assert names_in(table)[:2] == ["who", "Before: SBP"]
    assert table.find("after dbp").letter == "E"


@pytest.mark.parametrize(
    "under",
    [
        [["How long did you study?", "How anxious were you?"]],
        [["How long?", "How anxious?"], ['{"ImportId":"QID1"}', '{"ImportId":"QID2"}']],
        [["10 minutes more?", "Your score:"], ["{a}", "{b}"]],
        [["unknown", "refused"]],
        [["refused", "refused"]],
    ],
)
def test_words_under_the_headings_leave_the_names_plain_and_are_listed(under):
    plan = plan_on([HEAD, *under, *BODY], "anxiety")

    assert names_in(plan.table) == HEAD
    assert list(plan.table.layout.left_out) == list(range(2, 2 + len(under)))
    assert fit_of(plan).estimates[1] == pytest.approx(SLOPE)


@pytest.mark.parametrize("units", [[], [["min", "points"]]])
def test_the_outcomes_name_tells_the_headings_from_a_title_that_fills_every_column(units):
    rows = [["Clinic A", "March"], HEAD, *units, *BODY]
    plan = plan_on(rows, "anxiety")

    assert (plan.table.layout.headings.row, warnings_on(plan)) == (2, [])
    assert fit_of(plan).estimates[1] == pytest.approx(SLOPE)
    assert settle(selected(rows), plan.setup).model == plan.model
    assert "Heading row" in warnings_on(plan_on(rows))[0]


def test_the_sex_of_a_first_case_with_no_figures_is_no_unit():
    rows = with_column("sex", "M" + "FM" * 5, [HEAD, ["unknown", "NA"], *BODY])

    assert names_in(read_table(selected(rows))) == [*HEAD, "sex"]


def test_figures_beside_an_unknown_word_above_numbers_are_headings_with_a_warning():
    plan = plan_on([["Proband", 0.0, 30.0], *([i, *row] for i, row in enumerate(BODY, 1))])

    assert names_in(plan.table) == ["Proband", "0", "30"]
    assert "no headings" in warnings_on(plan)[0]


def test_a_word_in_the_first_case_does_not_make_it_the_headings():
    rows = [[None, *HEAD], [0, "refused", 21.0], *([i, *row] for i, row in enumerate(BODY, 1))]

    assert fit_of(plan_on(rows, "anxiety")).estimates[1:].tolist() == pytest.approx([SLOPE])


def test_the_heading_row_can_be_chosen():
    rows = [["a", "b"], [10.0, 20.0], *BODY]

    def table(row):
        return read_table(selected(rows, top=5), RowChoices(heading_row=row))

    assert (names_in(table(None)), table(None).is_case.sum()) == (["a", "b"], 11)
    assert (names_in(table(6)), table(6).is_case.sum()) == (["a: 10", "b: 20"], 10)
    assert (names_in(table(0)), table(0).first_row) == (["[A]", "[B]"], 5)


def test_years_taken_for_headings_draw_a_warning():
    assert "no headings" in warnings_on(plan_on([[2023.0, 2024.0], *BODY]))[0]


def test_every_column_has_a_name_of_its_own():
    long = "A very long heading that differs only at its very end: "
    rows = [["a", "A", None, f"{long}1", f"{long}2"], *([*row, *row, 5 - row[0]] for row in BODY)]

    table = read_table(selected(rows, left=3))

    assert names_in(table) == ["a [C]", "A [D]", "[E]", f"[F] {long}1", f"[G] {long}2"]
    with pytest.raises(UserError, match=r"one of these: a \[C\], A \[D\]"):
        table.find("a")


@pytest.mark.parametrize("heading", ["SBP", "SBP (mmHg)", "SBP [mmHg]", "SBP, mmHg"])
@pytest.mark.parametrize("name", ["sbp", " S.B.P.", "B"])
def test_a_column_is_found_by_any_spelling_or_its_letter(heading, name):
    table = read_table(selected([["SBP before (mmHg)", heading], *BODY]))

    assert table.find(name).name == heading


def test_separate_columns_stand_side_by_side():
    x, y = ([[row[i]] for row in [HEAD, *BODY]] for i in (0, 1))
    areas = Area([*x, [None]], height=1_048_576), Area(y, height=1_048_576, left=4)

    assert fit_of(plan_on(Selection(areas, ""), "D")).estimates[1] == pytest.approx(SLOPE)
    with pytest.raises(UserError, match="same rows"):
        read_table(Selection((Area(x), Area(y, top=2, left=4)), ""))


@pytest.mark.parametrize(
    ("heading", "name", "labels"),
    [
        ("race (1=white, 2=black)", "race", {"1": "white", "2": "black"}),
        ("race: 1 = white; 2 = non-white", "race", {"1": "white", "2": "non-white"}),
        ("Пол [1-мъж 2-жена]", "Пол", {"1": "мъж", "2": "жена"}),
        ("age group (1=<40, 2=40-59)", "age group", {"1": "<40", "2": "40-59"}),
        ("sex (M=0/F=1)", "sex", {"0": "M", "1": "F"}),
        ("smoker (1=yes)", "smoker", {"1": "yes"}),
        ("6-minute walk", "6-minute walk", {}),
        ("pain (0-10)", "pain (0-10)", {}),
        ("weight (n=40)", "weight (n=40)", {}),
    ],
)
def test_a_legend_names_codes(heading, name, labels):
    assert read_legend(heading) == (name, labels)


def test_figures_that_fall_are_a_case_even_beside_a_word_such_as_patient():
    rows = [["Patient A", 50.0, 30.0], *NAMED[1:]]

    assert read_table(selected(rows)).layout.headings.row is None
