"""Intervals and tests for a fit's coefficients, terms, predictions and contrasts."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from corrreg.stats.distributions import t_margin
from corrreg.stats.interval import Estimate
from corrreg.stats.models.covariance import Test
from corrreg.stats.models.fit import Fit
from corrreg.stats.variables import Matrix, Numbers, Variable

INTERVALS = ("none", "confidence", "prediction")

_ROUNDING = 1e-9


class Prediction(NamedTuple):
    """Values of y, probabilities or rates. For an ordered y, a column for each level.

    Infinite where x has no logarithm or the result overflows. NaN where the data hold nothing to
    predict from, as in an empty cell of an interaction.
    """

    value: Matrix
    low: Matrix
    high: Matrix


def coefficients(fit: Fit, level: float = 0.95) -> dict[int, Estimate]:
    """By the position of each column that is not redundant, leaving out an undefined constant."""
    found = fit.estimate(fit.solution.coefficients, fit.solution.r_inverse, level, per=fit.kept)
    return dict(list(zip(fit.kept, found, strict=True))[not fit.defines("constant") :])


def standardized(fit: Fit) -> list[float | None]:
    """Each kept column's coefficient in standard deviations, for a measured y.

    None for the constant, and in an interaction or a curve, where it could have the wrong sign.
    """
    shared = set()
    if fit.design.products or len(fit.design.terms) > len(fit.predictors):
        # A category's levels count once, since they have one term and no powers.
        uses = {(c.predictor, c.power, col.term) for col in fit.columns for c in col.codings}
        shared = {i for i, count in Counter(use[0] for use in uses).items() if count > 1}
    sizes = (fit.solution.coefficients * fit.solution.spreads).tolist()
    scale = fit.y_sd * math.sqrt(fit.n) or math.nan
    codings = (fit.columns[i].codings for i in fit.kept)
    return [
        size / scale if coding and coding[0].predictor not in shared else None
        for coding, size in zip(codings, sizes, strict=True)
    ]


def joint_test(fit: Fit, columns: Collection[int]) -> Test:
    """The test that none of these columns is needed. It has 0 df if they add nothing."""
    hypothesis = fit.basis.hypothesis(columns)
    return fit.test(hypothesis) if len(hypothesis) else Test(0, math.nan, math.nan)


def term_test(fit: Fit, index: int) -> Test | None:
    """The test of a whole term, as R's `drop1` makes it. None if it is part of an interaction."""
    is_part = any(fit.design.terms[index].bases < other.bases for other in fit.design.terms)
    return None if is_part else joint_test(fit, fit.design.positions[index])


@np.errstate(all="ignore")
def predict(
    fit: Fit, new_x: Sequence[Variable], interval: str = "confidence", level: float = 0.95
) -> Prediction:
    """With the interval for the mean at each new x (`confidence`) or for one more case there."""
    fit.require("predictions")
    matrix = fit.design.encode(new_x)
    directions = fit.solution.orthonormal(matrix).T
    centre = directions @ fit.solution.effects
    is_infinite = ~np.isfinite(centre)
    centre[fit.basis.departures(matrix).any(axis=1)] = math.nan
    margin: Numbers = 0.0
    if interval != "none":
        fit.require("prediction intervals" if interval == "prediction" else "means")
        se = fit.covariance.standard_errors(directions)
        if interval == "prediction":
            se = np.hypot(se, fit.scatter)
        margin = t_margin(level, fit.covariance.df) * se
    figures = [fit.expected(fit.in_units(v)) for v in (centre, centre - margin, centre + margin)]
    for values in figures:
        values[is_infinite] = math.inf
    return Prediction(*figures)


def contrast(fit: Fit, at: Mapping[int, float], versus: Mapping[int, float]) -> Estimate:
    """The fitted value `at` some values less that at others. NaN if the data cannot tell.

    Each maps a predictor's position to a plain value, or to a level's index. Predictors that are
    not given stand at their mean, or at their reference level.
    """
    new_x = []
    for i, x in enumerate(fit.predictors):
        default = fit.design.references.get(i, x.extremes[0]) if x.levels else x.mean
        pair = np.array([at.get(i, default), versus.get(i, default)], float)
        new_x.append(Variable(x.name, pair))
    matrix = fit.design.encode(new_x)
    gaps = fit.basis.departures(matrix)
    if gaps.size and not np.allclose(gaps[0], gaps[1], rtol=_ROUNDING, atol=0):
        return Estimate(*[math.nan] * 6)
    first, second = fit.solution.orthonormal(matrix).T
    return fit.along(first - second)
