"""Rows of totals, means and the like, recognised by their labels and their figures."""

import re
import warnings
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from corrreg.data.cells.columns import Column
from corrreg.data.cells.texts import is_word
from corrreg.data.cells.vocabulary import mentions, one_of, phrase
from corrreg.data.table.layout import Reason
from corrreg.i18n import N_
from corrreg.stats.variables import Integers, Mask, Matrix, Vector

TOTALS = Reason(N_("A summary, by both label and figures."))
LAST_TOTAL = Reason(N_("A total at the foot."))
SUMS = Reason(N_("The sums of the rows above."))
ONLY_LABEL = Reason(N_("Labelled like a summary."))
ONLY_FIGURES = Reason(N_("Figures that equal the sums or the means of the rows above."))
UNDER_TOTAL = Reason(N_("Under a row of totals."))

_FEWEST_SUMMED = 7
_FEWEST_CASES = 3
_FEW_LEVELS = 10
_LONGEST_FOOT = 12
_MOST_LABELS = 1000
_NAMES_SUMMARY = re.compile(rf"\b{one_of('summaries')}\b")
_SPELLS_SUMMARY = re.compile(rf"\b(?=\w{{4}}|σ){one_of('summaries')}\b")
_IS_TOTAL = re.compile(one_of("summaries", "total"))

# What each kind of label may stand for. A matrix has a row for each column of the table.
_STATISTICS: dict[str, Callable[[Matrix], Iterable[Vector]]] = {
    "total": lambda body: [np.nansum(body, 1), np.nanmean(body, 1), _count(body)],
    "overall": lambda body: [np.nansum(body, 1), np.nanmean(body, 1)],
    "mean": lambda body: [np.nanmean(body, 1)],
    "median": lambda body: [np.nanmedian(body, 1)],
    "spread": lambda body: [
        spread
        for sd in (np.nanstd(body, 1), np.nanstd(body, 1, ddof=1))
        for spread in (sd, sd**2, sd / np.sqrt(_count(body)), 100 * sd / np.nanmean(body, 1))
    ],
    "quartile": lambda body: [*(ends := np.nanpercentile(body, [25, 75], 1)), np.ptp(ends, 0)],
    "extreme": lambda body: [np.nanmin(body, 1), np.nanmax(body, 1)],
    "count": lambda body: [_count(body)],
}


def find_summaries(columns: Sequence[Column], numbers: Matrix) -> dict[int, Reason]:
    """The rows that are or may be summaries, by index. `numbers` has a row for each column."""
    cases = np.any(~np.isnan(numbers), axis=0).nonzero()[0]
    if cases.size <= _FEWEST_CASES:
        return {}
    labels: dict[int, str] = {}
    levels: set[str] = set()  # In a category, "average" or "total" may be an ordinary level.
    for column in reversed(columns):
        labels |= (texts := _labels(column, cases))
        if 0 < len(column.levels) <= max(_FEW_LEVELS, cases.size / 2):
            levels |= set(texts.values())
    with warnings.catch_warnings(action="ignore"):  # A column may have no value in some group.
        confirmed = _confirmed(dict(sorted(labels.items())), levels, numbers, cases)
        cases = cases[~np.isin(cases, confirmed)]
        found = _unlabelled(numbers, cases)
    last, uses = int(cases[-1]), Counter(labels.values())
    if 4 * (under := cases[cases > min(confirmed, default=last)]).size < cases.size:
        found = dict.fromkeys(under.tolist(), UNDER_TOTAL) | found
    for row, label in labels.items():
        is_level, is_last = label in levels, row == last and cases.size > _FEWEST_CASES
        if row in confirmed:
            # A level such as "average" may match by chance. It is surely a summary only if it is
            # a total or comes last, and one of its figures occurs in no case.
            is_new = (numbers[:, cases] != numbers[:, [row]]).all(axis=1).any()
            is_likely = row > last or mentions(label, "total", section="summaries")
            is_sure = not is_level or (is_likely and is_new and cases.size >= _FEWEST_SUMMED)
            found[row] = TOTALS._replace(is_sure=bool(is_sure))
        elif is_level and uses[label] > 1:
            continue
        elif is_last and _IS_TOTAL.fullmatch(phrase(label.partition("(")[0])):
            found[row] = LAST_TOTAL._replace(is_sure=not is_level)
        elif found.get(row) != SUMS and (row == last or names_summary(label)):
            found[row] = ONLY_LABEL
    return found


