"""Reading cells from a spreadsheet program, with the same facts that a file would give."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from corrreg.data.cells.area import Area
from corrreg.data.files import TEXT_SUFFIXES
from corrreg.data.files.limits import refuse_too_many_cells
from corrreg.data.table.facts import Block, Facts
from corrreg.data.table.selection import Selection, selections_in, split_lines
from corrreg.hosts.buttons.program import Asking, Cells, Format, Program, address


def read_cells(program: Program, cells: Cells) -> Asking[Selection]:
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
        facts.merged += yield from program.merged(sheet, block)
        in_block, by_filter = yield from hidden_rows(program, sheet, block)
        facts.hidden_rows |= in_block
        facts.filtered_rows |= by_filter
    facts.day_zero = yield from program.day_zero()
    return split_lines(Selection(tuple(areas), place, facts), csv_file)


def hidden_rows(program: Program, sheet: str, block: Block) -> Asking[tuple[set[int], set[int]]]:
    """The block's hidden rows, and those of them that a filter hides."""
    hidden = set().union(*(yield from program.hidden_rows(sheet, block)))
    filters = (yield from program.filters(sheet, block)) if hidden else []
    return hidden, hidden & set().union(*filters)


def _are_the_whole_file(program: Program, cells: Cells) -> Asking[bool]:
    """Whether the saved file holds just these cells. A csv file keeps no filter or other sheet."""
    used = yield from program.used(cells.sheet)
    return (
        (yield from program.is_saved())
        and [block._replace(top=max(block.top, used.top)) for block in cells.blocks] == [used]
        and len((yield from program.sheets())) == 1
        and not (yield from program.hidden_rows(cells.sheet, used))
    )


def _with_formats(area: Area, formats: Sequence[tuple[Block, Format]], facts: Facts) -> Area:
    """Record the numbers' formats, and turn Calc's logical 1 and 0 into booleans."""
    is_logical = any(shown == "logical" for _, shown in formats)
    changed = list(map(list, area.rows)) if is_logical else []
    for block, shown in sorted((piece for piece in formats if piece[1]), key=lambda it: it[0]):
        rows = area.rows[block.top - area.top : block.bottom - area.top + 1]
        for column in range(block.left, block.right + 1):
            at, top = column - area.left, block.top
            for kind, run in groupby(type(row[at]) for row in rows):
                height = len(list(run))
                if kind is float and shown == "logical":
                    for row in changed[top - area.top : top - area.top + height]:
                        row[at] = bool(row[at]) if row[at] in (0, 1) else row[at]
                elif kind is float and shown and shown != "logical":
                    facts.add_format(shown, top, column, height)
                top += height
    return replace(area, rows=changed) if is_logical else area


def as_runs(numbers: Iterable[int]) -> list[range]:
    """The numbers, as ranges of consecutive ones."""
    runs: list[range] = []
    for number in sorted(numbers):
        start = runs.pop().start if runs and runs[-1].stop == number else number
        runs.append(range(start, number + 1))
    return runs
