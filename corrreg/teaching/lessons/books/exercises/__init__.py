"""Exercises to fill in on both texts' topics, the chapter's quiz, and worked solutions."""

from corrreg.i18n import _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.panel import level
from corrreg.teaching.lessons.books.exercises.problems import PROBLEMS, Problem
from corrreg.teaching.lessons.books.exercises.quiz import write_quiz
from corrreg.teaching.lessons.books.exercises.task_sheet import write_task
from corrreg.teaching.lessons.charts import points, straight_line
from corrreg.teaching.lessons.fill_in import SolutionSheet, add_solution_sheet, write_solution
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.influence import influence_sentence
from corrreg.teaching.lessons.interpretation import (
    equation,
    r2_sentence,
    slope_sentence,
    slope_test_sentence,
    strength_sentence,
)
from corrreg.teaching.lessons.lesson_panel import LessonPanel
from corrreg.teaching.lessons.methods import FIT, PEARSON, REGRESSION
from corrreg.teaching.lessons.samples import PairedData
from corrreg.text.strength import scale


def write(book: FormulaBook) -> None:
    solutions = add_solution_sheet(book, _("Solutions"), PEARSON)
    solutions.table.title(_("Worked solutions"))
    advice = _("Try the exercises first: they check your answers and give hints.")
    solutions.steps.title(advice, theme.NOTE.but(size=9))
    for number, problem in enumerate(PROBLEMS, 1):
        _write_problem(book, solutions, number, problem)
        book.resolve()
        level(solutions)
    write_quiz(book, solutions)
    book.move_to_end(solutions.table.sheet)


def _write_problem(
    book: FormulaBook, solutions: SolutionSheet, number: int, problem: Problem
) -> None:
    method, data = problem.method, problem.data()
    title = _("Exercise {number}. {topic}", number=number, topic=_(problem.topic))
    write_task(book, title, problem)
    solutions.table.heading(title)
    write_solution(book, solutions, method, data)
    for step in method.steps:  # The interpreting sentences read these keys.
        book.mark(f"result_{step.key}", book.place(step.key))
    remarks = solutions.remarks
    if method is REGRESSION:
        _interpret_line(book, remarks, data)
        solutions.table.gap()
        solutions.table.verdict(influence_sentence(book, "x", "y"))
        solutions.table.prose(_(problem.remark))
        return
    remarks.heading(_("What the results mean"))
    if method is FIT:
        remarks.prose(r2_sentence(book))
    else:
        step = next(step for step in method.steps if step.key in ("r", "rs", "tau"))
        remarks.prose(strength_sentence(book, step.symbol, step.key))
    remarks.prose(_(problem.remark))


def _interpret_line(book: FormulaBook, panel: LessonPanel, data: PairedData) -> None:
    series = points(book, "x", "y"), straight_line(book, "intercept", "slope", "x")
    panel.heading(equation(book, "x"))
    panel.plot(*data.axes, *series, rows=12)
    panel.prose(slope_sentence(book, x_name=data.x_name, y_name=data.y_name))
    panel.prose(strength_sentence(book))
    panel.note(scale())
    panel.prose(r2_sentence(book))

    error = book.helper_cell("STEYX({y:all},{x:all})/SQRT(DEVSQ({x:all}))")
    book.helper_cell(f"TDIST(ABS({{slope}})/{error},{{n}}-2,2)", "p")
    for key, sign in (("low", "-"), ("high", "+")):
        book.helper_cell(f"{{slope}}{sign}TINV(0.05,{{n}}-2)*{error}", key)
    panel.prose(slope_test_sentence(book))
    panel.note(_("The regression workbook explains this test, on the sheet “Testing the slope”."))
