"""A fitted model, and all that is the same for every family. NaN marks what is undefined.

A fit works with *effects*: coordinates for its parameters in which their covariance under the model
is a multiple of the identity. Any coefficient, contrast or fitted value is a *direction*, a row of
weights on the effects, so errors and tests are written once. Effects are on a *working scale*, on
which y and each design column have been divided by a power of two.
"""

import copy
import math
import sys
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from corrreg.errors import DataError, Undefined, Unreadable
from corrreg.stats.distributions import t_margin, t_p
from corrreg.stats.interval import Estimate
from corrreg.stats.kernels.jackknife import RobustCovariance, jackknife
from corrreg.stats.models.basis import Basis
from corrreg.stats.models.covariance import Covariance, Test
from corrreg.stats.models.design import Design, DesignColumn
from corrreg.stats.models.family import Family, Result, Summary
from corrreg.stats.models.frame import ModelFrame
from corrreg.stats.models.notation import Model
from corrreg.stats.models.terms import Factor, Term
from corrreg.stats.variables import (
    NOISE,
    Matrix,
    Numbers,
    Vector,
    constant,
    is_constant,
    require_rows,
)


class Link(NamedTuple):
    """The link function, its inverse, and the slope of the inverse at a given mean."""

    function: Callable[[Numbers], Numbers]
    inverse: Callable[[Numbers], Numbers]
    slope: Callable[[Numbers], Numbers]


class Residuals(NamedTuple):
    """How each case sits against the fit.

    Under least squares, `studentized` leaves its own case out of S, and is infinite if the other
    cases fit perfectly. Other families have deviance residuals, studentized by Williams's formula.
    """

    fitted: Vector
    residual: Vector
    leverage: Vector
    studentized: Vector
    cooks_d: Vector


class Fit(Family):
    """Making an instance fits the model, or raises a `DataError` that says why it cannot.

    Coefficients are on the scale of the fit: that of y, or the logarithm of the `measure`. `asked`
    is the model as it was given, perhaps with no terms, and `errors` the kind of standard errors
    that was asked for. `kept` has the positions of the columns that are not redundant.
    """

    y_exponent = 0
    y_sd = 1.0
    """The spread of a measured y, on the working scale."""
    scatter = math.nan
    """The standard deviation of a new case about the fit, on the working scale."""
    is_perfect = False

    def __init__(self, frame: ModelFrame, model: Model, errors: str = "classic") -> None:
        self.frame, self.asked, self.errors = frame, model, errors
        self.kind, self.y, self.n, self.cluster = model.kind, frame.y, frame.n, frame.cluster
        require_rows(self.n, 1 + self.kind.has_constant)
        self.clusters = frame.clusters.sizes.size if frame.clusters else None
        if frame.cluster and self.clusters == 1:
            raise Undefined(
                "{name} has the same value in every complete row, so there is only one cluster. "
                "Errors need at least two.",
                name=frame.cluster.name,
            )
        self.design = Design(frame.predictors, model)
        self.predictors, self.columns = self.design.predictors, self.design.columns
        self.basis = Basis(self.design, self.read_outcome())
        self.solution, self.kept = self.basis.solution, self.basis.solution.kept
        self.df_model = len(self.kept) - self.kind.has_constant
        if not self.df_model:
            if len(self.predictors) == 1 and is_constant(*self.predictors[0].extremes):
                raise constant(self.predictors[0])
            raise Undefined("No predictor varies by more than rounding noise in the complete rows.")
        self.solve()

    def with_errors(self, errors: str) -> Self:
        """The same estimates with another kind of standard errors, if the family has the choice."""
        other = copy.copy(self)
        other.errors = errors
        return other

    def without(self, cases: Sequence[int]) -> Self | None:
        """The same model without the sheet rows of these cases. None if that cannot be fitted."""
        others = np.isin(self.frame.rows, self.frame.rows[list(cases)], invert=True)
        try:
            return type(self)(self.frame.take(others), self.asked, self.errors)
        except DataError:
            return None

    @cached_property
    def model(self) -> Model:
        """The model with its terms written out."""
        terms = self.asked.terms or tuple(Term((Factor(x.name),)) for x in self.predictors)
        return replace(self.asked, terms=terms)

    @cached_property
    def change(self) -> Matrix:
        """The coordinates of the linear predictor on the basis's rows are `effects @ change`."""
        return np.identity(len(self.kept))

    @property
    def is_ratio(self) -> bool:
        return self.measure != "mean difference"

    @property
    def df_resid(self) -> int:
        return self.n - self.solution.effects.size

    @cached_property
    def estimates(self) -> Vector:
        """Each column's coefficient. NaN if it is redundant, or a constant that is not defined."""
        estimates = np.full(len(self.columns), math.nan)
        estimates[self.kept] = self.in_units(self.solution.coefficients, per=self.kept)
        if not self.defines("constant"):
            estimates[0] = math.nan
        return estimates

    @property
    def a(self) -> float:
        """The constant, in y's own units under `exp`. Infinite if a float cannot hold it."""
        if not self.kind.logs_y:
            return float(self.estimates[0]) if self.kind.has_constant else 0.0
        is_too_small = self.estimates[0] < math.log(sys.float_info.min)
        return math.inf if is_too_small else float(self.expected(self.estimates[0]))

    @property
    def r2(self) -> float:
        return math.nan

    @property
    def s(self) -> float:
        return float(self.in_units(self.scatter))

    @property
    def vif(self) -> list[float]:
        """Each kept column's variance inflation factor. The constant's means nothing."""
        return [max(vif, 1.0) if self.df_model > 1 else 1.0 for vif in self.solution.vif.tolist()]

    @property
    def redundant(self) -> list[DesignColumn]:
        """The columns that add nothing to those before them."""
        return [self.columns[i] for i in self.basis.left_out]

    @property
    def aliased(self) -> list[DesignColumn]:
        """The kept columns whose coefficients include the effect of a redundant level."""
        terms = {self.columns[i].term for i in self.kept}
        lost = [c.has_level and (c.term in terms or c.term.is_interaction) for c in self.redundant]
        shares = np.abs(self.basis.aliases[lost] @ self.solution.centred_r_inverse.T)
        return [self.columns[self.kept[i]] for i in np.flatnonzero((shares > 1e-8).any(axis=0))]

    @property
    def cancellation(self) -> float:
        """The largest term over the spread of y. The higher, the more digits an equation needs."""
        return float(np.abs(self.solution.coefficients).max()) / self.y_sd if self.y_sd else 1

    def thresholds(self, level: float = 0.95) -> dict[str, Estimate]:
        """The parameters that stand in place of the constant, by their names."""
        return {}

    def defines(self, result: Result) -> bool:
        return result not in self.lacks

    def require(self, result: Result) -> None:
        """Raise, with the reason, if the family does not define this result."""
        if result in self.lacks:
            raise Unreadable(self.limitation)

    def expected(self, linear_predictor: Numbers) -> Numbers:
        """From the scale of the fit to a prediction: a value of y, a probability or a rate."""
        raise Unreadable(self.limitation)

    def residuals(self) -> Residuals:
        raise Unreadable(self.limitation)

    def estimate(
        self, values: Vector, directions: Matrix, level: float, per: Sequence[int] = ()
    ) -> list[Estimate]:
        """The interval and test of each of these values, whose directions are given."""
        covariance = self.covariance
        se = covariance.standard_errors(directions)
        t = values / np.where(se, se, math.nan)
        p, margin = t_p(t, covariance.df), t_margin(level, covariance.df) * se
        figures = np.array([values, se, values - margin, values + margin])
        estimates, errors, lows, highs = self.in_units(figures, per).tolist()
        return list(map(Estimate, estimates, errors, t.tolist(), p.tolist(), lows, highs))

    def along(self, direction: Vector, level: float = 0.95) -> Estimate:
        """The estimate that one direction gives."""
        return self.estimate(direction[None] @ self.solution.effects, direction[None], level)[0]

    def test(self, hypothesis: Matrix) -> Test:
        """Wald's test that the fit has no part along these orthonormal directions of the basis."""
        if len(hypothesis) >= (self.clusters or math.inf):
            return Test(len(hypothesis), math.nan, math.nan)
        directions = hypothesis @ self.change.T
        # Combining the directions, where Q would reflect them, keeps the constant out exactly.
        directions = np.linalg.inv(np.linalg.qr(directions.T).R.T) @ directions
        return self.covariance.wald_test(directions, self.solution.effects)

    def overall_test(self) -> Test:
        """The test of all the terms together, as REG_FIT has it, whatever `errors` asks for."""
        return self.with_errors("classic").test(np.identity(len(self.kept))[-self.df_model :])

    @np.errstate(over="ignore")
    def in_units(self, working: Numbers, per: Sequence[int] = ()) -> Numbers:
        """From the working scale to the scale of the fit, and `per` unit of any of the columns."""
        exponents = [self.y_exponent - self.design.exponents[i] for i in per]
        return np.ldexp(working, np.array(exponents or self.y_exponent, np.int32))

    def _clusters_row(self) -> Summary:
        return {"clusters": self.clusters} if self.clusters else {}


