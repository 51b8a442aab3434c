"""The workbook that a student gets: the data and working on the left, the answers beside them."""

from collections.abc import Sequence
from typing import Any

from lxml import etree

from corrreg.i18n import N_, translator
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.book import calculated, unzipped, zipped
from corrreg.teaching.homework.assign.answer_panel import AnswerPanel
from corrreg.teaching.homework.assign.samples import Story
from corrreg.teaching.homework.key import Variant
from corrreg.teaching.homework.topics import RANK_TOPICS, title
from corrreg.teaching.lessons import fill_in
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.lesson_panel import lesson_panels
from corrreg.teaching.lessons.methods import METHODS
from corrreg.teaching.lessons.samples import PairedData

_TASK_PART, _CHART_PART = "xl/worksheets/sheet1.xml", "xl/charts/chart1.xml"
_NAME = theme.BODY.but(bold=True).one_line()
_LOWEST_PLOT, _HIGHEST_PLOT = 9, 13  # in rows
_TIES = N_(
    "Equal values share the average of their ranks, so 2 and 3 become 2.5. A tied pair is neither "
    "concordant nor discordant. Use the formulas as printed, although ties make them approximate."
)


class Handout:
    """The workbook of all the variants that share a story and a language.

    It is laid out once. Each student's name, code and data then go straight into its XML, which
    is ten times as quick as laying it out again.
    """

    def __init__(
        self, topic: str, story: Story, variants: Sequence[Variant], *, practice: bool
    ) -> None:
        first, method = variants[0], METHODS[topic]
        _ = translator(first.student.language)
        book = FormulaBook(title(topic, _), _)
        digits = max(len(_number_text(value)) for v in variants for value in (*v.x, *v.y))
        table = (
            fill_in.table_widths(len(method.columns), digits) + [fill_in.ROW_CHECK_WIDTH] * practice
        )
        widths = AnswerPanel.widths(topic, _, checked=practice)
        data, answers = lesson_panels(book, _("Task"), table, widths)

        data.title(book.title)
        self._name = data.text(str(first.student), _NAME)
        data.text(_(story.text))
        sample = PairedData(_(story.x_name), _(story.y_name), first.x, first.y)
        fill_in.write_working(book, data, method, sample, checked=practice)
        for key in "xy":
            book.define(f"data_{key}", book.place(f"own_{key}").reference)
        if topic in RANK_TOPICS and any(len({*c}) < len(c) for v in variants for c in (v.x, v.y)):
            data.note(_(_TIES))
        panel = AnswerPanel(book, answers, topic, first, checked=practice)
        # The plot goes under the shorter panel, and shrinks to keep the sheet on one page.
        shorter = min(data, answers, key=lambda one: one.row)
        shorter.gap()
        room = shorter.rows_on_page - shorter.row + 1
        fill_in.plot_data(shorter, sample, min(max(room, _LOWEST_PLOT), _HIGHEST_PLOT))
        if practice:
            solution = fill_in.add_solution_sheet(book, _("Solution"), method, digits=digits)
            solution.table.title(_("Solution"))
            fill_in.write_solution(book, solution, method, sample)
            panel.write_solution(solution.steps)
        self.captions, self.options = panel.captions, panel.options

        rows = [str(row) for row in range(1, len(first.x) + 1)]
        addresses = [
            *(place.address() for place in (self._name, panel.code)),
            *(book.place(f"own_{key}").address(row) for key in "xy" for row in rows),
            *([] if first.new_x is None else [book.place("new_x").address()]),
        ]
        self._has_formulas = practice or bool(method.stated)
        self._parts = unzipped(book.finish())
        self._roots = {
            part: etree.fromstring(self._parts[part]) for part in (_TASK_PART, _CHART_PART)
        }
        cells = {cell.get("r"): cell for cell in self._roots[_TASK_PART].iter("{*}c")}
        self._slots: list[Any] = [next(cells[at].iter("{*}t", "{*}v")) for at in addresses]
        # The chart stores a copy of its points, which must not stay the first student's.
        self._slots += self._roots[_CHART_PART].iterfind(".//{*}numCache//{*}v")

    def for_student(self, variant: Variant) -> bytes:
        """Return the xlsx file of one of the variants."""
        # Writing the name through the sheet escapes it, so that it stays text.
        sheet, row = self._name.sheet, self._name.row
        name = sheet.worksheet[sheet.put(row, self._name.column, str(variant.student))].value
        data, new_x = [*variant.x, *variant.y], [] if variant.new_x is None else [variant.new_x]
        texts = name, variant.code, *map(_number_text, data + new_x + data)
        for slot, text in zip(self._slots, texts, strict=True):
            slot.text = text
        parts = {part: etree.tostring(root, encoding="utf-8") for part, root in self._roots.items()}
        xlsx = zipped(self._parts | parts)
        return calculated(xlsx) if self._has_formulas else xlsx


def _number_text(value: float) -> str:
    return f"{value:.16g}"
