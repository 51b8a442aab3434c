"""What the report's buttons must do alike in Excel, in Calc and in the program in memory.

Each program's tests inherit these, and supply a `user`. Only what depends on the program belongs
here, and the rest in tests/hosts/buttons. Expected figures are numpy's.
"""

from datetime import datetime
from functools import partial
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from docx import Document
from openpyxl import Workbook, load_workbook
from openpyxl.styles.numbers import FORMAT_DATE_YYYYMMDD2
from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.utils.datetime import MAC_EPOCH

from corrreg.analysis.settling import settle
from corrreg.analysis.setup import setup_for
from corrreg.data.table.layout import RowChoices
from corrreg.data.table.selection import Selection, selections_in
from corrreg.render.xlsx.report_sheet import render_sheet
from corrreg.report import make_report
from tests.support.spreadsheet import Sheet

FORMAT_1 = Path(__file__).with_name("stored") / "report-format-1.xlsx"
FORMAT_2 = FORMAT_1.with_stem("report-format-2")
DOSE = np.array([1, 2, 4, 5, 7, 8, 10, 12, 15, 20.0])
AGE = np.array([61, 45, 52, 70, 38, 66, 59, 41, 73, 48.0])
PRESSURE = np.array([151, 139, 141, 149, 126, 140, 133, 120, 134, 112.0])
SHOWN = ~np.isin(AGE, [70, 73, 48])
BOTH = {"predictor": ["dose", "age"]}
ROWS = [["dose", "age", "pressure"], *np.c_[DOSE, AGE, PRESSURE].tolist()]


def slope(y, *x):
    """The first predictor's."""
    return np.linalg.lstsq(np.c_[(*x, np.ones(len(y)))], y, rcond=None)[0][0]


def shows(user, number, sheet=None):
    numbers = [cell for cell in user.cells(sheet).values() if isinstance(cell, float)]
    return pytest.approx(number, rel=1e-9) in numbers


def text_in(docx):
    return " ".join(paragraph.text for paragraph in Document(docx).paragraphs)


def setup_cell(user, label, offset=1):
    return place_in_setup(user.cells(), label, offset)


def place_in_setup(cells, label, offset=1):
    """The address of a choice in the setup. Each of its labels follows a hidden record."""
    cells = {coordinate_to_tuple(place): str(cell) for place, cell in cells.items()}
    labels = (at for at, cell in cells.items() if cell == label)
    ((row, column),) = (at for at in labels if cells.get((at[0], at[1] - 1), "").startswith("{"))
    return f"{get_column_letter(column + offset)}{row}"


def choose(user, label, choice):
    user.type(setup_cell(user, label), choice)


def with_a_stray_date(sheet):
    sheet["A4"].number_format = FORMAT_DATE_YYYYMMDD2


def with_dates_times_and_padding(sheet):
    sheet.insert_cols(1, 4)
    for column, heading in enumerate(["code", "seen", "wait", "smokes"], 1):
        sheet.cell(1, column, heading)
    for row in range(2, 12):
        sheet.cell(row, 1, row * 37 % 101).number_format = "00000"
        sheet.cell(row, 2, 45_000 + row * row).number_format = "dd.mm.yyyy"
        sheet.cell(row, 3, row * 5 % 7 / 4).number_format = "[h]:mm"
        sheet.cell(row, 4, row % 3 == 0)


def with_merged_cells(sheet):
    for cells in ("A2:A4", "A5:A7", "A8:A9", "A10:A11"):
        sheet.merge_cells(cells)


def with_a_filter(sheet):
    sheet.auto_filter.ref = "A1:C11"
    sheet.auto_filter.add_filter_column(1, [f"{age:.0f}" for age in AGE[SHOWN]])
    for row in np.flatnonzero(~SHOWN) + 2:
        sheet.row_dimensions[int(row)].hidden = True


def with_a_row_and_a_column_hidden(sheet):
    sheet.row_dimensions[6].hidden = sheet.column_dimensions["A"].hidden = True


def with_percentages(sheet):
    for row in (2, 5, 6):
        sheet.cell(row, 2, sheet.cell(row, 2).value / 100).number_format = "0%"


def with_dates_from_1904(sheet):
    sheet.parent.epoch = MAC_EPOCH
    for row, day in enumerate(DOSE, 2):
        sheet.cell(row, 1, datetime(2024, 3, int(day))).number_format = "dd.mm.yyyy"


def ward_file(folder, *changes):
    book = Workbook()
    book.active.title = "Data"
    for row in ROWS:
        book.active.append(row)
    for change in changes:
        change(book.active)
    book.save(folder / "ward.xlsx")
    return folder / "ward.xlsx"


class Ward:
    @pytest.fixture
    def save(self, tmp_path):
        return partial(ward_file, tmp_path)

    @pytest.fixture
    def reported(self, user, save):
        user.open(save())
        user.report("B2", **BOTH)
        assert shows(user, slope(PRESSURE, DOSE, AGE))


