"""Cell values to floats, with text and errors set aside. Most of a call's time is spent here."""

import math
import struct
from collections.abc import Callable, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from corrreg.data.cells.area import Area
from corrreg.data.cells.dates import serial, serials
from corrreg.errors import CellError
from corrreg.stats.variables import Integers, Vector

Decode: TypeAlias = Callable[[object], object] | None

_CELLS_AT_ONCE = 4096  # Few enough to stay in the processor's cache between passes.
_ASIDE_BITS = 0x7FF8_0000_0A51_DE00  # This NaN marks a cell set aside. No arithmetic produces it.
(_ASIDE,) = struct.unpack("=d", struct.pack("=q", _ASIDE_BITS))
_NO_PLACES = np.empty(0, np.intp)


class RawColumn(NamedTuple):
    """One variable's cells: its numbers, NaN elsewhere, and the text or errors at `places`."""

    numbers: Vector
    places: Integers = _NO_PLACES
    others: Sequence[str | CellError] = ()

    @property
    def used_length(self) -> int:
        """The rows down to the last filled one. A sheet's used range may be longer."""
        filled = np.flatnonzero(~np.isnan(self.numbers))
        return int(max([*filled[-1:], *self.places[-1:], -1])) + 1

    def take(self, rows: Integers) -> "RawColumn":
        """The cells of those rows, in that order. A row of −1 gives an empty cell."""
        index = np.full(self.numbers.size + 1, -1)
        index[self.places] = np.arange(self.places.size)
        places = (index[rows] >= 0).nonzero()[0]
        others = [self.others[i] for i in index[rows[places]].tolist()]
        return RawColumn(np.append(self.numbers, math.nan)[rows], places, others)

    def between(self, start: int, end: int) -> "RawColumn":
        """Those rows, padded with gaps if need be. No text may lie beyond `end`."""
        numbers, skip = self.numbers, int(self.places.searchsorted(start))
        if numbers.size < end:
            numbers = np.append(numbers, np.full(end - numbers.size, math.nan))
        return RawColumn(numbers[start:end], self.places[skip:] - start, self.others[skip:])


def read_area(area: Area) -> list[RawColumn]:
    """The area's columns. An empty area has one, with no cells."""
    rows: Any = area.rows
    if not area.width:
        return [RawColumn(np.empty(0))]
    if isinstance(rows, np.ndarray):
        if rows.dtype.names:
            return [read_area(Area(rows[name][:, None]))[0] for name in rows.dtype.names]
        if rows.dtype.kind in "mMfiub":
            numbers = serials(rows) if rows.dtype.kind in "mM" else rows
            return list(map(RawColumn, np.ascontiguousarray(numbers.T, np.float64)))
        rows = [rows.ravel().tolist()]
    numbers, aside = _floats(rows)
    places, others = _resolve_aside(numbers, aside, area.decode) if aside else (_NO_PLACES, None)
    columns = np.ascontiguousarray(numbers.reshape(-1, area.width).T)
    if others is None:
        return list(map(RawColumn, columns))
    row_of, column_of = np.divmod(places, area.width)
    order = column_of.argsort(kind="stable")
    ends = column_of[order].searchsorted(np.arange(area.width + 1)).tolist()
    shares = (order[start:end] for start, end in pairwise(ends))
    return [
        RawColumn(values, row_of[share], others[share].tolist())
        for values, share in zip(columns, shares, strict=True)
    ]


def _floats(rows: Sequence[Sequence[object]]) -> tuple[Vector, list[Any]]:
    """The rows' floats end to end, with NaN for a blank, and every other cell set aside."""
    width = len(rows[0])
    numbers = np.empty(len(rows) * width)
    aside: list[Any] = []
    keep, step = aside.append, max(1, _CELLS_AT_ONCE // width)
    for start in range(0, len(rows), step):
        # `keep` returns None, so a cell that is set aside leaves the marker in its place.
        floats = [
            cell if type(cell) is float else math.nan if cell is None else keep(cell) or _ASIDE
            for row in rows[start : start + step]
            for cell in row
        ]
        struct.pack_into(f"{len(floats)}d", numbers.data, 8 * start * width, *floats)
    return numbers, aside


def _resolve_aside(
    numbers: Vector, aside: list[Any], decode: Decode
) -> tuple[Integers, NDArray[np.object_] | None]:
    """Store the cells that are numbers or blanks after all. Return the rest, with indexes."""
    places = (numbers.view(np.int64) == _ASIDE_BITS).nonzero()[0]
    kinds = set(map(type, aside))
    if not decode and kinds <= {int, np.float64} and max(map(abs, aside)) < 1e308:
        numbers[places] = aside
        return _NO_PLACES, None
    numbers[places] = math.nan
    if kinds == {str}:
        return places, np.array(aside, dtype=object)
    cells = np.array([_plain_value(cell, decode) for cell in aside], dtype=object)
    is_number = np.array([type(cell) is float for cell in cells])
    numbers[places[is_number]] = cells[is_number]
    return places[~is_number], cells[~is_number]


def _plain_value(cell: Any, decode: Decode) -> float | str | CellError:
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, bool | np.bool_):
        return "TRUE" if cell else "FALSE"  # What these mean depends on the rest of their column.
    if decode:
        cell = decode(cell)
    if isinstance(cell, CellError):
        return cell
    if cell is None or type(cell).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return math.nan
    if isinstance(cell, np.datetime64 | np.timedelta64):
        return float(serials(np.array(cell)))
    if isinstance(cell, date | time | timedelta):
        return serial(cell)
    if isinstance(cell, Real | Decimal):
        return math.inf if isinstance(cell, int) and abs(cell) >= 2**1023 else float(cell)
    return str(cell)
