"""Cell values to floats, with text and errors set aside. Most of a call's time is spent here."""

import math
from collections.abc import Callable, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corrreg.data.cells.area import Area
from corrreg.data.cells.dates import serial, serials
from corrreg.errors import CellError
from corrreg.stats.variables import Integers, Vector


class RawColumn(NamedTuple):
    """One variable's cells: its numbers, NaN elsewhere, and the text or errors at `places`."""

    numbers: Vector
    places: Integers = np.empty(0, np.intp)
    others: Sequence[str | CellError] = ()

    @property
    def used_length(self) -> int:
        """The rows down to the last filled one. A sheet's used range may be longer."""
        filled = np.flatnonzero(~np.isnan(self.numbers))
        return int(max([*filled[-1:], *self.places[-1:], -1])) + 1

    def take(self, rows: Integers) -> "RawColumn":
        """The cells of those rows, in that order. Row −1, or one past the end, is empty."""
        rows = np.minimum(rows, self.numbers.size)
        index = np.full(self.numbers.size + 1, -1)
        index[self.places] = np.arange(self.places.size)
        places = (index[rows] >= 0).nonzero()[0]
        others = [self.others[i] for i in index[rows[places]].tolist()]
        return RawColumn(np.append(self.numbers, math.nan)[rows], places, others)


def read_area(area: Area) -> list[RawColumn]:
    """The area's columns. An empty area has one, with no cells."""
    rows: Any = area.rows
    if not area.width:
        return [RawColumn(np.empty(0))]
    if not isinstance(rows, np.ndarray):
        return [read_cells([row[i] for row in rows], area.decode) for i in range(area.width)]
    columns = [rows[name] for name in rows.dtype.names] if rows.dtype.names else rows.T
    return list(map(_read_array, columns))


def read_cells(cells: Sequence[Any], decode: Callable[[object], object] | None = None) -> RawColumn:
    """One column. Only the cells that are not floats need a second look."""
    if type(cells[-1]) is str and set(map(type, cells)) == {str}:  # As in every text file.
        return RawColumn(np.full(len(cells), math.nan), np.arange(len(cells)), cells)
    numbers = np.fromiter([cell if type(cell) is float else math.nan for cell in cells], float)
    places, others = [], []
    for place in np.isnan(numbers).nonzero()[0].tolist():
        if (cell := cells[place]) is None:
            continue
        value = cell if type(cell) is str else _plain_value(decode(cell) if decode else cell)
        if isinstance(value, float):
            numbers[place] = value
        else:
            places.append(place)
            others.append(value)
    return RawColumn(numbers, np.array(places, np.intp), others)


def _read_array(cells: NDArray[Any]) -> RawColumn:
    if cells.dtype.kind in "fiub":
        return RawColumn(np.ascontiguousarray(cells, np.float64))
    return RawColumn(serials(cells)) if cells.dtype.kind in "mM" else read_cells(cells.tolist())


def _plain_value(cell: Any) -> float | str | CellError:
    if isinstance(cell, bool | np.bool_):
        return "TRUE" if cell else "FALSE"  # What these mean depends on the rest of their column.
    if isinstance(cell, CellError):
        return cell
    if cell is None or type(cell).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return math.nan
    if isinstance(cell, np.datetime64 | np.timedelta64):
        return float(serials(np.array(cell)))
    if isinstance(cell, date | time | timedelta):
        return serial(cell)
    if isinstance(cell, int | Real | Decimal):
        return math.inf if isinstance(cell, int) and abs(cell) >= 2**1023 else float(cell)
    return str(cell)
