from random import Random

import numpy as np
import pytest

from corrreg.analysis.proposals.candidates import why_unsuitable
from corrreg.data.table.table import read_table
from corrreg.errors import UserError
from tests.support.tables import (
    BODY,
    HEAD,
    NAMED,
    fit_of,
    plan_on,
    roles_in,
    rows_of,
    selected,
    warnings_on,
    with_column,
)

SCATTERED = [7, 3, 9, 12, 44, 2, 8, 5, 70, 1]


@pytest.mark.parametrize(
    ("heading", "values", "reason"),
    [
        ("name", [f"Sample {i}" for i in range(10)], "Names or labels."),
        ("Initials", ["A.K.", "B.L.", "C.M.", "D.N.", "E.O.", *"FGHIJ"], "Names or labels."),
        ("town", [*"ABCDEFGABC"], "Too many different values."),
        ("Patient ID", SCATTERED, "An identifier."),
        ("StudyID", SCATTERED, "An identifier."),
        ("Mouse", SCATTERED, "An identifier."),
        ("L.p.", range(1, 11), "An identifier."),
        ("№", range(1, 11), "Row numbers."),
        ("#", range(1, 11), "Row numbers."),
        ("N", [1, 2, 3, 4, 6, 7, 8, 9, 10, 11], "Row numbers."),
        ("№", [3, 9, 1, 10, 5, 7, 2, 8, 4, 6], "Row numbers."),
        ("entry", range(101, 111), "Row numbers."),
        ("code", SCATTERED, "Perhaps row numbers."),
        ("Telefon", [600_100_200 + 7 * i**2 for i in range(10)], "An identifier."),
        ("NHS number", [600_100_200 + 7 * i**2 for i in range(10)], "An identifier."),
        ("Легло", [1, 4, 2, 2, 3, 1, 4, 5, 3, 1], "An identifier."),
        ("ИЗ №", [f"{361 + i}/26" for i in range(10)], "An identifier."),
        ("BP", [f"{120 + i}/80" for i in range(10)], "Values that cannot be read."),
        ("mass", [f"{i} kg" for i in range(10)], "Values that cannot be read."),
        ("CRP", [5, 5, *(f"<{i}" for i in range(8))], "Values that cannot be read."),
        ("diabetes", ["x", None] * 5, "One value and empty cells."),
        ("admitted", [str(45_292 + 3 * day) for day in range(10)], "Dates."),
        ("seen", [f"{day}.01.2024" for day in range(11, 21)], "Dates."),
        ("ward", ["A"] * 10, "The same in every row."),
        ("remarks", ["ill", "late", "late", *[None] * 7], "Mostly empty."),
        ("remarks", [None] * 10, "Empty."),
        ("beds", [1, 4, 2, 2, 3, 1, 4, 5, 3, 1], None),
        ("patient", [1, 0] * 5, None),
        ("PT", [11, 12, 13, 14, 15] * 2, None),
        ("NO", SCATTERED, None),
        ("NO", [*sorted(SCATTERED)[1:], 90], None),
        ("n", range(10, 110, 10), None),
        ("lumen ID (mm)", SCATTERED, None),
        ("Group ID", [1, 2] * 5, None),
        ("smoking_yes_cancer_no", SCATTERED, None),
        ("pt", [11, 12, 13, 14, 15] * 2, None),
        ("Visit no", [1, 1, 2, 2, 3, 3, 4, 4, 5, 5], None),
        ("week", range(1, 11), None),
        ("humidity", range(20, 30), None),
        ("sex", "MFMMFFMFMF", None),
    ],
)
def test_which_columns_become_predictors(heading, values, reason):
    table = read_table(selected(with_column(heading, values)))
    _minutes, anxiety, column = table.columns
    why = why_unsuitable(table, column, anxiety, takes_groups=True)

    assert (why and why.text) == reason


@pytest.mark.parametrize("index", [range(10), SCATTERED, [str(i) for i in SCATTERED]])
def test_the_unheaded_index_of_r_and_pandas_is_no_predictor(index):
    rows = [[label, *row] for label, row in zip([None, *index], [HEAD, *BODY], strict=True)]
    plan = plan_on(rows, "anxiety")

    assert (roles_in(plan)["[A]"], warnings_on(plan)) == ("unused", [])


