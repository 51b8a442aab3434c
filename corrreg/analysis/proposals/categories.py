"""Proposals about levels: which numbers are codes, what to compare with, and which is the event."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corrreg.analysis.proposals.subjects import split_words
from corrreg.data.cells.columns import as_category
from corrreg.data.cells.events import default_event
from corrreg.data.cells.levels import find_level, known_order
from corrreg.data.cells.vocabulary import VOCABULARY, has_unit, mentions, phrase
from corrreg.data.table.layout import Reason
from corrreg.data.table.legends import read_legend
from corrreg.data.table.table import TableColumn
from corrreg.i18n import N_
from corrreg.stats.models.design import unknown_level
from corrreg.stats.variables import Variable

LEGEND = Reason(N_("Its heading names the codes."))
CODES = Reason(N_("Whole numbers like codes."), is_sure=False)
TWO_CODES = Reason(N_("Two codes."))
CONTROL = Reason(N_("Reference: the control."))
FIRST_LEVEL = Reason(N_("Reference: the first level."))
EVENT_YES = Reason(N_("Event: as the values say."))
EVENT_RARER = Reason(N_("The event is the rarer value."), is_sure=False)

_FEWEST_ROWS_OF_A_CODE = 3
_MOST_CODES = 6


def why_coded(column: TableColumn) -> Reason | None:
    """Why a column of numbers should be a category, or None if it should stay a number."""
    heading, codes = column.heading or "", _count_codes(column)
    if labels := read_legend(heading).labels:
        # `1=poor, 5=excellent` only anchors a scale.
        unnamed = {f"{code:g}" for code in codes} - labels.keys()
        return LEGEND if codes and len(unnamed) <= (len(labels) != 2 or len(codes) == 2) else None
    is_run = 2 <= len(codes) <= _MOST_CODES and [*codes] == [*range(min(codes), max(codes) + 1)]
    if not is_run or min(codes) > 1 or has_unit(heading):
        return None
    if len(codes) == 2:
        return TWO_CODES
    is_amount = mentions(split_words(heading), "time_or_count")
    return None if is_amount or min(codes.values()) < _FEWEST_ROWS_OF_A_CODE else CODES


def as_levels(column: TableColumn, *, keeps_faults: bool = False) -> TableColumn:
    """The column as a category, its codes named as in the heading's legend.

    With `keeps_faults`, unreadable cells stay faults instead of becoming further levels.
    """
    if keeps_faults and column.faults:
        raw = column.raw.take(np.where(column.filled, np.arange(column.values.size), -1))
        column = replace(as_category(replace(column, raw=raw)), faults=column.faults)
    elif column.faults or not column.levels:
        column = as_category(column)
    labels = read_legend(column.heading or "").labels
    # A text file may spell the code 1 as 1.0.
    codes = (re.sub(r"^(\d+)\.0$", r"\1", level) for level in column.levels)
    levels = tuple(labels.get(code, code) for code in codes)
    return replace(column, levels=levels) if len(set(levels)) == len(levels) else column


def level_named(column: TableColumn, levels: Sequence[str], text: str) -> str:
    """The level that the text names, by its own spelling or by its code in the legend."""
    labels = read_legend(column.heading or "").labels
    for spelling in (text, labels.get(text.strip(), text)):
        if (place := find_level(levels, spelling)) is not None:
            return levels[place]
    raise unknown_level(column.name, text, levels)


def propose_reference(column: TableColumn, present: Sequence[str]) -> tuple[str, Reason]:
    """Which of the levels that are `present` to compare the others with, and why."""
    for word in VOCABULARY["reference"]:
        if found := [v for v in present if re.fullmatch(rf"(.* )?{word}( \D*)?", phrase(v))]:
            return min(found, key=len), CONTROL  # "placebo" before "drug + placebo".
    present = present or column.levels
    if event := default_event(Variable(column.name, column.values, tuple(present))):
        return next(level for level in present if level != event), FIRST_LEVEL
    return (known_order(present) or present)[0], FIRST_LEVEL


def propose_event(levels: TableColumn) -> tuple[str, Reason]:
    """Which of a category's two levels is the event."""
    if event := default_event(levels) or default_event(as_category(levels)):
        return level_named(levels, levels.levels, event), EVENT_YES
    for level in levels.levels:
        if phrase(level) in VOCABULARY["yes"]:
            return level, EVENT_YES
    rows = np.bincount(levels.values[levels.filled].astype(np.intp))
    return levels.levels[int(rows[1] <= rows[0])], EVENT_RARER


def _count_codes(column: TableColumn) -> dict[int, int]:
    """How many rows have each value, if the values are small whole numbers."""
    values = column.values[column.filled]
    if column.levels or not np.array_equal(values, values.round().clip(0, 99)):
        return {}
    return {code: n for code, n in enumerate(np.bincount(values.astype(np.intp)).tolist()) if n}
