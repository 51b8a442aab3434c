"""The sums behind Pearson's r and the straight line."""

import math
from typing import NamedTuple

import numpy as np

from corrreg.stats.variables import (
    ROWS_IN_CACHE,
    Numbers,
    Variable,
    Vector,
    magnitude,
    varying_extremes,
)

_ONES = np.ones(ROWS_IN_CACHE)


class Moments(NamedTuple):
    """Means, and sums of squares and products about them."""

    mean_x: float
    mean_y: float
    xx: float
    yy: float
    xy: float


def moments(x: Vector, y: Vector) -> Moments:
    """The sums are taken about the means, since raw sums lose every digit when x is far from zero.

    The sums of the deviations themselves then correct for the rounding of the means.
    """
    n = x.size
    mean_x, mean_y = float(np.add.reduce(x)) / n, float(np.add.reduce(y)) / n
    sum_x = sum_y = xx = yy = xy = 0.0
    for start in range(0, n, ROWS_IN_CACHE):
        dx = x[start : start + ROWS_IN_CACHE] - mean_x
        dy = y[start : start + ROWS_IN_CACHE] - mean_y
        ones = _ONES[: dx.size]
        sum_x += float(dx.dot(ones))
        sum_y += float(dy.dot(ones))
        xx += float(dx.dot(dx))
        yy += float(dy.dot(dy))
        xy += float(dx.dot(dy))
    return Moments(
        mean_x + sum_x / n,
        mean_y + sum_y / n,
        xx - sum_x * sum_x / n,
        yy - sum_y * sum_y / n,
        xy - sum_x * sum_y / n,
    )


def is_moderate(low: float, high: float) -> bool:
    """Whether sums of squares of such values, and their products, neither overflow nor vanish."""
    return 1e-60 < max(-low, high) < 1e60


def safely_scaled(variable: Variable) -> Vector:
    """The values, rescaled if their squares could overflow. A constant variable raises."""
    low, high = varying_extremes(variable)
    if is_moderate(low, high):
        return variable.values
    return np.ldexp(variable.values, -magnitude(low, high))


def coefficient(product: Numbers, xx: Numbers, yy: Numbers) -> float:
    """product / √(xx·yy), kept between −1 and 1 despite rounding."""
    return max(-1.0, min(1.0, float(product) / math.sqrt(float(xx) * float(yy))))
