"""The workbook that a student gets: the data and working on the left, the answers beside them."""

from lxml import etree

from corrreg.i18n import N_, _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.book import calculated, unzipped, zipped
from corrreg.teaching.homework.assign.answer_panel import (
    answer_widths,
    write_answers,
    write_right_answers,
)
from corrreg.teaching.homework.assign.samples import Story
from corrreg.teaching.homework.key import Key, Variant
from corrreg.teaching.homework.topics import RANK_TOPICS, title
from corrreg.teaching.lessons import fill_in
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.lesson_panel import lesson_panels
from corrreg.teaching.lessons.methods import METHODS
from corrreg.teaching.lessons.samples import PairedData

_TASK, _CHART = "xl/worksheets/sheet1.xml", "xl/charts/chart1.xml"
_NAME = theme.BODY.but(bold=True).one_line()
_LOWEST_PLOT, _HIGHEST_PLOT = 9, 13  # in rows
_TIES = N_(
    "Equal values share the average of their ranks, so 2 and 3 become 2.5. A tied pair is neither "
    "concordant nor discordant. Use the formulas as printed, although ties make them approximate."
)


class Handout:
    """The workbook of all the students who share a story and a language.

    It is laid out once, with stand-in values. Each student's name, code and data then go straight
    into its XML, which is twenty times as quick as laying it out again.
    """

    def __init__(self, key: Key, story: Story) -> None:
        method, practice = METHODS[key.topic], key.practice
        book = FormulaBook(title(key.topic))
        columns = [column for variant in key.variants for column in (variant.x, variant.y)]
        digits = max(len(_number_text(value)) for column in columns for value in column)
        table = fill_in.table_widths(len(method.columns), digits)
        table += [fill_in.ROW_CHECK_WIDTH] * practice
        data, answers = lesson_panels(book, _("Task"), table, answer_widths(key))

        data.title(book.title)
        self._name = data.text("name", _NAME)
        data.text(_(story.text))
        rows = range(1, len(columns[0]) + 1)
        sample = PairedData(_(story.x_name), _(story.y_name), rows, rows)
        fill_in.write_working(book, data, method, sample, checked=practice)
        for v in "xy":
            book.define(f"data_{v}", book.place(f"own_{v}").reference)
        if key.topic in RANK_TOPICS and any(len(set(column)) < len(rows) for column in columns):
            data.note(_(_TIES))
        write_answers(answers, key)
        # The plot goes under the shorter panel, and shrinks to keep the sheet on one page.
        shorter = min(data, answers, key=lambda one: one.row)
        shorter.gap()
        room = shorter.rows_on_page - shorter.row + 1
        fill_in.plot_data(shorter, sample, min(max(room, _LOWEST_PLOT), _HIGHEST_PLOT))
        if practice:
            solution = fill_in.add_solution_sheet(book, _("Solution"), method, digits=digits)
            solution.table.title(_("Solution"))
            fill_in.write_solution(book, solution, method, sample)
            write_right_answers(solution.steps, key)

        addresses = [self._name.address(), book.place("code").address()]
        addresses += [book.place(f"own_{v}").address(str(row)) for v in "xy" for row in rows]
        addresses += [book.place("new_x").address()] if "prediction" in key.steps else []
        self._has_formulas = practice or bool(method.stated)
        self._parts = unzipped(book.finish())
        self._sheet, self._chart = (etree.fromstring(self._parts[part]) for part in (_TASK, _CHART))
        cells = {cell.get("r"): cell for cell in self._sheet.iter("{*}c")}
        self._slots = [next(cells[address].iter("{*}t", "{*}v")) for address in addresses]
        # The chart stores a copy of its points, which previews show.
        self._slots += self._chart.iterfind(".//{*}numCache//{*}v")

    def for_student(self, variant: Variant) -> bytes:
        """Return the xlsx file of one of the key's variants."""
        # Writing the name through the sheet escapes it, so that it stays text.
        sheet, row = self._name.sheet, self._name.row
        name = sheet.worksheet[sheet.put(row, self._name.column, str(variant.student))].value
        data, new_x = [*variant.x, *variant.y], [] if variant.new_x is None else [variant.new_x]
        texts = name, variant.code, *map(_number_text, data + new_x + data)
        for slot, text in zip(self._slots, texts, strict=True):
            slot.text = text
        self._parts[_TASK] = etree.tostring(self._sheet, encoding="utf-8")
        self._parts[_CHART] = etree.tostring(self._chart, encoding="utf-8")
        xlsx = zipped(self._parts)
        return calculated(xlsx) if self._has_formulas else xlsx


def _number_text(value: float) -> str:
    return f"{value:.16g}"
