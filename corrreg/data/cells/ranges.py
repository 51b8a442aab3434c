"""Whatever was passed as a range, as an area that can be measured before it is read."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from corrreg.data.cells.area import Area
from corrreg.errors import Mismatch, OutOfRange, Unreadable

MAX_ROWS = 1_048_576
MAX_CELLS = 20_000_000

_ROW = (list, tuple, np.ndarray)


def as_area(cells: Any) -> Area:
    """An `Area`, a list, rows, an array, a pandas object or one value, as an area."""
    if isinstance(cells, Area):
        return cells
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(cells, pandas.Series | pandas.DataFrame):
        return _pandas_area(cells)
    if hasattr(cells, "__array__"):
        return _array_area(np.asanyarray(cells))
    if isinstance(cells, dict | set | frozenset):
        raise Unreadable("A range must be a list, rows of cells, an array or a pandas object.")
    if isinstance(cells, str | bytes) or not isinstance(cells, Iterable):
        return Area([[cells]])
    rows = cells if isinstance(cells, Sequence) else list(cells)
    if set(map(type, rows)) <= {float, int}:  # An array is read many times faster than rows.
        return _array_area(np.array(rows))
    if not isinstance(rows[0], _ROW):
        return Area(list(zip(rows)))
    if not all(isinstance(row, _ROW) and len(row) == len(rows[0]) for row in rows):
        raise Mismatch("The rows of a range must all have the same number of cells.")
    return Area(rows)


def check_size(areas: Iterable[Area]) -> None:
    cells = 0
    for area in areas:
        cells += len(area.rows) * area.width
        if max(area.length, area.width) > MAX_ROWS:
            raise OutOfRange("The data pass the limit of 1,048,576 rows.")
    if cells > MAX_CELLS:
        raise OutOfRange("The data pass the limit of 20 million cells.")


def _array_area(array: Any) -> Area:
    if array.ndim > 2:
        raise Unreadable("A range has rows and columns, but this array has more dimensions.")
    if type(array) is not np.ndarray:
        return as_area(array.tolist())  # A masked entry is missing, and `tolist` makes it None.
    rows: Any = array if array.ndim == 2 else array.reshape(-1, 1)
    return Area(rows)


def _pandas_area(data: Any) -> Area:
    names = [data.name] if data.ndim == 1 else data.columns.tolist()
    # Small whole numbers are the positions that pandas gives to columns with no headings.
    is_named = not all(name is None or (isinstance(name, int) and name < 1000) for name in names)
    if data.ndim == 2 and data.dtypes.nunique() > 1:  # In records each column keeps its own type.
        rows: Any = np.rec.fromarrays([column.to_numpy() for _, column in data.items()])
    else:
        rows = data.to_numpy().reshape(len(data), len(names))
    return Area(rows, headings=[" ".join(str(name).split()) for name in names] if is_named else ())
