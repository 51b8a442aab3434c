"""Values that stand for a missing one, and gaps that stand for a subject's only value."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corrreg.data.cells.columns import as_category, with_cells
from corrreg.data.cells.dates import read_dates
from corrreg.data.cells.levels import find_level, known_order
from corrreg.data.cells.numerals import number_in
from corrreg.data.cells.vocabulary import VOCABULARY, has_unit, mentions, spells
from corrreg.data.table.legends import read_legend
from corrreg.data.table.table import DataTable, TableColumn, as_typed
from corrreg.stats.variables import Mask

_CODE_SETS = ({0, 1}, {1, 2}, {1, 2, 3})
_FIVE_POINTS = {1, 2, 3, 4, 5}
_SUBJECTS_WITH_A_VALUE = 0.8  # Even at baseline, a few subjects' values may be missing.


def rows_holding(column: TableColumn, values: Sequence[str]) -> Mask:
    """The rows that hold any of those numbers, dates or words, however they are spelt there."""
    rows = np.zeros(column.values.size, np.bool_)
    unreadable = list({str(fault.cell) for fault in column.faults})
    for value in map(str.strip, values):
        number = number_in(value)
        if column.levels:
            rows |= column.values == find_level(column.levels, value)
        else:
            rows |= column.values == (read_dates([value]).get(value) if number is None else number)
        texts = {text for text in unreadable if find_level([text], value) is not None}
        rows[[fault.place for fault in column.faults if str(fault.cell) in texts]] = True
    return rows


def with_missing(table: DataTable, column: TableColumn, values: Sequence[str]) -> TableColumn:
    """The column as it would be read if the cells that hold those values were empty."""
    is_missing = rows_holding(column, values)
    if not is_missing.any():
        return column
    kept = np.where(is_missing, -1, np.arange(is_missing.size))
    return as_typed(table.grid, with_cells(column, column.raw.take(kept)))


def propose_missing(column: TableColumn, *, is_outcome: bool = False) -> tuple[str, ...]:
    """Likely codes for a missing value: 9 or 99 beside a few codes, or an outcome's `unknown`."""
    words = _unknown_answers(column) if is_outcome and (column.levels or column.faults) else ()
    if column.levels or column.type.content != "number":
        return words
    present = set(np.unique(column.values[column.filled])[:8].tolist())
    codes = present - {9, 99}
    if codes not in _CODE_SETS and not (codes <= _FIVE_POINTS and len(codes) > 3):
        return words
    name, labels = read_legend(column.heading or "")
    # Nine may well be a number of days or of children, and a legend may give it a meaning.
    is_amount = has_unit(name) or mentions(name, "time_or_count")
    found = [str(code) for code in (9, 99) if code in present and not (code == 9 and is_amount)]
    return (*words, *(c for c in found if spells(VOCABULARY["unknown"], labels.get(c, "unknown"))))


def fill_within_subjects(column: TableColumn, subject: TableColumn) -> TableColumn | None:
    """The column with each subject's only value in all of that subject's rows.

    None unless the column is filled in once for each subject, as REDCap exports a trial's arm.
    """
    rows = subject.filled.nonzero()[0]
    _, owners = np.unique(subject.values[rows], return_inverse=True)
    has_value = column.filled[rows]
    counts = np.bincount(owners, has_value)
    is_once_each = counts.max(initial=0) == 1 and counts.mean() >= _SUBJECTS_WITH_A_VALUE
    if column.faults or not is_once_each:
        return None
    origins = np.full(counts.size, -1)
    origins[owners[has_value]] = rows[has_value]
    sources = np.arange(column.values.size)
    sources[rows] = np.where(origins[owners] < 0, rows, origins[owners])
    if column.filled[sources].sum() == column.filled.sum():
        return None
    return replace(column, values=column.values[sources], raw=column.raw.take(sources))


def _unknown_answers(column: TableColumn) -> tuple[str, ...]:
    """Levels such as "unknown", if the other levels are a pair or the steps of a scale."""
    levels = as_category(column).levels
    unknown = tuple(level for level in levels[:50] if spells(VOCABULARY["unknown"], level))
    answers = [level for level in levels if level not in unknown]
    return unknown if unknown and (len(answers) == 2 or known_order(answers)) else ()
