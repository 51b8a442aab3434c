import math
import random

import pytest
from openpyxl.utils import get_column_letter

from corrreg.document.blocks import Document, Row, Table
from corrreg.document.entries import (
    Coefficient,
    Date,
    Interval,
    MeanSD,
    Number,
    Percent,
    PValue,
    entry_text,
)
from corrreg.i18n import LANGUAGES
from corrreg.render.tables import PAGE_WIDTH
from corrreg.render.xlsx.book import unzipped
from corrreg.render.xlsx.report_sheet import render_sheet
from tests.support import documents
from tests.support.documents import page_rows, sheet_lines, sheet_of, shown
from tests.support.ooxml import assert_valid


@pytest.fixture(scope="module")
def xlsx():
    return render_sheet(documents.sample_document(), "It's 2")


@pytest.fixture(scope="module")
def sheet(xlsx):
    return sheet_of(xlsx)


def rendered(*blocks, language="en", **options):
    return render_sheet(Document("Title", "", blocks, language), "Report", **options)


def page_of(sheet, row):
    return sum(end.id < row for end in sheet.row_breaks.brk)


def random_entries():
    """Every kind of entry, with many values that lie exactly between two roundings."""
    draw = random.Random(0)

    def value():
        usual = round(draw.gauss(0, 10 ** draw.randint(-3, 6)), draw.randint(0, 4))
        return draw.choice([usual] * 6 + [draw.randint(-40, 40) / 8, math.nan, -math.inf])

    for _ in range(40):
        decimals, total = draw.randint(0, 3), draw.choice([0, 16, 80, 295, 12_000])
        yield Number(value(), decimals)
        yield Interval(value(), value(), value(), decimals)
        yield MeanSD(value(), value(), decimals)
        yield Percent(draw.randint(0, total), total, draw.random() < 0.5)
        yield PValue(draw.choice([draw.random() ** 6, 0.05 + draw.gauss(0, 1e-4), 0, math.nan]))
        yield Coefficient(draw.uniform(-1, 1), 2, draw.random() < 0.5)
        yield Date(draw.randint(-5, 9) * 5000.5)


@pytest.fixture(scope="module")
def every_entry():
    entries = list(random_entries())
    table = Table("Entries", ["", "entry"], [Row("row", [entry]) for entry in entries])
    return rendered(table), [entry_text(entry) for entry in entries]


def test_each_entry_shows_exactly_its_text(every_entry):
    xlsx, texts = every_entry
    rows = [row for row in page_rows(sheet_of(xlsx)) if row[0].value == "row"]

    assert ["".join(map(shown, row[1:])) for row in rows] == texts


def test_each_entry_shows_exactly_its_text_in_calc(every_entry, calc, tmp_path):
    xlsx, texts = every_entry
    (tmp_path / "entries.xlsx").write_bytes(xlsx)
    rows = [row for row in page_rows(sheet_of(xlsx)) if row[0].value == "row"]

    with calc.open(tmp_path / "entries.xlsx") as book:
        cell_at = book.document.Sheets.getByIndex(0).getCellByPosition
        found = ["".join(cell_at(c.column - 1, c.row - 1).String for c in row[1:]) for row in rows]

    assert found == texts


def test_a_half_is_rounded_up_in_text_as_it_is_in_a_cell():
    assert (str(Percent(1, 16)), str(Number(-2.675, 2))) == ("1 (6.3%)", "−2.68")


@pytest.mark.parametrize("language", LANGUAGES)
def test_figures_stay_numbers_at_full_precision(language):
    rows = page_rows(sheet_of(rendered(documents.OUTCOME, language=language)))
    row = next(row for row in rows if row[0].value == "indomethacin")

    numbers = [cell.value for cell in row if isinstance(cell.value, int | float)]
    assert numbers == [1, 1 / 16, 0.494, 0.301, 0.8109, -0.001, -12.5, 4e-4]


def test_a_table_too_wide_for_separate_numbers_has_its_figures_as_text():
    lines = sheet_lines(rendered(documents.baseline(5)))

    assert "Michigan" + "87(28.3%)" * 5 + "3" in lines


@pytest.mark.parametrize("table", [documents.matrix(41), documents.baseline(12)])
def test_a_table_wider_than_the_page_is_divided_and_loses_no_entry(table):
    sheet = sheet_of(rendered(table))
    text = "".join("".join(shown(cell).split()) for row in page_rows(sheet) for cell in row[1:])
    entries = [entry_text(e).replace(" ", "") for row in table.rows for e in row.entries]

    assert all(text.count(entry) >= entries.count(entry) for entry in set(entries))
    letters = [get_column_letter(cell.column) for cell in page_rows(sheet)[0]]
    assert sum(sheet.column_dimensions[letter].width for letter in letters) == PAGE_WIDTH


def test_a_wide_matrix_numbers_its_variables_from_the_first():
    lines = sheet_lines(rendered(documents.matrix(16)))

    assert lines.index("1.measurement_0") - 1 == lines.index("12345678")


def test_the_file_is_valid_and_refers_to_nothing_outside_its_sheet(xlsx, sheet):
    assert_valid(xlsx)
    assert (sheet.parent.defined_names, sheet.tables) == ({}, {})
    assert b'numberStoredAsText="1"' in unzipped(xlsx)["xl/worksheets/sheet1.xml"]


def test_the_first_screen_has_a_finding_of_100_words_a_warning_and_the_whole_chart(sheet):
    assert {row.height for row in sheet.row_dimensions.values()} == {15}
    assert sheet._charts[0].anchor.to.row <= 29


def test_no_page_ends_inside_a_chart_or_a_table_that_fits_on_one(sheet):
    pages = {cell.value: page_of(sheet, cell.row) for cell in sheet["A"]}

    assert pages["Tables"] == pages["Pancreatitis by treatment"] == pages["A note under the table."]
    for chart in sheet._charts:
        assert page_of(sheet, chart.anchor._from.row + 1) == page_of(sheet, chart.anchor.to.row + 1)


def test_a_long_table_has_its_titles_on_each_page(sheet):
    def pages(opening):
        return {page_of(sheet, c.row) for c in sheet["A"] if str(c.value).startswith(opening)}

    assert len(pages("column ")) == 3
    assert pages("column ") <= pages("Column")


def test_the_charts_data_are_hidden_and_still_plotted(xlsx, sheet):
    cells = sheet._charts[0].series[0].yVal.numRef.f.partition("!")[2].replace("$", "")

    assert sheet.column_dimensions[sheet[cells][0][0].column_letter].hidden
    assert b'plotVisOnly val="0"' in unzipped(xlsx)["xl/charts/chart1.xml"]


def test_the_form_is_outside_the_print_area_with_lists_of_any_length(sheet):
    (validation,) = sheet.data_validations.dataValidation
    cell = sheet[str(validation.sqref)]

    assert cell.column > len(page_rows(sheet)[0])
    assert (cell.value, cell.data_type) == ("=1", "s")
    choices = sheet[validation.formula1.replace("$", "")]
    assert tuple(row[0].value for row in choices) == documents.CHOICES


def test_a_date_is_counted_as_the_receiving_workbook_counts_it():
    # 15 March 2024 is day 45366, and 1462 days before it is 14 March 2020.
    lines = sheet_lines(rendered(documents.COEFFICIENTS, day_offset=1462))

    assert "Constant−12,345.70.130.49(0.30to0.81)2020-03-14" in lines