class ReportButtons(Ward):
    @pytest.mark.parametrize(
        "change",
        [
            with_a_stray_date,
            with_dates_times_and_padding,
            with_merged_cells,
            with_a_filter,
            with_a_row_and_a_column_hidden,
            with_percentages,
            with_dates_from_1904,
        ],
    )
    def test_the_button_gives_the_report_that_the_file_gives(self, user, save, change):
        (read,) = selections_in(file := save(change))
        selection = Selection(read.areas, read.place.removeprefix("ward.xlsx, "), read.facts)
        x = [heading for heading in read.areas[0].rows[0][:-1] if heading != "code"]
        setup = setup_for("pressure", x, rows=RowChoices(is_visible_only=True))
        document = make_report(settle(selection, setup), "en").sheet
        sheet = load_workbook(BytesIO(render_sheet(document, "Report", read.facts.day_zero))).active
        expected = {
            place: cell if isinstance(cell, str) else pytest.approx(cell)
            for place, cell in Sheet.copied(sheet).by_address().items()
        }

        user.open(file)
        user.report("B2", predictor=x)

        assert user.cells() == expected

    def test_filtered_rows_are_out_until_the_setup_says_otherwise(self, user, save):
        user.open(save(with_a_filter))
        user.report("A1:C9", **BOTH)  # A hand can drag no further: the last two rows are hidden.
        assert shows(user, slope(PRESSURE[SHOWN], DOSE[SHOWN], AGE[SHOWN]))

        choose(user, "Filtered rows", "all rows")
        user.refresh()
        assert shows(user, slope(PRESSURE, DOSE, AGE))

    def test_each_refresh_follows_the_setup_and_replaces_the_sheet(self, user, reported):
        user.rename("Table 2")
        choose(user, "age", "not used")
        user.refresh()
        assert shows(user, slope(PRESSURE, DOSE)) and not shows(user, slope(PRESSURE, DOSE, AGE))

        choose(user, "Rows to leave out", "2, 11")
        user.refresh()

        assert shows(user, slope(PRESSURE[1:-1], DOSE[1:-1]))
        assert (user.sheets, user.sheet) == (["Data", "Table 2"], "Table 2")

    @pytest.mark.parametrize(
        "work",
        [
            lambda user: user.comment("A2", "ask Maria"),
            lambda user: user.type("F1", "=Report!A1", sheet="Data"),
            lambda user: user.type("Z3", "=LEFT(A1,0)"),
            lambda user: user.highlight("A3"),
        ],
        ids=["comment", "reference", "formula", "highlight"],
    )
    def test_a_report_that_was_worked_on_stays(self, user, reported, work):
        work(user)
        before = user.cells()
        user.refresh()
        user.refresh()
        assert (user.sheets, user.sheet) == (["Data", "Report", "Report 2"], "Report 2")
        assert user.cells("Report") == before

    def test_refresh_follows_moved_rows_and_takes_in_one_inserted_above_the_means(self, user, save):
        user.open(save(lambda sheet: sheet.append([8, 55, 135])))
        user.report("A1:C11", **BOTH)
        user.insert_rows("Data", 12, 1)
        user.insert_rows("Data", 1, 2)
        for column, value in zip("ABC", [25, 55, 109], strict=True):
            user.type(f"{column}14", value, sheet="Data")

        user.refresh()

        assert shows(user, slope(np.r_[PRESSURE, 109], np.r_[DOSE, 25], np.r_[AGE, 55]))

    def test_the_word_document_is_saved_and_opened(self, user, reported, tmp_path):
        user.word(tmp_path / "paper.docx")
        assert f"{-slope(PRESSURE, DOSE, AGE):.2f}" in text_in(tmp_path / "paper.docx")

    def test_a_report_of_the_first_format_keeps_its_model(self, user):
        """A new report would fit these data by logistic regression, with stage as a category."""
        _, age, stage, relapse = np.array(list(load_workbook(FORMAT_1).worksheets[0].values)[1:]).T
        user.open(FORMAT_1)
        user.type("B2", age[0] + 10.0, sheet="Sheet1")
        age[0] += 10

        for sheet in ("Report", "Отчет", "Отчет 2"):
            user.show(sheet)
            user.refresh()
            assert shows(user, slope(relapse, stage, age))
        assert sorted(user.sheets) == ["Report", "Report 2", "Sheet1", "Отчет", "Отчет 2"]

    def test_a_report_of_the_second_format_keeps_its_setup(self, user):
        """It was made from ROWS in Polish, with ln(dose) as an extra term and row 2 left out."""
        user.open(FORMAT_2)
        user.show("Raport")
        user.type("C3", 135, sheet="Data")

        user.refresh()

        assert shows(user, slope(np.r_[135, PRESSURE[2:]], np.log(DOSE[1:]), AGE[1:]))

    def test_a_report_of_the_third_format_keeps_its_setup(self, user):
        """It was made from ROWS in Calc: ln(dose), adjusted for age, with row 2 left out."""
        user.open(FORMAT_1.with_stem("report-format-3"))
        user.show("Report")
        user.type("C3", 135, sheet="Data")

        user.refresh()

        assert shows(user, slope(np.r_[135, PRESSURE[2:]], np.log(DOSE[1:]), AGE[1:]))
