"""Cells read as a layout says: named columns, with gaps in the rows that are not cases."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
from openpyxl.utils import get_column_letter

from corrreg.data.cells.columns import Column, occupied
from corrreg.data.cells.dates import date_text, spells_date, time_text
from corrreg.data.cells.names import matching_names, name_key, nearest_name
from corrreg.data.cells.texts import Fault
from corrreg.data.files import UNCALCULATED
from corrreg.data.table.column_types import NUMBERS, datetime_masks, day_start, propose_type
from corrreg.data.table.grid import Grid
from corrreg.data.table.headings import column_titles, distinct_names
from corrreg.data.table.layout import ColumnType, Layout, NotFound, RowChoices
from corrreg.data.table.proposal import no_table, propose_layout
from corrreg.data.table.selection import Selection
from corrreg.errors import DataError, Unreadable, UserError
from corrreg.i18n import shortened
from corrreg.stats.variables import Mask, Vector

_MOST_NAMES = 40
_MOST_UNMEASURED = 2
_FIRST_STRAY_DATE = 10_000  # A smaller number under a date's format was typed as a number.


@dataclass(frozen=True, eq=False)
class TableColumn(Column):
    """A column with a unique name. `titles` are the forms of its heading that may select it."""

    index: int = 1
    titles: tuple[str, ...] = ()
    type: ColumnType = NUMBERS

    __eq__, __hash__ = object.__eq__, object.__hash__

    @property
    def letter(self) -> str:
        return get_column_letter(self.index)

    @cached_property
    def distinct(self) -> Vector:
        """Its different values, in order."""
        return np.unique(self.values[self.filled])

    @property
    def is_date(self) -> bool:
        return self.type.content == "date" and not self.levels

    @property
    def is_time(self) -> bool:
        return self.type.content in ("time", "night") and not self.levels

    def shown(self, value: float) -> str | None:
        """A date or a time as its cell shows it. None for a column of anything else."""
        return date_text(value) if self.is_date else time_text(value) if self.is_time else None

    def error(self, fault: Fault) -> DataError:
        where, text = {"row": self.first_row + fault.place, "name": self.name}, str(fault.cell)
        if fault.cell == UNCALCULATED:
            return Unreadable(
                "row {row} of {name} holds a formula that was never calculated. "
                "Open the file in a spreadsheet program and save it.",
                **where,
            )
        if self.type.content == "number" and spells_date(text) and ":" not in text:
            return Unreadable(
                "row {row} of {name} holds the date {text} among numbers. A spreadsheet can turn "
                "1.5 into 1 May. Enter the number again, in a cell with a number format.",
                text=text,
                **where,
            )
        return super().error(fault)


@dataclass(frozen=True)
class DataTable:
    """`is_case` marks the rows that hold data, from `first_row` on."""

    columns: list[TableColumn]
    is_case: Mask
    layout: Layout
    grid: Grid

    @property
    def selection(self) -> Selection:
        return self.grid.selection

    @property
    def first_row(self) -> int:
        return self.layout.rows.start

    def find(self, wanted: str, *, takes_letter: bool = True) -> TableColumn:
        """The column with that name, ignoring case, punctuation and a unit, or with that letter."""
        names, key = [column.name for column in self.columns], name_key(wanted)
        for matches in (
            [c for c in self.columns if c.name == wanted.strip()],
            [c for c in self.columns if key and key in map(name_key, (c.name, *c.titles))],
            [c for c in self.columns if takes_letter and wanted == c.letter],
            [self.columns[place] for place in matching_names(wanted, names)],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                raise UserError(
                    "Several columns are named '{name}'. Give one of these: {names}.",
                    name=wanted,
                    names=shortened([column.name for column in matches], _MOST_NAMES, 120),
                )
        is_wide = len(self.columns) > self.is_case.sum()
        if is_wide and matching_names(wanted, self.columns[0].levels):
            raise transposed()
        facts = {"name": wanted, "names": shortened(names, _MOST_NAMES, 120)}
        if near := nearest_name(wanted, names):
            raise NotFound(
                "There is no column '{name}'. Did you mean '{near}'? The columns are: {names}.",
                near=near,
                **facts,
            )
        raise NotFound("There is no column '{name}'. The columns are: {names}.", **facts)


def read_table(selection: Selection, choices: RowChoices = RowChoices()) -> DataTable:  # noqa: B008
    """The table as the user has chosen, with all else proposed."""
    return read(Grid(selection), choices)


def read(grid: Grid, choices: RowChoices, wanted: str = "") -> DataTable:
    """`wanted` is a column that the user named, and helps to find the headings."""
    layout = propose_layout(grid, choices, wanted)
    cells = grid.columns(layout.rows, {*layout.left_out, *layout.filtered})
    titles = column_titles(grid, layout.headings)
    kept = [i for i, c in cells.items() if titles[i][0] or c.faults or c.filled.any()]
    if len(kept) < 2:
        raise no_table()
    columns = []
    for i, name in distinct_names({i: titles[i][0] for i in kept}).items():
        parts = {field.name: getattr(cells[i], field.name) for field in fields(Column)}
        parts |= {"name": name, "heading": titles[i][0] if layout.headings.row else None}
        columns.append(as_typed(grid, TableColumn(**parts, index=i, titles=titles[i])))
    is_case = occupied(columns, len(layout.rows))
    measured = occupied((c for c in columns if c.type.content != "identifier"), is_case.size)
    end = int(measured.nonzero()[0].max(initial=0)) + 1
    # Many rows at the end that hold only an identifier were numbered in advance.
    if is_case[end:].sum() > _MOST_UNMEASURED:
        is_case[end:] = False
    return DataTable(columns, is_case, layout, grid)


def transposed() -> NotFound:
    return NotFound(
        "This table seems to have a row for each variable. Transpose it (Paste Special, "
        "Transpose), so that each variable is a column and each case is a row."
    )


def as_typed(grid: Grid, column: TableColumn) -> TableColumn:
    """The column with a type proposed, and applied to its values.

    Times after midnight count on from 24:00, dates move to the usual date system, and a date
    among numbers becomes a fault.
    """
    column = replace(column, type=propose_type(grid, column.index, column))
    values = column.values
    if column.type.content == "night":
        return replace(column, values=values + (values < (day_start(values) or 0)))
    if column.type.content == "date":
        return replace(column, values=values + grid.day_zero * ~np.isnan(column.raw.numbers))
    if column.type.content != "number":
        return column
    is_stray = datetime_masks(grid, column.index, column)[0] & (values >= _FIRST_STRAY_DATE)
    places, values = is_stray.nonzero()[0].tolist(), np.where(is_stray, np.nan, values)
    faults = [Fault(p, grid.texts(column.first_row + p)[column.index]) for p in places]
    return replace(column, values=values, faults=sorted([*column.faults, *faults]))
