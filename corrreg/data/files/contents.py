"""A sheet's cells and facts, which each format's reader gathers from the top down."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from openpyxl.utils import get_column_letter

from corrreg.data.cells.area import Area
from corrreg.data.cells.ranges import MAX_CELLS, MAX_ROWS
from corrreg.data.files.limits import MAX_CHARACTERS, MAX_COLUMNS, refuse_too_many_cells
from corrreg.data.table.facts import Block, Facts, Shown
from corrreg.errors import CellError, UserError

UNCALCULATED = CellError("#UNCALCULATED")
"""A formula that was saved without its value, as libraries that write workbooks leave it."""

Cell: TypeAlias = tuple[int, object, Shown | None]
"""A filled cell's column, value and format."""

# A sheet this large and this empty is a small table and a stray cell.
_MOST_SPARSE_CELLS, _SPARSE = 2_000_000, 0.01


class FileSheet(NamedTuple):
    """A sheet's cells, in rows of equal length. A text file's one sheet has no name."""

    area: Area
    name: str | None
    facts: Facts


class SheetBuilder:
    """Measures a sheet as it is read, so as to refuse it before its cells take up memory."""

    def __init__(self, place: str) -> None:
        self.place, self.facts, self.filled = place, Facts(), 0
        self._top, self._left = MAX_ROWS, MAX_COLUMNS
        self._lowest = self._rightmost = (0, 0)
        self._rows: list[tuple[int, int, dict[int, object]]] = []

    @property
    def columns(self) -> range:
        """The columns that the values so far span."""
        return range(self._left, self._rightmost[1] + 1)

    def measure(self, row: int, left: int, right: int, filled: int, height: int = 1) -> None:
        """Count `height` identical rows, each with `filled` values from `left` to `right`."""
        if not self.filled:
            self._top = row
        self.filled += filled * height
        self._left = min(self._left, left)
        self._lowest = row + height - 1, right
        if right > self._rightmost[1]:
            self._rightmost = row, right
        rows = row + height - self._top
        if rows > MAX_ROWS or right > MAX_COLUMNS or self.filled > MAX_CELLS:
            refuse_too_many_cells(self.place, rows=rows, columns=self._rightmost[1])

    def add_row(self, row: int, cells: Iterable[Cell], height: int = 1) -> None:
        """Measure and keep `height` identical rows."""
        values = {}
        for column, value, shown in cells:
            self.measure(row, column, column, 1, height)
            if isinstance(value, str) and len(value) > MAX_CHARACTERS:
                raise self.long_cell(row, column)
            if shown:
                self.facts.add_format(shown, row, column, height)
            values[column] = value
        if values:
            self._rows.append((row, height, values))

    def block(self) -> Block:
        """The rectangle that the values span. One past the limits is refused."""
        rows, columns = self._lowest[0] - self._top + 1, len(self.columns)
        if rows * columns > _MOST_SPARSE_CELLS and self.filled < _SPARSE * rows * columns:
            far = dict.fromkeys(_address(*cell) for cell in (self._lowest, self._rightmost))
            raise UserError(
                "{place} spans {rows} rows and {columns} columns that are nearly all empty, out to "
                "{cells}. Delete any stray cell that is far from the table.",
                place=self.place,
                rows=rows,
                columns=columns,
                cells=", ".join(far),
            )
        refuse_too_many_cells(self.place, rows=rows, columns=columns)
        return Block(self._top, self._left, self._lowest[0], self._rightmost[1])

    def area(self) -> Area:
        """The rows that were added, with empty ones between them."""
        top, left, _bottom, _right = self.block()
        rows: list[list[object]] = []
        for row, height, values in self._rows:
            rows += [[None] * len(self.columns)] * (row - top - len(rows))
            rows += [list(map(values.get, self.columns))] * height
        return Area(rows, top=top, left=left)

    def long_cell(self, row: int, column: int) -> UserError:
        return UserError(
            "Cell {cell} of {place} is too long: the limit is 131,072 characters.",
            cell=_address(row, column),
            place=self.place,
        )


Tab: TypeAlias = tuple[str, bool, Callable[[SheetBuilder], Area]]
"""A sheet's name, whether it is visible, and a way to read it until the next one is asked for."""


def _address(row: int, column: int) -> str:
    return f"{get_column_letter(column)}{row}"
