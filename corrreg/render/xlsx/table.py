"""A table laid out as rows of cells across the page."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

from corrreg.document.blocks import Table
from corrreg.render.tables import BODY, GRID, PAGE_WIDTH, column_widths, columns_of, on_grid
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.entries import FigureCell, figure_cells
from corrreg.render.xlsx.sheet import Styled
from corrreg.render.xlsx.text import text_width

CellRow: TypeAlias = dict[int, Styled]
"""A row's cells from left to right. The key of each is the position of its right end."""

_HEAD = BODY.but(bold=True, colour=theme.NAVY, fill=theme.PALE_BLUE, rule=theme.NAVY)
_EMPTY = Styled(None, BODY)
_CELL_PADDING = 0.6
_FIGURE_SCALE = 0.9  # A figure never wraps, so it needs none of the slack allowed for text.


def lay_out(table: Table, day_offset: int) -> list[CellRow]:
    """The row of titles and then the table's rows. Each reaches across the page, for its rules.

    An interval takes three cells side by side. If the page has no room for that, it is one text.
    """
    columns = columns_of(table)
    figures = [[figure_cells(entry, day_offset) for entry in one.entries] for one in columns]
    parts = list(map(_part_widths, figures))
    split = [
        column._replace(least=max(column.least, on_grid(sum(widths))))
        for column, widths in zip(columns, parts, strict=True)
    ]
    is_split = columns[0].for_labels + sum(column.least for column in split[1:]) <= PAGE_WIDTH
    edges = accumulate(column_widths(split if is_split else columns), initial=0)

    titles: CellRow = {}
    rows: list[CellRow] = [{} for _row in table.rows]
    for index, (left, right) in enumerate(pairwise(edges)):
        column, inner = columns[index], _inner_edges(parts[index], left, right)
        title, *texts = column.fitted(right - left)
        indent = int(index > 0 and column.alignment == "left")
        titles[right] = Styled(title, _HEAD.but(align=column.alignment, indent=indent))
        for row, given, text, cells in zip(rows, table.rows, texts, figures[index], strict=True):
            if cells and (is_split or not inner):
                # The last of several numbers takes the remaining parts. A lone one does not.
                ends = [*inner[: max(len(cells) - 1, 1)], right]
                row.update(zip(ends, [*cells, _EMPTY], strict=False))
            elif not index:  # The label of a group of rows may run across the table.
                label = Styled(text or None, BODY.but(indent=int(given.is_indented)))
                row[right if given.entries else PAGE_WIDTH] = label
            elif given.entries:
                row[right] = Styled(text or None, BODY.but(align=column.alignment, indent=indent))
    titles.setdefault(PAGE_WIDTH, Styled(None, _HEAD))
    for row in rows:
        row.setdefault(PAGE_WIDTH, _EMPTY)
    return [titles, *rows]


def _part_widths(column: Sequence[Sequence[FigureCell]]) -> list[int]:
    """The widths of the narrow columns that hold the first, second and third numbers."""
    widths = [0] * max(map(len, column), default=0)
    for cells in sorted(column, key=len, reverse=True):
        for index, cell in enumerate(cells):
            needed = math.ceil(_FIGURE_SCALE * text_width(cell.text, cell.style) + _CELL_PADDING)
            if 0 < index == len(cells) - 1:  # The last number takes all the remaining parts.
                widths[-1] += max(0, needed - sum(widths[index:]))
            else:
                widths[index] = max(widths[index], needed)
    return widths


def _inner_edges(parts: list[int], left: int, right: int) -> list[int]:
    """The boundaries between a column's parts. The first and the last part share its spare room."""
    if len(parts) < 2:
        return []
    spare = (right - left - sum(parts)) // 2
    first = left + parts[0] + spare
    # The first boundary moves onto the grid if there is room, so that tables can share it.
    nearest = GRID * round(first / GRID)
    return list(
        accumulate(parts[1:-1], initial=nearest if abs(nearest - first) <= spare else first)
    )
