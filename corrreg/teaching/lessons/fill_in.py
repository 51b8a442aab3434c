"""A table of working that a student fills in, and the solution that checks it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from corrreg.i18n import _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.panel import PHONE_WIDTH, SCREEN_WIDTH, Place
from corrreg.render.xlsx.sheet import Formula, Styled, Value
from corrreg.teaching.lessons import table_layout as tables
from corrreg.teaching.lessons.charts import points
from corrreg.teaching.lessons.conditional_formats import colour_by_mark, format_decimals
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.lesson_panel import (
    ANSWER,
    RESULT,
    VERDICT,
    LessonPanel,
    lesson_panels,
)
from corrreg.teaching.lessons.samples import PairedData
from corrreg.teaching.lessons.steps import Method, WorkingColumn, in_row, link
from corrreg.teaching.lessons.verdicts import judge_row

_DATA = tuple(WorkingColumn(v, v, f"{{own_{v}}}") for v in "xy")
ROW_CHECK_WIDTH = 6
_STATED = theme.BODY.but(align="right")
_ROW_CHECK = VERDICT.one_line()


class SolutionSheet(NamedTuple):
    table: LessonPanel
    steps: LessonPanel
    remarks: LessonPanel


def add_solution_sheet(
    book: FormulaBook, name: str, method: Method, *, digits: int = 0
) -> SolutionSheet:
    """Add an empty sheet for solutions, with room for the working columns of this method."""
    table = table_widths(len(method.columns), digits)
    return SolutionSheet(*add_panels_and_remarks(book, name, table, (35, 11)))


def table_widths(columns: int, digits: int = 0) -> list[float]:
    """Column widths for the row labels, x, y and the given number of working columns."""
    working = max(min(27 / columns, 10), 8.5, min(2 * digits, 12))
    return [3.5, *[max(11, digits + 1)] * 2, *[working] * columns]


def add_panels_and_remarks(
    book: FormulaBook, name: str, *widths: Sequence[float]
) -> list[LessonPanel]:
    """Panels of these widths, and a last one for text on the rest of the screen."""
    rest = min(max(SCREEN_WIDTH - 2 * len(widths) - sum(map(sum, widths)), 44), PHONE_WIDTH)
    return lesson_panels(book, name, *widths, [rest - 11, 11])


def write_working(
    book: FormulaBook, panel: LessonPanel, method: Method, data: PairedData, *, checked: bool
) -> None:
    """Write the table that the student fills in. Its columns are marked as `own_<key>`.

    A `checked` table needs one more column, for each row's verdict, and a `write_solution`.
    """
    keys = [column.key for column in method.columns]
    if "rank_x" in keys:
        panel.note(_("a is the rank of x, and b is the rank of y. The smallest has rank 1."))
    if "agree" in keys:
        panel.note(_("In each row, P counts the rows concordant with it, and Q those discordant."))
    if method.stated:
        panel.note(_("The least-squares line ŷ = a + b·x is given:"))
    for step in method.stated:
        formula = link(step.formula, lambda key, part: f"{{own_{key}:{part}}}")
        panel.line([f"{step.symbolic} =", Styled(Formula(formula), RESULT)], _STATED, spans=[2])
    columns = (*_DATA, *method.columns)
    tables.write_headings(panel, columns, {"x": data.x_name, "y": data.y_name})
    top, blanks = panel.row, [Styled(None, ANSWER)] * len(keys)
    rows: list[list[Value | Styled]] = [
        [*pair, *blanks] for pair in zip(data.x, data.y, strict=True)
    ]
    tables.write_rows(panel, [f"own_{column.key}" for column in columns], rows)
    if method.totals:
        totals = dict.fromkeys(method.totals, Styled(None, ANSWER.but(bold=True)))
        for column, place in zip(columns, _write_totals(panel, columns, totals), strict=True):
            book.mark(f"own_total_{column.key}", place)
    if checked:
        checks = Place(panel.sheet, top, panel.column + len(columns) + 1, panel.row - top)
        _check_working(method, checks, len(rows))


def plot_data(panel: LessonPanel, data: PairedData, rows: int) -> None:
    """Draw the scatter plot of the data that `write_working` wrote."""
    panel.plot(*data.axes, points(panel.book, "own_x", "own_y"), rows=rows)


def _check_working(method: Method, checks: Place, rows: int) -> None:
    # Deviations from a rounded mean cannot be exact.
    exact = not any("mean" in column.formula for column in method.columns)
    entries = [(one.symbol, f"{{own_{one.key}}}", f"{{{one.key}}}") for one in method.columns]
    verdicts = [in_row(judge_row(entries, exact=exact).text, row) for row in range(1, rows + 1)]
    sums = [
        (step.symbolic, f"{{own_total_{key}}}", f"{{{step.key}}}")
        for key, step in method.totals.items()
    ]
    if sums:
        verdicts.append(judge_row(sums, exact=exact).text)
    for row, verdict in enumerate(verdicts, checks.row):
        checks.sheet.put(row, checks.column, Formula(verdict), _ROW_CHECK)
    colour_by_mark(checks)


def write_solution(
    book: FormulaBook, solution: SolutionSheet, method: Method, data: PairedData
) -> None:
    """Write the solved table and steps, as formulas on the data that `write_working` wrote."""
    columns, panel = (*_DATA, *method.columns), solution.table
    tables.write_headings(panel, columns, {"x": data.x_name, "y": data.y_name})
    rows = [
        [Formula(in_row(one.formula, row)) for one in columns] for row in range(1, len(data.x) + 1)
    ]
    tables.write_rows(panel, [column.key for column in columns], rows)
    totals = {key: Formula(step.formula) for key, step in method.totals.items()}
    working = [book.place(column.key) for column in method.columns]
    for place in (*working, *_write_totals(panel, columns, totals)):
        format_decimals(place, book.zero_tolerance)
    for step in (*method.stated, *method.steps):
        solution.steps.step(step)


def _write_totals(
    panel: LessonPanel, columns: Sequence[WorkingColumn], totals: Mapping[str, Formula | Styled]
) -> list[Place]:
    cells = (totals.get(column.key, tables.NO_TOTAL) for column in columns)
    return panel.line([Styled("Σ", theme.TOTAL), *cells], tables.TOTAL)[1:]
