"""Newton's method with step halving, for any likelihood that depends on a linear predictor."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from corrreg.stats.variables import ROWS_IN_CACHE, Matrix, Vector, blocks

Derivatives = tuple[float, Vector, Matrix]
"""The log likelihood, the score and the information."""

_TOLERANCE = 1e-9
_SHORT_STEP = 1e-3  # Its gain can be lost in the likelihood's rounding, so it is always taken.
_MOST_PIVOT_RATIO = 10


class Maximum(NamedTuple):
    """Where the steps ended.

    changeᵀ·change is the inverse of the information, so the effects are uncorrelated and have
    variance 1. The information was taken at `weighted_at`, one negligible step before `predictor`.
    Leverages are exact only with the weights from there.
    """

    log_likelihood: float
    predictor: Vector
    weighted_at: Vector
    effects: Vector
    change: Matrix
    has_converged: bool

    @property
    def parameters(self) -> Vector:
        return self.effects @ self.change


@np.errstate(all="ignore")
def maximize(
    derivatives: Callable[[Matrix, Vector, Vector], Derivatives],
    rows: Matrix,
    start: Vector,
    most_steps: int = 500,
) -> Maximum:
    """Maximize over any thresholds, and then a coordinate of the linear predictor for each row.

    `derivatives` is given the rows, the linear predictor and the thresholds.
    """
    from scipy.linalg.lapack import dpotrf, dpotrs, dtrtri

    first, best, promised = start.size - len(rows), -math.inf, 0.0
    parameters, step, change = start, np.zeros(start.size), np.eye(start.size)
    for _ in range(most_steps):
        predictor = parameters[first:].dot(rows)
        value, score, information = derivatives(rows, predictor, parameters[:first])
        # A step must gain a share of what its slope promised, or it could leap onto a plateau.
        if not best + promised / 4 <= value < math.inf and not (
            math.isfinite(value) and _is_short(step, rows, predictor, _SHORT_STEP)
        ):
            step, promised = step / 2, promised / 2
            parameters = parameters - step
            continue
        best = value
        lower, is_singular = dpotrf(information, lower=True)
        if is_singular:
            break
        step = dpotrs(lower, score, lower=True)[0]
        parameters, promised = parameters + step, float(score.dot(step))
        if promised < 1e-14 * (1 + abs(best)) and _is_short(step, rows, predictor):
            change = dtrtri(lower, lower=True)[0].dot(change)
            final = parameters[first:].dot(rows)
            return Maximum(best, final, predictor, parameters.dot(lower), change, True)
        pivots = lower.diagonal()[first:].tolist()
        if min(pivots) < max(pivots) / _MOST_PIVOT_RATIO:
            # Made orthonormal in these weights, the rows keep the next steps well-conditioned.
            lower[:, :first] = np.eye(start.size, first)
            turn = dtrtri(lower, lower=True)[0]
            rows, change = turn[first:, first:].dot(rows), turn.dot(change)
            parameters, step = parameters.dot(lower), step.dot(lower)
    return Maximum(best, predictor, predictor, parameters, change, False)


def weighted_gram(rows: Matrix, weights: Vector) -> Matrix:
    """The rows' weighted sums of products, formed in blocks that stay in the processor's cache."""
    if weights.size <= ROWS_IN_CACHE:
        return np.asarray((rows * weights).dot(rows.T))
    parts = blocks(weights.size)
    return np.asarray(sum((rows[:, part] * weights[part]) @ rows[:, part].T for part in parts))


def _is_short(step: Vector, rows: Matrix, predictor: Vector, tolerance: float = _TOLERANCE) -> bool:
    """Whether the step hardly moves anything. A huge predictor has more rounding to move by."""
    first = step.size - len(rows)
    is_settled = abs(step[first:].dot(rows)) < tolerance * (1 + np.abs(predictor))
    return bool(is_settled.all()) and all(abs(s) < tolerance for s in step[:first].tolist())
