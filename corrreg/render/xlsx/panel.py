"""Panels: columns of a sheet that are written from top to bottom.

A page is one panel across its sheet. Panels that stand side by side share the sheet's rows, so
there all rows are equally high, and long text is merged over several.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate, pairwise, repeat

from openpyxl.utils import get_column_letter

from corrreg.render.xlsx import charts, theme
from corrreg.render.xlsx.book import Book
from corrreg.render.xlsx.sheet import Sheet, Styled, Value, shown
from corrreg.render.xlsx.text import text_height
from corrreg.render.xlsx.theme import Style

_ROW_HEIGHT, _TITLE_HEIGHT = 15.75, 25.5
_GUTTER = 2
SCREEN_WIDTH, PHONE_WIDTH = 162, 48  # in characters, for Calc at 1366 × 768 and an upright phone
_TITLE = theme.TITLE.but(size=16, align="left").one_line()
HEADING = theme.HEADING.but(size=12, align="left").one_line()


@dataclass(frozen=True)
class Place:
    """A range that is one column wide and `rows` high."""

    sheet: Sheet
    row: int
    column: int
    rows: int = 1

    @property
    def reference(self) -> str:
        return self.sheet.reference(self.row, self.column, self.rows)

    def address(self, part: str = "all") -> str:
        """The address of the range for "all", or of one of its cells for "1", "2" and so on."""
        letter = get_column_letter(self.column)
        if self.rows == 1:
            return f"${letter}${self.row}" if part.isdigit() else f"{letter}{self.row}"
        if part == "all":
            return f"{letter}${self.row}:{letter}${self.row + self.rows - 1}"
        return f"{letter}{self.row + int(part) - 1}"


class Panel:
    """Neighbouring columns with a cursor of their own, `row`, at their first unused row."""

    def __init__(self, sheet: Sheet, column: int, widths: Sequence[float]) -> None:
        self.sheet = sheet
        self.column = column
        self.widths = list(widths)
        self.row = self._top = 2  # The first row is for titles.
        self.text_span = sum(edge <= PHONE_WIDTH for edge in accumulate(widths)) or 1

    @property
    def rows_on_page(self) -> int:
        return 1 + int((self.sheet.page_height - _TITLE_HEIGHT) / _ROW_HEIGHT)

    def line(
        self,
        entries: Iterable[Value | Styled],
        style: Style = theme.TABLE_CELL,
        *,
        spans: Sequence[int] = (),
        rows: int = 0,
    ) -> list[Place]:
        """Write entries side by side, over `rows` rows or with as much room as they need."""
        cells = [entry if isinstance(entry, Styled) else Styled(entry, style) for entry in entries]
        spans = [spans[index] if index < len(spans) else 1 for index in range(len(cells))]
        edges = list(accumulate(spans, initial=0))
        widths = [sum(self.widths[left:right]) for left, right in pairwise(edges)]
        if self.sheet.row_height:
            rows = rows or max(map(rows_needed, cells, widths, repeat(self.sheet.row_height)))
        else:
            rows = 1
            self.sheet.set_height(self.row, max(map(_height, cells, widths)))
        places = [Place(self.sheet, self.row, self.column + left) for left in edges[:-1]]
        for cell, place, span in zip(cells, places, spans, strict=True):
            self.sheet.put(self.row, place.column, cell.value, cell.style, span=span, down=rows)
        self._advance(rows)
        return places

    def text(self, value: Value, style: Style = theme.BODY, *, rows: int = 0) -> Place:
        """Write text across the panel. It wraps after `text_span` columns, which suit a phone."""
        span = self.text_span if style.wrap else len(self.widths)
        style = style.but(align=style.align or "left")
        return self.line([value], style, spans=[span], rows=rows)[0]

    def note(self, text: Value) -> Place:
        return self.text(text, theme.NOTE.but(size=9))

    def title(self, text: Value, style: Style = _TITLE) -> None:
        """Write the panel's title in the sheet's first row, above where the cursor starts."""
        self.sheet.put(1, self.column, text, style, span=len(self.widths))

    def heading(self, text: Value) -> None:
        """Write a heading, after an empty row unless it is the first thing in the panel."""
        if self.row > self._top:
            self.gap()
        self.sheet.keep_with_next(self.row)
        self.text(text, HEADING)

    def gap(self, rows: int = 1) -> None:
        self.row += rows

    def chart(self, chart: charts.Chart, description: str, rows: int, *, indent: int = 0) -> None:
        """Put a chart across the panel, leaving its first `indent` columns free."""
        columns = range(self.column + indent, self.column + len(self.widths))
        charts.place(self.sheet, chart, description, row=self.row, rows=rows, columns=columns)
        self._advance(rows)

    def start_at(self, row: int) -> None:
        """Move the cursor to a row, and treat that row as the top of the panel."""
        self.row = self._top = row

    @contextmanager
    def together(self) -> Iterator[None]:
        """Keep the rows written inside the block on one page, if they fit on one."""
        first = self.row
        yield
        self.sheet.keep_with_next(*range(first, self.row - 1))

    def _advance(self, rows: int) -> None:
        self.sheet.keep_with_next(*range(self.row, self.row + rows - 1))
        self.row += rows
        self.sheet.row = max(self.sheet.row, self.row)


def add_page(
    book: Book, name: str, widths: Sequence[float], row_height: float | None = None
) -> Panel:
    """Add a sheet that is one panel, with text across all of it. About 90 wide fills A4."""
    page = Panel(book.add_sheet(name, widths, row_height), 1, widths)
    page.text_span = len(widths)
    page.start_at(1)
    return page


def add_panels(book: Book, name: str, *widths: Sequence[float]) -> list[Panel]:
    """Add a sheet with a panel for each set of widths."""
    all_widths = [width for panel in widths for width in (_GUTTER, *panel)][1:]
    sheet = book.add_sheet(name, all_widths, _ROW_HEIGHT)
    sheet.orientation = "landscape"
    sheet.set_height(1, _TITLE_HEIGHT)
    starts = (1 + sum(len(panel) + 1 for panel in widths[:index]) for index in range(len(widths)))
    return [Panel(sheet, start, panel) for start, panel in zip(starts, widths, strict=True)]


def level(panels: Sequence[Panel]) -> None:
    """Move every panel's cursor below the longest panel, and allow a page break only there."""
    sheet, top = panels[0].sheet, min(panel._top for panel in panels)
    sheet.keep_with_next(*range(top, sheet.row))
    for panel in panels:
        panel.start_at(sheet.row + 1)


def rows_needed(cell: Styled, width: float, row_height: float) -> int:
    """How many rows of this height show a cell's text, which may use up its 3 points of padding."""
    return math.ceil((_height(cell, width) - 3) / row_height) if cell.style.wrap else 1


def _height(cell: Styled, width: float) -> float:
    return text_height(shown(cell.value), cell.style, width)
