"""The straight line from five sums, which makes the commonest formulas over twice as fast."""

import math
from collections.abc import Sequence

from corrreg.stats.correlation.moments import is_moderate, moments
from corrreg.stats.variables import NOISE, Variable, is_constant


def quick_line(y: Variable, predictors: Sequence[Variable]) -> dict[str, float]:
    """The `slope`, `a`, `r2` and `s` of y on one numeric x.

    A figure is left out, for the full model to find, if it could have fewer than 13 digits here.
    """
    x = predictors[0]
    if len(predictors) > 1 or x.levels or x.values.size < 2:
        return {}
    x_range, y_range, n = x.extremes, y.extremes, x.values.size
    if not (is_moderate(*x_range) and is_moderate(*y_range)) or is_constant(*y_range):
        return {}
    sums = moments(x.values, y.values)
    if sums.xx <= _noise(*x_range, n):
        return {}
    slope = sums.xy / sums.xx
    a = sums.mean_y - slope * sums.mean_x
    figures, explained = {"slope": slope}, slope * sums.xy
    if abs(a) > abs(sums.mean_y) / 100:
        figures["a"] = a
    if explained < 0.99 * sums.yy and sums.yy > _noise(*y_range, n):
        figures |= {"r2": explained / sums.yy, "s": math.sqrt((sums.yy - explained) / (n - 2))}
    return figures


def _noise(low: float, high: float, n: int) -> float:
    """The sum of squares below which it takes the full model to tell variation from rounding."""
    return n * (10 * NOISE * max(-low, high)) ** 2
