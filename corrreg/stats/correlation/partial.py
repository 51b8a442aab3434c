"""The correlation that is left once other variables are held fixed."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from corrreg.errors import Undefined
from corrreg.stats.correlation.coefficients import pearson
from corrreg.stats.correlation.significance import (
    Correlation,
    correlation_test,
    least_p,
    r_p,
    share_of_table,
)
from corrreg.stats.kernels.leave_one_out import residual_variance
from corrreg.stats.models.families.least_squares import LeastSquares
from corrreg.stats.models.frame import ModelFrame
from corrreg.stats.models.notation import Model
from corrreg.stats.ranks import Ranking, rank
from corrreg.stats.variables import NOISE, Variable, is_constant, varying_extremes

PARTIAL_METHODS = ("pearson", "spearman")


def partial_correlation(
    x: Variable, y: Variable, controls: Sequence[Variable], method: str = "pearson"
) -> Correlation:
    """The correlation of the residuals of x and y on the controls. Spearman's uses their ranks."""
    varying_extremes(x)
    varying_extremes(y)
    if method == "spearman":
        x, y, *controls = map(_ranks, [x, y, *controls])
    (rest_of_x, held), (rest_of_y, _) = _residuals(x, controls), _residuals(y, controls)
    if not held:
        return correlation_test(x, y, method)
    r, n = pearson(rest_of_x, rest_of_y), x.values.size
    p, jackknife = r_p(r, n - 2 - held), None
    if method == "spearman":
        # The bound on p uses the controls too, since they can reveal a link that x and y hide.
        shares = (
            share_of_table(rank(a), _joint_groups([b, *controls])) for a, b in ((x, y), (y, x))
        )
        p = np.maximum(p, max(least_p(n), *shares))
        if rank(x).is_tied or rank(y).is_tied:
            jackknife = partial(residual_variance, rest_of_x.values, rest_of_y.values, r)
    return Correlation(method, r, n, float(p), controls=held, jackknife=jackknife)


def _ranks(variable: Variable) -> Variable:
    if variable.levels or is_constant(*variable.extremes):
        return variable
    return Variable(variable.name, rank(variable).centred())


def _joint_groups(variables: Sequence[Variable]) -> Ranking:
    """Codes for the groups of rows that are tied in every variable, in no meaningful order."""
    groups = rank(variables[0])
    for variable in variables[1:]:
        if groups.counts is not None and not is_constant(*variable.extremes):
            ranking = rank(variable)
            pairs = groups.codes * np.int64(ranking.places) + ranking.codes
            _, codes, counts = np.unique(pairs, return_inverse=True, return_counts=True)
            groups = Ranking(codes.astype(np.int32), counts)
    return groups


def _residuals(variable: Variable, controls: Sequence[Variable]) -> tuple[Variable, int]:
    """The residuals on the controls, and how many terms those took."""
    frame = ModelFrame(variable, controls, lambda: np.arange(variable.values.size))
    try:
        solved = LeastSquares(frame, Model())
    except Undefined:  # No control varies.
        return variable, 0
    if math.sqrt(solved.sse) <= NOISE * np.linalg.norm(solved.outcome):
        raise Undefined(
            "The controls determine {name}, so nothing of it is left to correlate.",
            name=variable.name,
        )
    return Variable(variable.name, solved.raw_residuals), len(solved.kept) - 1