@pytest.mark.parametrize(("length", "is_warned"), [(6, True), (10, False)])
def test_a_table_beside_the_table_draws_a_warning(length, is_warned):
    values = [*SCATTERED[:length], *[""] * (10 - length)]
    rows = with_column("dose", values, with_column(None, [None] * 10))

    assert ("another table: dose" in " ".join(warnings_on(plan_on(rows, "anxiety")))) == is_warned


def test_the_only_predictor_is_not_left_out_without_its_reason():
    rows = rows_of(arm=["placebo", "placebo", "5 mg", "5 mg", "10 mg"], y=SCATTERED[:5])

    with pytest.raises(UserError, match=r"arm is left out\. Too many different values"):
        plan_on(rows, "y")
    assert fit_of(plan_on(rows, "y", x=["arm"])).n == 5


def test_row_numbers_with_no_headings_go_with_a_warning_unless_nothing_else_is_left():
    rows = [[n, *row] for n, row in enumerate(BODY, 1)]

    assert "[A] (perhaps row numbers)" in warnings_on(plan_on(rows, "C"))[0]
    assert roles_in(plan_on([row[::2] for row in rows], "B"))["[A]"] == "predictor"


@pytest.mark.parametrize("heading", ["Patient ID", "admitted"])
def test_a_column_of_numbers_can_always_be_chosen(heading):
    rows = with_column(heading, [45_000 + n for n in SCATTERED])

    assert fit_of(plan_on(rows, "anxiety", x=[heading])).n == fit_of(plan_on(rows, heading)).n == 10


def test_formats_tell_dates_and_one_stray_date_makes_no_column_of_them():
    rows = with_column("when", [45_292.0 + n for n in SCATTERED])
    rows[4][0] = 45_413.0

    dates = {("date", 3): [range(2, 12)], ("date", 1): [range(5, 7)]}

    table = read_table(selected(rows, formats=dates))

    minutes, _anxiety, when = table.columns
    assert (minutes.is_date, when.is_date, minutes.filled.sum()) == (False, True, 9)
    assert "row 5 of study_minutes holds the date 2024-05-01" in str(minutes.error(*minutes.faults))


@pytest.mark.parametrize(
    ("heading", "hours", "expected"),
    [
        ("bedtime", [22, 23.5, 0, 1, 21], [22, 23.5, 24, 25, 21]),
        ("shift", [18, 22, 1, 4, 8], [18, 22, 25, 28, 32]),
        ("asleep", [22, 23.5, 24, 1, 21], [22, 23.5, 24, 25, 21]),
        ("sampled", [1, 2, 4, 8, 24], [1, 2, 4, 8, 24]),
        ("arrival", [1, 7, 12, 18, 23], [1, 7, 12, 18, 23]),
        ("labour", [1, 2, 22, 23, 30], [1, 2, 22, 23, 30]),
        ("duration", [1, 2, 3, 22, 23], [1, 2, 3, 22, 23]),
    ],
)
@pytest.mark.parametrize("is_text", [False, True])
def test_times_run_on_past_midnight(heading, hours, expected, is_text):
    cells = [f"{int(h)}:{int(h % 1 * 60):02}" if is_text else h / 24 for h in hours]
    rows = rows_of(**{heading: cells}, y=[3, 1, 4, 1, 5])

    plan = plan_on(selected(rows, formats={} if is_text else {("time", 1): [range(2, 7)]}), "y")

    assert plan.variables[0].values * 24 == pytest.approx(expected)
    assert any("midnight" in text for text in warnings_on(plan)) == (hours != expected)
    stored = plan_on(plan.table.selection, "y", has_durations=True)
    assert (stored.variables[0].values * 24, warnings_on(stored)) == (pytest.approx(hours), [])


def test_rows_with_no_outcome_do_not_make_a_predictor_mostly_empty():
    rows = [*with_column("score", SCATTERED), *[[None, None, 0.0]] * 20]

    assert len(plan_on(rows, "anxiety").variables) == 2


def test_a_matrix_keeps_a_column_that_was_measured_in_a_minority():
    rows = [["a", "b", "c"], *([i % 7, i % 5, i % 4 if i < 12 else None] for i in range(40))]

    assert len(plan_on(rows).variables) == 3


