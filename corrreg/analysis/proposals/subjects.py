"""Which column says whose each row is, where rows are not independent."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from corrreg.data.cells.columns import as_clusters
from corrreg.data.cells.vocabulary import has_unit, mentions, one_of, phrase
from corrreg.data.table.column_types import MOST_GROUPS, names_subject, names_variable
from corrreg.data.table.layout import Reason
from corrreg.data.table.table import TableColumn
from corrreg.i18n import N_
from corrreg.stats.variables import Mask, Vector

RECURS = Reason(N_("An identifier that recurs."))
HAS_VISITS = Reason(N_("Its values recur, as a subject's would at visits."), is_sure=False)
UNIT = Reason(N_("The predictor never varies within it."), is_sure=False)

_FEWEST_BY_SHAPE = 11
_MOSTLY = 0.75
_NEARLY_ALL = 0.9
_WORD_START = re.compile(r"(?<=[a-zа-яà-ž])(?=[A-ZА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def split_words(heading: str) -> str:
    """The heading in separate lower-case words: `PatientNumber` gives `patient number`."""
    return phrase(_WORD_START.sub(" ", heading))


def propose_subject(
    candidates: Sequence[TableColumn], columns: Sequence[TableColumn]
) -> tuple[TableColumn, Reason] | None:
    """An identifier most of whose values recur, known by its heading or else by its shape."""
    for column in identifiers(candidates):
        codes = as_clusters(column).values  # Codes such as 361/26 are unreadable as numbers.
        if _mostly_recur(codes[~np.isnan(codes)]):
            return column, RECURS
    commonest = cache(_commonest)
    for column in filter(_may_be_identifier, candidates):
        subjects = column.distinct.size
        for other in columns:
            first_visit, rows = commonest(other)
            is_about_once_each = _MOSTLY * subjects <= rows <= subjects
            if is_about_once_each and _are_visits(other, first_visit, column):
                return column, HAS_VISITS
    return None


def propose_unit(
    candidates: Sequence[TableColumn], predictors: Sequence[TableColumn]
) -> TableColumn | None:
    """A ward, litter or the like, whole ones of which share each value of some predictor."""
    for unit in candidates:
        is_named = re.fullmatch(
            rf"(\w+ )?{one_of('roles', 'unit')}( {one_of('headings', 'number', 'id', 'name')})?",
            split_words(unit.name),
        )
        if not (is_named and _has_codes(unit) and _mostly_recur(unit.values[unit.filled])):
            continue
        if any(is_fixed_within(x, unit) for x in predictors):
            return unit
    return None


def is_fixed_within(x: TableColumn, unit: TableColumn) -> bool:
    """Whether x varies between the units but never within one, and is not just their names."""
    rows = unit.filled & x.filled
    units = np.unique(unit.values[rows]).size
    return 1 < np.unique(x.values[rows]).size < units == _count_pairs(unit, x, rows)


def identifiers(columns: Sequence[TableColumn]) -> list[TableColumn]:
    """The columns whose headings say that they tell subjects apart, the likeliest first."""
    ranks = {}
    for column in columns:
        text = split_words(column.name)
        is_named = bool(re.fullmatch(one_of("roles", "subject"), text))
        if column.type.content in ("identifier", "label"):
            is_identifier = is_named or names_subject(column.name) or names_subject(text)
        else:
            is_identifier = is_named and _has_codes(column) and not _is_measure(column)
        if is_identifier:
            ranks[column] = mentions(text, "name"), not mentions(text, "subject")
    return sorted(ranks, key=ranks.__getitem__)


def _has_codes(column: TableColumn) -> bool:
    return not column.is_date and np.array_equal(column.distinct, column.distinct.round())


def _is_measure(column: TableColumn) -> bool:
    return has_unit(column.name) or names_variable(split_words(column.name))


def _mostly_recur(values: Vector) -> bool:
    _, rows = np.unique(values, return_counts=True)
    return rows.size > MOST_GROUPS and bool(np.mean(rows > 1) > 0.5)


def _may_be_identifier(column: TableColumn) -> bool:
    values, distinct = column.values[column.filled], column.distinct
    if not _FEWEST_BY_SHAPE <= distinct.size <= _MOSTLY * values.size or not _has_codes(column):
        return False
    steps = set(np.diff(distinct))  # Doses go in even steps such as 5, and identifiers by 1.
    is_amount = _is_measure(column) or (len(steps) == 1 and steps != {1})
    return (bool(column.levels) or not is_amount) and _mostly_recur(values)


def _commonest(column: TableColumn) -> tuple[float, int]:
    """The commonest value, and how many rows hold it."""
    values, rows = np.unique(column.values[column.filled], return_counts=True)
    return (values[rows.argmax()], int(rows.max())) if rows.size else (np.nan, 0)


def _are_visits(visit: TableColumn, first: float, subject: TableColumn) -> bool:
    """Whether most subjects have that first visit, and hardly any has one visit twice."""
    rows = subject.filled & visit.filled
    subjects = np.unique(subject.values[rows]).size
    # Two values could as well be sex, in a table with one row for each sex and age.
    is_timed = mentions(split_words(visit.name), "time_or_count")
    is_in_runs = np.count_nonzero(np.diff(subject.values[rows])) < subjects
    if not (is_timed or is_in_runs or np.unique(visit.values[rows]).size > 2):
        return False
    with_first = np.unique(subject.values[rows & (visit.values == first)]).size
    are_distinct = _count_pairs(subject, visit, rows) > _NEARLY_ALL * subject.filled.sum()
    return are_distinct and with_first >= _MOSTLY * subjects


def _count_pairs(first: TableColumn, second: TableColumn, rows: Mask) -> int:
    return np.unique(first.values[rows] + 1j * second.values[rows]).size
