"""Finding a row that the user chose, after rows were added, deleted or sorted."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

from corrreg.analysis.plan import Plan
from corrreg.analysis.setup import VARIABLES, Anchor, Setup
from corrreg.data.table.grid import Grid
from corrreg.data.table.headings import column_titles, distinct_names, propose_headings
from corrreg.data.table.layout import NoSuchRow, RowChoices

_MOST_ANCHORS = 100
_MOST_TEXTS = 10
_LONGEST_TEXT = 16
_FARTHEST = 20_000
_CHECKSUMS = 2**16  # Enough to tell rows apart, and far too few to reveal what they hold.


def anchors(plan: Plan) -> dict[str, Anchor]:
    """An anchor for each row that the user chose. A case quotes only the columns analysed."""
    chosen, everything = plan.setup.rows, [column.index for column in plan.table.columns]
    analysed = [column.index for column in plan.columns_of("outcome", "event", *VARIABLES)]
    found = {}
    for row in filter(None, [*[*chosen.keep, *chosen.drop][:_MOST_ANCHORS], chosen.heading_row]):
        texts = plan.table.grid.texts(row)
        shown = everything if row == chosen.heading_row else analysed
        quoted = [texts[i][:_LONGEST_TEXT] for i in shown if i in texts]
        found[str(row)] = Anchor(quoted[:_MOST_TEXTS], _checksum(texts, everything))
    return found


def follow(grid: Grid, setup: Setup, wanted: str) -> RowChoices:
    """The setup's choices of rows, with each row that has an anchor where it now stands."""
    rows = setup.rows
    columns: list[int] = []

    def moved(row: int, entry: str) -> int:
        if row not in setup.anchors:
            return row
        texts, checksum = setup.anchors[row]
        alike = []
        for near in (row + step * sign for step in range(_FARTHEST) for sign in (1, -1)):
            if near in grid.rows and not _absent(texts, cells := grid.texts(near)):
                if checksum in (None, _checksum(cells, columns)) or entry == "heading_row":
                    return near
                alike.append(near)
        if len(set(alike)) == 1:  # One of its other cells was edited.
            return alike[0]
        if not alike and _absent(texts, grid.texts(row)) == 1 < len(set(texts)):
            return row  # One of its values was corrected.
        raise NoSuchRow(
            "Row {row} no longer holds what it did. Clear that number and press Refresh. "
            "Then choose the row anew if you need to.",
            row=row,
            entry=entry,
        )

    heading_row = rows.heading_row and moved(rows.heading_row, "heading_row")
    if setup.anchors:
        titles = column_titles(grid, propose_headings(grid, heading_row, wanted))
        known = {column.name for column in setup.columns}
        names = distinct_names({index: found[0] for index, found in titles.items()})
        columns += [index for index, name in names.items() if name in known]
    return replace(
        rows,
        heading_row=heading_row,
        keep=tuple(moved(row, "keep") for row in rows.keep),
        drop=tuple(moved(row, "drop") for row in rows.drop),
    )


def _absent(wanted: Iterable[str], cells: Mapping[int, str]) -> int:
    return len(set(wanted) - {text[:_LONGEST_TEXT] for text in cells.values()})


def _checksum(cells: Mapping[int, str], columns: Iterable[int]) -> int:
    """The same in whatever order the columns stand."""
    texts = sorted(cells[index] for index in columns if index in cells)
    return zlib.crc32("\0".join(texts).encode(errors="replace")) % _CHECKSUMS
