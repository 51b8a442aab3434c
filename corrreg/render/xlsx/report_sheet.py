"""A document drawn as one self-contained sheet, which copies whole into another workbook.

All rows are equally high, so that the form beside the page stands on an even grid. Text that needs
more room is merged over several rows. The sheet has a column boundary wherever any table needs one.
"""

import math
from itertools import accumulate, groupby, pairwise
from typing import get_args

from corrreg.document.blocks import Block, Document, Figure, HeadingKind, Paragraph, Table
from corrreg.i18n import in_language
from corrreg.render.plots import draw_figure, figure_heights
from corrreg.render.tables import PAGE_WIDTH, tiles
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.book import Book
from corrreg.render.xlsx.charts import place
from corrreg.render.xlsx.form import write_form
from corrreg.render.xlsx.panel import Panel, add_page, rows_needed
from corrreg.render.xlsx.sheet import Styled
from corrreg.render.xlsx.store import Store
from corrreg.render.xlsx.table import CellRow, lay_out
from corrreg.render.xlsx.text import POINTS_PER_UNIT, text_height
from corrreg.render.xlsx.theme import Style

ROW_HEIGHT = 15

_FIRST_SCREEN_ROWS = 29  # Calc on a screen of 1366 × 768
_MOST_ROWS_ON_A_PAGE = 43
_COLUMNS_FOR_THE_FORM = 16

_PROSE = theme.BODY.but(size=10.5)
_NOTE = theme.NOTE.but(size=9)
_STYLES = {
    "section": theme.HEADING,
    "appendix": theme.HEADING,
    "subsection": theme.SUBHEADING,
    "text": _PROSE,
    "warning": _PROSE.but(fill=theme.PALE_ORANGE, box=theme.WHITE),
    "equation": _PROSE.but(italic=True, indent=1),
    "note": _NOTE,
    "formula": _NOTE.but(colour=theme.INK),
}


def render_sheet(document: Document, sheet_name: str, day_offset: int = 0) -> bytes:
    """An xlsx file whose one sheet is the document, with its form to the right of the page.

    `day_offset` is subtracted from dates. It is 1462 for a sheet that will be copied into a
    workbook of the 1904 date system.
    """
    with in_language(document.language):
        return _workbook(document, sheet_name, day_offset).to_bytes()


def _workbook(document: Document, sheet_name: str, day_offset: int) -> Book:
    blocks: list[Block] = []
    for block in document.blocks:
        blocks += tiles(block) if isinstance(block, Table) else [block]
    tables = {i: lay_out(one, day_offset) for i, one in enumerate(blocks) if isinstance(one, Table)}
    edges = {edge for rows in tables.values() for row in rows for edge in row}
    edges |= {0, PAGE_WIDTH // 2, PAGE_WIDTH}
    widths = [right - left for left, right in pairwise(sorted(edges))]

    book = Book(document.title)
    page = add_page(book, sheet_name, widths, ROW_HEIGHT)
    store = Store(page.sheet, len(edges) + _COLUMNS_FOR_THE_FORM, day_offset=day_offset)
    page.text(document.title, theme.TITLE.but(size=15))
    if document.subtitle:
        page.text(document.subtitle, theme.NOTE)
    for index, block in enumerate(blocks):
        match block:
            case Paragraph(text, kind):
                if kind in ("note", "formula"):
                    page.sheet.keep_with_next(page.row - 1)
                _write_text(page, text, _STYLES[kind])
                if kind in get_args(HeadingKind):
                    page.sheet.keep_with_next(page.row - 1)
            case Table():
                _write_table(page, block, tables[index])
            case Figure():
                page.gap(index - 1 in tables)
                _write_figure(page, block, store)
    write_form(page.sheet, store, document.form, len(widths) + 2)
    return book


def _write_text(page: Panel, text: str, style: Style) -> None:
    """Write any text across the page, with some room above and below it."""
    if text:
        page.text(text, style, rows=math.ceil(text_height(text, style, PAGE_WIDTH) / ROW_HEIGHT))


def _write_table(page: Panel, table: Table, rows: list[CellRow]) -> None:
    """A table that is longer than a page is written in parts, each under the titles."""
    titles, *body = rows
    parts = _split_into_pages(body)
    for part in parts:
        with page.together():
            if table.caption and part is parts[0]:
                _write_text(page, table.caption, theme.SUBHEADING)
            else:
                page.gap()
            for row in [titles, *part[:-1], *map(_underlined, part[-1:])]:
                page.line(row.values(), spans=[len(span) for span in _columns(page, *row)])
            if part is parts[-1]:
                _write_text(page, table.note, _NOTE)


def _write_figure(page: Panel, figure: Figure, store: Store) -> None:
    """A figure is made lower than usual if that brings all of it onto the first screen."""
    least, usual = (math.ceil(height / ROW_HEIGHT) for height in figure_heights(figure))
    room = _FIRST_SCREEN_ROWS + 1 - page.row
    rows = max(least, min(usual, room)) if room > 0 else usual
    size = PAGE_WIDTH * POINTS_PER_UNIT, rows * ROW_HEIGHT
    charts, caption = draw_figure(figure, [store] * len(figure.charts), size)
    ends = [PAGE_WIDTH * number // len(charts) for number in range(1, len(charts) + 1)]
    for chart, columns in zip(charts, _columns(page, *ends), strict=True):
        place(page.sheet, chart, figure.caption, row=page.row, rows=rows, columns=columns)
    with page.together():
        page.gap(rows)
        _write_text(page, caption, _NOTE)


def _columns(page: Panel, *ends: int) -> list[range]:
    """The sheet's columns for each of some things side by side, which end at these positions."""
    edges = list(accumulate(page.widths, initial=0))
    return [range(*pair) for pair in pairwise(1 + edges.index(end) for end in (0, *ends))]


def _underlined(row: CellRow) -> CellRow:
    return {end: Styled(cell.value, cell.style.but(rule=theme.NAVY)) for end, cell in row.items()}


def _split_into_pages(rows: list[CellRow]) -> list[list[CellRow]]:
    """The rows in the fewest parts that each fit on a page, all about equally high."""
    tops = list(accumulate(map(_height, rows), initial=0))
    count = math.ceil(tops[-1] / _MOST_ROWS_ON_A_PAGE)
    parts = groupby(zip(tops, rows, strict=False), lambda placed: placed[0] * count // tops[-1])
    return [[row for _top, row in part] for _number, part in parts] or [[]]


def _height(row: CellRow) -> int:
    """How many of the sheet's rows a table's row takes."""
    ends = pairwise([0, *row])
    return max(rows_needed(row[right], right - left, ROW_HEIGHT) for left, right in ends)
