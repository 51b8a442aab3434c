"""Why a formula on some ranges gives an error or uses fewer rows."""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from corrreg.data.cells.arguments import check_matrix_width
from corrreg.data.cells.clumps import is_far_out, missing_codes, two_clumps
from corrreg.data.cells.columns import Column, occupied
from corrreg.data.cells.sample import Cases, complete_cases, require_complete_rows
from corrreg.data.table.summaries import find_summaries
from corrreg.errors import DataError
from corrreg.i18n import Translator, clipped
from corrreg.stats.models.cluster_checks import essential_clusters
from corrreg.stats.models.design import present_levels
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.terms import check_term_count
from corrreg.stats.variables import Vector, varying_extremes

_MOST_LINES = 500
_YEARS = range(1900, 2101)


def data_findings(
    columns: Sequence[Column], _: Translator, on_model: Sequence[str] | None = None
) -> list[str]:
    """A line for each thing to know: first what gives an error, last a count of usable rows.

    `on_model` has the findings from fitting a model. They replace the checks for any formula.
    """
    cases = complete_cases(columns)
    gaps = np.array([~occupied([column], column.values.size) for column in columns])
    rows = int(np.flatnonzero(~gaps.all(axis=0)).max(initial=-1)) + 1
    gaps = gaps[:, :rows]  # Empty rows at the end of a range are not gaps.

    faults = heapq.merge(*(_fault_lines(column, _) for column in columns))
    lines = [line for _place, line in islice(faults, _MOST_LINES)]
    fault_count = sum(len(column.faults) for column in columns)
    lines += _count_of_rest(fault_count - len(lines), _)
    if on_model is None:
        lines += _limit_lines(len(columns), _)
        lines += islice(_column_lines(cases, _), _MOST_LINES)
    else:
        lines += on_model
    lines += islice(_doubts(columns, _), _MOST_LINES)
    lines += [
        _(
            "row {row} of {name} is missing, so the row is left out.",
            row=columns[i].first_row + place,
            name=clipped(columns[i].name),
        )
        for place, i in np.argwhere(gaps.T)[:_MOST_LINES].tolist()
    ]
    lines += _count_of_rest(int(gaps.sum()) - _MOST_LINES, _)
    if on_model is None and len(columns) == 2:
        lines += _sign_lines(cases, _)
    counts = {"used": _.count(int(cases.used.sum())), "rows": _.count(rows)}
    if not lines:
        return [_("No problem found. Complete rows: {used} of {rows}.", **counts)]
    closing = _("Complete rows: {used} of {rows}.", **counts)
    if on_model is None and len(columns) > 2 and gaps.any():
        closing += " " + _("A pairwise matrix leaves a row out only of the pairs with the gap.")
    if not all(column.area.is_placed for column in columns):
        closing += " " + _("Rows are counted from the start of the range.")
    return [*lines, closing]


def fit_findings(fit: Fit, _: Translator) -> list[str]:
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


def outlying_values(
    name: str, values: Vector, show: Callable[[float], str], _: Translator
) -> tuple[str, Vector] | None:
    """A sentence on two distant clumps or a code such as 999, and the values that stand apart."""
    if clumps := two_clumps(values):
        spans = [dict.fromkeys(map(show, (clump.min(), clump.max()))) for clump in clumps]
        few, many = (" … ".join(span) for span in spans)
        return _(
            "{name} has two clumps of values, far apart: {few} (n = {few_rows}) and {many} "
            "(n = {many_rows}). One may be a code for a missing value, another unit or a slip.",
            name=name,
            few=few,
            few_rows=_.count(clumps[0].size),
            many=many,
            many_rows=_.count(clumps[1].size),
        ), clumps[0]
    if codes := missing_codes(values):
        return _(
            "{name} holds {value}, far from the rest. It may be a code for a missing value.",
            name=name,
            value=show(codes[-1]),
        ), np.array(codes[-1:])
    return None


def _doubts(columns: Sequence[Column], _: Translator) -> Iterator[str]:
    """Cells that a formula uses as data, although they may be something else."""
    numeric = [column for column in columns if column.is_numeric]
    for column in numeric:
        rows = np.flatnonzero(column.filled)
        values, name = column.values[rows], clipped(column.name)
        if found := outlying_values(name, values, lambda value: _.number(value, 6), _):
            yield found[0]
            yield _(
                "Those values count as data, starting at row {row}. Clear any that are not, or "
                "mark them as missing in a report, as --missing does.",
                row=column.first_row + rows[np.isin(values, found[1]).argmax()],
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


def _fault_lines(column: Column, _: Translator) -> Iterator[tuple[int, str]]:
    return ((fault.place, _.error(column.error(fault))) for fault in column.faults)


def _limit_lines(columns: int, _: Translator) -> Iterator[str]:
    for check, count in (check_term_count, columns - 1), (check_matrix_width, columns):
        try:
            check(count)
        except DataError as error:
            yield _.error(error)


def _column_lines(cases: Cases, _: Translator) -> Iterator[str]:
    try:
        require_complete_rows(cases.columns, 2)
    except DataError as error:
        yield _.error(error)
        return
    for variable in cases.variables:
        try:
            varying_extremes(variable)
            if variable.levels:
                present_levels(variable)
        except DataError as error:
            yield _.error(error)
        if variable.levels:
            yield _(
                "{name} holds words, such as '{text}'. It can be a predictor, a control or the y "
                "of a yes/no or ordinal model, but not any other y, or one side of a correlation.",
                name=clipped(variable.name),
                text=clipped(variable.levels[0], 40),
            )


def _sign_lines(cases: Cases, _: Translator) -> Iterator[str]:
    """Each column's first negative value, or else its first zero."""
    for variable in cases.variables:
        name, least = clipped(variable.name), math.nan if variable.levels else variable.extremes[0]
        if least < 0:
            case = int((variable.values < 0).argmax())
            yield _(
                "row {row} of {name} holds {value}. That matters only if it is a survival time, "
                "which must be 0 or more, or to a model that takes its logarithm.",
                row=cases.rows[case],
                name=name,
                value=_.number(variable.values[case], 6),
            )
        elif least == 0:
            yield _(
                "row {row} of {name} is not above 0. That matters only to a model that takes its "
                "logarithm.",
                row=cases.rows[variable.values.argmin()],
                name=name,
            )


def _count_of_rest(count: int, _: Translator) -> list[str]:
    if count <= 0:
        return []
    return [_.plural("… and {n} more such cell.", "… and {n} more such cells.", count)]
