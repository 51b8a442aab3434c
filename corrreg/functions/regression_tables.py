"""A fit as tables: a row per coefficient, per term or per case, and a summary."""

import math
from collections.abc import Iterable

import numpy as np

from corrreg.data.cells.columns import Column
from corrreg.functions.table import REDUNDANT, Entry, Table, entries, table
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.inference import Prediction, coefficients, standardized, term_test
from corrreg.stats.models.means import MarginalMean
from corrreg.stats.variables import Mask

_MEANS = "level n mean ci_low ci_high difference diff_low diff_high ratio ratio_low ratio_high"


def slope_row(fit: Fit) -> Table:
    row = [b if i in fit.kept else REDUNDANT for i, b in enumerate(fit.estimates.tolist())]
    return table([row[fit.kind.has_constant :]])


def coefficient_table(fit: Fit, level: float) -> Table:
    found, statistic = coefficients(fit, level), "z" if fit.covariance.df == math.inf else "t"
    heading = ["term", "estimate", "se", statistic, "p", "ci_low", "ci_high"]
    heading += fit.ratio_headings or ("standardized", "vif")
    if fit.ratio_headings:
        logs = np.array([(one.estimate, one.ci_low, one.ci_high) for one in found.values()])
        # Infinite where a ratio is too large or too small for a float.
        last_columns = np.exp(np.where(np.abs(logs) > 708, np.inf, logs)).tolist()
    else:
        last_columns = list(zip(standardized(fit), fit.vif, strict=True))
        if fit.kind.has_constant:
            last_columns[0] = None, None
    rows: list[tuple[Entry, ...]] = [
        (fit.columns[i].name, *found[i], *last) for i, last in zip(found, last_columns, strict=True)
    ]
    for column in fit.redundant:
        place = fit.columns.index(column) - (not fit.defines("constant"))
        rows.insert(place, (column.name, *[REDUNDANT] * (len(heading) - 1)))
    rows += [(name, *one, None, None, None) for name, one in fit.thresholds(level).items()]
    return Table([[*heading], *table(rows).rows])


def term_table(fit: Fit) -> Table:
    rows: list[list[Entry]] = [["term", "df", "statistic", "p"]]
    for index, term in enumerate(fit.design.terms):
        test = term_test(fit, index) or (None, None, None)
        rows.append([term.name, 0, REDUNDANT, REDUNDANT] if test[0] == 0 else [term.name, *test])
    return table(rows)


def means_table(means: Iterable[MarginalMean]) -> Table:
    rows: list[list[Entry]] = [[*_MEANS.split()]]
    for level, n, *intervals in means:
        rows.append([level, n])
        for interval in intervals:
            is_unknown = interval and math.isnan(interval.estimate)
            rows[-1] += [REDUNDANT] * 3 if is_unknown else interval or [None] * 3
    return table(rows)


def residual_table(fit: Fit, y: Column) -> Table:
    """Row for row beside y, so empty beside a title and beside each row left out."""
    cases, used = fit.residuals(), np.zeros(y.values.size, np.bool_)
    # Against a perfect fit of the others, a case is studentized by dividing by zero.
    cases.studentized[np.isinf(cases.studentized)] = np.nan
    figures = np.array(cases).T
    used[fit.frame.rows - y.first_row] = True
    if fit.asked.frequency:
        figures = figures[np.unique(fit.frame.rows, return_index=True)[1]]
    above: list[list[Entry]] = [[None] * len(cases) for _ in range(y.leading_rows - 1)]
    if y.heading is not None:
        above.append(list(cases._fields))
    return Table(above + beside_input(entries(figures), used, len(cases)))


def prediction_table(prediction: Prediction, used: Mask, *, with_interval: bool) -> Table:
    figures = np.column_stack(prediction if with_interval else prediction[:1])
    rows, width = entries(figures), figures.shape[1]
    for i in np.isnan(np.column_stack(prediction[:1])).any(axis=1).nonzero()[0]:
        rows[i] = [REDUNDANT] * width
    return Table(beside_input(rows, used, width))


def beside_input(rows: list[list[Entry]], used: Mask, width: int) -> list[list[Entry]]:
    """The rows in order, with an empty one for each row of the input that was not used."""
    if len(rows) == used.size:
        return rows
    next_row = iter(rows).__next__
    return [next_row() if is_used else [None] * width for is_used in used.tolist()]