def names_summary(*texts: str) -> bool:
    """Whether any text has a word such as Total or Mean. A short one, like Max, may be a name."""
    return any(_SPELLS_SUMMARY.search(phrase(text)) for text in texts)


def _labels(column: Column, cases: Integers) -> dict[int, str]:
    """The cells in those rows that have a word such as Total or Mean, by row."""
    texts = column.levels or {str(fault.cell) for fault in column.faults}
    words = {word for word in phrase(" ".join(texts)).split() if not word.isdigit()}
    if not any(map(_NAMES_SUMMARY.search, words)):  # This is much quicker than checking each cell.
        return {}
    cells = dict(zip(column.raw.places.tolist(), map(str, column.texts), strict=True))
    labels = {t for t in set(cells.values()) if _NAMES_SUMMARY.search(phrase(t)) and is_word(t)}
    rows = [row for row in cases.tolist() if cells.get(row) in labels]
    return {row: cells[row] for row in rows[-_MOST_LABELS:]}


def _confirmed(
    labels: dict[int, str], levels: set[str], numbers: Matrix, cases: Integers
) -> list[int]:
    """The labelled rows most of whose figures are that statistic, of a group or of the table."""
    if not labels:
        return []
    rows, found = list(labels), list[int]()
    plain = cases[~np.isin(cases, rows)]
    groups = [group for group in np.split(plain, plain.searchsorted(rows)) if group.size]
    for row, label in labels.items():
        after = bisect(groups, row, key=lambda group: group[0])
        candidates = groups[max(after - 1, 0) : after + 1]
        if row in rows[:1] + rows[-_LONGEST_FOOT:]:
            candidates += [plain, np.setdiff1d(cases, [row, *found], assume_unique=True)]
        named = [f for key, f in _STATISTICS.items() if mentions(label, key, section="summaries")]
        parts = [numbers[:, body] for body in candidates if body.size > (label in levels)]
        exact = [values for part in parts for statistic in named for values in statistic(part)]
        if exact and cases.size - len(found) > _FEWEST_CASES:
            found += [row] if _agrees(numbers[:, row], exact).mean() > 0.5 else []
    # Below the last case one match is enough. Elsewhere most rows with that label must match.
    uses, hits = Counter(labels.values()), Counter(labels[row] for row in found)
    is_usual = {text: 2 * hits[text] > uses[text] > (text in levels) for text in hits}
    foot = np.setdiff1d(cases, found).max()
    return [row for row in found if is_usual[labels[row]] or row > foot]


def _unlabelled(numbers: Matrix, cases: Integers) -> dict[int, Reason]:
    """The last rows, starting at one that holds the sums or the means of those above it."""
    for index in range(max(_FEWEST_CASES, cases.size - 3), cases.size):
        figures, body = numbers[:, cases[index]], numbers[:, cases[:index]]
        is_filled = ~np.isnan(figures)
        is_sum, is_mean = (_agrees(figures, [f(body, 1)]) for f in (np.nansum, np.nanmean))
        # A single case in a column of 0 and 1 can equal the sum above it, but does not exceed it.
        is_large = figures[is_filled] > np.nanmax(body[is_filled], 1)
        is_total = (is_sum & is_large).any() and (is_sum | is_mean).mean() > 0.5
        is_full = is_sum.all() and is_sum.size >= min(2, figures.size)
        if is_total and is_full and index == cases.size - 1 >= _FEWEST_SUMMED:
            return {int(cases[index]): SUMS}
        if is_total or (is_mean.all() and is_mean.size > 1 and (figures % 1 > 0).any()):
            return dict.fromkeys(cases[index:].tolist(), ONLY_FIGURES)
    return {}


def _agrees(figures: Vector, exact: Sequence[Vector]) -> Mask:
    """For each figure that is there, whether it is one of the exact values, perhaps rounded."""
    decimals = (np.array([figures.round(n) for n in range(9)]) != figures).sum(axis=0)
    tolerance = np.minimum(np.minimum(10.0**-decimals, 0.501), np.abs(exact) / 20)
    agrees = np.abs(figures - exact) <= tolerance + 1e-9 * np.abs(figures)
    return np.asarray(agrees.any(axis=0))[~np.isnan(figures)]


def _count(body: Matrix) -> Vector:
    return np.asarray(np.sum(~np.isnan(body), 1), np.float64)
