"""The covariance of a fit's effects, and the standard errors and Wald tests that follow."""

import math
import sys
from typing import Literal, NamedTuple

import numpy as np

from corrreg.stats.distributions import chi_square_p, f_p
from corrreg.stats.kernels.jackknife import RobustCovariance
from corrreg.stats.variables import NOISE, Mask, Matrix, Vector

ERRORS = ("classic", "hc3")
Method = Literal["classic", "hc3", "wald", "profile", "cr3", "sandwich"]

_ROUNDING = 1e-8
_LEAST_SHARE = 1e-14  # A robust variance below this share of the model's own is rounding noise.


class Test(NamedTuple):
    """The statistic is F if the fit's tests have finite degrees of freedom, and otherwise χ²."""

    df: int
    statistic: float
    p: float


class Covariance(NamedTuple):
    """`variance` times the identity, unless there is a `robust` one. `df` is infinite for z and χ².

    `method` says how intervals and tests are made. A direction is a row of weights on the effects,
    such as the one that gives a coefficient.
    """

    method: Method
    variance: float
    df: float
    robust: RobustCovariance | None = None

    def standard_errors(self, directions: Matrix) -> Vector:
        """One for each direction. NaN where leaving out a cluster leaves it undetermined."""
        # Squaring could overflow, so lengths are taken out first.
        lengths: Vector = np.hypot.reduce(directions, axis=1, initial=0)
        if self.robust is None:
            return lengths * math.sqrt(self.variance)
        units = directions / np.maximum(lengths, sys.float_info.min)[:, None]
        variances: Vector = np.vecdot(units.dot(self.robust.covariance), units)
        variances[variances < _LEAST_SHARE * self.variance] = 0
        if self.robust.cases:
            variances[rests_on(units, self.robust.undetermined).any(axis=1)] = math.nan
        return lengths * np.sqrt(np.maximum(variances, 0))

    def wald_test(self, directions: Matrix, effects: Vector) -> Test:
        """The test that there is no effect along these orthonormal directions."""
        found, count = directions @ effects, len(directions)
        if self.robust is None:
            statistic = float(found @ found) / (self.variance or math.nan)
        elif rests_on(directions, self.robust.undetermined).any():
            statistic = math.nan
        else:
            covariance = directions @ self.robust.covariance @ directions.T
            least = max(NOISE * covariance.diagonal().max(), _LEAST_SHARE * self.variance)
            statistic = wald_statistic(found, covariance, least)
        if self.df == math.inf:
            return Test(count, statistic, chi_square_p(statistic, count))
        return Test(count, statistic / count, f_p(statistic / count, count, self.df))


def wald_statistic(found: Vector, covariance: Matrix, least_variance: float) -> float:
    """foundᵀ·covariance⁻¹·found. NaN unless every direction has more than the least variance."""
    variances, axes = np.linalg.eigh(covariance)
    is_singular = variances[0] <= least_variance
    return math.nan if is_singular else float(((found @ axes) ** 2 / variances).sum())


def rests_on(directions: Matrix, undetermined: Matrix) -> Mask:
    """For each direction and each undetermined one, whether the first has a part along it."""
    lengths = np.hypot.reduce(directions, axis=1, initial=0, keepdims=True)
    return np.asarray(np.abs(directions @ undetermined.T) > _ROUNDING * lengths)
