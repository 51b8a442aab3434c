"""A sheet's cells, the heights of its rows, and where its pages break."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from corrreg.errors import CellError
from corrreg.i18n import clipped
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.patches import set_style
from corrreg.render.xlsx.text import POINTS_PER_UNIT, printable
from corrreg.render.xlsx.theme import Style

_USUAL_ROW, _TALLEST_ROW = 18, 409  # in points
_LONGEST_TEXT = 32_767
_MARGIN_INCHES = 0.6
# The size of A4 between the margins, in points, less a little because printers differ.
_PAGE_SIZES = {"portrait": (508, 725), "landscape": (755, 490)}


@dataclass(frozen=True)
class Formula:
    """A formula, such as `Formula("=A1*2")`. Plain text never becomes one.

    `sample` is the longest text that it can show, which decides how much room it gets.
    """

    text: str
    sample: str = ""


Value: TypeAlias = float | str | Formula | CellError | None


@dataclass(frozen=True)
class Styled:
    """A value with its own style."""

    value: Value
    style: Style


class Sheet:
    """A worksheet. Its first columns, of the given widths, are printed down to just above `row`.

    Rows and columns count from 1. With a `row_height`, rows do not grow to fit their text.
    """

    orientation: Literal["portrait", "landscape"] = "portrait"

    def __init__(
        self, worksheet: Worksheet, widths: Sequence[float], row_height: float | None
    ) -> None:
        self.worksheet = worksheet
        self.widths = list(widths)
        self.row_height = row_height
        self.row = 1
        self.formula_cells: list[Any] = []
        self._kept_with_next: set[int] = set()
        self._known_styles: dict[Style, Any] = {}
        worksheet.sheet_view.showGridLines = False
        for column, width in enumerate(widths, 1):
            worksheet.column_dimensions[get_column_letter(column)].width = width

    def put(
        self,
        row: int,
        column: int,
        value: Value,
        style: Style = theme.BODY,
        *,
        span: int = 1,
        down: int = 1,
    ) -> str:
        """Write a cell, merged over `span` columns and `down` rows, and return its address."""
        cell: Any = self.worksheet.cell(row, column)
        set_style(cell, style, self._known_styles)
        if isinstance(value, Formula):
            cell.value = "=" + value.text.removeprefix("=")
            self.formula_cells.append(cell)
        elif isinstance(value, CellError):
            cell.value = value.code
        elif isinstance(value, str):
            # Excel reads _x0041_ as an escaped "A", unless its underscore is itself escaped.
            escaped = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", printable(value))
            cell.value = clipped(escaped, _LONGEST_TEXT)
            cell.data_type = "s"
            if value.startswith(("=", "+", "-", "@")):
                cell.quotePrefix = True  # It then stays text even after someone edits the cell.
        else:
            cell.value = value if value is None or math.isfinite(value) else "#NUM!"
        if span * down > 1:
            self._merge(CellRange(None, column, row, column + span - 1, row + down - 1), style)
        return str(cell.coordinate)

    def set_height(self, row: int, points: float) -> None:
        self.worksheet.row_dimensions[row].height = min(points, _TALLEST_ROW)

    def keep_with_next(self, *rows: int) -> None:
        """Forbid a page break after each of these rows."""
        self._kept_with_next.update(rows)

    def reference(self, row: int, column: int, rows: int = 1) -> str:
        """An absolute reference, with the sheet's name, to `rows` cells down from this one."""
        letter = get_column_letter(column)
        cells = f"${letter}${row}" + (f":${letter}${row + rows - 1}" if rows > 1 else "")
        return f"{quote_sheetname(self.worksheet.title)}!{cells}"

    def set_up_printing(self) -> None:
        """Fix the rows' heights, and print what is on the page on A4, one page wide."""
        sheet = self.worksheet
        for row in range(1, max(self.row, sheet.max_row + 1)):
            self.set_height(row, sheet.row_dimensions[row].height or self.row_height or _USUAL_ROW)
        sheet.print_area = f"A1:{get_column_letter(len(self.widths))}{max(self.row - 1, 1)}"
        sheet.page_setup.paperSize = 9  # A4
        sheet.page_setup.orientation = self.orientation
        sheet.page_setup.fitToHeight = 0
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        margins = sheet.page_margins
        margins.left = margins.right = margins.top = _MARGIN_INCHES
        margins.bottom, margins.footer = _MARGIN_INCHES + 0.1, 0.35
        sheet.oddFooter.center.text = "&P / &N"  # type: ignore[union-attr]
        sheet.row_breaks.brk = [Break(id=row) for row in self._page_ends()]

    @property
    def page_height(self) -> float:
        """The height in points of the rows that fit on a page scaled to the paper's width."""
        width, height = _PAGE_SIZES[self.orientation]
        return height * max(1, sum(self.widths) * POINTS_PER_UNIT / width)

    def _page_ends(self) -> Iterator[int]:
        """The last row of each page: the lowest that fits and is not kept with the next."""
        heights = {row: self.worksheet.row_dimensions[row].height for row in range(1, self.row)}
        room, top, used = self.page_height, 1, 0.0
        for row, height in heights.items():
            used += height
            if used > room:
                end = max(set(range(top, row)) - self._kept_with_next, default=row - 1)
                yield end
                top = end + 1
                used = sum(heights[moved] for moved in range(top, row + 1))

    def _merge(self, cells: CellRange, style: Style) -> None:
        """Merge the cells, and give each its border. openpyxl's `merge_cells` is much slower."""
        self.worksheet.merged_cells.ranges.add(cells)
        if style.rule or style.box:
            border = Style(rule=style.rule, box=style.box)
            for row, column in list(cells.cells)[1:]:
                set_style(self.worksheet.cell(row, column), border, self._known_styles)


def shown(value: Value) -> str:
    """The text that decides how much room a value needs. A number needs one line."""
    if isinstance(value, Formula):
        return value.sample
    return value if isinstance(value, str) else ""
