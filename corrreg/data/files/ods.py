"""OpenDocument workbooks. calamine is not used, as it expands every repeated row in memory."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import groupby
from zipfile import ZipFile

from corrreg.data.cells.area import Area
from corrreg.data.cells.dates import serial
from corrreg.data.cells.ranges import MAX_ROWS
from corrreg.data.files.contents import UNCALCULATED, Cell, SheetBuilder, Tab
from corrreg.data.files.xml_parts import Element, streamed
from corrreg.data.table.facts import Block, Facts, Shown
from corrreg.errors import CellError

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_SECONDS = (86400, 3600, 60, 1)


def ods_tabs(archive: ZipFile) -> Iterator[Tab]:
    hidden_styles: set[str | None] = set()
    day_zero = 0.0
    elements = streamed(archive, "content.xml", "style", "null-date", "table-row")
    tables = groupby(elements, lambda element: next(element.iterancestors(f"{_TABLE}table"), None))
    for table, group in tables:
        if table is None:
            for element in group:
                if date := element.get(f"{_TABLE}date-value"):
                    day_zero = serial(datetime.fromisoformat(date))
                elif element.find(f"*[@{_TABLE}display='false']") is not None:
                    hidden_styles.add(element.get(f"{_STYLE}name"))
        elif name := table.get(f"{_TABLE}name"):
            is_visible = table.get(f"{_TABLE}style-name", "") not in hidden_styles
            yield name, is_visible, partial(_read_sheet, group, day_zero)


def _read_sheet(rows: Iterator[Element], day_zero: float, builder: SheetBuilder) -> Area:
    facts, number = builder.facts, 1
    facts.day_zero = day_zero
    for row in rows:
        height = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        numbers = range(number, min(number + height, MAX_ROWS + 1))
        if (visibility := row.get(f"{_TABLE}visibility", "visible")) != "visible":
            facts.hidden_rows.update(numbers)
        if visibility == "filter":
            facts.filtered_rows.update(numbers)
        builder.add_row(number, _cells(row, number, facts), height)
        number += height
    return builder.area()


def _cells(row: Element, number: int, facts: Facts) -> Iterator[Cell]:
    """The cells that hold something. Any merged ones are added to the facts."""
    column = 1
    for cell in row:
        width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if down := cell.get(f"{_TABLE}number-rows-spanned"):
            across = int(cell.get(f"{_TABLE}number-columns-spanned", 1))
            facts.merged.append(Block(number, column, number + int(down) - 1, column + across - 1))
        value, shown = _content(cell, facts.day_zero)
        if value is not None:
            yield from ((each, value, shown) for each in range(column, column + width))
        column += width


def _content(cell: Element, day_zero: float) -> tuple[object, Shown | None]:
    formula = cell.get(f"{_TABLE}formula")
    if formula in ("of:=TRUE()", "of:=FALSE()"):  # Calc saves Excel's TRUE and FALSE as numbers.
        return formula == "of:=TRUE()", None
    match cell.get(_CALC_TYPE) or cell.get(f"{_OFFICE}value-type"):
        case "percentage":
            return float(cell.attrib[f"{_OFFICE}value"]), "percent"
        case "float" | "currency":
            text = cell[-1].text or "" if len(cell) else ""
            is_padded = len(text) > 1 and text[0] == "0" and text.isdigit()
            return float(cell.attrib[f"{_OFFICE}value"]), len(text) if is_padded else None
        case "date":
            moment = datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"])
            return serial(moment) - day_zero, "date"
        case "time":
            return _days(cell.attrib[f"{_OFFICE}time-value"]), "time"
        case "boolean":
            return cell.get(f"{_OFFICE}boolean-value") == "true", None
        case "error":
            return CellError(_text(cell)), None
        case None if not len(cell):
            return UNCALCULATED if formula else None, None
    return cell.get(f"{_OFFICE}string-value") or _text(cell) or None, None


def _days(duration: str) -> float:
    """An ISO 8601 duration, such as PT30H15M00S, in days."""
    match = _DURATION.fullmatch(duration)
    if not match:
        raise ValueError(f"'{duration}' is not a duration")
    sign, *parts = match.groups("0")
    days = sum(float(part) * size for part, size in zip(parts, _SECONDS, strict=True)) / 86400
    return -days if sign else days


def _text(cell: Element) -> str:
    """The cell's own paragraphs, without those of its comment."""
    for space in cell.iter(f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        space.text = " "
    return "\n".join("".join(line.itertext()) for line in cell.iterchildren(f"{_TEXT}p"))
