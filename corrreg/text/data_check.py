"""Why a formula on some ranges gives an error or uses fewer rows."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from corrreg.data.cells.arguments import check_matrix_width
from corrreg.data.cells.clumps import is_far_out, two_clumps
from corrreg.data.cells.columns import Column, occupied
from corrreg.data.cells.sample import Cases, complete_cases, require_complete_rows
from corrreg.data.table.summaries import find_summaries
from corrreg.errors import DataError
from corrreg.i18n import _, clipped
from corrreg.stats.models.assumptions import essential_clusters
from corrreg.stats.models.design import present_levels
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.terms import check_term_count
from corrreg.stats.variables import Vector, varying_extremes

_MOST_LINES = 500
_YEARS = range(1900, 2101)


def data_findings(columns: Sequence[Column], on_model: Sequence[str] | None = None) -> list[str]:
    """A line for each thing to know: first what gives an error, last a count of usable rows.

    `on_model` has the findings from fitting a model. They replace the checks for any formula.
    """
    cases = complete_cases(columns)
    gaps = np.array([~occupied([column], column.values.size) for column in columns])
    rows = int(np.flatnonzero(~gaps.all(axis=0)).max(initial=-1)) + 1
    gaps = gaps[:, :rows]  # Empty rows at the end of a range are not gaps.

    faults = [(fault, column) for column in columns for fault in column.faults]
    firsts = heapq.nsmallest(_MOST_LINES, faults, key=lambda found: found[0].place)
    lines = [_.error(column.error(fault)) for fault, column in firsts]
    lines += _count_of_rest(len(faults))
    lines += islice(_objections(cases), _MOST_LINES) if on_model is None else on_model
    lines += islice(_doubts(columns), _MOST_LINES)
    for place, i in np.argwhere(gaps.T)[:_MOST_LINES].tolist():
        where = {"row": columns[i].first_row + place, "name": clipped(columns[i].name)}
        lines.append(_("row {row} of {name} is missing, so the row is left out.", **where))
    lines += _count_of_rest(int(gaps.sum()))
    if on_model is None and len(columns) == 2:
        lines += _sign_lines(cases)
    counts = {"used": _.count(int(cases.used.sum())), "rows": _.count(rows)}
    if not lines:
        return [_("No problem found. Complete rows: {used} of {rows}.", **counts)]
    closing = _("Complete rows: {used} of {rows}.", **counts)
    if on_model is None and len(columns) > 2 and gaps.any():
        closing += " " + _("A pairwise matrix leaves a row out only of the pairs with the gap.")
    if not all(column.area.is_placed for column in columns):
        closing += " " + _("Rows are counted from the start of the range.")
    return [*lines, closing]


def fit_findings(fit: Fit) -> list[str]:
    """Why some entries of a fit's tables are errors."""
    lines = [
        _(
            "{term} adds nothing to the terms before it, so its entries are #N/A.",
            term=clipped(r.name),
        )
        for r in fit.redundant
    ]
    if not fit.covariance.df:
        lines.append(_("There are too few rows for errors and tests, so those are #DIV/0!."))
    elif fit.clusters:
        if fit.df_model >= fit.clusters:
            lines.append(
                _(
                    "There are only {count} clusters, so a test of that many coefficients "
                    "together, or more, is #DIV/0!.",
                    count=fit.clusters,
                )
            )
        lines += [
            _(
                "The coefficient of {term} rests on the cluster {cluster} alone, so its errors are "
                "#DIV/0!.",
                term=clipped(column.name),
                cluster=clipped(cluster, 40),
            )
            for cluster, column in essential_clusters(fit)
        ]
    return lines[:_MOST_LINES]


def clumps_sentence(
    name: str, clumps: tuple[Vector, Vector], shown: Callable[[float], str | None] = lambda _v: None
) -> str:
    """`shown` gives the text of any value that is not a plain number, such as a date."""
    ends = (np.unique([clump.min(), clump.max()]) for clump in clumps)
    few, many = (" … ".join(shown(end) or _.number(end, 6) for end in each) for each in ends)
    return _(
        "{name} has two clumps of values, far apart: {few} (n = {few_rows}) and {many} "
        "(n = {many_rows}). One may be a code for a missing value, another unit or a slip.",
        name=name,
        few=few,
        few_rows=_.count(clumps[0].size),
        many=many,
        many_rows=_.count(clumps[1].size),
    )


