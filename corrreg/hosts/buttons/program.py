"""Every request that a button can make of a spreadsheet program.

A button is a generator: it yields a request, and is sent the program's reply. So its flow is
written once, and Python never calls back into a program that is waiting for it. A request is a
name with plain arguments, in which cells are a sheet's name and an address. The programs answer
in addin/excel/CorrregRequests.bas and addin/calc/menu.py.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from openpyxl.utils import get_column_letter, range_boundaries

from corrreg.data.cells.area import Area
from corrreg.data.cells.ranges import MAX_ROWS
from corrreg.data.table.facts import Block, Shown
from corrreg.errors import UserError
from corrreg.hosts.buttons.questionnaire import Questionnaire
from corrreg.i18n import Translator
from corrreg.output import write_whole

T = TypeVar("T")
Request: TypeAlias = tuple[object, ...]
Asking: TypeAlias = Generator[Request, Any, T]
Format: TypeAlias = Shown | Literal["logical"] | None

MAX_COLUMNS = 16_384


class ProgramError(Exception):
    """The program could not do what was requested. The text is the program's own message."""


class Cells(NamedTuple):
    """Rectangles on one sheet."""

    sheet: str
    blocks: list[Block]


class Name(NamedTuple):
    """A sheet's defined name. It has no `cells` if it is text, or if they were deleted."""

    formula: str
    cells: Cells | None


def address(block: Block) -> str:
    left, right = get_column_letter(block.left), get_column_letter(block.right)
    return f"{left}{block.top}:{right}{block.bottom}"


def block_at(text: str) -> Block:
    left, top, right, bottom = range_boundaries(text)
    return Block(top or 1, left or 1, bottom or MAX_ROWS, right or MAX_COLUMNS)


