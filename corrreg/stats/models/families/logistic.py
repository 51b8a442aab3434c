"""Logistic regression, by maximum likelihood.

A case's sign is 1 for an event and otherwise −1. Its margin is its log odds times its sign, which
is the log odds of the outcome that it had.
"""

import math
from functools import cached_property

import numpy as np

from corrreg.i18n import N_
from corrreg.stats.kernels.newton import Derivatives, weighted_gram
from corrreg.stats.models import assumptions
from corrreg.stats.models.covariance import Covariance
from corrreg.stats.models.families.likelihood import WALD, GeneralizedLinear
from corrreg.stats.models.family import Check, Summary
from corrreg.stats.models.fit import Link
from corrreg.stats.roc import RocCurve
from corrreg.stats.variables import Matrix, Vector, constant

ODDS_RATIO = ("odds_ratio", "or_low", "or_high")
LOGIT = Link(lambda p: np.log(p / (1 - p)), lambda z: 1 / (1 + np.exp(-z)), lambda p: p * (1 - p))

_GREATEST_MARGIN = 300.0  # Its odds can be squared without overflow.


class Logistic(GeneralizedLinear):
    link = LOGIT
    measure = "odds ratio"
    ratio_headings = ODDS_RATIO
    lacks = ("s", "prediction intervals")
    limitation = N_(
        "A logistic model has no S and no prediction interval, since y is yes or no. "
        "REG_FIT gives its deviance, and REG_PREDICT a confidence interval."
    )
    pure_outcomes: tuple[int, ...] = (0, 1)

    def read_outcome(self) -> None:
        self.signs, self.events = 2 * self.y.values - 1, int(np.count_nonzero(self.y.values))
        if self.events in (0, self.n):
            raise constant(self.y)
        self.event = self.y.text(int(self.signs.argmax()))
        self.limiting_events = min(self.events, self.n - self.events)

    def null_parameters(self) -> Vector:
        return self._constant_only(self.events / self.n)

    def derivatives(self, rows: Matrix, predictor: Vector, thresholds: Vector) -> Derivatives:
        return logistic_derivatives(self.signs, rows, predictor, thresholds)

    def margins(self, rows: Matrix) -> Matrix:
        return rows * self.signs

    def weighted(self, rows: Matrix) -> Matrix:
        root_odds: Vector = np.exp(-0.5 * np.abs(self.maximum.weighted_at))
        return rows * (root_odds / (1 + root_odds**2))

    def deviances(self) -> Vector:
        return np.asarray(2 * np.logaddexp(0, -self.margins(self.maximum.predictor)))

    @cached_property
    def weighted_residuals(self) -> Vector:
        """Pearson's: (y − p) / √(p(1 − p))."""
        return self.signs * np.exp(-0.5 * self.margins(self.maximum.predictor))

    @property
    def covariance(self) -> Covariance:
        return self._covariance(WALD, self.errors)

    @property
    def null_deviance(self) -> float:
        counts = self.events, self.n - self.events
        return -2 * sum(count * math.log(count / self.n) for count in counts)

    @property
    def r2(self) -> float:
        """Nagelkerke's."""
        gain = max(0.0, self.null_deviance - float(self.deviances().sum()))
        return math.expm1(-gain / self.n) / math.expm1(-self.null_deviance / self.n)

    @property
    def aic(self) -> float:
        return float(self.deviances().sum()) + 2 * len(self.rows)

    def checks(self) -> dict[str, Check]:
        bend = assumptions.reset_test(self, 2, is_robust=True) if self.cluster else self.link_test()
        return {"linearity": bend}

    def summary(self) -> Summary:
        """The AUC has no interval with clusters, since DeLong's assumes independent rows."""
        auc, low, high = RocCurve(self.fitted, self.y.values).auc()
        deviance = float(self.deviances().sum())
        return {
            "n": self.n,
            "events": self.events,
            "r2": self.r2,
            "auc": auc,
            **self._summary(deviance=deviance, null_deviance=self.null_deviance, aic=self.aic),
            "auc_low": None if self.cluster else low,
            "auc_high": None if self.cluster else high,
        }

    def _first_guess(self) -> Vector:
        """The estimates of discriminant analysis, which save about two of Newton's steps.

        They follow from least squares (Haggstrom, 1983).
        """
        n, effects = self.n, self.rows.dot(self.y.values)
        share, explained = self.events / n, float(effects[1:].dot(effects[1:]))
        total = n * share * (1 - share)
        effects[0] = math.sqrt(n) * (share - 0.5) * explained / total
        # Near separation so little is unexplained that the guess would be a leap.
        return np.asarray(self.null_parameters() + effects * n / max(total - explained, total / 4))


def logistic_terms(margins: Vector) -> tuple[float, Vector, Vector]:
    """The log likelihood; each case's chance of the outcome that it did not have; its weight."""
    margins = np.minimum(margins, _GREATEST_MARGIN)
    odds = np.exp(margins)
    missed = np.reciprocal(odds + 1.0)
    return float(np.add.reduce(margins + np.log(missed))), missed, odds * missed * missed


def logistic_derivatives(signs: Vector, rows: Matrix, predictor: Vector, _: Vector) -> Derivatives:
    log_likelihood, missed, weights = logistic_terms(signs * predictor)
    return log_likelihood, rows.dot(signs * missed), weighted_gram(rows, weights)
