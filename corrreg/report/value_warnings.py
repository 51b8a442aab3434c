"""Warnings about the used columns' values, which no check of a fit's residuals would give."""

from collections.abc import Iterator

import numpy as np

from corrreg.analysis.plan import Plan
from corrreg.data.cells.clumps import two_clumps
from corrreg.data.cells.detection_limits import detection_limits
from corrreg.data.table.table import TableColumn, transposed
from corrreg.i18n import _, shortened
from corrreg.report import advice
from corrreg.stats.variables import Mask
from corrreg.text.data_check import clumps_sentence
from corrreg.text.figures import joined, quoted

_MOST_NAMES = 8
_MOST_CODES = 2


def value_warnings(plan: Plan, used: Mask) -> Iterator[str]:
    """Values that stand apart come first. `used` marks the cases."""
    numbers = [c for c in plan.columns if not c.levels and c is not plan.subject]
    yield from _outlying(plan, numbers, used)
    if len(numbers) >= used.sum() and plan.table.columns[0].levels and not plan.has_rates:
        finding = _("There are no more cases than variables.")
        yield joined(finding, _.error(transposed()))
    if beside := _in_other_tables(plan):
        finding = _(
            "These columns stand beyond an empty one and end in another row, so they may belong "
            "to another table: {names}.",
            names=shortened([quoted(name) for name in beside], _MOST_NAMES),
        )
        yield joined(finding, advice.choose_columns(plan))


def _outlying(plan: Plan, columns: list[TableColumn], used: Mask) -> list[str]:
    """At most one warning. It describes the first such column, and names any others."""
    found = {}
    for column in columns:
        is_measured = used & column.filled
        for limit in detection_limits(column):
            is_measured[limit.places] = False
        if clumps := two_clumps(column.values[is_measured]):
            found[column] = clumps
    if not found:
        return []
    column, *others = found
    finding = clumps_sentence(quoted(column.name), found[column], column.shown)
    if others:
        names = shortened([quoted(other.name) for other in others], _MOST_NAMES)
        finding += " " + _("Values stand apart in these columns too: {names}.", names=names)
    distinct, counts = np.unique(found[column][0], return_counts=True)
    if distinct.size > _MOST_CODES:
        return [joined(finding, _("If they are in two units, convert one of them."))]
    commonest = float(distinct[counts.argmax()])
    code = column.shown(commonest) or f"{commonest:.15g}"
    return [joined(finding, advice.mark_missing(plan, column.name, code))]


def _in_other_tables(plan: Plan) -> list[str]:
    """The used columns that lie beyond an empty column, in a block that ends in another row."""
    blocks = {column.index: column.index - place for place, column in enumerate(plan.table.columns)}
    ends = dict.fromkeys(blocks.values(), 0)
    for column in plan.table.columns:
        block = blocks[column.index]
        ends[block] = column.filled.nonzero()[0].max(initial=ends[block])
    first, *others = plan.columns
    apart = [c.name for c in others if ends[blocks[c.index]] != ends[blocks[first.index]]]
    return apart if len(plan.table.selection.areas) == 1 else []
