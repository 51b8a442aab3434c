"""How well two methods agree that measure one thing. NaN marks what is undefined."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from corrreg.errors import Undefined
from corrreg.stats.correlation.moments import coefficient, is_moderate, moments
from corrreg.stats.correlation.significance import SIGNIFICANT, correlation_or_nan, r_p
from corrreg.stats.distributions import chi_square_quantile, t_margin, z_margin
from corrreg.stats.interval import Interval
from corrreg.stats.kernels.cross_tables import kendall_sums
from corrreg.stats.models.assumptions import WARNING_P
from corrreg.stats.ranks import rank
from corrreg.stats.variables import NOISE, Variable, Vector, magnitude, require_rows

_MOST_LINE_ROWS = 5000  # The Passing–Bablok line looks at every pair of rows.
_LIMIT_SDS = 1.959963984540054
_ZOU_LIMIT_SDS = 1.96  # As rounded in his paper.
_TAIL = 0.1  # With no more of x on one side of 0, the intercept has the published interval.
_ROWS_AT_ONCE = 32
_UNDEFINED = Interval(math.nan, math.nan, math.nan)


class Trend(NamedTuple):
    """The least-squares slope of the differences on the means, with its interval and its p."""

    slope: Interval
    p: float


class Agreement:
    """Two complete variables, perhaps with several pairs from each `subject`.

    Differences are y − x. The work is done in a `unit`, a power of two in which squares cannot
    overflow. The arrays, `sums`, `bias` and `sd` are in that unit, and the intervals are not.
    """

    def __init__(
        self, x: Variable, y: Variable, level: float = 0.95, subject: Variable | None = None
    ) -> None:
        self.n, self.level, self.subject = x.values.size, level, subject
        require_rows(self.n, 2)
        if subject and subject.extremes[0] == subject.extremes[1]:
            raise Undefined("{name} must tell apart at least two subjects.", name=subject.name)
        low, high = min(*x.extremes, *y.extremes), max(*x.extremes, *y.extremes)
        self.unit, self.x, self.y = 1.0, x.values, y.values
        if not is_moderate(low, high):
            self.unit = 2.0 ** (magnitude(low, high) - 1)
            self.x, self.y = self.x / self.unit, self.y / self.unit
        # The most that rounding to floats can put into a difference.
        self._rounding = 4 * math.ulp(max(-low, high) / self.unit)
        self.sums = moments(self.x, self.y)
        self.differences = self.y - self.x
        self.bias, self.sd = self._mean_and_sd(self.differences)

    @cached_property
    def limits(self) -> list[Interval]:
        """The bias and the lower and upper limits of agreement."""
        found = self._zou_limits(self.subject) if self.subject else self._bland_altman_limits()
        return [self._in_own_units(interval) for interval in found]

    @cached_property
    def concordance(self) -> Interval:
        """Lin's coefficient. His variance of its atanh is rearranged so as not to divide by r."""
        sums, n, bias = self.sums, self.n, self.bias
        total = sums.xx + sums.yy + n * bias**2
        if total <= n * (NOISE * sums.mean_x) ** 2:
            return _UNDEFINED
        shortfall = ((n - 1) * self.sd**2 + n * bias**2) / total  # 1 − rc, without cancellation.
        rc = max(-1.0, 1 - shortfall)
        spreads = math.sqrt(max(0.0, sums.xx * sums.yy))
        if self.subject or n < 3 or abs(rc) == 1 or spreads <= NOISE * total:
            return _around(rc, math.nan)
        r, accuracy, shift = sums.xy / spreads, 2 * spreads / total, n * bias**2 / spreads
        room = shortfall * (1 + rc)
        variance = (
            max(0.0, 1 - r * r) * accuracy**2 / room
            + rc**2 * accuracy * shift * (2 * shortfall - accuracy * shift / 2) / room**2
        ) / (n - 2)
        margin = z_margin(self.level) * math.sqrt(max(0.0, variance))
        return Interval(rc, math.tanh(math.atanh(rc) - margin), math.tanh(math.atanh(rc) + margin))

    @cached_property
    def slope(self) -> Interval:
        """Passing and Bablok's shifted median of all pairs' slopes, if the two rise together.

        It is infinite if there are too many rows. Its interval needs one pair from each subject.
        """
        n = self.n
        if n > _MOST_LINE_ROWS:
            return Interval(math.inf, math.inf, math.inf)
        if kendall_sums(rank(Variable("x", self.x)), rank(Variable("y", self.y)))[0] <= 0:
            return _UNDEFINED
        slopes, count = _pair_slopes(self.x, self.y)
        first = round(
            (count - z_margin(self.level) * math.sqrt(n * (n - 1) * (2 * n + 5) / 18)) / 2
        )
        below, above, low, high = (
            float(slopes[place - 1]) if 1 <= place <= slopes.size else math.nan
            for place in ((count + 1) // 2, count // 2 + 1, first, count - first + 1)
        )
        if not (slope := (below + above) / 2) > 0:
            return _UNDEFINED
        return _around(slope, math.nan) if self.subject else Interval(slope, low, high)

    @property
    def intercept(self) -> Interval:
        if not math.isfinite(self.slope.estimate):
            return self.slope
        return self._in_own_units(_intercept(self.x, self.y, self.slope, z_margin(self.level)))

    @cached_property
    def trend(self) -> Trend:
        """The test for a proportional bias, on one average point for each subject."""
        means, differences = self._by_subject(self.means), self._by_subject(self.differences)
        sums, df = moments(means, differences), means.size - 2
        if df < 1 or min(sums.xx, sums.yy) <= means.size * self._rounding**2:
            return Trend(_UNDEFINED, math.nan)
        r = coefficient(sums.xy, sums.xx, sums.yy)
        variance = (1 - r * r) * sums.yy / (df * sums.xx) if abs(r) < 1 - NOISE else 0
        margin = t_margin(self.level, df) * math.sqrt(variance)
        return Trend(_around(sums.xy / sums.xx, margin), float(r_p(r, df)))

    @property
    def is_proportional(self) -> bool:
        return self.trend.p < SIGNIFICANT

    @cached_property
    def outliers(self) -> list[int]:
        """The cases whose difference fails Grubbs's test, the farthest first."""
        n, distances = self.n, np.abs(self.differences - self.bias)
        t = t_margin(1 - WARNING_P / n, n - 2)
        critical = self.sd * (n - 1) * t / math.sqrt(n * (n - 2 + t * t))
        cases = [] if self._is_noise(distances) else np.flatnonzero(distances > critical).tolist()
        return sorted(cases, key=lambda case: -distances[case])

    @property
    def has_uneven_spread(self) -> bool:
        """Whether the differences spread with the size of the measurement, by Spearman's test."""
        # A proportional bias would pass for spread, or hide it, so it is taken out first.
        slope = self.trend.slope.estimate if self.is_proportional else 0
        residuals = self.differences - slope * self.means
        distances = np.abs(residuals - np.median(residuals))
        x, y = (Variable("", self._by_subject(values)) for values in (self.means, distances))
        return not self._is_noise(distances) and correlation_or_nan(x, y, "spearman").p < WARNING_P

    @cached_property
    def means(self) -> Vector:
        return (self.x + self.y) / 2

    def _bland_altman_limits(self) -> list[Interval]:
        bias, sd, n, t = self.bias, self.sd, self.n, t_margin(self.level, self.n - 1)
        margin = t * sd * math.sqrt(1 / n + _LIMIT_SDS**2 / (2 * (n - 1)))
        limits = (_around(bias + side * _LIMIT_SDS * sd, margin) for side in (-1, 1))
        return [_around(bias, t * sd / math.sqrt(n)), *limits]

    def _zou_limits(self, subject: Variable) -> list[Interval]:
        """The bias and the limits of Zou (2013), for several pairs from each subject."""
        _, places, sizes = np.unique(subject.values, return_inverse=True, return_counts=True)
        differences, count, level = self.differences, sizes.size, self.level
        means = np.bincount(places, differences) / sizes
        bias, sd_of_means = self._mean_and_sd(means)
        # One difference's variance has a part between subjects and a part within them.
        df = np.array([count - 1, max(1, self.n - count)])
        within = np.sum((differences - means[places]) ** 2) / df[1]
        parts = np.array([sd_of_means**2, (1 - np.mean(1 / sizes)) * within])
        sd, se = math.sqrt(parts.sum()), sd_of_means / math.sqrt(count)

        def margin(side: int) -> float:
            """How far a limit's interval reaches away from the bias (1), or towards it (−1)."""
            errors = parts * (1 - df / chi_square_quantile((1 - side * level) / 2, df))
            other_sd = math.sqrt(max(0.0, sd * sd + side * math.hypot(*errors)))
            return math.hypot(z_margin(level) * se, _ZOU_LIMIT_SDS * (other_sd - sd))

        lower, upper = bias - _ZOU_LIMIT_SDS * sd, bias + _ZOU_LIMIT_SDS * sd
        return [
            _around(bias, t_margin(level, count - 1) * se),
            Interval(lower, lower - margin(1), lower + margin(-1)),
            Interval(upper, upper - margin(-1), upper + margin(1)),
        ]

    def _mean_and_sd(self, differences: Vector) -> tuple[float, float]:
        """The mean and the SD of differences, with 0 in place of what is only rounding."""
        mean, rounding = float(differences.sum()) / differences.size, self._rounding
        deviations = differences - mean
        sd = math.sqrt(float(deviations @ deviations) / (differences.size - 1))
        return mean if max(abs(mean), sd) > rounding else 0.0, sd if sd > rounding else 0.0

    def _in_own_units(self, found: Interval) -> Interval:
        return Interval(*(self.unit * figure for figure in found))

    def _by_subject(self, values: Vector) -> Vector:
        """Each subject's mean of the values. With no subject, the values themselves."""
        if self.subject is None:
            return values
        _, places, sizes = np.unique(self.subject.values, return_inverse=True, return_counts=True)
        return np.asarray(np.bincount(places, values) / sizes)

    def _is_noise(self, distances: Vector) -> bool:
        return bool(distances.max() <= NOISE * np.abs(self.means).max())


def same_measure(x: Variable, y: Variable) -> Interval | None:
    """The mean of y − x with its 95% interval, if the two look like one thing measured twice.

    They do when r is above 0.8, neither SD is over 1.5 times the other, the means differ by at
    most one SD, and in most rows the two differ by at most a quarter. Scales of under six values
    do not count, and nor do ranks or z-scores, whose means and SDs are always equal.
    """
    if len(set(x.values[:1000].tolist())) < 6:
        return None
    pair = Agreement(x, y)
    sums, bias = pair.sums, abs(pair.bias)
    is_as_wide = 4 / 9 * sums.yy < sums.xx < 9 / 4 * sums.yy
    if not is_as_wide or sums.xy <= 0.8 * math.sqrt(sums.xx * sums.yy):
        return None
    spread = math.sqrt((sums.xx + sums.yy) / (2 * pair.n))
    is_standardized = bias <= NOISE * spread and math.isclose(sums.xx, sums.yy)
    # In skewed data a few large rows decide r and the SDs, so the rows are also counted.
    close = np.count_nonzero(np.abs(pair.differences) <= np.abs(pair.means) / 4)
    return None if is_standardized or bias > spread or close <= pair.n / 2 else pair.limits[0]


def _around(value: float, margin: float) -> Interval:
    return Interval(value, value - margin, value + margin)


def _intercept(x: Vector, y: Vector, slope: Interval, z: float) -> Interval:
    """The median of y − slope·x. Its limits are the same median at the slope's limits.

    That interval is too narrow where 0 lies well inside x, since a change of slope then hardly
    moves the intercept. So there the sign test's interval for the median is added in quadrature.
    """
    n, negative = x.size, np.count_nonzero(x < 0) / x.size
    offsets = np.sort(y - np.array(slope)[:, None] * x)
    intercept, gentle, steep = ((offsets[:, (n - 1) // 2] + offsets[:, n // 2]) / 2).tolist()
    if negative <= _TAIL:
        return Interval(intercept, steep, gentle)
    if negative >= 1 - _TAIL:
        return Interval(intercept, gentle, steep)
    place = round((n + 1 - z * math.sqrt(n)) / 2)
    if place < 1 or math.isnan(gentle + steep):
        return Interval(intercept, math.nan, math.nan)
    down = math.hypot(intercept - min(intercept, gentle, steep), intercept - offsets[0, place - 1])
    up = math.hypot(max(intercept, gentle, steep) - intercept, offsets[0, -place] - intercept)
    return Interval(intercept, intercept - down, intercept + up)


def _pair_slopes(x: Vector, y: Vector) -> tuple[Vector, int]:
    """The finite slopes above −1 in order, and how many pairs count. Other pairs rank above them.

    Taking only pairs along which x + y rises meets each pair once, and leaves out identical
    points and slopes of −1, as the method asks, even where rounding hides them.
    """
    order = (x + y).argsort()
    x, y = x[order], y[order]
    noise = NOISE * max(np.abs(x).max(), np.abs(y).max())
    slopes, filled, count = np.empty(x.size * (x.size - 1) // 2), 0, 0
    for start in range(0, x.size, _ROWS_AT_ONCE):
        dx, dy = (v[start:] - v[start : start + _ROWS_AT_ONCE, None] for v in (x, y))
        counts = dx + dy > noise
        is_finite = counts & (dx > noise)
        found = dy[is_finite] / dx[is_finite]
        slopes[filled : filled + found.size] = found
        filled, count = filled + found.size, count + int(np.count_nonzero(counts))
    slopes[:filled].sort()
    return slopes[:filled], count
