"""The sheet on which a student works one problem, with instant feedback on each answer."""

from itertools import permutations

from openpyxl.utils import get_column_letter

from corrreg.i18n import _
from corrreg.render.xlsx.panel import HEADING
from corrreg.render.xlsx.sheet import Formula, Styled
from corrreg.render.xlsx.text import text_width
from corrreg.teaching.lessons.books.exercises.problems import Problem
from corrreg.teaching.lessons.books.kendall import PAIR_HEADINGS, U_AND_V
from corrreg.teaching.lessons.conditional_formats import colour_by_mark
from corrreg.teaching.lessons.fill_in import (
    ROW_CHECK_WIDTH,
    add_panels_and_remarks,
    plot_data,
    table_widths,
    write_working,
)
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.lesson_panel import (
    ANSWER,
    LABEL,
    SMALLEST_SCALE,
    VERDICT,
    WORKING,
    LessonPanel,
)
from corrreg.teaching.lessons.methods import KENDALL
from corrreg.teaching.lessons.steps import Method
from corrreg.teaching.lessons.table_layout import FIGURE, SYMBOL_HEAD
from corrreg.teaching.lessons.verdicts import how_to_ask, judge_row, judge_step

_PAIR_WIDTHS = (7, 6, 4.5, 6, 4.5, 5)
_CENTRED = FIGURE.but(align="center")


def write_task(book: FormulaBook, title: str, problem: Problem) -> None:
    """Write the data with its working columns and chart, then the answer cells and their feedback.

    It defines the names `data_x`, `data_y` and `answer_<step>`, prefixed by the problem's name.
    """
    method = problem.method
    if method is KENDALL:
        # The table of pairs takes the place of the working columns that count them.
        working = Method(method.columns[:2], ())
        data, pairs, answers, feedback = add_panels_and_remarks(
            book, _(problem.topic), (3.5, 11, 11, 7, 7, ROW_CHECK_WIDTH), _PAIR_WIDTHS, (24, 9)
        )
    else:
        working, longest = method, max(text_width(step.symbolic, WORKING) for step in method.steps)
        data, answers, feedback = add_panels_and_remarks(
            book,
            _(problem.topic),
            [*table_widths(len(method.columns)), ROW_CHECK_WIDTH],
            (min(max(longest + 4, 27), 37), 11),
        )
    data.title(title)
    data.prose(_(problem.story))
    write_working(book, data, working, problem.data(), checked=True)
    for key in ("x", "y"):
        book.define(f"{problem.name}_data_{key}", book.place(f"own_{key}").reference)
    data.note(_("Work in this table, and give your answers on the right."))
    plot_data(data, problem.data(), min(14, data.rows_on_page - data.row + 1))
    if method is KENDALL:
        _write_pairs(book, pairs)
    answers.title(_("Your answers"), HEADING)
    answers.note(
        _(
            "Type a number or a formula in each yellow cell. Round only when you must, and "
            "keep at least three significant digits."
        )
    )
    feedback.note(how_to_ask())
    for step in method.steps:
        answers.text(_(step.label), LABEL)
        words = f"{step.symbolic} ="
        if text_width(step.symbolic, WORKING) * SMALLEST_SCALE > answers.widths[0]:
            answers.text(step.symbolic, WORKING)
            words = f"{step.symbol} ="
        answer = answers.input(f"answer_{step.key}", words)
        book.define(f"{problem.name}_answer_{step.key}", answer.reference)
        feedback.row = answer.row - 1
        colour_by_mark(answer, feedback.verdict(judge_step(book, step), rows=2))


def _write_pairs(book: FormulaBook, panel: LessonPanel) -> None:
    """Write Kendall's ordered pairs. Each row shows the student's ranks, and checks U and V."""
    panel.title(_("Table of pairs"), HEADING)
    panel.note(_(U_AND_V))
    panel.note(_("P counts the pairs whose U and V are equal, and Q those where they differ."))
    panel.line([_("Pair"), *PAIR_HEADINGS], SYMBOL_HEAD.but(align="center"))
    for i, j in permutations(range(1, book.place("own_x").rows + 1), 2):
        label, blank = f"({get_column_letter(i)}, {get_column_letter(j)})", Styled(None, ANSWER)
        a, b = (Formula(f'{{own_rank_{v}:{i}}}&"; "&{{own_rank_{v}:{j}}}') for v in "xy")
        right_u, right_v = (f"SIGN({{rank_{v}:{i}}}-{{rank_{v}:{j}}})" for v in "xy")
        cells = panel.line([label, a, blank, b, blank, Styled(None, VERDICT)], _CENTRED)
        entries = ("U", cells[2].address(), right_u), ("V", cells[4].address(), right_v)
        panel.sheet.put(cells[5].row, cells[5].column, judge_row(entries, exact=True), VERDICT)
        colour_by_mark(cells[5])