def _doubts(columns: Sequence[Column]) -> Iterator[str]:
    """Cells that a formula uses as data, although they may be something else."""
    numeric = [column for column in columns if column.is_numeric]
    for column in numeric:
        rows = np.flatnonzero(column.filled)
        values, name = column.values[rows], clipped(column.name)
        if clumps := two_clumps(values):
            yield clumps_sentence(name, clumps)
            yield _(
                "Those values count as data, starting at row {row}. Clear any that are not, or "
                "mark them as missing in a report, as --missing does.",
                row=column.first_row + rows[np.isin(values, clumps[0]).argmax()],
            )
        if _starts_with_year(column):
            yield _(
                "row {row} of {name} holds {year}, which counts as data. If it is a heading, "
                "leave it out of the range.",
                row=column.first_row + rows[0],
                name=name,
                year=int(values[0]),
            )
        has_false = "FALSE" in column.texts and "TRUE" not in column.texts
        if has_false and column.area.has_false_as_zero:
            yield _(
                "{name} holds FALSE, which Calc passes to the other formulas as 0. To leave a row "
                'out, give an empty text, as in IF(C2="F", A2, "").',
                name=name,
            )
        elif _may_hold_false(column, values):
            yield _(
                "row {row} of {name} holds 0, which counts as data. It may stand for a missing "
                "value, or be a FALSE that Calc has passed as 0.",
                row=column.first_row + rows[(values == 0).argmax()],
                name=name,
            )
    for row in sorted(find_summaries(columns, np.array([c.values for c in numeric], ndmin=2))):
        yield _(
            "row {row} looks like a total or another summary, but counts as data. If it is one, "
            "leave it out of the range.",
            row=columns[0].first_row + row,
        )


def _starts_with_year(column: Column) -> bool:
    """Whether the first number may be a year that heads a column of something else."""
    first, *others = column.values[column.filled][:100].tolist()
    if first % 1 or int(first) not in _YEARS or all(_YEARS[0] <= v <= _YEARS[-1] for v in others):
        return False
    return not column.heading or not min(others) <= first <= max(others)


def _may_hold_false(column: Column, values: Vector) -> bool:
    """Whether a measurement has zeros that lie far from the rest, or that may have been FALSE."""
    is_measured = np.unique(values).size > 2 and not values.all()
    return is_measured and (column.area.has_false_as_zero or is_far_out(values, 0))


def _objections(cases: Cases) -> Iterator[str]:
    """What some or all formulas would refuse in these columns."""
    yield from _refusal(check_term_count, len(cases.columns) - 1)
    yield from _refusal(check_matrix_width, len(cases.columns))
    if too_few := _refusal(require_complete_rows, cases.columns, 2):
        yield from too_few
        return
    for variable in cases.variables:
        yield from _refusal(varying_extremes, variable)
        if variable.levels:
            yield from _refusal(present_levels, variable)
            yield _(
                "{name} holds words, such as '{text}'. It can be a predictor, a control or the y "
                "of a yes/no or ordinal model, but not any other y, or one side of a correlation.",
                name=clipped(variable.name),
                text=clipped(variable.levels[0], 40),
            )


def _refusal(check: Callable[..., object], *arguments: object) -> list[str]:
    """The message that the check raises, if any."""
    try:
        check(*arguments)
    except DataError as error:
        return [_.error(error)]
    return []


def _sign_lines(cases: Cases) -> Iterator[str]:
    """Each column's first negative value, or else its first zero."""
    for variable in cases.variables:
        if not variable.levels and variable.extremes[0] <= 0:
            case = int(np.sign(variable.values).argmin())
            yield _(
                "row {row} of {name} holds {value}. That matters only if it is a survival time, "
                "which must be 0 or more, or to a model that takes its logarithm.",
                row=cases.rows[case],
                name=clipped(variable.name),
                value=_.number(variable.values[case], 6),
            )


def _count_of_rest(cells: int) -> list[str]:
    """A line for those of so many cells that are not listed."""
    if (rest := cells - _MOST_LINES) <= 0:
        return []
    return [_.plural("… and {n} more such cell.", "… and {n} more such cells.", rest)]
