"""What the families that maximize a likelihood have in common."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from corrreg.errors import Undefined
from corrreg.stats.distributions import chi_square_p
from corrreg.stats.kernels.jackknife import RobustCovariance, jackknife
from corrreg.stats.kernels.newton import Derivatives, Maximum, maximize
from corrreg.stats.models import assumptions
from corrreg.stats.models.covariance import Covariance, Test
from corrreg.stats.models.families.separation import require_finite
from corrreg.stats.models.family import Check, Summary
from corrreg.stats.models.fit import Fit, MeanFit, Residuals
from corrreg.stats.variables import Integers, Matrix, Vector

WALD = Covariance("wald", 1.0, math.inf)

_USUAL_STEPS = 25
_LEAST_INFORMATION = 1e-10


class Likelihood(Fit):
    """The parameters are any thresholds, and then a coordinate for each of `rows`."""

    pure_outcomes: Sequence[int] = (0,)
    """A group in which every case has the same one of these outcomes has an infinite estimate."""

    def solve(self) -> None:
        self.rows = self.arranged(self.basis.rows)
        self.maximum = self._maximum()
        self.change = np.zeros((self.maximum.effects.size, len(self.basis.rows)))
        self.change[:, -len(self.rows) :] = self.maximum.change[:, -len(self.rows) :]
        self.solution = self.solution.changed(self.maximum.effects, self.change)

    def arranged(self, rows: Matrix) -> Matrix:
        """The basis's rows as `derivatives` needs them: perhaps sorted, or without the constant."""
        return rows

    @abstractmethod
    def null_parameters(self) -> Vector:
        """The best parameters among those whose slopes are all 0."""

    @abstractmethod
    def derivatives(self, rows: Matrix, predictor: Vector, thresholds: Vector) -> Derivatives:
        """The log likelihood, score and information at this linear predictor."""

    @abstractmethod
    def margins(self, rows: Matrix) -> Matrix:
        """Given a row for each design column, the margins that `separation.py` describes."""

    @property
    def aic(self) -> float:
        return 2 * (self.maximum.effects.size - self.maximum.log_likelihood)

    def test(self, hypothesis: Matrix) -> Test:
        """By the likelihood ratio, unless the errors are robust."""
        if self.covariance.robust:
            return super().test(hypothesis)
        df, count, null = len(hypothesis), len(self.rows), self.null_parameters()
        if df == self.df_model and not hypothesis[:, 0].any():  # No slope is left to fit.
            reduced = self.derivatives(self.rows, null[-count:] @ self.rows, null[:-count])[0]
        else:
            rest = np.linalg.svd(hypothesis[:, -count:])[2][df:]
            start = np.append(null[:-count], rest @ null[-count:])
            reduced = maximize(self.derivatives, rest @ self.rows, start).log_likelihood
        statistic = max(0.0, 2 * (self.maximum.log_likelihood - reduced))
        return Test(df, statistic, chi_square_p(statistic, df))

    def link_test(self) -> Check:
        """Whether the square of the linear predictor adds anything, by the likelihood ratio."""
        powers = assumptions.fitted_powers(self, 2)
        if powers is None:
            return assumptions.UNDEFINED
        added = assumptions.new_directions(self.basis.rows, powers)
        if not len(added):
            return Check(None)
        if self.df_resid < 2:
            return assumptions.UNDEFINED
        gain = self._gain(self.arranged(np.vstack([self.basis.rows, added])))
        return assumptions.chi_square_check(max(0.0, 2 * gain), 1)

    def _gain(self, wider: Matrix) -> float:
        """The log likelihood that is gained by one more row, the last of these."""
        start = np.append(self.maximum.parameters, 0)
        return maximize(self.derivatives, wider, start).log_likelihood - self.maximum.log_likelihood

    def _first_guess(self) -> Vector:
        return self.null_parameters()

    @np.errstate(all="ignore")
    def _maximum(self) -> Maximum:
        found = maximize(self.derivatives, self.rows, self._first_guess(), _USUAL_STEPS)
        # Convergence proves that the estimates are finite, unless the information is so small that
        # rounding could have stopped the steps. Towards an infinite estimate they never stop.
        if not found.has_converged or np.abs(found.change).max() ** -2 < _LEAST_INFORMATION:
            if self.pure_outcomes:
                outcome = self.frame.status or self.y
                require_finite(self.basis, outcome, self.pure_outcomes, self.margins)
            found = maximize(self.derivatives, self.rows, self.null_parameters())
        if not found.has_converged:
            raise Undefined(
                "The {model} fit to {y} does not converge: the data say almost nothing about one "
                "of its coefficients. Leave a predictor out, or merge rare levels.",
                model=self.kind.name,
                y=self.y.name,
            )
        return found

    def _summary(self, **own: float) -> Summary:
        """The rows that all such summaries have, around the family's own."""
        df, statistic, p = self.overall_test()
        test = {"statistic": statistic, "p": p, "df_model": df}
        return {"n": self.n, **test, **own, **self._clusters_row()}


