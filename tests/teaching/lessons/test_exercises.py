"""Filling in a sheet in a real Calc, and the steps that the sheet is made of."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils import get_column_letter
from scipy import stats

from corrreg.errors import CellError
from corrreg.render.xlsx.theme import PALE_YELLOW
from corrreg.teaching.lessons.books.exercises.problems import PROBLEMS
from corrreg.teaching.lessons.methods import METHODS, REGRESSION
from corrreg.teaching.lessons.samples import anxiety
from tests.teaching.engine import solve
from tests.teaching.lessons.reading import address, entry, has_fill, opened


def answer(book, place, value):
    """Type an answer, and read what is said beside it, or in the quiz beneath it."""
    book.type(place, value)
    book.recalculate()
    cell = book.range(place).RangeAddress
    sheet = book.sheet_names[cell.Sheet]
    to_panel_start = -3 if cell.StartColumn == 3 else -1
    across, down = (to_panel_start, 1) if sheet == "Quiz" else (2, -1)
    letter = get_column_letter(cell.StartColumn + 1 + across)
    return book.value(f"{sheet}!{letter}{cell.StartRow + 1 + down}")


def quiz_cells(path):
    """The answer cells of the questions in their order, and then of the two on the chart."""
    sheet = opened(path)["Quiz"]
    yellow = [cell for cells in sheet.iter_cols() for cell in cells if has_fill(cell, PALE_YELLOW)]
    q1, q4, q7, q2, q5, q3, q6, percent, r = map(address, yellow)
    return [q1, q2, q3, q4, q5, q6, q7, percent, r]


@given(st.integers(3, 12).flatmap(lambda n: st.permutations(range(n))))
def test_each_method_agrees_with_scipy(order):
    x, y = [1.5**k for k in range(len(order))], [k**2 - 7.5 for k in order]
    line = stats.linregress(x, y)
    expected = {
        "regression": {"slope": line.slope, "intercept": line.intercept, "r": line.rvalue},
        "pearson": {"r": line.rvalue, "slope": line.slope, "sd_x": stats.tstd(x, ddof=0)},
        "spearman": {"rs": stats.spearmanr(x, y).statistic},
        "kendall": {"tau": stats.kendalltau(x, y).statistic},
        "fit": {
            "sum_total": len(y) * stats.tvar(y, ddof=0),
            "r2": line.rvalue**2,
            "s": line.stderr * stats.tstd(x) * (len(x) - 1) ** 0.5,
        },
    }
    for name, figures in expected.items():
        found = solve(METHODS[name], x, y)
        assert {key: found[key] for key in figures} == pytest.approx(figures, abs=1e-9)


def test_a_step_can_be_worked_from_a_students_own_figures():
    data = anxiety()
    own = solve(REGRESSION, data.x, data.y, given={"slope": 0.93, "spread_y": 0})

    assert own["intercept"] == pytest.approx(50.7 - 0.93 * 67.6)  # the textbook's −12.2
    assert own["slope"] == pytest.approx(94878 / 101824)
    assert own["r2"] is None


def test_every_method_has_an_exercise_with_named_cells(workbook):
    names = set(opened(workbook("exercises")).defined_names)

    assert {problem.method for problem in PROBLEMS} == set(METHODS.values())
    for problem in PROBLEMS:
        keys = ("data_x", "data_y", *(f"answer_{s.key}" for s in problem.method.steps))
        assert {f"{problem.name}_{key}" for key in keys} <= names


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_an_exercise_takes_rounded_answers_and_refuses_wrong_ones(problem, calc, workbook):
    method = problem.method
    right = solve(method, *problem.values)

    with calc.open(workbook("exercises")) as book:
        for step in method.steps:
            place, value = f"{problem.name}_answer_{step.key}", right[step.key]
            assert answer(book, place, value * 1.13 + 0.021) == f"✗ Not yet. {step.hint}"
            assert answer(book, place, value if step.exact else float(f"{value:.3g}")) == "✓ Right."


@pytest.mark.parametrize(
    ("step", "typed"), [("slope", -1.4), ("slope", -1), ("intercept", 420), ("sum_xy", 356000)]
)
def test_a_figure_that_is_rounded_too_far_is_told_to_keep_digits(step, typed, calc, workbook):
    with calc.open(workbook("exercises")) as book:
        assert answer(book, f"chol_answer_{step}", typed).endswith("Keep more digits.")
        assert "Not yet" in answer(book, f"chol_answer_{step}", -typed)


def test_the_hint_comes_before_the_answer(calc, workbook):
    with calc.open(workbook("exercises")) as book:
        for typed, said in (
            (None, None),
            ("?", "Add up the x column."),
            ("??", "Add up the x column."),  # which Calc's autocomplete can make of ?
            ("!", "The answer is 21.5."),
            ("21 kg", "✗ This is text, not a number. Check the decimal mark."),
            (CellError("#DIV/0!"), "✗ Your formula gives an error."),
            ("=SUM(dose_data_x)", "✓ Right."),
        ):
            assert answer(book, "dose_answer_sum_x", typed) == said


def test_a_percentage_and_a_lost_decimal_mark_are_told_from_wrong_work(calc, workbook):
    # The dose's R² is 0.249 and its r −0.499.
    with calc.open(workbook("exercises")) as book:
        assert "This is the percentage" in answer(book, "dose_answer_r2", 24.9)
        assert answer(book, "dose_answer_r2", "=24.9%") == "✓ Right."
        assert "Not yet" in answer(book, "dose_answer_r", -49.9)
        assert "Check the decimal mark" in answer(book, "dose_answer_r", -499)


def test_rounding_carries_forward_and_a_mistake_is_traced_back(calc, workbook):
    with calc.open(workbook("exercises")) as book:
        assert answer(book, "dose_answer_slope", -1.28) == "✓ Right."
        assert answer(book, "chol_answer_mean_y", 293) == "✓ Right."
        assert answer(book, "chol_answer_slope", -1.42).startswith("✗")
        assert "earlier figure is wrong" in answer(book, "chol_answer_intercept", 293 + 1.42 * 88)
        assert answer(book, "chol_answer_slope", -1.41) == "✓ Right."
        assert answer(book, "chol_answer_intercept", 293 + 1.41 * 88) == "✓ Right."


def test_each_row_of_working_is_checked(calc, workbook):
    with calc.open(workbook("exercises")) as book:
        row = book.range("dose_data_x").RangeAddress.StartRow + 1
        for working, said in (
            ([32.5, None, None], None),
            ([32.5, 2.6, None], "✗ x²"),
            ([32.5, 1.69, 625], "✓"),
        ):
            book.type(f"Dose!D{row}", [working])
            book.recalculate()
            assert book.value(f"Dose!G{row}") == said
        for totals, said in (([21.5, 207], "✗ Σy"), ([21.5, 206, 374.7, 99.51, 4594], "✓")):
            book.type(f"Dose!B{row + 10}", [totals])
            book.recalculate()
            assert book.value(f"Dose!G{row + 10}") == said


def test_kendalls_counts_may_all_be_halved_but_not_mixed(calc, workbook):
    # Of the 10 pairs of essays, 8 are concordant and 2 discordant, so τ is 0.6.
    with calc.open(workbook("exercises")) as book:
        for step, typed, said in (
            ("pairs", 10, "✓ Right, counting each pair once."),
            ("concordant", 8, "✓ Right, counting each pair once."),
            ("discordant", 4, "✗ Count as you did for P"),
            ("discordant", 2, "✓ Right, counting each pair once."),
            ("difference", 12, "✗ Count as you did for P"),
            ("difference", 6, "✓ Right, counting each pair once."),
            ("tau", 0.3, "✗ Check the factor of 2."),
            ("tau", 0.6, "✓ Right."),
        ):
            assert answer(book, f"kendall_answer_{step}", typed).startswith(said), step


def test_kendalls_table_of_pairs_shows_the_students_ranks_and_checks_u_and_v(calc, workbook):
    sheet = opened(workbook("exercises"))["Kendall"]
    ranks, u, v = (entry(sheet, "(A, D)", head, under="Pair") for head in ("a₁; a₂", "U", "V"))
    with calc.open(workbook("exercises")) as book:
        top = book.range("kendall_data_x").RangeAddress.StartRow + 1
        book.type(f"Kendall!D{top}", [[3, 4], [1, 2], [5, 5], [2, 1], [4, 3]])
        for signs, said in (((1, None), None), ((-1, 1), "✗ U"), ((1, -1), "✗ V"), ((1, 1), "✓")):
            for cell, sign in zip((u, v), signs, strict=True):
                book.type(address(cell), sign)
            book.recalculate()
            assert book.value(address(v.offset(column=1))) == said
        assert book.value(address(ranks)) == "3; 2"


def test_the_quiz_has_one_right_option_for_each_question(calc, workbook):
    places = quiz_cells(workbook("exercises"))[:7]
    with calc.open(workbook("exercises")) as book:
        right = [
            option
            for place in places
            for option in (1, 2, 3, 4)
            if answer(book, place, option).startswith("✓ Right. ")
        ]
    assert right == [4, 3, 3, 1, 1, 2, 3]


def test_the_quiz_also_gives_a_hint_or_the_answer(calc, workbook):
    place = quiz_cells(workbook("exercises"))[2]
    with calc.open(workbook("exercises")) as book:
        assert answer(book, place, "?") == "Square 0.8, and then square −0.8."
        assert answer(book, place, "!").startswith("Option 3. R² is a square")
        assert answer(book, place, CellError("#N/A")).startswith("✗ Not yet.")


def test_r_is_read_off_the_chart_with_the_sign_of_the_slope(calc, workbook):
    percent, r = quiz_cells(workbook("exercises"))[7:]
    with calc.open(workbook("exercises")) as book:
        assert answer(book, percent, 66) == "✓ Right."
        assert answer(book, r, -0.81) == "✓ Right."
        assert "Does the line rise or fall?" in answer(book, r, 0.81)
        assert answer(book, r, -0.66).startswith("✗ Not yet.")
