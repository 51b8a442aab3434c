"""A table as a value: the rows that a cell would spill."""

import gc
import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from corrreg.errors import CellError, Mismatch, OutOfRange, Undefined
from corrreg.i18n import clipped
from corrreg.stats.variables import Matrix

Entry = float | str | CellError | None

UNDEFINED = CellError(Undefined.code)
OUT_OF_RANGE = CellError(OutOfRange.code)
REDUNDANT = CellError(Mismatch.code)

_LONGEST_TEXT = 255  # One longer entry makes Excel reject the whole table.


@dataclass(frozen=True, repr=False)
class Table:
    """More than one value. An undefined entry is a `CellError`, and an empty one is None."""

    rows: list[list[Entry]]

    def __repr__(self) -> str:
        """The rows in aligned columns, with the middle of a long table left out."""
        is_long = len(self.rows) > 60
        shown = self.rows[:30] + self.rows[-5:] if is_long else self.rows
        texts = [list(map(_text, row)) for row in shown]
        widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in texts]
        return "\n".join([*lines[:30], " …", *lines[30:]] if is_long else lines)


def entry(value: Entry) -> Entry:
    """A figure or a label as a cell can hold it: NaN is undefined, and infinity out of range."""
    if isinstance(value, str):
        return value if 2 * len(value) <= _LONGEST_TEXT else clipped(value, _LONGEST_TEXT)
    if value is None or isinstance(value, CellError):
        return value
    if math.isfinite(value):
        return float(value) + 0.0  # Never −0.
    return UNDEFINED if math.isnan(value) else OUT_OF_RANGE


def table(rows: Iterable[Iterable[Entry]]) -> Table:
    return Table([list(map(entry, row)) for row in rows])


def entries(figures: Matrix) -> list[list[Entry]]:
    """`entry` for a whole matrix."""
    # Left on, the garbage collector takes most of the time, searching new rows that hold no cycle.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        rows: list[list[Entry]] = (figures + 0.0).tolist()
    finally:
        if was_collecting:
            gc.enable()
    for place in np.flatnonzero(~np.isfinite(figures)).tolist():
        i, j = divmod(place, figures.shape[1])
        rows[i][j] = entry(rows[i][j])
    return rows


def _text(value: Entry) -> str:
    if isinstance(value, float):
        return f"{value: .6g}"
    return "" if value is None else f" {value}"
