"""Excel 97 to 2003 workbooks, through xlrd."""

from collections.abc import Iterator
from functools import partial
from io import StringIO

import xlrd

from corrreg.data.cells.area import Area
from corrreg.data.files.contents import Cell, SheetBuilder, Tab
from corrreg.data.files.number_formats import shown_as
from corrreg.data.table.facts import DAY_ZERO_1904, Block, Shown
from corrreg.errors import CellError


def xls_tabs(content: bytes) -> Iterator[Tab]:
    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True}
    with xlrd.open_workbook(file_contents=content, logfile=StringIO(), **options) as book:
        for sheet in book:
            yield sheet.name, not sheet.visibility, partial(_read_sheet, book, sheet)


def _read_sheet(book: xlrd.Book, sheet: xlrd.sheet.Sheet, builder: SheetBuilder) -> Area:
    codes = {number: each.format_str for number, each in book.format_map.items()}
    formats = [shown_as(style.format_key, codes.get(style.format_key)) for style in book.xf_list]
    for number, row in enumerate(sheet.get_rows(), 1):
        builder.add_row(number, _cells(row, formats))
    facts = builder.facts
    facts.day_zero = DAY_ZERO_1904 * book.datemode
    facts.merged = [Block(r + 1, c + 1, end, right) for r, end, c, right in sheet.merged_cells]
    facts.hidden_rows = {index + 1 for index, row in sheet.rowinfo_map.items() if row.hidden}
    # The format keeps a filter's range as a hidden name, and not why a row is hidden.
    for name in book.name_map.get("_filterdatabase", ()):
        if name.scope == sheet.number and name.result and name.result.kind == xlrd.oREF:
            _, top, bottom, _, _ = name.area2d(clipped=False)
            facts.filtered_rows |= {row for row in facts.hidden_rows if top + 1 < row <= bottom}
    return builder.area()


def _cells(row: list[xlrd.sheet.Cell], formats: list[Shown | None]) -> Iterator[Cell]:
    for column, cell in enumerate(row, 1):
        match cell.ctype:
            case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
                yield column, cell.value, formats[cell.xf_index]
            case xlrd.XL_CELL_TEXT:
                yield column, cell.value, None
            case xlrd.XL_CELL_BOOLEAN:
                yield column, bool(cell.value), None
            case xlrd.XL_CELL_ERROR:
                yield column, CellError(xlrd.error_text_from_code.get(cell.value, "#N/A")), None
