"""An estimate with its confidence interval."""

import math
from typing import NamedTuple


class Interval(NamedTuple):
    """NaN marks what is undefined."""

    estimate: float
    ci_low: float
    ci_high: float


class Estimate(NamedTuple):
    """With its test. `t` is z if the degrees of freedom are infinite."""

    estimate: float
    se: float
    t: float
    p: float
    ci_low: float
    ci_high: float


def difference_interval(first: Interval, second: Interval, correlation: float = 0.0) -> Interval:
    """first − second, with an interval built from their own (the method of Newcombe and of Zou).

    `correlation` is that of the two estimates.
    """

    def combined(a: float, b: float) -> float:
        variance = a * a + b * b - 2 * correlation * a * b
        return 0.0 if variance < 0 else math.sqrt(variance)

    down = combined(first.estimate - first.ci_low, second.ci_high - second.estimate)
    up = combined(first.ci_high - first.estimate, second.estimate - second.ci_low)
    difference = first.estimate - second.estimate
    return Interval(difference, difference - down, difference + up)
