"""The proportional odds model for an ordered outcome.

The log odds of a level or a lower one are that level's threshold less the linear predictor η. With
F the logistic function, a level between the thresholds a and b has the probability
F(b − η)·F(η − a)·(1 − exp(a − b)): two logistic terms, and one that no predictor affects.
"""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from corrreg.i18n import N_
from corrreg.stats.interval import Estimate
from corrreg.stats.kernels.newton import Derivatives, maximize, weighted_gram
from corrreg.stats.models import assumptions
from corrreg.stats.models.covariance import wald_statistic
from corrreg.stats.models.design import present_levels
from corrreg.stats.models.families.likelihood import Semiparametric
from corrreg.stats.models.families.logistic import (
    LOGIT,
    ODDS_RATIO,
    logistic_derivatives,
    logistic_terms,
)
from corrreg.stats.models.family import RESULTS, Check, Summary
from corrreg.stats.variables import Matrix, Vector, blocks, constant

_MOST_BRANT_SLOPES = 1000
_BRANT_ROWS = 2048
_BRANT_STEPS = 25  # A binary fit that needs more is separated.


class Ordinal(Semiparametric):
    """The cases are kept in the order of their levels, of which `counts` has the sizes."""

    measure = "cumulative odds ratio"
    ratio_headings = ODDS_RATIO
    event = limiting_events = None
    lacks = tuple(result for result in RESULTS if result != "predictions")
    limitation = N_(
        "An ordinal model has thresholds in place of a constant, and predicts each level's "
        "probability with no interval. It has no R², S, residuals or means."
    )

    def read_outcome(self) -> None:
        self.levels = present_levels(self.y)
        if len(self.levels) < 2:
            raise constant(self.y)
        codes, self.pure_outcomes = self.y.values.astype(np.intp), (self.levels[0], self.levels[-1])
        self.order, self.counts = codes.argsort(kind="stable"), np.bincount(codes)[self.levels]
        self.starts = self.counts.cumsum() - self.counts

    @property
    def cuts(self) -> Vector:
        return self.maximum.parameters[: len(self.levels) - 1]

    def thresholds(self, level: float = 0.95) -> dict[str, Estimate]:
        names = map("|".join, pairwise(self.y.levels[i] for i in self.levels))
        # The basis is centred, so each of our thresholds holds a constant, which is taken off.
        directions = self.maximum.change.T[: self.cuts.size] - self.solution.r_inverse[0]
        return {name: self.along(one, level) for name, one in zip(names, directions, strict=True)}

    def null_parameters(self) -> Vector:
        return np.append(LOGIT.function(self.starts[1:] / self.n), np.zeros(len(self.rows)))

    def derivatives(self, rows: Matrix, predictor: Vector, thresholds: Vector) -> Derivatives:
        (upper, above, upper_weights), (lower, below, lower_weights), slopes = self._terms(
            predictor, thresholds
        )
        m, counts, starts = thresholds.size, self.counts, self.starts
        log_likelihood = upper + lower - float(counts.dot(np.log1p(slopes)))
        rises = np.add.reduceat(above, starts) + counts * slopes
        falls = np.add.reduceat(below, starts) + counts * slopes
        score = np.concatenate([rises[:-1] - falls[1:], rows.dot(below - above)])
        bends = counts * slopes * (1 + slopes)
        information = np.zeros((score.size, score.size))
        own = np.arange(m)
        information[own, own] = (np.add.reduceat(upper_weights, starts) + bends)[:-1]
        information[own, own] += (np.add.reduceat(lower_weights, starts) + bends)[1:]
        information[own[1:], own[:-1]] = information[own[:-1], own[1:]] = -bends[1:-1]
        information[m:, :m] = -np.add.reduceat(rows * upper_weights, starts, axis=1)[:, :-1]
        information[m:, :m] -= np.add.reduceat(rows * lower_weights, starts, axis=1)[:, 1:]
        information[:m, m:] = information[m:, :m].T
        information[m:, m:] = weighted_gram(rows, upper_weights + lower_weights)
        return (log_likelihood if (slopes >= 0).all() else math.nan), score, information

    def margins(self, rows: Matrix) -> Matrix:
        """Each case's distance below its upper threshold, and above its lower one."""
        slopes, top, bottom = self.arranged(rows), self.starts[-1], self.starts[1]
        own = np.identity(len(self.levels) - 1)
        upper = np.vstack([own.repeat(self.counts[:-1], axis=1), -slopes[:, :top]])
        lower = np.vstack([-own.repeat(self.counts[1:], axis=1), slopes[:, bottom:]])
        return np.hstack([upper, lower])

    @np.errstate(over="ignore")
    def expected(self, linear_predictor: Vector) -> Matrix:
        """A row of probabilities for each case. A level that no row has gets 0."""
        probabilities = np.zeros((linear_predictor.size, len(self.y.levels)))
        ends = np.concatenate([[-math.inf], self.cuts, [math.inf]])
        distances = ends - linear_predictor[:, None]
        between = LOGIT.inverse(distances[:, 1:]) * LOGIT.inverse(-distances[:, :-1])
        probabilities[:, self.levels] = between * -np.expm1(-np.diff(ends))
        return probabilities

    def checks(self) -> dict[str, Check]:
        return self._checks("proportional_odds", self._brant_test)

    def summary(self) -> Summary:
        return self._summary(levels=len(self.levels), deviance=-2 * self.maximum.log_likelihood)

    def _terms(
        self, predictor: Vector, thresholds: Vector
    ) -> tuple[tuple[float, Vector, Vector], tuple[float, Vector, Vector], Vector]:
        """The logistic terms of each case's two thresholds, and the slope of each level's third."""
        ends = np.concatenate([[-math.inf], thresholds, [math.inf]])
        upper = logistic_terms(ends[1:].repeat(self.counts) - predictor)
        lower = logistic_terms(predictor - ends[:-1].repeat(self.counts))
        return upper, lower, 1 / np.expm1(ends[1:] - ends[:-1])

    def case_scores(self) -> Iterator[Vector]:
        (_, above, _), (_, below, _), slopes = self._terms(self.maximum.predictor, self.cuts)
        places = np.arange(slopes.size).repeat(self.counts)
        rises, falls = above + slopes[places], below + slopes[places]
        for threshold in range(self.cuts.size):
            yield rises * (places == threshold) - falls * (places == threshold + 1)
        yield from self.rows * (below - above)

    def _brant_test(self) -> Check:
        """Brant's (1990) test that a logistic fit at each threshold finds the same slopes."""
        m, k, n = self.cuts.size, self.df_model, self.n
        if m == 1:
            return Check(None)
        if m * k > _MOST_BRANT_SLOPES:
            return assumptions.UNDEFINED
        rows, fits = self.basis.rows.take(self.order, axis=1), []
        for lower in self.starts[1:].tolist():
            derivatives = partial(logistic_derivatives, np.where(np.arange(n) < lower, -1.0, 1.0))
            fit = maximize(derivatives, rows, np.zeros(k + 1), _BRANT_STEPS)
            if not fit.has_converged:
                return assumptions.UNDEFINED
            fits.append((fit.parameters, (fit.change.T @ fit.change)[1:]))
        parameters, inverses = map(np.array, zip(*fits, strict=True))
        # Exceeding a lower and a higher threshold have the covariance p(higher)·(1 − p(lower)).
        covariance = np.zeros((m * k, m * k))
        for part in blocks(n, _BRANT_ROWS):
            with np.errstate(over="ignore"):
                p = LOGIT.inverse(parameters @ rows[:, part])[:, None]
            shifts = inverses @ rows[:, part]
            covariance += (shifts * (1 - p)).reshape(m * k, -1) @ (shifts * p).reshape(m * k, -1).T
        covariance = np.triu(covariance) + np.triu(covariance, 1).T
        steps = np.kron(np.diff(np.identity(m), axis=0), np.identity(k))
        differences = steps @ parameters[:, 1:].ravel()
        statistic = wald_statistic(differences, steps @ covariance @ steps.T, least_variance=0)
        return assumptions.chi_square_check(statistic, len(steps))