class MeanFit(Fit):
    """A model of y's mean. Its fit is weighted least squares, or the last step of that.

    So it has residuals, leverages, marginal means and jackknife errors.
    """

    @property
    @abstractmethod
    def link(self) -> Link: ...

    @cached_property
    @abstractmethod
    def weighted_residuals(self) -> Vector: ...

    @abstractmethod
    def weighted(self, rows: Matrix) -> Matrix:
        """These rows of values for the cases, under the fit's weights."""

    @cached_property
    def weighted_rows(self) -> Matrix:
        """Orthonormal rows, one for each effect, that span the weighted design."""
        return self.weighted(self.change @ self.basis.rows)

    @cached_property
    def leverages(self) -> Vector:
        leverages: Vector = np.einsum("ji,ji->i", self.weighted_rows, self.weighted_rows)
        leverages[leverages > 1 - NOISE] = 1
        return leverages

    @cached_property
    def jackknife(self) -> RobustCovariance:
        """CR3 if there are clusters, and otherwise HC3."""
        return jackknife(self.weighted_rows, self.weighted_residuals, self.frame.clusters)

    @np.errstate(over="ignore")
    def expected(self, linear_predictor: Numbers) -> Numbers:
        return np.exp(linear_predictor) if self.kind.logs_y else self.link.inverse(linear_predictor)

    def _covariance(self, own: Covariance, errors: str) -> Covariance:
        """CR3 if there are clusters, or else HC3 if that is asked for, or else the model's own."""
        if self.clusters:
            return Covariance("cr3", own.variance, self.clusters - 1, self.jackknife)
        return Covariance("hc3", own.variance, own.df, self.jackknife) if errors == "hc3" else own

    def _influence(self, variance: float) -> tuple[Vector, Vector]:
        """For each case, 1 − leverage (NaN where that is 0), and Cook's D."""
        freedom = np.where(self.leverages < 1, 1 - self.leverages, math.nan)
        scale = len(self.kept) * variance or math.nan
        return freedom, (self.weighted_residuals / freedom) ** 2 * self.leverages / scale
