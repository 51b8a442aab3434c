"""Marginal means: predictions averaged over the cases, with everyone set to one group."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from corrreg.errors import Unreadable
from corrreg.stats.distributions import t_margin
from corrreg.stats.interval import Interval
from corrreg.stats.models.fit import Fit, MeanFit
from corrreg.stats.variables import Variable, Vector


class MarginalMean(NamedTuple):
    """A group's adjusted mean, risk or rate, and its comparisons with the reference group.

    A comparison is None for the reference itself, and where the model's measure has none. The
    figures are NaN if the data hold nothing to predict some case from.
    """

    level: str
    n: int
    mean: Interval
    difference: Interval | None
    ratio: Interval | None


@np.errstate(all="ignore")
def marginal_means(fit: Fit, predictor: int, level: float = 0.95) -> list[MarginalMean]:
    """One for each group of the predictor at that position, the reference first.

    Intervals are by the delta method: on the link's scale for a mean, and on the logarithm for a
    ratio. A model of ln y gives geometric means, whose ratio is a difference on its own scale.
    """
    if not isinstance(fit, MeanFit):
        raise Unreadable(fit.limitation)
    x = fit.predictors[predictor]
    if not x.has_groups:
        raise Unreadable(
            "{name} is a number, so it has no groups. If its values are groups, write "
            "category({name}) in the model.",
            name=x.name,
        )
    reach = t_margin(level, fit.covariance.df) * np.array([0, -1, 1])

    def interval(value: float, gradient: Vector, back: Callable[[Vector], Vector]) -> Interval:
        se = fit.covariance.standard_errors(gradient[None])
        return Interval(*back(fit.in_units(value + np.where(reach, reach * se, 0))).tolist())

    values, cases, counts = np.unique(x.values, return_index=True, return_counts=True)
    reference = fit.design.references.get(predictor)
    order = sorted(range(values.size), key=lambda i: values[i] != reference)
    averages = [_average(fit, predictor, values[i]) for i in order]
    (first, first_gradient), found = averages[0], []
    for i, (mean, gradient) in zip(order, averages, strict=True):
        own = interval(fit.link.function(mean), gradient / fit.link.slope(mean), fit.expected)
        difference = ratio = None
        if i != order[0] and fit.kind.logs_y:
            ratio = interval(mean - first, gradient - first_gradient, np.exp)
        elif i != order[0]:
            difference = interval(mean - first, gradient - first_gradient, np.asarray)
            if fit.is_ratio:
                of_log_ratio = gradient / mean - first_gradient / first
                ratio = interval(np.log(mean / first), of_log_ratio, np.exp)
        found.append(MarginalMean(x.text(int(cases[i])), int(counts[i]), own, difference, ratio))
    return found


def _average(fit: MeanFit, predictor: int, value: float) -> tuple[float, Vector]:
    """The mean prediction with everyone at this value, and its gradient in the effects."""
    new_x = list(fit.predictors)
    new_x[predictor] = Variable(new_x[predictor].name, np.full(fit.n, value))
    matrix = fit.design.encode(new_x)
    directions = fit.solution.orthonormal(matrix)
    means = fit.link.inverse(fit.solution.effects @ directions)
    unknown = math.nan if fit.basis.departures(matrix).any() else 0
    return means.mean() + unknown, directions @ fit.link.slope(means) / fit.n
