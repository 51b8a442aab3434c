"""The cells that a user chose, as a host or a file hands them over."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from openpyxl.utils import get_column_letter

from corrreg.data.cells.area import Area
from corrreg.data.cells.numerals import read_number
from corrreg.data.files import read_sheets
from corrreg.data.files.delimited import parse_delimited, read_text
from corrreg.data.table.facts import Facts
from corrreg.data.table.layout import NoSuchRow, NotFound
from corrreg.errors import UserError

Read = TypeVar("Read")

_SEPARATOR = re.compile(r"[,;\t]")


@dataclass(frozen=True)
class Selection:
    """One or more areas side by side. `place` says where they are, in words.

    `chosen` has the sheet's columns that the user selected, if the areas hold others too.
    `is_file` means that formulas cannot refer to these cells.
    """

    areas: tuple[Area, ...]
    place: str
    facts: Facts = field(default_factory=Facts)
    chosen: frozenset[int] | None = None
    is_file: bool = False


def selections_in(path: Path, sheet: str | None = None) -> Iterator[Selection]:
    """The named sheet of a file, or else each visible one that holds anything."""
    for found in read_sheets(path, sheet):
        area = found.area
        right, bottom = area.left + area.width - 1, area.top + len(area.rows) - 1
        cells = f"{get_column_letter(area.left)}{area.top}:{get_column_letter(right)}{bottom}"
        place = f"{path.name}, {found.name}!{cells}" if found.name else f"{path.name}, {cells}"
        yield split_lines(Selection((area,), place, found.facts, is_file=True))


def from_first_table(path: Path, sheet: str | None, read: Callable[[Selection], Read]) -> Read:
    """What `read` gives for the named sheet, or else for the first sheet that has the table."""
    misses: dict[int, NotFound | NoSuchRow] = {}
    for selection in selections_in(path, sheet):
        try:
            return read(selection)
        except (NotFound, NoSuchRow) as error:
            misses.setdefault(len(selection.areas[0].rows), error)
    # The longest sheet is the likeliest to be the one that was meant.
    raise misses[max(misses)]


def split_lines(selection: Selection, csv_file: Path | None = None) -> Selection:
    """The table in a single column of csv lines. Any other selection comes back unchanged.

    Excel opens a comma csv that way where the comma is the decimal mark. It also turns a line
    such as `120,80` into the number 120.8, and only the file can tell what that line was.
    """
    area, *others = selection.areas
    if others or len(area.rows) < 3 or area.width != 1:
        return selection
    cells = ["" if row[0] is None else row[0] for row in area.rows]
    saved = dict(enumerate(read_text(csv_file).splitlines(), 1)) if csv_file else {}
    lines = [
        saved[row] if row in saved and _is_opened_as(saved[row], cell) else cell
        for row, cell in enumerate(cells, area.top)
    ]
    # Unlike numbers with a decimal comma, csv lines have separators in their heading too.
    texts = [line for line in lines if isinstance(line, str) and read_number(line, ",") is None]
    if 2 * sum(map(bool, map(_SEPARATOR.search, texts))) <= sum(map(bool, texts)):
        return selection
    for row, line in enumerate(lines, area.top):
        if not isinstance(line, str):
            raise UserError(
                "This column holds the lines of a csv file, but the spreadsheet has made a number "
                "of row {row}. Import the file again, with the comma as its separator.",
                row=row,
            )
    table = parse_delimited("\n".join(map(str, lines)), selection.place)
    hidden, filtered = selection.facts.hidden_rows, selection.facts.filtered_rows
    facts = Facts(hidden_rows=hidden, filtered_rows=filtered)
    return Selection((replace(table, top=area.top),), selection.place, facts, is_file=True)


def _is_opened_as(line: str, cell: object) -> bool:
    """Whether a cell is that line as Excel opens it: as a number, or without its first quotes."""
    return cell in (read_number(line, ","), line.replace('"', "", 2))
