import zipfile
from pathlib import Path
from random import Random

import pytest
import python_calamine
from openpyxl import Workbook

from corrreg.data.files import UNCALCULATED, read_sheets, workbook
from corrreg.errors import CellError, UserError
from tests.support.calc import FILTERS


def saved(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for address, value in cells.items():
            sheet[address] = value
    book.save(path)
    return path


def first_sheet(path, name=None):
    return next(read_sheets(path, name))


def decoded(area):
    return [list(map(area.decode or (lambda cell: cell), row)) for row in area.rows]


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_files_saved_by_calc_keep_their_rows_values_and_errors(calc, tmp_path, suffix):
    with calc.open() as book:
        book.type("B3", [["Доза", "czas"], [1.5, "=B4*2"], [None, "=1/0"], [4, '=""']])
        path = book.save(tmp_path / f"data{suffix}")

    area = first_sheet(path).area

    assert (area.top, area.left) == (3, 2)
    headings, numbers, error, empty = decoded(area)
    assert (headings, numbers) == (["Доза", "czas"], [1.5, 3])
    assert error == [None, CellError("#DIV/0!")]
    assert not empty[1]


def test_formulas_without_values_are_not_blanks(tmp_path):
    path = saved(tmp_path / "a.xlsx", Notes={}, Data={"B2": 1, "A2": "=B2", "C3": "=B2*2"})

    area = first_sheet(path).area

    assert (area.top, area.left) == (2, 1)
    assert decoded(area) == [[UNCALCULATED, 1, None], [None, None, UNCALCULATED]]


def test_sheets_are_chosen_by_name_in_any_case(tmp_path):
    path = saved(tmp_path / "a.xlsx", Empty={}, First={"A1": 1}, Second={"A1": 2})

    assert [sheet.name for sheet in read_sheets(path)] == ["First", "Second"]
    assert first_sheet(path, " second").area.rows == [[2]]
    with pytest.raises(UserError, match=r"no sheet 'Third'. Its sheets are: Empty, First, Second"):
        first_sheet(path, "Third")
    with pytest.raises(UserError, match="Empty is empty"):
        first_sheet(path, "Empty")


@pytest.mark.parametrize("name", ["a.XLSX", "a.xlsm", "a.xls", "a.csv"])
def test_the_content_counts_and_not_the_suffix(tmp_path, name):
    assert first_sheet(saved(tmp_path / name, Data={"A1": 7})).area.rows == [[7]]


@pytest.mark.parametrize("damage", [lambda b: b[:900], lambda b: b[:2200] + b[2300:], bytes.upper])
def test_a_damaged_file_is_refused(tmp_path, damage):
    path = saved(tmp_path / "a.xlsx", Data={"A1": 7})
    path.write_bytes(damage(path.read_bytes()))

    with pytest.raises(UserError, match="is damaged"):
        first_sheet(path)


def test_a_zip_bomb_is_refused_unopened(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 2_000_000)
    path = saved(tmp_path / "a.xlsx", Data={"A1": 7})
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", b" " * 5_000_000)

    with pytest.raises(UserError, match="the limit is 2 MB"):
        first_sheet(path)


@pytest.mark.parametrize("suffix", [".xls", ".ods"])
def test_an_encrypted_file_is_refused(calc, tmp_path, suffix):
    path = tmp_path / f"locked{suffix}"
    with calc.open() as book:
        book.type("A1", 1)
        book.document.storeToURL(path.as_uri(), {"FilterName": FILTERS[suffix], "Password": "x"})

    with pytest.raises(UserError, match="protected by a password"):
        first_sheet(path)


def test_random_damage_never_gives_a_traceback(calc, tmp_path):
    with calc.open() as book:
        book.type("A1", [["x", "y"], [1, 2]])
        originals = [book.save(tmp_path / f"a{suffix}") for suffix in (".xlsx", ".xls", ".ods")]
    random, refused = Random(1), 0

    for original in originals * 100:
        content = bytearray(original.read_bytes())
        for _ in range(10):
            content[random.randrange(len(content))] = random.randrange(256)
        damaged = original.with_stem("damaged")
        damaged.write_bytes(content)
        try:
            first_sheet(damaged)
        except UserError:
            refused += 1

    assert refused > 100


def test_a_damaged_xls_prints_nothing(capfd):
    with pytest.raises(UserError, match="damaged"):
        first_sheet(Path(__file__).parents[2] / "teaching" / "homework" / "damaged.xls")

    assert capfd.readouterr().err == ""


def test_a_binary_workbook_is_named_as_such(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.xlsb", "w") as archive:
        archive.writestr("xl/workbook.bin", b"\x83\x01\x00")

    with pytest.raises(UserError, match=r"is a binary workbook \(xlsb\)"):
        first_sheet(path)


def test_zip_headers_that_only_calamine_refuses_are_read(tmp_path):
    path = tmp_path / "b.xlsx"
    with zipfile.ZipFile(saved(tmp_path / "a.xlsx", Data={"A1": 7})) as source:
        parts = [(entry, source.read(entry)) for entry in source.infolist()]
    with zipfile.ZipFile(path, "w") as archive:
        for entry, content in parts:
            archive.writestr(entry, content)
            entry.date_time = (2001, 2, 3, 4, 5, 6)  # Only the central directory gets this.
    with pytest.raises(python_calamine.CalamineError):
        python_calamine.load_workbook(path).get_sheet_by_index(0)

    assert first_sheet(path).area.rows == [[7]]


def test_nothing_is_missed_far_down_a_long_sheet(tmp_path):
    book = Workbook()
    for row in range(4000):
        book.active.append([row, row / 8, "text"])
    book.active["A3000"], book.active["E3200"] = "=A1", 5
    book.active["B3100"].number_format = "d.m.yyyy"
    book.active.row_dimensions[3300].hidden = True
    book.save(path := tmp_path / "a.xlsx")

    area, _name, facts = first_sheet(path)

    assert (len(area.rows), area.rows[3199][4], area.rows[2999][0]) == (4000, 5, UNCALCULATED)
    assert (facts.formats, facts.hidden_rows) == ({("date", 2): [range(3100, 3101)]}, {3300})
    book.active["XFD3400"] = 1
    book.save(path)
    with pytest.raises(UserError, match="XFD3400"):
        first_sheet(path)
