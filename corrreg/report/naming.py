"""Phrases that every kind of report uses: for a row, a value, a list of columns or a cut list."""

from collections.abc import Sequence

from corrreg.analysis.base import Analysis
from corrreg.document.entries import Date
from corrreg.i18n import _
from corrreg.stats.variables import Integers, Variable
from corrreg.text.cautions import RowName
from corrreg.text.figures import amount, joined, quoted, some
from corrreg.text.names import value_label


def row_namer(analysis: Analysis, among: Integers | None = None) -> RowName:
    """Names a case by its number on the sheet. With `among`, its index is among those cases."""
    return lambda index: str(analysis.sheet_row(index if among is None else int(among[index])))


def cell_text(analysis: Analysis, x: Variable, value: float, digits: int = 4) -> str:
    """A value as its cell shows it: a level, a date or a number."""
    if x.levels:
        return value_label(x, value)
    return str(Date(value)) if analysis.column(x).is_date else amount(value, digits)


def names(variables: Sequence[Variable], most: int = 12) -> str:
    return some([quoted(variable.name) for variable in variables], most)


def question(y: Variable, x: Sequence[Variable], others: Sequence[Variable]) -> str:
    """A regression's subtitle: its outcome, any predictors, and what is adjusted for."""
    return joined(
        _("Outcome: {y}.", y=quoted(y.name)),
        _.plural("Predictor: {x}.", "Predictors: {x}.", len(x), x=names(x)) if x else "",
        _("Adjusted for: {names}.", names=names(others)) if others else "",
    )


def note_if_capped(shown: int, total: int) -> str:
    if shown >= total:
        return ""
    return _("Shown: {shown} of {all}.", shown=_.count(shown), all=_.count(total))
