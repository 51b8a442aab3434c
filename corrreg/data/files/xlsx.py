"""xlsx and xlsm workbooks: calamine reads the values, after a scan has checked the size."""

import posixpath
import re
from collections.abc import Iterator
from datetime import date
from functools import cache, cached_property, partial
from io import BytesIO
from pathlib import Path
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

import python_calamine as calamine
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries

from corrreg.data.cells.area import Area
from corrreg.data.cells.dates import serial
from corrreg.data.cells.ranges import MAX_ROWS
from corrreg.data.files.contents import UNCALCULATED, SheetBuilder, Tab
from corrreg.data.files.limits import MAX_CHARACTERS
from corrreg.data.files.number_formats import shown_as
from corrreg.data.files.xml_parts import Element, parsed, streamed
from corrreg.data.table.facts import DAY_ZERO_1904, Block, Shown
from corrreg.errors import CellError

_Correction: TypeAlias = tuple[int, int, object]
"""The row, column and value of a number that calamine would make a date, or of a bare formula."""

_SCANNED = ("row", "sheetPr", "autoFilter", "mergeCell")
_TRUE = ("1", "true")
_column_number = cache(column_index_from_string)


def xlsx_tabs(archive: ZipFile) -> Iterator[Tab]:
    package = _Package(archive)
    parts = package.related(package.workbook, "worksheet")
    for sheet in parsed(archive, package.workbook).iterfind("{*}sheets/{*}sheet"):
        link = next(link for key, link in sheet.items() if key.endswith("}id"))
        if link in parts:
            name, is_visible = sheet.get("name", ""), sheet.get("state", "visible") == "visible"
            yield name, is_visible, partial(_read_sheet, package, name, parts[link])


class _Package:
    """The parts that a workbook's sheets share."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self._parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        (self.workbook,) = self.related("", "officeDocument").values()
        settings = parsed(archive, self.workbook).iterfind("{*}workbookPr")
        self.day_zero = DAY_ZERO_1904 * any(each.get("date1904") in _TRUE for each in settings)

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of that kind to which a part links, by their links' names."""
        folder, name = posixpath.split(part.lower().replace("\\", "/"))
        links = self._parts.get(posixpath.join(folder, "_rels", f"{name}.rels"))
        targets = {
            link.get("Id", ""): posixpath.join("/", folder, link.get("Target", "").lower())
            for link in (parsed(self.archive, links) if links else ())
            if link.get("Type", "").endswith(f"/{kind}")
        }
        found = {link: self._parts.get(posixpath.normpath(to)[1:]) for link, to in targets.items()}
        return {link: part for link, part in found.items() if part}

    @cached_property
    def formats(self) -> dict[str, Shown]:
        """The cell styles that show anything but a plain number, by their index."""
        formats = {}
        for part in self.related(self.workbook, "styles").values():
            styles = parsed(self.archive, part)
            custom = styles.iterfind("{*}numFmts/{*}numFmt")
            codes = {each.get("numFmtId"): each.get("formatCode") for each in custom}
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                number = style.get("numFmtId", "0")
                if shown := shown_as(int(number), codes.get(number)):
                    formats[str(index)] = shown
        return formats

    @cached_property
    def long_strings(self) -> set[str]:
        """The numbers of the shared strings that are too long for a cell."""
        return {
            str(index)
            for part in self.related(self.workbook, "sharedStrings").values()
            for index, string in enumerate(streamed(self.archive, part, "si"))
            if _is_long(string)
        }


def _read_sheet(package: _Package, name: str, part: str, builder: SheetBuilder) -> Area:
    corrections = list(_scan(package, part, builder))
    if not builder.filled:
        return Area([])
    top, left, bottom, right = builder.block()
    with _load(package.archive) as workbook:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    # calamine's rectangle is smaller than ours where formulas at its edge have no value.
    rows: list[list[object]] = [[None] * (right - left + 1) for _ in range(top, bottom + 1)]
    first_row, first_column = sheet.start or (top, left)
    place = slice(first_column + 1 - left, first_column + 1 - left + sheet.width)
    loaded = sheet.to_python(preserve_errors=True, empty_as_none=True)
    for row, values in zip(rows[first_row + 1 - top :], loaded, strict=False):
        row[place] = values
    for number, column, value in corrections:
        rows[number - top][column - left] = value
    return Area(rows, decode=partial(_decode, package.day_zero), top=top, left=left)


