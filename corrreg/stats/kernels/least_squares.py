"""Least squares: quickly where floats keep their digits, and in extended precision elsewhere.

The regressors are the rows of a matrix, the constant's ones first if there is one. They and y lie
within ±1.
"""

import math

import numpy as np

from corrreg.stats.kernels.extended import ROWS_AT_ONCE, Doubled
from corrreg.stats.kernels.normal_equations import is_redundant, solve_exactly
from corrreg.stats.kernels.solution import Solution
from corrreg.stats.variables import NOISE, Matrix, Vector, blocks

# Beyond these limits, floats could leave fewer than 13 digits.
_MOST_INFLATION = 100
_MOST_CANCELLATION = 300
_LEAST_UNEXPLAINED = 1e-5


def solve(regressors: Matrix, y: Vector, has_constant: bool) -> Solution:
    """The fit to 13 digits, without any regressor that those before it make redundant."""
    if solution := _solve_in_floats(regressors, y, has_constant):
        return solution
    same = np.identity(len(regressors), dtype=object)
    return solve_exactly(regressors, y, Doubled, same, same, has_constant, is_redundant)


def _solve_in_floats(regressors: Matrix, y: Vector, has_constant: bool) -> Solution | None:
    """Cholesky on the centred regressors, refined once. None if that could lose digits."""
    count, n = regressors.shape
    means = np.add.reduce(regressors, axis=1) / n if has_constant else np.zeros(count)
    means[0], y_mean = 0, float(np.add.reduce(y)) / n if has_constant else 0.0
    centre, y, parts = means[:, None], y - y_mean, blocks(n, ROWS_AT_ONCE)
    gram, with_y = np.zeros((count, count)), np.zeros(count)
    for part in parts:  # Centring block by block spares a copy of all the regressors.
        centred = regressors[:, part] - centre
        gram += centred.dot(centred.T)
        with_y += centred.dot(y[part])
    try:
        lower = np.linalg.cholesky(gram)
    except np.linalg.LinAlgError:
        return None
    squares, centres = gram.diagonal().tolist(), means.tolist()
    for pivot, square, mean in zip(lower.diagonal().tolist(), squares, centres, strict=True):
        if pivot * pivot <= max(square / _MOST_INFLATION, 100 * NOISE**2 * n * mean * mean):
            return None
    turn = np.linalg.inv(lower)
    beyond_constant, r_inverse = lower[:, int(has_constant) :], turn.T.copy()
    variations = np.vecdot(beyond_constant, beyond_constant)
    vif = np.vecdot(r_inverse, r_inverse) * variations
    if max(vif.tolist()) > _MOST_INFLATION:
        return None

    inverse = r_inverse.dot(turn)
    b, sse, leftover, total = inverse.dot(with_y), 0.0, np.zeros(count), y.dot(y)
    for part in parts if total else []:  # A y of zeros asks only for the decomposition.
        centred = regressors[:, part] - centre
        residuals = y[part] - b.dot(centred)
        sse += float(residuals.dot(residuals))
        leftover += centred.dot(residuals)
    if sse < _LEAST_UNEXPLAINED * total:
        return None
    b += inverse.dot(leftover)

    b[0] += y_mean
    effects, shifts = b.dot(lower), (b * means).tolist()
    summed = abs(b.item(0)) + sum(map(abs, shifts))
    b[0] -= math.fsum(shifts)
    r_inverse[0] -= turn.dot(means)
    # On large data, where extended precision is costly, a constant near 0 needs only to be right
    # to 13 digits of its standard error times √n.
    error = math.sqrt(sse * r_inverse[0].dot(r_inverse[0])) if n > 1000 else 0
    if summed > _MOST_CANCELLATION * (abs(b.item(0)) + error):
        return None
    return Solution(
        list(range(count)),
        b,
        r_inverse,
        effects,
        np.sqrt(variations),
        vif,
        sse,
        lambda block: turn.dot(block - centre),
        np.asarray,
        r_inverse,
    )
