"""Every request that a button can make of a spreadsheet program.

A button is a generator: it yields a request, and is sent the program's reply. So its flow is
written once, and Python never calls back into a program that is waiting for it. The programs answer
in addin/excel/CorrregRequests.bas and addin/calc/menu.py, for the workbook that was active when the
button was pressed. Blocks come back as addresses, and Excel sends None in place of an empty list.

A request whose reply needs work is a method of `Program`. The others are yielded as they stand:

active_sheet                        The name of the worksheet in view, if there is one.
sheets                              The names of all the sheets.
day_zero                            The workbook's day 0, which is 1462 under the 1904 system.
is_saved, can_hold_report           Whether that is true of the workbook.
selected                            The selected blocks. There are none if a chart is selected.
table_around(sheet, cell)           Its filled block, and whether that is one of Excel's own tables.
merged, hidden_rows(sheet, block)   The merged blocks in it, or the hidden ones.
filters(sheet, block)               The blocks in which a hidden row counts as hidden by a filter.
names(sheet)                        Each defined name, its formula, and its cells' sheet and block.
name_text(sheet, name, formula)     Add a hidden name. The formula has no equals sign.
name_cells(sheet, name, on, block)  Add a hidden name, which follows those cells when they move.
extras(sheet)                       Texts that change with its comments, formulas, fills and charts.
is_referred_to(sheet)               Whether a formula, a name or a chart elsewhere needs it.
replace_sheet(old, new)             Delete the old sheet, and give the new one its name and place.
open, open_document(path)           Open a workbook, or a Word document.
save_and_close(path)                Do so if that workbook is open, and say whether it was.
pick_file(title, patterns, folder)  The path that the user picks. Use it through `Program.pick`.
pick_folder(title, folder)          The same, for a folder. The dialog starts in `folder`, if any.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from openpyxl.utils import get_column_letter, range_boundaries

from corrreg.data.cells.area import Area
from corrreg.data.cells.ranges import MAX_ROWS
from corrreg.data.files.limits import MAX_COLUMNS
from corrreg.data.table.facts import Block, Shown
from corrreg.errors import UserError
from corrreg.hosts.buttons.questionnaire import Questionnaire
from corrreg.i18n import _
from corrreg.output import write_whole

T = TypeVar("T")
Request: TypeAlias = str | tuple[object, ...]
Asking: TypeAlias = Generator[Request, Any, T]
Format: TypeAlias = Shown | Literal["logical"]


class ProgramError(Exception):
    """The program could not do what was requested. The text is the program's own message."""


class SheetBlocks(NamedTuple):
    """Rectangles on one sheet."""

    sheet: str
    blocks: list[Block]


class Program(ABC):
    """Excel and Calc each supply what differs between them."""

    asks_before_replacing: bool
    """Whether the program's own Save dialog asks about a file that already exists."""

    @abstractmethod
    def values(self, sheet: str, block: Block) -> Asking[Area]:
        """The block's cells."""

    @abstractmethod
    def format(self, described: Any) -> Format | None:
        """What a number format shows, given the program's own description of it."""

    @abstractmethod
    def ask(self, question: Questionnaire) -> Asking[bool]:
        """Let the user change the question's answers. False means Cancel."""

    def local_path(self, name: str) -> Path | None:
        """The path on this computer of what the program calls so, or None if it has none."""
        return Path(name) if Path(name).is_absolute() else None

    def used(self, sheet: str) -> Asking[Block]:
        return block_at((yield "used", sheet))

    def formats(self, sheet: str, block: Block) -> Asking[list[tuple[Block, Format]]]:
        """The pieces of the block whose number format shows something other than a plain number."""
        pieces = yield "formats", sheet, block
        formats = ((piece, self.format(described)) for piece, described in pieces)
        return [(block_at(piece), shown) for piece, shown in formats if shown]

    def send(self, request: str, title: str, xlsx: bytes) -> Asking[None]:
        """Open a workbook as a new one (`open_copy`), or copy its sheet in (`add_sheet`)."""
        # In a folder of its own the file can have a plain name, which the program shows as a title.
        with TemporaryDirectory(prefix="corrreg-button-", ignore_cleanup_errors=True) as folder:
            write_whole(file := Path(folder, f"{title}.xlsx"), xlsx)
            yield request, file

    def file(self) -> Asking[Path | None]:
        """The workbook's path, or None if it is unsaved or is not on this computer."""
        return self.local_path((yield "file") or "")

    def pick(self, *request: object) -> Asking[Path | None]:
        """What the user picks, or None for Cancel. Excel also offers places only on the web."""
        name = yield request
        path = self.local_path(name or "")
        if name and not path:
            raise UserError("{place} is not on this computer. Choose a place that is.", place=name)
        return path

    def pick_new_file(self, title: str, offered: Path) -> Asking[Path | None]:
        """Where to save. It is an existing file only if the user agreed to replace that."""
        ending = offered.suffix
        while picked := (yield from self.pick("pick_new_file", title, f"*{ending}", offered)):
            offered = picked if picked.suffix.lower() == ending else Path(f"{picked}{ending}")
            if not offered.exists() or (offered == picked and self.asks_before_replacing):
                return offered
            if (yield "confirm", _("{path} already exists. Replace it?", path=offered)):
                return offered
        return None


def address(block: Block) -> str:
    left, right = get_column_letter(block.left), get_column_letter(block.right)
    return f"{left}{block.top}:{right}{block.bottom}"


def block_at(text: str) -> Block:
    left, top, right, bottom = range_boundaries(text)
    return Block(top or 1, left or 1, bottom or MAX_ROWS, right or MAX_COLUMNS)


def blocks_at(addresses: Sequence[str] | None) -> list[Block]:
    """The blocks, each only once."""
    return list(map(block_at, dict.fromkeys(addresses or ())))
