"""Which column counts the cases, if the rows are the cells of a cross table."""

import math
import re

import numpy as np

from corrreg.analysis.plan import Plan
from corrreg.analysis.proposals.categories import why_coded
from corrreg.analysis.proposals.subjects import split_words
from corrreg.data.cells.vocabulary import one_of
from corrreg.data.table.table import TableColumn
from corrreg.stats.variables import Mask

_MOST_CELLS_ACROSS = 12
_LEAST_SHARE_OF_CELLS = 0.75  # A cell with no cases often has no row.


def headed_counts(plan: Plan) -> TableColumn | None:
    """The spare column that is headed as a count, if the others only label the cells of a table."""
    for counts in plan.columns_of(None):
        if re.fullmatch(one_of("roles", "frequency"), split_words(counts.name)):
            rows, most = counts.filled, min(_MOST_CELLS_ACROSS, counts.filled.sum() - 1)
            labels = [c for c in plan.choices.values() if 1 < _count_values(c.source, rows) <= most]
            others = [c.source for c in labels if c.column is not counts]
            is_table = plan.only("outcome") in labels and _never_repeat(others, rows)
            return counts if is_table and _holds_counts(counts, rows) else None
    return None


def possible_counts(plan: Plan, rows: Mask) -> list[TableColumn]:
    """The spare columns of whole numbers, under any heading, if those rows nearly fill a table.

    The table may be crossed by the question's columns alone, or by other categories as well.
    """
    asked = plan.columns_of("outcome", "predictor", "adjust")
    spare = plan.columns_of("screened", "unused")
    groups = [c for c in spare if c.type.content == "category" or why_coded(c)]
    for labels in (asked, asked + groups):
        cells = math.prod(_count_values(column, rows) for column in labels)
        if cells * _LEAST_SHARE_OF_CELLS <= rows.sum() <= cells and _never_repeat(labels, rows):
            varied = (c for c in spare if c not in labels and _count_values(c, rows & c.filled) > 1)
            return [c for c in varied if c.type.content == "number" and _holds_counts(c, rows)]
    return []


def _count_values(column: TableColumn, rows: Mask) -> int:
    return np.unique(column.values[rows]).size


def _never_repeat(labels: list[TableColumn], rows: Mask) -> bool:
    """Whether there are two or more labels, and no two of those rows have the same in all."""
    values = [column.values[rows] for column in labels]
    return len(labels) > 1 and np.unique(values, axis=1).shape[1] == rows.sum()


def _holds_counts(column: TableColumn, rows: Mask) -> bool:
    values = column.values[rows & column.filled]
    return column.is_numeric and np.array_equal(values, np.abs(values.round()))
