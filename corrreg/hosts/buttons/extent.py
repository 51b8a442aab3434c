"""Which cells a report reads, given what the user selected."""

from collections.abc import Sequence
from dataclasses import replace

from corrreg.data.table.facts import Block
from corrreg.data.table.selection import Selection
from corrreg.errors import UserError
from corrreg.hosts.buttons.program import Asking, Program, SheetBlocks, block_at, blocks_at
from corrreg.hosts.buttons.source import hidden_rows, read_cells

# A selection is widened to its whole table, so that the user can choose among all its columns.
# With more cells than this the wait would be too long, and only the selected columns are read.
_MOST_CELLS = 2_000_000
_ROWS_SEARCHED_FOR_NEIGHBOURS = 50


def selected_cells(program: Program) -> Asking[SheetBlocks]:
    """The cells that the user selected. A single cell stands for the table around it."""
    sheet = yield "active_sheet"
    blocks = blocks_at((yield "selected")) if sheet else []
    if not blocks:
        raise UserError("Select a table with its headings, a cell inside one, or several columns.")
    if len(blocks) == 1 and _size(blocks[0]) == 1:
        return (yield from _table_around(program, sheet, blocks[0]))
    # The user cannot select a table's last rows while a filter hides them, but they belong to it.
    used, bottom = (yield from program.used(sheet)), blocks[0].bottom
    if bottom < used.bottom and all(block.bottom == bottom for block in blocks):
        _, filtered = yield from hidden_rows(sheet, used._replace(top=bottom + 1))
        while bottom + 1 in filtered:
            bottom += 1
        blocks = [block._replace(bottom=bottom) for block in blocks]
    return SheetBlocks(sheet, blocks)


def extended_down(
    program: Program, cells: SheetBlocks, *, stop: Block | None = None, crosses_gaps: bool = True
) -> Asking[SheetBlocks]:
    """The cells together with the rows that continue them, ending above `stop`."""
    rows = yield from _last_row_and_below(program, cells)
    if stop and stop.top > cells.blocks[0].bottom:
        rows = rows[: stop.top - cells.blocks[0].bottom]
    added = _continuing_rows(rows, crosses_gaps)
    return SheetBlocks(cells.sheet, [b._replace(bottom=b.bottom + added) for b in cells.blocks])


def filled_below(program: Program, cells: SheetBlocks) -> Asking[Block | None]:
    """The first to the last filled row under the cells' columns, or None if all are empty."""
    rows, first = (yield from _last_row_and_below(program, cells)), cells.blocks[0]
    filled = [number for number, row in enumerate(rows[1:], first.bottom + 1) if _is_filled(row)]
    return first._replace(top=filled[0], bottom=filled[-1]) if filled else None


def read_selection(program: Program, cells: SheetBlocks) -> Asking[Selection]:
    """The whole table that the cells belong to, with their columns marked as the chosen ones."""
    used = yield from program.used(cells.sheet)
    blocks = [_within(block, used) for block in cells.blocks]
    chosen = frozenset(c for block in blocks for c in range(block.left, block.right + 1))
    if len(chosen) > 1 and len({(block.top, block.bottom) for block in blocks}) == 1:
        table = yield from _with_neighbours(program, cells.sheet, blocks, used)
        if _size(table) <= _MOST_CELLS:
            selection = yield from read_cells(program, SheetBlocks(cells.sheet, [table]))
            is_whole = len(chosen) == table.right - table.left + 1
            return selection if is_whole else replace(selection, chosen=chosen)
    return (yield from read_cells(program, SheetBlocks(cells.sheet, blocks)))


def _table_around(program: Program, sheet: str, cell: Block) -> Asking[SheetBlocks]:
    """An Excel table as it is, or else the filled cells, which go on across single empty rows."""
    found = yield "table_around", sheet, cell
    if not found:  # Excel cannot find the block on a protected sheet.
        raise UserError("This sheet is protected, so select the whole table, not one cell of it.")
    table, is_declared = block_at(found[0]), found[1]
    if is_declared:
        return SheetBlocks(sheet, [table])
    most_rows = _MOST_CELLS // (table.right - table.left + 1)
    above = table._replace(top=max(1, table.top - most_rows), bottom=table.top)
    added = _continuing_rows((yield from program.values(sheet, above)).rows[::-1], True)
    table = table._replace(top=table.top - added)
    return (yield from extended_down(program, SheetBlocks(sheet, [table])))


def _last_row_and_below(program: Program, cells: SheetBlocks) -> Asking[list[list[object]]]:
    """The values of the cells' last row and of the used rows under it, in the cells' columns."""
    used = yield from program.used(cells.sheet)
    blocks = [_within(block._replace(top=block.bottom), used) for block in cells.blocks]
    most_rows = _MOST_CELLS // sum(block.right - block.left + 1 for block in blocks)
    height = min(most_rows, used.bottom - max(block.bottom for block in blocks))
    areas = []
    for block in blocks if height > 0 else []:
        area = yield from program.values(cells.sheet, block._replace(bottom=block.top + height))
        areas.append(area.rows)
    return [[cell for part in row for cell in part] for row in zip(*areas, strict=True)]


def _continuing_rows(rows: Sequence[Sequence[object]], crosses_gaps: bool) -> int:
    """How many rows continue the first one.

    After one empty row the table goes on if numbers stand under its numbers. Words under its
    numbers, or two empty rows, begin something else.
    """
    last = 0
    for place, row in enumerate(rows):
        if place > last + 1 + crosses_gaps:
            break
        if not _is_filled(row):
            continue
        if place == last + 2:
            pairs = zip(rows[last], row, strict=True)
            under = {type(cell) for over, cell in pairs if type(over) is float and cell != ""}
            if float not in under or str in under:
                break
        last = place
    return last


def _with_neighbours(
    program: Program, sheet: str, blocks: Sequence[Block], used: Block
) -> Asking[Block]:
    """One block that spans all the blocks, widened as far as an empty column on each side."""
    top, _, bottom, _ = blocks[0]
    left, right = min(block.left for block in blocks), max(block.right for block in blocks)
    head = used._replace(top=top, bottom=min(bottom, top + _ROWS_SEARCHED_FOR_NEIGHBOURS))
    columns = zip(*(yield from program.values(sheet, head)).rows, strict=True)
    filled = {number for number, column in enumerate(columns, used.left) if _is_filled(column)}
    while left in filled and left - 1 in filled:
        left -= 1
    while right in filled and right + 1 in filled:
        right += 1
    return Block(top, left, bottom, right)


def _within(block: Block, used: Block) -> Block:
    """The block without its part below, or to the right of, the sheet's used cells."""
    bottom, right = min(block.bottom, used.bottom), min(block.right, used.right)
    return block._replace(bottom=max(block.top, bottom), right=max(block.left, right))


def _size(block: Block) -> int:
    return (block.bottom - block.top + 1) * (block.right - block.left + 1)


def _is_filled(cells: Sequence[object]) -> bool:
    return cells.count(None) + cells.count("") < len(cells)