class GeneralizedLinear(Likelihood, MeanFit):
    """A likelihood for y's mean. Its `weighted_residuals` are Pearson's."""

    offset: Vector | float = 0.0

    @abstractmethod
    def deviances(self) -> Vector:
        """Each case's share of the deviance."""

    @cached_property
    def dispersion(self) -> float:
        return 1.0

    @cached_property
    def fitted(self) -> Vector:
        return np.asarray(self.expected(self.maximum.predictor + self.offset))

    def residuals(self) -> Residuals:
        """Deviance residuals. Williams's studentized ones and Cook's D allow for the dispersion."""
        pearson, deviances = self.weighted_residuals, self.deviances()
        dispersion = self.dispersion or math.nan
        freedom, cooks_d = self._influence(dispersion)
        squares = (deviances + self.leverages * pearson**2 / freedom) / dispersion
        residual, studentized = np.sign(pearson) * np.sqrt([deviances, squares])
        return Residuals(self.fitted, residual, self.leverages, studentized, cooks_d)

    def _constant_only(self, mean: float) -> Vector:
        """The parameters that give every case this mean."""
        parameters = np.zeros(len(self.rows))
        parameters[0] = self.link.function(mean) / self.rows.item(0)
        return parameters


class Semiparametric(Likelihood):
    """A likelihood that uses only the order of y, so a free baseline takes the constant's place.

    Its `rows` have the cases in the sequence given by `order`.
    """

    order: Integers

    @abstractmethod
    def case_scores(self) -> Iterator[Vector]:
        """For each parameter, every case's share of its score."""

    def arranged(self, rows: Matrix) -> Matrix:
        return rows[1:].take(self.order, axis=1)

    @cached_property
    def covariance(self) -> Covariance:
        if not (clusters := self.frame.clusters):
            return WALD
        change, count = self.maximum.change, clusters.sizes.size
        codes = clusters.codes[self.order]
        shifts = change @ [np.bincount(codes, score) for score in self.case_scores()]
        # A score that comes from one cluster alone sums to 0, and would pass for certainty. Such
        # directions are found as the jackknife finds them, and are left without an error.
        _, alone, cases = jackknife(self.basis.rows, np.zeros(self.n), clusters)
        # Raising the constant is the same as lowering every threshold.
        lowered = -alone[:, :1].repeat(len(change) - len(self.rows), 1) * self.basis.rows[0, 0]
        alone = np.hstack([lowered, alone[:, 1:]]) @ np.linalg.inv(change)
        robust = RobustCovariance(shifts @ shifts.T * (count / (count - 1)), alone, cases)
        return Covariance("sandwich", 1.0, count - 1, robust)

    def _checks(self, name: str, test: Callable[[], Check]) -> dict[str, Check]:
        """With the family's own test first. It and the link test assume independent rows."""
        if self.cluster:
            return {name: Check(None), "linearity": Check(None)}
        return {name: test(), "linearity": self.link_test()}
