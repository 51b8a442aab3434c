"""The correlation that is left once other variables are held fixed."""

import math
from collections.abc import Sequence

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
from corrreg.stats.models.families.least_squares import LeastSquares
from corrreg.stats.models.frame import ModelFrame
from corrreg.stats.models.notation import Model
from corrreg.stats.ranks import Ranking, rank
from corrreg.stats.variables import NOISE, Variable, varying_extremes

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
    p, is_tied = float(r_p(r, n - 2 - held)), False
    if method == "spearman":
        x_ranks, y_ranks = rank(x), rank(y)
        is_tied = bool(x_ranks.is_tied or y_ranks.is_tied)
        # The floors of p use the controls too, since they can reveal a link that x and y hide.
        floors = (
            least_p(n),
            share_of_table(x_ranks, _joint_groups(y_ranks, controls)),
            share_of_table(y_ranks, _joint_groups(x_ranks, controls)),
        )
        p = np.maximum(p, max(floors)).item()
    return Correlation(rest_of_x, rest_of_y, method, r, p, is_tied, controls=held)


def _ranks(variable: Variable) -> Variable:
    return variable if variable.levels else Variable(variable.name, rank(variable).centred())


def _joint_groups(groups: Ranking, controls: Sequence[Variable]) -> Ranking:
    """The groups of ties, split so that each is tied in every control too."""
    for control in controls:
        if groups.is_tied:
            ranking = rank(control)
            groups = rank(Variable("", groups.codes * float(ranking.places) + ranking.codes))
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
