"""The sheets that every template has: data with results and a chart, then tables and steps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from corrreg.i18n import _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.charts import Axis, Series, remove_frame
from corrreg.render.xlsx.panel import HEADING, Place
from corrreg.render.xlsx.sheet import Formula, Styled
from corrreg.teaching.lessons import table_layout as tables
from corrreg.teaching.lessons.charts import points, straight_line
from corrreg.teaching.lessons.data_checks import (
    ROWS,
    check_data,
    list_rows,
    name_data_ok,
    row_label,
)
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.lesson_panel import ANSWER, STEP_WIDTHS, LessonPanel, lesson_panels
from corrreg.teaching.lessons.samples import SOURCES, PairedData
from corrreg.teaching.lessons.sentences import choose, joined, say
from corrreg.teaching.lessons.steps import Step, WorkingColumn, guarded

X = WorkingColumn("x", "x", "INDEX(data_x,{label})")
Y = WorkingColumn("y", "y", "INDEX(data_y,{label})")
NAMES = {f"{v}_name": name for v, name in tables.VARIABLE_NAMES.items()}
_STATUS_ROWS, _INTRO_ROWS = 4, 3
_ROWS_IN_VIEW = 10
_EMPTY_LINE = Formula("CHAR(10)&CHAR(10)", "\n\n")
_AXIS_NAME = theme.SUBHEADING.but(align="center", vertical="center").one_line()


class Result(NamedTuple):
    """A result on the first sheet, with the defined name `result_<key>`."""

    key: str
    words: str
    formula: str


def line_results(slope: str) -> list[Result]:
    """The four results of a straight line. `slope` is the label of the slope."""
    return [
        Result("slope", slope, "SLOPE(complete_y,complete_x)"),
        Result("intercept", _("Constant a"), "INTERCEPT(complete_y,complete_x)"),
        Result("r2", _("Coefficient of determination R²"), "RSQ(complete_y,complete_x)"),
        Result("r", _("Correlation coefficient r"), "CORREL(complete_y,complete_x)"),
    ]


def suggested(example: float, otherwise: str) -> Formula:
    """What an input cell starts with: `example`, or for other data the formula `otherwise`."""
    return Formula(f'IF(is_example,{example},IF(data_ok,{otherwise},""))')


class Template:
    """A lesson that opens with a textbook's example, and takes the reader's own data instead.

    Its steps are guarded by the name `data_ok`.
    """

    def __init__(
        self,
        book: FormulaBook,
        example: PairedData,
        story: str,
        *,
        order: str = "xy",
        is_ranked: bool = False,
        uses_raw_sums: bool = False,
    ) -> None:
        """Write the data panel. Ranked data have lettered rows, and tie despite rounding error."""
        self.book = book
        self._is_ranked = is_ranked
        data, self._results, self._chart = lesson_panels(
            book, _("Data"), (4, 22, 22), STEP_WIDTHS, (4, 57)
        )
        data.title(book.title)
        own = say(book, _("Your own data: x is “{x_name}”, and y is “{y_name}”."), **NAMES)
        data.prose(choose(("is_example", story), otherwise=own))
        # The status message refers to the table below it, so we write the table first.
        status_row = data.row
        data.start_at(status_row + _STATUS_ROWS)
        data.heading(_("Table 1. The data"))
        self._write_inputs(data, example, order)
        data.row = status_row
        data.verdict(self._status, _STATUS_ROWS, size=10)
        name_data_ok(book, uses_raw_sums=uses_raw_sums)
        list_rows(book, is_ranked=is_ranked)

    def summarize(
        self,
        results: Sequence[Result],
        verdict: Formula,
        meaning: Sequence[Formula],
        *,
        equation: Formula | None = None,
    ) -> None:
        """Write the results beside the data, and the chart, with the line if it has an equation."""
        book, panel = self.book, self._results
        panel.title(_("Results"), HEADING)
        for key, words, formula in results:
            name = f"result_{key}"
            book.name(name, panel.result(name, words, guarded("has_results", formula)))
        if equation:
            self._chart.line([None, choose(("has_results", equation))], _AXIS_NAME.but(size=12))
        panel.verdict(choose(("has_results", verdict)), _STATUS_ROWS, size=10)
        # One cell that starts above the data, so that deleting a row of data cannot delete it.
        sentences = [part for sentence in meaning for part in (_EMPTY_LINE, sentence)]
        panel.text(choose(("has_results", joined(*sentences[1:]))), theme.BODY.but(vertical="top"))
        panel.note(
            _("The next sheets show the calculation. Select any result there to see its formula.")
        )
        panel.note(_(SOURCES))
        series = [points(book, "plot_x", "plot_y")]
        if equation:
            series.append(straight_line(book, "result_intercept", "result_slope", "complete_x"))
        self._write_chart([*series, self._rank_frame()] if self._is_ranked else series)

    def page(
        self, name: str, title: str, intro: str, *widths: Sequence[float]
    ) -> list[LessonPanel]:
        """Add a sheet of panels. Any warning about the data replaces its introduction."""
        panels = lesson_panels(self.book, name, *widths)
        panels[0].title(title)
        too_far = _(
            "⚠ The values are so far from 0 that their sums lose precision. The first sheet's "
            "results are right. To see the steps, subtract a round number from every x or y."
        )
        words = choose(
            ("AND(has_results,NOT(data_ok))", too_far),
            (f'LEFT({self._status.text},1)="⚠"', self._status),
            otherwise=intro,
        )
        panels[0].verdict(words, _INTRO_ROWS)
        panels[0].start_at(panels[0].row)
        return panels

    def section(
        self, panel: LessonPanel, heading: str, *steps: Step, guard: str = "data_ok"
    ) -> None:
        panel.heading(heading)
        self.steps(panel, *steps, guard=guard)

    def steps(self, panel: LessonPanel, *steps: Step, guard: str = "data_ok") -> None:
        for step in steps:
            # Count the row numbers, as the x column includes its total. Ranked x has no total.
            if step.key == "n" and not self._is_ranked:
                step = replace(step, formula="COUNT({x_labels:all})")
            panel.step(tables.excluding_total_row(step), guard=guard)

    def _rank_frame(self) -> Series:
        """Two hidden points that make an axis of a few ranks step by 1.

        A fixed step would not suit the measurements that the reader may type instead.
        """
        for v in "xy":
            is_ranks = f"SUM(complete_{v})={{complete}}*({{complete}}+1)/2"
            ends = [f"IF({is_ranks},{end},{{min_{v}}})" for end in (0, 5)]
            self.book.helper_column(f"frame_{v}", ends)
        return replace(points(self.book, "frame_x", "frame_y"), look="none")

    def _write_chart(self, series: Sequence[Series]) -> None:
        """Draw the data. Cells name the axes, since Calc cannot link an axis title to a cell."""
        panel = self._chart
        rows = self.book.place("data_x").row + _ROWS_IN_VIEW - panel.row
        upright = _AXIS_NAME.but(rotation=90)
        panel.sheet.put(panel.row, panel.column, NAMES["y_name"], upright, down=rows)
        chart = panel.plot(Axis("x"), Axis("y"), *series, rows=rows, indent=1)
        chart.x_axis.title = chart.y_axis.title = None
        remove_frame(chart)
        panel.line([None, NAMES["x_name"]], _AXIS_NAME)

    def _write_inputs(self, panel: LessonPanel, example: PairedData, order: str) -> None:
        names, values = {"x": example.x_name, "y": example.y_name}, {"x": example.x, "y": example.y}
        panel.line([None, *order], tables.SYMBOL_HEAD)
        corner = Styled(None, tables.ROW_LABEL)
        _corner, *cells = panel.line(
            [corner, *(names[v] for v in order)], ANSWER.but(bold=True).one_line()
        )
        for v, cell in zip(order, cells, strict=True):
            self.book.mark(f"name_{v}", cell)
            self.book.name(f"data_{v}", Place(panel.sheet, panel.row, cell.column, ROWS))
        self._status = check_data(self.book, example)
        # A formula, so that the labels still match the tables' once a row is deleted.
        label = Formula(row_label("ROW()-ROW({name_x:1})", is_ranked=self._is_ranked))
        with tables.partly_printed(panel, "complete_x"):
            for row in range(ROWS):
                entries = (values[v][row] if row < len(values[v]) else None for v in order)
                panel.line([Styled(label, tables.ROW_LABEL), *entries], ANSWER, rows=1)
