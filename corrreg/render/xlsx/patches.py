"""All uses of openpyxl's private fields, and all repairs to the XML that it writes.

Each docstring gives the reason for its patch. Check them when openpyxl is upgraded.
"""

import re
from copy import copy
from functools import cache
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from lxml import etree
from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.styles import Font
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.writer.excel import ExcelWriter
from python_calamine import CalamineWorkbook

from corrreg.render.xlsx import theme

# Microsoft's validator wants these parts of a font first, which is not where openpyxl writes them.
_FIRST_IN_A_FONT = ("b", "i", "strike", "u", "vertAlign", "sz", "color")
Font.__elements__ = tuple(dict.fromkeys((*_FIRST_IN_A_FONT, *Font.__elements__)))


def set_default_font(workbook: Workbook) -> None:
    """openpyxl's default font has a theme colour, and there is no public way to replace it."""
    font, private = theme.cell_attributes(theme.BODY)["font"], vars(workbook)
    private["_fonts"] = IndexedList([font])
    private["_named_styles"]["Normal"].font = font


def set_style(cell: Any, style: theme.Style, known: dict[theme.Style, Any]) -> None:
    """openpyxl hashes every part of a style at each assignment, so we reuse those `known` to it."""
    if style not in known:
        for name, attribute in theme.cell_attributes(style).items():
            setattr(cell, name, attribute)
        known[style] = cell._style
    cell._style = copy(known[style])


class _Drawing(SpreadsheetDrawing):
    """openpyxl has no way to give a chart alternative text."""

    __elements__ = SpreadsheetDrawing.__elements__  # Its metaclass does not inherit these.

    def _chart_frame(self, number: int) -> Any:
        frame = super()._chart_frame(number)  # type: ignore[misc]
        frame.nvGraphicFramePr.cNvPr.descr = self.charts[number - 1].description
        return frame


class _Writer(ExcelWriter):
    """openpyxl's writer puts each sheet in a temporary file, and crashes if the disk is full."""

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = _Drawing()
        ws._drawing.charts = ws._charts
        writer = WorksheetWriter(ws, xml := BytesIO())
        writer.write()
        ws._rels = vars(writer)["_rels"]
        vars(self)["_archive"].writestr(ws.path[1:], xml.getvalue())
        self.manifest.append(ws)


def saved(workbook: Workbook) -> bytes:
    _Writer(workbook, ZipFile(content := BytesIO(), "w")).save()
    return content.getvalue()


def allow_numbers_as_text(parts: dict[str, bytes]) -> None:
    """openpyxl cannot write `ignoredErrors`, which belongs just before a sheet's drawing."""
    ignored = (
        b'<ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1" '
        b'twoDigitTextYear="1"/></ignoredErrors>'
    )
    for name in filter(re.compile(r"xl/worksheets/sheet\d+\.xml").fullmatch, parts):
        parts[name] = re.sub(b"(?=<drawing |</worksheet>)", ignored, parts[name], count=1)


def complete_charts(parts: dict[str, bytes], xlsx: bytes) -> None:
    """openpyxl stores no values in a chart, but previews and Word draw it from those."""

    @cache
    def rows(name: str) -> list[list[Any]]:
        workbook = CalamineWorkbook.from_filelike(BytesIO(xlsx))
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        return sheet.to_python(skip_empty_area=False)

    for name in filter(re.compile(r"xl/charts/chart\d+\.xml").fullmatch, parts):
        chart = etree.fromstring(parts[name])
        for source in chart.iter("{*}numRef", "{*}strRef"):
            cells = CellRange(source.findtext("{*}f", ""))
            table = rows(str(cells.title).replace("''", "'"))
            _store(source, [table[row - 1][column - 1] for row, column in cells.cells])
        # It also drops what Excel requires of a label's format, and what keeps a label on one line.
        for number_format in chart.iterfind(".//{*}dLbls/{*}numFmt"):
            number_format.set("sourceLinked", "0")
        for text_box in chart.iterfind(".//{*}dLbls/{*}txPr/{*}bodyPr"):
            text_box.set("wrap", "none")
        parts[name] = etree.tostring(chart, encoding="utf-8")


def chart_xml(chart: Any, xlsx: bytes) -> Any:
    """The XML of a chart that is on no sheet, with a copy of the values that it plots."""
    parts = {"xl/charts/chart1.xml": etree.tostring(chart._write())}
    complete_charts(parts, xlsx)
    return etree.fromstring(parts["xl/charts/chart1.xml"])


def _store(source: Any, values: list[Any]) -> None:
    namespace = f"{{{etree.QName(source).namespace}}}"
    stored = etree.SubElement(source, source.tag.replace("Ref", "Cache"))
    etree.SubElement(stored, f"{namespace}ptCount", val=str(len(values)))
    for index, value in enumerate(values):
        if value != "":  # An empty cell and #N/A are both read as "".
            point = etree.SubElement(stored, f"{namespace}pt", idx=str(index))
            etree.SubElement(point, f"{namespace}v").text = str(value)
