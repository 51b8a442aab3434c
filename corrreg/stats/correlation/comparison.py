"""Tests of whether correlations differ. NaN marks what is undefined."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from corrreg.errors import Unreadable
from corrreg.stats.correlation.coefficients import pearson
from corrreg.stats.correlation.significance import Correlation, correlation_or_nan, correlation_test
from corrreg.stats.distributions import chi_square_p, t_p
from corrreg.stats.interval import Interval, difference_interval
from corrreg.stats.variables import NOISE, Variable, split_by


class Comparison(NamedTuple):
    """`difference` is first − second. `names` are those of the two groups or the two columns."""

    names: tuple[str, str]
    first: Correlation
    second: Correlation
    difference: Interval
    p: float


def compare_groups(
    x: Variable, y: Variable, group: Variable, method: str = "pearson", level: float = 0.95
) -> Comparison:
    """Compare the correlation of x and y in two groups, by Fisher's z and Zou's interval."""
    parts = [(group.values == value).nonzero()[0] for value in group.extremes]
    if parts[0].size + parts[1].size != group.values.size:
        raise Unreadable(
            "{name} must hold exactly two groups in the complete rows, but holds {count}.",
            name=group.name,
            count=len(set(group.values.tolist())),
        )
    first, second = (correlation_test(x.select(rows), y.select(rows), method) for rows in parts)
    names = group.text(parts[0][0]), group.text(parts[1][0])
    p = homogeneity_p([first, second])
    return Comparison(names, first, second, zou_interval(first, second, level), p)


def compare_columns(x1: Variable, x2: Variable, y: Variable, level: float = 0.95) -> Comparison:
    """Compare Pearson's r of y with x1 and with x2, by Williams's t and Zou's interval."""
    first, second = (correlation_test(x, y, "pearson") for x in (x1, x2))
    r1, r2, between, n = first.estimate, second.estimate, pearson(x1, x2), first.n
    names, rest = (x1.name, x2.name), 1 - r1**2 - r2**2 - between**2
    determinant = max(0.0, rest + 2 * r1 * r2 * between)
    variance = ((r1 + r2) / 2) ** 2 * (1 - between) ** 3
    is_degenerate = abs(between) > 1 - NOISE or not determinant + variance
    if is_degenerate or not (first.has_interval and second.has_interval):
        return Comparison(names, first, second, Interval(r1 - r2, math.nan, math.nan), math.nan)
    variance += 2 * (n - 1) / (n - 3) * determinant
    p = float(t_p((r1 - r2) * math.sqrt((n - 1) * (1 + between) / variance), n - 3))
    correlation = ((between - r1 * r2 / 2) * rest + between**3) / ((1 - r1**2) * (1 - r2**2))
    return Comparison(names, first, second, zou_interval(first, second, level, correlation), p)


def correlate_by_group(
    x: Variable, y: Variable, by: Variable, method: str
) -> dict[str, Correlation]:
    """The correlation of complete x and y in each group. A row with no group is left out."""
    x, y, by = (variable.select(~np.isnan(by.values)) for variable in (x, y, by))
    return {
        level: correlation_or_nan(x.select(rows), y.select(rows), method)
        for level, rows in split_by(by)
    }


def homogeneity_p(groups: Collection[Correlation]) -> float:
    """The p-value of Cochran's Q on Fisher's z. For two groups, that is the usual z test."""
    if len(groups) < 2 or not all(group.has_interval for group in groups):
        return math.nan
    scores = [(math.atanh(group.estimate), 1 / group.variance) for group in groups]
    mean = sum(z * weight for z, weight in scores) / sum(weight for _, weight in scores)
    return chi_square_p(sum(weight * (z - mean) ** 2 for z, weight in scores), len(groups) - 1)


def zou_interval(
    first: Correlation, second: Correlation, level: float = 0.95, correlation: float = 0.0
) -> Interval:
    """first − second, with Zou's interval. `correlation` is that of the two estimates."""
    if not (first.has_interval and second.has_interval):
        return Interval(first.estimate - second.estimate, math.nan, math.nan)
    return difference_interval(first.interval(level), second.interval(level), correlation)