class Program(ABC):
    """Requests concern the workbook that was active when the button was pressed."""

    asks_before_replacing: bool
    """Whether the program's own Save dialog asks about a file that already exists."""

    @abstractmethod
    def area(self, values: Any, block: Block) -> Area:
        """Convert the program's reply to `values` into an area."""

    @abstractmethod
    def format(self, described: Any) -> Format:
        """What a number format shows, given the program's own description of it."""

    @abstractmethod
    def choose(self, prompt: str, choices: Sequence[str], _: Translator) -> Asking[int | None]:
        """The index of the user's choice, or None for Cancel."""

    @abstractmethod
    def ask(self, question: Questionnaire, _: Translator) -> Asking[bool]:
        """Let the user change the question's answers. False means Cancel."""

    def local_path(self, name: str) -> Path | None:
        """The path on this computer of what the program calls so, or None if it has none."""
        return Path(name) if Path(name).is_absolute() else None

    def pick_file(self, title: str, patterns: str, start: Path | None) -> Asking[Path | None]:
        return self._picked((yield "pick_file", title, patterns, str(start or "")))

    def pick_folder(self, title: str, start: Path | None) -> Asking[Path | None]:
        return self._picked((yield "pick_folder", title, str(start or "")))

    def pick_new_file(self, title: str, offered: Path, _: Translator) -> Asking[Path | None]:
        """Where to save. It is an existing file only if the user agreed to replace that."""
        ending = offered.suffix
        while picked := self._picked((yield "pick_new_file", title, f"*{ending}", str(offered))):
            offered = picked if picked.suffix.lower() == ending else Path(f"{picked}{ending}")
            if not offered.exists() or (offered == picked and self.asks_before_replacing):
                return offered
            if (yield "confirm", _("{path} already exists. Replace it?", path=offered)):
                return offered
        return None

    def _picked(self, name: str | None) -> Path | None:
        """None means Cancel. Excel's pickers also offer places that are only on the web."""
        path = self.local_path(name or "")
        if name and not path:
            raise UserError("{place} is not on this computer. Choose a place that is.", place=name)
        return path

    # Reading cells

    def active_sheet(self) -> Asking[str | None]:
        """The name of the worksheet in view, or None if there is none."""
        return (yield ("active_sheet",)) or None

    def selected(self) -> Asking[list[Block]]:
        """The selected blocks, of which there are none if a chart or a shape is selected."""
        return _blocks((yield ("selected",)))

    def table_around(self, sheet: str, cell: Block) -> Asking[tuple[Block, bool] | None]:
        """The filled block around the cell, and whether it is one of Excel's own tables.

        None if the sheet is protected, since Excel cannot then find the block.
        """
        found = yield "table_around", sheet, address(cell)
        return (block_at(found[0]), bool(found[1])) if found else None

    def used(self, sheet: str) -> Asking[Block]:
        return block_at((yield "used", sheet))

    def values(self, sheet: str, block: Block) -> Asking[Area]:
        return self.area((yield "values", sheet, address(block)), block)

    def formats(self, sheet: str, block: Block) -> Asking[list[tuple[Block, Format]]]:
        """The block in pieces, each with one number format."""
        pieces = yield "formats", sheet, address(block)
        return [(block_at(piece), self.format(described)) for piece, described in pieces]

    def merged(self, sheet: str, block: Block) -> Asking[list[Block]]:
        return _blocks((yield "merged", sheet, address(block)))

    def hidden_rows(self, sheet: str, block: Block) -> Asking[list[range]]:
        return _rows((yield "hidden_rows", sheet, address(block)))

    def filters(self, sheet: str, block: Block) -> Asking[list[range]]:
        """The ranges of rows in which a hidden row counts as hidden by a filter."""
        return _rows((yield "filters", sheet, address(block)))

    def day_zero(self) -> Asking[int]:
        """The workbook's day 0, as a serial number of the usual system: 1462 under that of 1904."""
        return int((yield ("day_zero",)))

    # A report's sheet

    def sheets(self) -> Asking[list[str]]:
        return list((yield ("sheets",)))

    def can_hold_report(self) -> Asking[bool]:
        return bool((yield ("can_hold_report",)))

    def add_sheet(self, xlsx: bytes) -> Asking[None]:
        """Copy that workbook's only sheet in, and show it."""
        yield from _with_temporary_file("add_sheet", "report", xlsx)

    def replace_sheet(self, old: str, new: str) -> Asking[None]:
        """Delete the old sheet, and give the new one its name and its place."""
        yield "replace_sheet", old, new

    def names(self, sheet: str) -> Asking[dict[str, Name]]:
        found = yield "names", sheet
        return {
            name: Name(formula, Cells(on, [block_at(cells)]) if cells else None)
            for name, formula, on, cells in found or ()
        }

    def name_text(self, sheet: str, name: str, formula: str) -> Asking[None]:
        """Add a hidden name to the sheet. The formula has no equals sign."""
        yield "name_text", sheet, name, formula

    def name_cells(self, sheet: str, name: str, on: str, block: Block) -> Asking[None]:
        """Add a hidden name to the sheet, which follows those cells when they move."""
        yield "name_cells", sheet, name, on, address(block)

    def extras(self, sheet: str) -> Asking[set[str]]:
        """Texts that describe what the sheet has besides values, in the program's own terms.

        They change with its comments, shapes, formulas and fill colours, and with a chart's
        titles, scales, fonts and colours.
        """
        return set((yield "extras", sheet))

    def is_referred_to(self, sheet: str) -> Asking[bool]:
        """Whether a formula, a name or a chart elsewhere would break without the sheet."""
        return bool((yield "is_referred_to", sheet))

    # Files

    def open_copy(self, title: str, xlsx: bytes) -> Asking[None]:
        """Open that workbook as a new, unsaved one."""
        yield from _with_temporary_file("open_copy", title, xlsx)

    def open(self, file: Path) -> Asking[None]:
        yield "open", str(file)

    def open_document(self, file: Path) -> Asking[None]:
        yield "open_document", str(file)

    def file(self) -> Asking[Path | None]:
        """The workbook's path, or None if it is unsaved or is not on this computer."""
        return self.local_path((yield ("file",)) or "")

    def is_saved(self) -> Asking[bool]:
        return bool((yield ("is_saved",)))

    def save_and_close(self, file: Path) -> Asking[bool]:
        """Save and close the file if it is open, and say whether it was."""
        return bool((yield "save_and_close", str(file)))


def _with_temporary_file(request: str, title: str, xlsx: bytes) -> Asking[None]:
    """In a folder of its own the file can have a plain name, which the program shows as a title."""
    with TemporaryDirectory(prefix="corrreg-button-", ignore_cleanup_errors=True) as folder:
        write_whole(file := Path(folder, f"{title}.xlsx"), xlsx)
        yield request, str(file)


def _blocks(addresses: Sequence[str] | None) -> list[Block]:
    return list(map(block_at, dict.fromkeys(addresses or ())))


def _rows(addresses: Sequence[str] | None) -> list[range]:
    return [range(block.top, block.bottom + 1) for block in _blocks(addresses)]
