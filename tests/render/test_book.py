from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from corrreg.errors import CellError
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.book import Book
from corrreg.render.xlsx.charts import Axis, Series, bars, scatter
from corrreg.render.xlsx.panel import add_page
from corrreg.render.xlsx.sheet import Formula
from tests.support.ooxml import assert_valid, own_faults, validator_faults

AWKWARD = ["=1+1", "#N/A", "+48 000", "@home", "_x0041_", "<b>&amp;", "007"]


def sample_book():
    book = Book("Sample")
    page = add_page(book, "It's a/b: a name that is much too long for Excel", [15] * 6)
    for row in ["label", "x", "y"], ["a", 1, 2], ["b", 2, Formula("=B3*2.5")]:
        page.line(row)
    labels, x, y = (page.sheet.reference(2, column, 2) for column in (1, 2, 3))
    points = [Series(x, y, "points"), Series(x, y, look="dash")]
    page.chart(scatter(Axis("x"), Axis("y"), points, title="Title"), "Two <points>", 15)
    page.chart(bars(Axis("label"), Axis("y"), [Series(labels, y)]), "Two bars", 15)
    book.define("data_x", x)
    return book.to_bytes(calculate=True)


def reopened(book):
    return load_workbook(BytesIO(book.to_bytes())).active


def test_a_book_is_valid_repeatable_and_calculated():
    content = sample_book()

    assert_valid(content)
    assert content == sample_book()
    assert load_workbook(BytesIO(content), data_only=True).active["C3"].value == 5


def test_text_stays_text_in_calc(calc, tmp_path):
    book = Book()
    sheet = add_page(book, "Text", [20])
    for value in [*AWKWARD, "a\x00b\ufffe", CellError("#N/A"), float("nan")]:
        sheet.line([value])
    (tmp_path / "text.xlsx").write_bytes(book.to_bytes())

    values = list(calc.recalculated(tmp_path / "text.xlsx")["Text"].values())

    assert values == [*AWKWARD, "a b ", CellError("#N/A"), CellError("#NUM!")]


@given(st.text(st.characters(), min_size=1))
def test_any_text_can_be_saved(text):
    book = Book(text)
    add_page(book, text, [20]).line([text])

    assert reopened(book)["A1"].data_type == "s"


@pytest.mark.parametrize(
    "sentence",
    [
        "The width of a wide window may mean more warm mammals. ",
        "Коефициентът на множествена детерминация между защитените променливи. ",
        "Współczynnik korelacji między zmiennymi, po uwzględnieniu pozostałych. ",
        "MEAN_WAIST_CM_MEASURED_AT_ADMISSION_0123456789 ",
    ],
)
def test_rows_are_as_high_as_calc_would_make_them(calc, tmp_path, sentence):
    book = Book()
    sheet = add_page(book, "Text", [30])
    for style in (theme.BODY, theme.NOTE, theme.TABLE_HEAD):
        for length in range(20, 400, 37):
            sheet.line([(sentence * 10)[:length]], style)
    (tmp_path / "text.xlsx").write_bytes(book.to_bytes())

    with calc.open(tmp_path / "text.xlsx") as opened:
        for index in range(sheet.row - 1):
            row = opened.range(f"A{index + 1}").Rows.getByIndex(0)
            ours = row.Height
            row.OptimalHeight = True
            assert ours >= row.Height


def test_a_page_never_ends_on_a_heading_or_inside_a_table():
    book = Book()
    sheet = add_page(book, "Pages", [45, 45])
    for _ in range(33):
        sheet.text("One line.")
    sheet.heading("A heading")
    heading = sheet.row - 1
    with sheet.together():
        for row in range(11):
            sheet.line([row, row])

    assert [page.id for page in reopened(book).row_breaks.brk] == [heading - 1]


@pytest.mark.parametrize(
    ("part", "old", "new", "fault"),
    [
        ("xl/worksheets/sheet1.xml", b"<v>1</v>", b"<v>nan</v>", "holds nan"),
        ("xl/worksheets/sheet1.xml", b"B3*2.5", b"SUM(B3", "bad syntax"),
        ("xl/worksheets/sheet1.xml", b"B3*2.5", b"RANK.AVG(B3,B2:B3)", "_xlfn"),
        ("xl/worksheets/sheet1.xml", b"B3*2.5", b'"%s"' % (b"a" * 256), "255"),
        ("xl/worksheets/sheet1.xml", b'r="B2"', b'r="A2"', "twice"),
        ("xl/charts/chart1.xml", b'<delete val="0"', b'<delete val="1"', "hide an axis"),
        ("xl/drawings/drawing1.xml", b"Two bars", b"", "alternative text"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_checks_notice_planted_faults(part, old, new, fault):
    assert fault in str(own_faults(damaged_book(part, old, new)))


def test_the_validator_notices_a_planted_fault(hosts):
    damaged = damaged_book("xl/charts/chart1.xml", b"lineMarker", b"wavy")
    assert "wavy" in str(validator_faults(damaged))


def damaged_book(part, old, new):
    damaged = BytesIO()
    with ZipFile(BytesIO(sample_book())) as source, ZipFile(damaged, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, content.replace(old, new) if name == part else content)
    return damaged.getvalue()
