"""Linear regression of y or ln y, by least squares."""

import math
import sys
from functools import cached_property

import numpy as np

from corrreg.i18n import N_
from corrreg.stats.models import assumptions
from corrreg.stats.models.covariance import Covariance
from corrreg.stats.models.family import Check, Summary
from corrreg.stats.models.fit import Link, MeanFit, Residuals
from corrreg.stats.variables import NOISE, Matrix, Vector, is_constant, logarithm, magnitude


class LeastSquares(MeanFit):
    """`explained`, `sse` and `total` are sums of squares, about zero if there is no constant."""

    link = Link(np.asarray, np.asarray, np.ones_like)
    ratio_headings = ()
    event = limiting_events = None
    limitation = N_("A model with cluster() has no prediction interval. Use confidence.")

    def read_outcome(self) -> Vector:
        self.measure = "geometric mean ratio" if self.kind.logs_y else "mean difference"
        self.lacks = ("prediction intervals",) if self.asked.cluster else ()
        y = logarithm(self.y) if self.kind.logs_y else self.y
        low, high = y.extremes
        self.y_exponent = magnitude(low, high)
        values = np.full_like(y.values, low) if is_constant(low, high) else y.values
        self.outcome: Vector = np.ldexp(values, -self.y_exponent)
        return self.outcome

    def solve(self) -> None:
        effects = self.solution.effects[self.kind.has_constant :]
        self.explained = float(effects.dot(effects))
        self.is_perfect = self._leaves_only_noise()
        if self.is_perfect:
            self.solution = self.solution._replace(sse=0.0)
        self.sse = self.solution.sse
        self.total = self.explained + self.sse
        self.variance = self.sse / (self.df_resid or math.nan)
        self.y_sd, self.scatter = math.sqrt(self.total / self.n), math.sqrt(self.variance)

    @property
    def r2(self) -> float:
        return self.explained / (self.total or math.nan)

    @property
    def covariance(self) -> Covariance:
        return self._covariance(Covariance("classic", self.variance, self.df_resid), self.errors)

    @property
    def aic(self) -> float:
        """As R counts it, with the variance as one more parameter."""
        variance = self.solution.sse / self.n or math.nan
        log_variance = math.log(variance) + self.y_exponent * math.log(4)
        return self.n * (math.log(2 * math.pi) + log_variance + 1) + 2 * (len(self.kept) + 1)

    @cached_property
    def weighted_rows(self) -> Matrix:
        return self.basis.rows

    @cached_property
    def raw_residuals(self) -> Vector:
        """y less its fitted value, on the working scale."""
        if self.is_perfect:
            return np.zeros(self.n)
        first = int(self.kind.has_constant)
        # Taking the mean off first keeps the digits of a y that is far from zero.
        residuals: Vector = self.outcome - first * float(np.add.reduce(self.outcome)) / self.n
        residuals -= self.solution.effects[first:].dot(self.basis.rows[first:])
        residuals -= first * float(np.add.reduce(residuals)) / self.n
        return residuals

    @cached_property
    def weighted_residuals(self) -> Vector:
        return self.raw_residuals

    def weighted(self, rows: Matrix) -> Matrix:
        return rows

    def checks(self) -> dict[str, Check]:
        return {
            "linearity": assumptions.reset_test(self, 3, is_robust=bool(self.cluster)),
            "normality": assumptions.normality(self),
            "equal_variance": assumptions.equal_variance(self),
            "independence": assumptions.independence(self),
        }

    def summary(self) -> Summary:
        """`ssr` is the explained sum of squares. `df_resid` is that of the tests."""
        test = self.overall_test()
        squares = [self.explained, self.sse, self.total]
        ssr, sse, sst = self.in_units(self.in_units(squares)).tolist()  # In y's units, squared.
        unexplained = self.sse / (self.df_resid or math.nan) / (self.total or math.nan)
        return {
            "n": self.n,
            "r2": self.r2,
            "adj_r2": 1 - unexplained * (self.n - self.kind.has_constant),
            "s": self.s,
            "f": test.statistic,
            "p": test.p,
            "df_model": self.df_model,
            "df_resid": self.covariance.df,
            "ssr": ssr,
            "sse": sse,
            "sst": sst,
            "aic": self.aic,
            **self._clusters_row(),
        }

    def residuals(self) -> Residuals:
        freedom, cooks_d = self._influence(self.variance)
        df_without = self.df_resid - 1 if self.df_resid > 1 else math.nan
        with np.errstate(divide="ignore", invalid="ignore"):
            variances = self._sse_without(freedom) / df_without * freedom
            studentized = self.weighted_residuals / np.sqrt(variances)
        fitted = self.in_units(self.outcome - self.raw_residuals)
        residual = self.in_units(self.raw_residuals)
        return Residuals(fitted, residual, self.leverages, studentized, cooks_d)

    def _sse_without(self, freedom: Vector) -> Vector:
        """For each case, the residual sum of squares of the fit without it."""
        residuals, rows, sse = self.weighted_residuals, self.weighted_rows, self.solution.sse
        sse_without: Vector = sse - residuals**2 / freedom
        for i in (sse_without < sse / 1e4).nonzero()[0]:
            # The subtraction cancelled, so sum the other cases' residuals from the fit without it.
            others = residuals + rows[:, i] @ rows * (residuals[i] / freedom[i])
            others[i] = 0
            remaining = float(others @ others)
            sse_without[i] = remaining if remaining > NOISE**2 * self.total else 0
        return sse_without

    def _leaves_only_noise(self) -> bool:
        """Whether the rounding of the data alone could leave these residuals in a perfect fit."""
        design, solution = self.design, self.solution
        residual, signal = math.sqrt(solution.sse), math.sqrt(self.explained)
        unit = sys.float_info.epsilon * math.sqrt(self.n)
        # A logarithm's rounding error is as large as that of 1, however small the logarithm is.
        from_y = unit * (1 + (2.0**-self.y_exponent if design.kind.logs_y else 0))
        if residual > from_y + 1e-6 * signal:
            return False
        from_x = sum(
            unit * abs(b) * (1 + (2.0 ** -design.exponents[i] if codings[0].is_logged else 0))
            for i, b in zip(solution.kept, solution.coefficients.tolist(), strict=True)
            if (codings := design.columns[i].codings) and not design.curved
        )
        return residual <= max(NOISE * signal, from_y + from_x)
