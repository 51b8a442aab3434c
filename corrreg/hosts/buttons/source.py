"""Reading cells from a spreadsheet program, with the same facts that a file would give."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from corrreg.data.cells.area import Area
from corrreg.data.files import TEXT_SUFFIXES
from corrreg.data.files.limits import refuse_too_many_cells
from corrreg.data.table.facts import Block, Facts
from corrreg.data.table.selection import Selection, selections_in, split_lines
from corrreg.hosts.buttons.program import Asking, Format, Program, SheetBlocks, address, blocks_at


def read_cells(program: Program, cells: SheetBlocks) -> Asking[Selection]:
    """The cells' values and facts. A csv file that is unchanged and selected whole is read anew.

    A program guesses as it opens one: 007 becomes 7, 58:45 becomes hours, and 12.500 may be 12.5.
    """
    sheet, blocks = cells
    file = yield from program.file()
    csv_file = file if file and file.suffix.lower() in TEXT_SUFFIXES and file.is_file() else None
    if csv_file and (yield from _are_the_whole_file(program, cells)):
        return next(selections_in(csv_file))
    place = f"{sheet}!{','.join(map(address, blocks))}"
    height = max(block.bottom - block.top + 1 for block in blocks)
    refuse_too_many_cells(place, rows=height, columns=sum(b.right - b.left + 1 for b in blocks))
    facts, areas = Facts(), []
    for block in blocks:
        area = yield from program.values(sheet, block)
        areas.append(_with_formats(area, (yield from program.formats(sheet, block)), facts))
        facts.merged += blocks_at((yield "merged", sheet, block))
        hidden, filtered = yield from hidden_rows(sheet, block)
        facts.hidden_rows |= hidden
        facts.filtered_rows |= filtered
    facts.day_zero = yield "day_zero"
    return split_lines(Selection(tuple(areas), place, facts), csv_file)


def hidden_rows(sheet: str, block: Block) -> Asking[tuple[set[int], set[int]]]:
    """The block's hidden rows, and those of them that a filter hides."""
    hidden = _rows_at((yield "hidden_rows", sheet, block))
    in_filters = _rows_at((yield "filters", sheet, block)) if hidden else set()
    return hidden, hidden & in_filters


def _rows_at(addresses: Sequence[str] | None) -> set[int]:
    return {row for block in blocks_at(addresses) for row in range(block.top, block.bottom + 1)}


def _are_the_whole_file(program: Program, cells: SheetBlocks) -> Asking[bool]:
    """Whether the saved file holds just these cells. A csv file keeps no filter or other sheet."""
    used = yield from program.used(cells.sheet)
    return (
        (yield "is_saved")
        and [block._replace(top=max(block.top, used.top)) for block in cells.blocks] == [used]
        and len((yield "sheets")) == 1
        and not (yield "hidden_rows", cells.sheet, used)
    )


def _with_formats(area: Area, formats: Sequence[tuple[Block, Format]], facts: Facts) -> Area:
    """Record the numbers' formats, and turn Calc's logical 1 and 0 into booleans."""
    rows = list(map(list, area.rows))
    for (top, left, bottom, right), shown in formats:
        for row, column in product(range(top, bottom + 1), range(left, right + 1)):
            cell = rows[row - area.top][column - area.left]
            if type(cell) is float and shown != "logical":
                facts.add_format(shown, row, column)
            elif type(cell) is float and cell in (0, 1):
                rows[row - area.top][column - area.left] = bool(cell)
    return replace(area, rows=rows)
