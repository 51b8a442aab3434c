"""A report's sheet in the user's workbook: putting it there, and reading it back.

The sheet holds its setup in cells. Hidden names hold its recipe, the cells of its data, and the
rows that already stood below those, which Refresh must not take for new data.
"""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import NamedTuple

from openpyxl.utils import coordinate_to_tuple

from corrreg.analysis.released import released_setup
from corrreg.analysis.setup import Setup
from corrreg.data.cells.area import Area
from corrreg.data.table.facts import Block
from corrreg.data.table.selection import Selection
from corrreg.document.blocks import Document
from corrreg.errors import UserError
from corrreg.hosts.buttons.extent import extended_down, filled_below, read_selection
from corrreg.hosts.buttons.program import Asking, Program, ProgramError, SheetBlocks, block_at
from corrreg.hosts.recipe import Recipe
from corrreg.i18n import _, in_language
from corrreg.render.xlsx.report_sheet import render_sheet
from corrreg.report.setup_reading import read_block

_RECIPE_NAME, _SOURCE_NAME, _BELOW_NAME = "corrreg_recipe", "corrreg_source_", "corrreg_below"
# No report reaches this far, so the user has added to a sheet that does.
_LAST_ROW, _LAST_COLUMN = 20_000, 1000


class StoredReport(NamedTuple):
    """A report's sheet, with today's data. `below` is the rows that stood under them before."""

    sheet: str
    recipe: Recipe
    setup: Setup
    cells: SheetBlocks
    selection: Selection
    below: Block | None


def read_report(program: Program) -> Asking[StoredReport]:
    """The report on the sheet in view. Its data include the rows that were added since."""
    sheet = yield "active_sheet"
    names = (yield "names", sheet) if sheet else []
    formulas = {name: formula for name, formula, _, _ in names or ()}
    if _RECIPE_NAME not in formulas:
        raise UserError(
            "Go to a report's sheet first. The report must have been made with Full report, "
            "and be in the same workbook as its data."
        )
    recipe = Recipe.from_formula(formulas[_RECIPE_NAME])
    cells, below = _source_and_below(names)
    if recipe.extent != "fixed":
        cells = yield from extended_down(program, cells, stop=below, crosses_gaps=not recipe.extent)
    selection = yield from read_selection(program, cells)
    page = yield from _page(program, sheet)
    is_first_format = recipe.digest is None
    setup = released_setup(selection, recipe.outcome, page) if is_first_format else read_block(page)
    return StoredReport(sheet, recipe, setup, cells, selection, below)


def add_report(program: Program, document: Document, cells: SheetBlocks) -> Asking[str | None]:
    """Add the report, and give its sheet's name, or None if it had to open as a new workbook."""
    taken = yield "sheets"
    with in_language(document.language):
        sheet = unused_name(_("Report"), taken)
    if not (yield "can_hold_report"):
        yield from program.send("open_copy", "report", render_sheet(document, sheet))
        return None
    # A copied sheet keeps its serial numbers, so its dates must count from this workbook's day 0.
    xlsx = render_sheet(document, sheet, int((yield "day_zero")))
    yield from program.send("add_sheet", "report", xlsx)
    for number, block in enumerate(cells.blocks, 1):
        yield "name_cells", sheet, f"{_SOURCE_NAME}{number:03}", cells.sheet, block
    if below := (yield from filled_below(program, cells)):
        yield "name_cells", sheet, _BELOW_NAME, cells.sheet, below
    recipe = Recipe(document.language, (yield from _digest(program, sheet)))
    yield "name_text", sheet, _RECIPE_NAME, recipe.to_formula()
    return sheet


def replace_unless_edited(program: Program, old: StoredReport, new: str) -> Asking[None]:
    """Put the new sheet in the old one's place, unless that might lose some of the user's work."""
    with suppress(ProgramError):  # For example, Calc deletes no sheet while it tracks changes.
        digest = old.recipe.digest
        is_unchanged = digest and digest == (yield from _digest(program, old.sheet))
        if is_unchanged and not (yield "is_referred_to", old.sheet):
            yield "replace_sheet", old.sheet, new


def unused_name(stem: str, names: Iterable[str]) -> str:
    """The stem, with a number after it if it is one of the names."""
    taken = {name.casefold() for name in names}
    candidates = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(name for name in candidates if name.casefold() not in taken)


def _source_and_below(names: Sequence[tuple[str, ...]]) -> tuple[SheetBlocks, Block | None]:
    """The data's cells and the rows below them. A name whose cells were deleted has no sheet."""
    sources = [(on, at) for name, _, on, at in sorted(names) if name.startswith(_SOURCE_NAME)]
    sheets = {on for on, _ in sources}
    if len(sheets) != 1 or "" in sheets:
        raise UserError("The data of this report have been deleted. Make a new report.")
    below = (block_at(at) for name, _, on, at in names if name == _BELOW_NAME and on in sheets)
    return SheetBlocks(sources[0][0], [block_at(at) for _, at in sources]), next(below, None)


def _page(program: Program, sheet: str) -> Asking[Area]:
    used = yield from program.used(sheet)
    block = Block(1, 1, min(used.bottom, _LAST_ROW), min(used.right, _LAST_COLUMN))
    return (yield from program.values(sheet, block))


def _digest(program: Program, sheet: str) -> Asking[str]:
    """A hash of everything on the sheet but the setup's choices, or "" if not all can be read."""
    page = yield from _page(program, sheet)
    if len(page.rows) == _LAST_ROW or len(page.rows[0]) == _LAST_COLUMN:
        return ""
    try:
        extras = set((yield "extras", sheet))
    except ProgramError:
        return ""
    setup = read_block(page)
    inputs = {coordinate_to_tuple(a) for one in (setup, *setup.columns) for a in one.cells.values()}
    # Saving can change a number's last digits, and Calc keeps only 20 decimals of a small one.
    texts = (
        f"{round(cell, 12):z.10g}" if isinstance(cell, float) else str(cell)
        for r, row in enumerate(page.rows, 1)
        for c, cell in enumerate(row, 1)
        if cell not in (None, "") and (r, c) not in inputs
    )
    content = "\0".join(chain(texts, sorted(extras))).encode(errors="replace")
    return hashlib.blake2s(content, digest_size=8).hexdigest()
