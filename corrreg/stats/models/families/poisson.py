"""Poisson regression of a count, with robust errors that allow for overdispersion.

With a yes/no outcome it gives risk ratios (Zou, 2004).
"""

import math
from functools import cached_property

import numpy as np

from corrreg.errors import OutOfRange
from corrreg.i18n import N_
from corrreg.stats.kernels.newton import Derivatives, weighted_gram
from corrreg.stats.models import assumptions
from corrreg.stats.models.covariance import Covariance, Test
from corrreg.stats.models.families.likelihood import WALD, GeneralizedLinear
from corrreg.stats.models.families.separation import no_events
from corrreg.stats.models.family import Check, Summary
from corrreg.stats.models.fit import Fit, Link
from corrreg.stats.variables import Matrix, Vector, is_binary


class Poisson(GeneralizedLinear):
    """`fitted` counts are for each case's own exposure. Predictions are for one unit of it."""

    link = Link(np.log, np.exp, np.asarray)
    ratio_headings = ("rate_ratio", "rr_low", "rr_high")
    limiting_events = None
    lacks = ("r2", "s", "prediction intervals")
    limitation = N_(
        "A Poisson model has no R², S or prediction interval, since it does not fix the "
        "spread of y. REG_FIT gives its deviance and dispersion."
    )

    def read_outcome(self) -> None:
        frame, y, exposure, self.counts = self.frame, self.y, self.frame.exposure, self.y.values
        frame.refuse(y, self.counts < 0, OutOfRange("A count cannot be negative."))
        frame.refuse(y, self.counts > 1e15, OutOfRange("That is too large for a count."))
        if exposure:
            frame.refuse(exposure, exposure.values <= 0, OutOfRange("An exposure must be above 0."))
        if not self.counts.any():
            raise no_events(y)
        self.offset = np.log(exposure.values) if exposure else np.zeros(self.n)
        is_yes_no = y.extremes == (0, 1) and is_binary(y)
        self.event = y.text(int(self.counts.argmax())) if is_yes_no else None
        self.measure = "risk ratio" if is_yes_no and not exposure else "rate ratio"

    def null_parameters(self) -> Vector:
        return self._constant_only(self.counts.sum() / np.exp(self.offset).sum())

    def derivatives(self, rows: Matrix, predictor: Vector, thresholds: Vector) -> Derivatives:
        means = np.exp(predictor + self.offset)
        log_likelihood = float(self.counts.dot(predictor) - means.sum())
        return log_likelihood, rows.dot(self.counts - means), weighted_gram(rows, means)

    def margins(self, rows: Matrix) -> Matrix:
        """The means of the zeros may fall, if those of the other counts stay as they are."""
        return np.hstack([-rows, rows[:, self.counts > 0]])

    def weighted(self, rows: Matrix) -> Matrix:
        return rows * np.exp((self.maximum.weighted_at + self.offset) / 2)

    @np.errstate(all="ignore")
    def deviances(self) -> Vector:
        ratios = np.divide(self.counts, self.fitted, np.ones(self.n), where=self.counts > 0)
        return np.maximum(2 * (self.counts * np.log(ratios) - (self.counts - self.fitted)), 0)

    @cached_property
    def weighted_residuals(self) -> Vector:
        """Pearson's. Those that are only rounding noise are 0."""
        errors = self.counts - self.fitted
        is_real = np.abs(errors) > 1e-12 * self.fitted
        return np.divide(errors, np.sqrt(self.fitted), np.zeros_like(errors), where=is_real)

    @cached_property
    def dispersion(self) -> float:
        pearson = self.weighted_residuals
        return float(pearson @ pearson) / (self.df_resid or math.nan)

    @property
    def covariance(self) -> Covariance:
        """HC3 is undefined if a row alone decides a coefficient, or nothing is left unexplained."""
        if not self.cluster and (self.jackknife.cases or not self.dispersion > 0):
            return WALD
        return self._covariance(WALD._replace(df=self.df_resid), "hc3")

    def test(self, hypothesis: Matrix) -> Test:
        """Wald's, with whichever errors it has."""
        return Fit.test(self, hypothesis)

    def checks(self) -> dict[str, Check]:
        return {"linearity": assumptions.reset_test(self, 2, is_robust=True)}

    def summary(self) -> Summary:
        events, deviance = float(self.counts.sum()), float(self.deviances().sum())
        return self._summary(events=events, deviance=deviance, dispersion=self.dispersion)