def _scan(package: _Package, part: str, builder: SheetBuilder) -> Iterator[_Correction]:
    """Measure a sheet and gather its facts, neither of which calamine does before loading it."""
    facts, number, has_filter = builder.facts, 0, False
    facts.day_zero = package.day_zero
    filters = {
        _filtered_rows(element)
        for table in package.related(part, "table").values()
        for element in parsed(package.archive, table).iterfind("{*}autoFilter")
    }
    abridge = partial(_without_plain_rows, package, builder)
    for element in streamed(package.archive, part, *_SCANNED, abridge=abridge):
        match str(element.tag).rpartition("}")[2]:
            case "row":
                number = int(element.get("r") or number + 1)
                yield from _scan_row(package, element, number, builder)
            case "sheetPr":
                has_filter = element.get("filterMode") in _TRUE
            case "autoFilter":
                filters.add(_filtered_rows(element))
            case "mergeCell":
                facts.merged.append(_block(element))
    if has_filter and not any(filters):  # An advanced filter, which keeps no range here.
        filters = {range(1, MAX_ROWS + 1)}
    # Excel does not store why a row is hidden.
    facts.filtered_rows = {row for rows in filters for row in facts.hidden_rows if row in rows}


def _scan_row(
    package: _Package, row: Element, number: int, builder: SheetBuilder
) -> Iterator[_Correction]:
    if row.get("hidden") in _TRUE:
        builder.facts.hidden_rows.add(number)
    if not (cells := list(filter(len, row))):
        return
    builder.measure(number, _column(cells[0]), _column(cells[-1]), len(cells))
    formats, long_strings = package.formats, package.long_strings
    has_more = {child.getparent() for child in row.iter("{*}f", "{*}is")}
    for cell in cells:
        shown = formats.get(cell.get("s", "0"))
        if not (shown or long_strings or cell in has_more):
            continue
        kind, stored, column = cell.get("t", "n"), cell.findtext("{*}v"), _column(cell)
        if kind in ("s", "str", "inlineStr"):
            is_long = stored in long_strings if kind == "s" else _is_long(cell)
            if is_long:
                raise builder.long_cell(number, column)
        elif not stored and cell in has_more:
            yield number, column, UNCALCULATED
        elif stored and shown and kind in ("n", "d"):
            builder.facts.add_format(shown, number, column)
            if kind == "n":
                yield number, column, float(stored)


def _without_plain_rows(package: _Package, builder: SheetBuilder, xml: bytes) -> bytes:
    """The XML with each run of plain rows cut down to its last row, which saves most parsing.

    A plain row is visible, and holds short, unformatted values within the known columns.
    """
    if not builder.columns or "0" in package.formats or package.long_strings:
        return xml
    letters, styles = "|".join(map(get_column_letter, builder.columns)), "|".join(package.formats)
    empty = r'(?:<c r="\w++"(?: s="\d++")?+/>)*+'
    cell = rf'<c r="(?:{letters})\d++"(?: s="(?!(?:{styles})")\d++")?+(?: t="\w++")?+>'
    value = r"(?:(?:<f[^<]{1,999}+(?:</f>)?+)?+<v>[^<]{1,999}+</v>|<is><t>[^<]{1,999}+</t></is>)"
    start = r'<row r="\d++"(?![^>]*hidden=.[1t])[^>/]*+>'
    row = f"{start}(?:{empty}{cell}{value}</c>)++{empty}</row>"
    rest = re.sub(f"({row})+".encode(), rb"\1", xml)
    builder.filled += xml.count(b"</c>") - rest.count(b"</c>")
    return rest


def _load(archive: ZipFile) -> calamine.CalamineWorkbook:
    """Open a stream, so that calamine goes by the content and not by the file's suffix."""
    try:
        with Path(str(archive.filename)).open("rb") as file:
            return calamine.load_workbook(file)
    except calamine.CalamineError:  # It refuses some zip headers that Python and Excel accept.
        with ZipFile(copy := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as repacked:
            for part in archive.namelist():
                repacked.writestr(part, archive.read(part))
        return calamine.load_workbook(BytesIO(copy.getvalue()))


def _decode(day_zero: float, cell: object) -> object:
    if isinstance(cell, date):  # A date stored as ISO text gets the workbook's own serial number.
        return serial(cell) - day_zero
    return CellError(cell.value) if isinstance(cell, calamine.CellError) else cell


def _column(cell: Element) -> int:
    """A cell's column, from 1. One with no address follows the cell before it."""
    steps = 0
    at: Element | None = cell
    while at is not None:
        if address := at.get("r"):
            return _column_number(address.rstrip("0123456789")) + steps
        at, steps = at.getprevious(), steps + 1
    return steps


def _block(element: Element) -> Block:
    left, top, right, bottom = range_boundaries(element.get("ref", "A1"))
    return Block(top or 1, left or 1, bottom or MAX_ROWS, right or 1)


def _filtered_rows(auto_filter: Element) -> range:
    """The rows under a filter's buttons, if it has any condition."""
    block = _block(auto_filter)
    has_condition = auto_filter.find("{*}filterColumn/*") is not None
    return range(block.top + 1, block.bottom + 1) if has_condition else range(0)


def _is_long(element: Element) -> bool:
    return sum(map(len, element.itertext())) > MAX_CHARACTERS
