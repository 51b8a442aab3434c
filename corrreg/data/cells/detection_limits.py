"""Results such as `<1` and `>90`, which have no value but do have a rank."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from corrreg.data.cells.columns import AnyColumn, Column, as_numbers
from corrreg.data.cells.numerals import read_numbers

_SIGN = re.compile("[<>≤≥]")
_LIMIT = re.compile(r"([<>]=?|[≤≥])\s*(.+)")
_JUST_PAST = 1e-9  # Far more than rounding noise, and too little to show in a chart.


class Limit(NamedTuple):
    """The cells at one end of a column. They rank as `value`, just past the limit in `text`."""

    text: str
    value: float
    places: list[int]


def with_limits_ranked(column: AnyColumn) -> AnyColumn:
    """The column with a value for each cell that `detection_limits` finds, for use in ranks."""
    if not column.faults or not (limits := detection_limits(column)):
        return column
    values = column.values.copy()
    for limit in limits:
        values[limit.places] = limit.value
    faults = [fault for fault in column.faults if math.isnan(values[fault.place])]
    return replace(column, values=values, faults=faults)


def detection_limits(column: Column) -> list[Limit]:
    """The cells that lie below every number in the column, and those that lie above every one.

    `<1` is among them only if no number is below 1, since its rank is unknown otherwise.
    """
    if column.levels or not _SIGN.search("".join(map(str, column.texts))):
        return []
    column = as_numbers(column)
    numbers = column.values[column.filled]
    texts = {text.strip() for text in column.texts if isinstance(text, str)}
    matches = [match for text in sorted(texts) if (match := _LIMIT.fullmatch(text))]
    written = {*texts, *(match[2] for match in matches)}
    spelt = read_numbers(written, numbers, column.area.decimal_mark)
    limits = []
    for side, signs in ((-1, "<≤"), (1, ">≥")) if numbers.size else ():
        # Multiplying by the side turns the lower end into an upper one.
        edge = float((side * numbers).max())
        bounds = {
            match[0]: side * bound
            for match in matches
            if match[1][0] in signs and (bound := spelt.get(match[2])) is not None
            if side * bound > edge or (side * bound == edge and match[1] in "<>")
        }
        if bounds:
            text = min(bounds, key=bounds.__getitem__)
            value = side * (bounds[text] + _JUST_PAST * (abs(bounds[text]) or abs(edge) or 1))
            limits.append(Limit(text, value, [f.place for f in column.faults if f.cell in bounds]))
    return limits