@pytest.mark.parametrize("y", [None, "anxiety"])
def test_a_table_with_its_variables_in_rows_is_to_be_transposed(y):
    with pytest.raises(UserError, match="Transpose"):
        plan_on([list(column) for column in zip(*NAMED, strict=True)] + [["age", *SCATTERED]], y)


def test_a_full_stop_or_wide_letters_make_no_new_level():
    rows = with_column("arm", ["drug.", "ｐｌａｃｅｂｏ", *["drug", "placebo"] * 4])

    assert read_table(selected(rows)).columns[2].levels == ("drug", "placebo")


@pytest.mark.parametrize(
    ("value", "warning"),
    [(999, "999 (n = 1) and 2 … 70"), (-99, "−99"), (45_413, "45,413 (n = 1)"), (99, None)],
)
def test_a_value_that_may_be_a_code_or_a_date_draws_one_warning(value, warning):
    warnings = warnings_on(plan_on(with_column("score", [*SCATTERED[:9], value]), "anxiety"))

    assert [warning in text for text in warnings] == [True] * bool(warning)


def test_the_warning_on_clumps_offers_a_value_that_ends_it_and_ignores_unused_columns():
    born = ["1900-01-01", *(f"2024-01-{day:02}" for day in range(1, 10))]
    rows = with_column("born", born)

    (warning,) = warnings_on(plan_on(rows, "anxiety", x=["born"], is_command=True))

    assert warning.endswith("--missing born=1900-01-01.")
    assert not warnings_on(plan_on(rows, "anxiety", x=["born"], missing=["born=1900-01-01"]))
    assert not warnings_on(plan_on(rows, "anxiety", x=["study_minutes"]))


def test_the_warning_on_clumps_writes_a_time_as_a_time():
    rows = with_column("waited", ["99:59", *(f"0:{minute}" for minute in range(11, 20))])

    (warning,) = warnings_on(plan_on(rows, "anxiety", x=["waited"], is_command=True))

    assert warning.endswith('--missing "waited=99:59".')


HEADINGS = ["dose", "NO", "N", "PT", "temperature", "x", "score", "cycles", "index", "q1", "total"]
WORDS = ["low", "average", "high", "total", "max", "N", "mean", "all"]


def clean_table(random):
    """Small whole numbers, steps and suggestive words, which breed coincidences."""
    n = random.choice([3, 3, 4, 5, 6, 8, 9, 12])
    start = random.choice([0, 1, 1, 5, 20, 1990])
    makers = [
        lambda i: float(random.randint(1, 5)),
        lambda i: float(random.random() < 0.2),
        lambda i: float(start + i),
        lambda i: 5.0 * 2**i,
        lambda i: round(random.gauss(50, 10), 1),
    ]
    names = random.sample(HEADINGS, random.randint(2, 4))
    columns = {name: list(map(random.choice(makers), range(n))) for name in names}
    words = {"rating": random.choices(WORDS, k=n)} if random.random() < 0.5 else {}
    return columns, rows_of(**(words | columns if random.random() < 0.5 else columns | words))


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_no_clean_table_loses_a_row_or_a_measurement_without_a_warning(seed):
    random, analysed = Random(seed), 0
    for _ in range(800):
        columns, rows = clean_table(random)
        varying = {name for name, values in columns.items() if np.ptp(values)}
        # Under these headings, 1, 2, 3… is what it seems.
        varying -= {
            n for n in ("NO", "N", "PT", "index") if set(np.diff(columns.get(n, []))) == {1}
        }
        if len(varying) < 2:
            continue
        plan, analysed = plan_on(rows), analysed + 1
        warned = " ".join(warnings_on(plan))
        assert plan.table.first_row == 2, rows
        assert not plan.table.layout.left_out or "left out" in warned, rows
        for name in varying - {column.name for column in plan.variables}:
            assert name in warned or plan.table.layout.left_out, rows
    assert analysed > 600


def test_decimal_commas_in_one_column_of_texts_make_thousands_in_another_ambiguous():
    rows = rows_of(weight=["70,5", "81,2", "66"], cost=["1.200", "950", "12.500"])

    with pytest.raises(UserError, match="decimals or thousands"):
        plan_on(rows, "weight")
