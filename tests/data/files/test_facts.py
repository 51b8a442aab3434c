"""Stored numbers and the facts about cells, alike in every format."""

import re
import zipfile

import pytest
from openpyxl import Workbook
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.worksheet.table import Table

from corrreg.data.files import UNCALCULATED
from corrreg.data.files.number_formats import shown_as
from tests.data.files.test_workbook import first_sheet

ROWS = [
    ["day", "hours", "length", "id", "group", "alive"],
    [45322, 0.25, 0.5, 7, "a", True],
    [45323.5, 1.25, 1.5, 123, None, False],
    [3, 1, 60.25, 45, "b", True],
    [59, 2.5, 0, 6, "c", True],
    [45400, 0.75, 3, 8, "c", False],
]
FORMATS = {"A": "dd.mm.yyyy", "B": "h:mm", "C": "[h]:mm:ss", "D": "00000"}


def ward(path, epoch=None):
    book = Workbook()
    sheet = book.active
    book.epoch = epoch or book.epoch
    for row in ROWS:
        sheet.append(row)
    for letter, code in FORMATS.items():
        for cell in sheet[letter]:
            cell.number_format = code
    sheet["A4"].number_format = '0 "days"'
    sheet.merge_cells("E2:E3")
    sheet.auto_filter.ref = "A1:F6"
    sheet.auto_filter.add_filter_column(3, ["00007", "00123", "00008"])
    for row in 4, 5, 9:
        sheet.row_dimensions[row].hidden = True
    sheet["A10"] = "note"
    book.save(path)
    return path


def check_ward(sheet):
    facts = sheet.facts
    assert sheet.area.rows[:6] == ROWS
    assert [type(row[5]) for row in sheet.area.rows[1:6]] == [bool] * 5
    assert facts.formats == {
        ("date", 1): [range(2, 4), range(5, 7)],
        ("time", 2): [range(2, 7)],
        ("time", 3): [range(2, 7)],
        (5, 4): [range(2, 7)],
    }
    assert facts.merged == [(2, 5, 3, 5)]
    assert facts.hidden_rows == {4, 5, 9}
    assert facts.filtered_rows == {4, 5}


@pytest.mark.parametrize("epoch", [None, MAC_EPOCH])
def test_xlsx_gives_stored_numbers_and_facts(tmp_path, epoch):
    check_ward(first_sheet(ward(tmp_path / "a.xlsx", epoch)))


@pytest.mark.parametrize("epoch", [None, MAC_EPOCH])
@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_every_format_that_calc_saves_gives_the_same(calc, tmp_path, suffix, epoch):
    with calc.open(ward(tmp_path / "a.xlsx", epoch)) as book:
        sheet = first_sheet(book.save(tmp_path / f"b{suffix}"))

    check_ward(sheet)
    assert sheet.facts.day_zero == (1462 if epoch else 0)


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, change(xml) if "worksheets/sheet" in name else xml)
    return path


def with_prefix(xml):
    return re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")


def test_a_namespace_prefix_changes_nothing(tmp_path):
    check_ward(first_sheet(rewritten(ward(tmp_path / "a.xlsx"), with_prefix)))


def test_cells_need_no_addresses(tmp_path):
    book = Workbook()
    book.active.append([1, 1.25, "=A1"])
    book.active["B1"].number_format = "h:mm"
    book.save(tmp_path / "a.xlsx")

    sheet = first_sheet(rewritten(tmp_path / "a.xlsx", lambda xml: re.sub(r' r="\w+"', "", xml)))

    assert sheet.area.rows == [[1, 1.25, UNCALCULATED]]
    assert sheet.facts.formats == {("time", 2): [range(1, 2)]}


@pytest.mark.parametrize("has_condition", [True, False])
def test_a_tables_own_filter_counts_once_it_has_a_condition(tmp_path, has_condition):
    book = Workbook()
    for row in [["x"], [1], [2], [3]]:
        book.active.append(row)
    table = Table(displayName="Data", ref="A1:A4")
    table._initialise_columns()
    table.tableColumns[0].name = "x"
    if has_condition:
        table.autoFilter.add_filter_column(0, ["1", "3"])
    book.active.add_table(table)
    book.active.row_dimensions[3].hidden = True
    book.save(tmp_path / "a.xlsx")

    assert first_sheet(tmp_path / "a.xlsx").facts.filtered_rows == ({3} if has_condition else set())


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        *[("General", None), ("0.00E+00", None), (r"0.0\ \m\g", None), ('0 "days"', None)],
        *[("[Red]0.0", None), ("#,##0_);(#,##0)", None), ("[$zł-415] 0", None), ("000", 3)],
        *[("mmm", "date"), ("[$-402]d.m.yyyy h:mm", "date"), ("YYYY", "date"), ("mm:ss.0", "time")],
        *[("h:mm AM/PM", "time"), ("[mm]", "time"), ("[h]:mm;@", "time"), ("0.0%", "percent")],
    ],
)
def test_what_a_format_shows(code, shown):
    assert shown_as(164, code) == shown
