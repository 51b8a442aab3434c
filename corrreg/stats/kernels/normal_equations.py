"""Least squares from sums of products that are formed without error, and solved in decimals."""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corrreg.stats.kernels.extended import BITS, ROWS_AT_ONCE, Doubled, exact_gram, exact_product
from corrreg.stats.kernels.solution import Solution
from corrreg.stats.variables import NOISE, Matrix, Vector, blocks

DIGITS = decimal.Context(prec=130)
_RedundancyTest = Callable[[float, Vector], bool]
"""Decides whether a regressor is redundant, from the norm of its residual on the earlier ones,
and the norms of the terms that were subtracted to form that residual, with its own norm last."""


def solve_exactly(
    regressors: Matrix,
    y: Vector,
    working: Callable[[Matrix], Doubled],
    to_real: NDArray[Any],
    from_real: NDArray[Any],
    has_constant: bool,
    is_lost: _RedundancyTest,
) -> Solution:
    """The fit, found through better-behaved `working` regressors.

    `to_real` turns coefficients of the working regressors into those of the real ones.
    """
    gram = _gram(regressors, y, working)
    with decimal.localcontext(DIGITS):
        kept, upper, working_inverse, effects, sse = _factor(gram, is_lost)
        r_inverse = _changed(to_real, working_inverse)[kept]
        coefficients = r_inverse @ effects
        # A true zero comes out as the decimals' own rounding error.
        trace = gram[-1, -1].sqrt() * Decimal("1e-70")
        coefficients[abs(coefficients) < trace * abs(r_inverse).sum(axis=1)] = 0
        effects[abs(effects) < trace] = 0
        beyond_constant = _changed(from_real.T, upper.T)[kept, int(has_constant) :]
        high = working_inverse.T.astype(np.float64)
        low = (working_inverse.T - np.vectorize(Decimal, "O")(high)).astype(np.float64)
    r_inverse = r_inverse.astype(np.float64)
    spreads = np.linalg.norm(beyond_constant.astype(np.float64), axis=1)
    return Solution(
        kept,
        coefficients.astype(np.float64),
        r_inverse,
        effects.astype(np.float64),
        spreads,
        (np.hypot.reduce(r_inverse, axis=1, initial=0) * spreads) ** 2,
        max(0.0, float(sse)),
        lambda block: exact_product(Doubled(high, low), working(block)),
        lambda cases: working(cases).high,
        high.T[kept],
    )


def _gram(regressors: Matrix, y: Vector, working: Callable[[Matrix], Doubled]) -> NDArray[Any]:
    """The sums of products of the working regressors and y, as decimals."""
    total: Any = 0
    for part in blocks(y.size, ROWS_AT_ONCE):
        high, low = working(regressors[:, part])
        low = None if low is None else np.vstack([low, np.zeros_like(y[part])])
        total += exact_gram(Doubled(np.vstack([high, y[part]]), low))
    whole: Any = 0
    for digits in total.astype(object):
        whole = (whole << BITS) + digits
    with decimal.localcontext(DIGITS):
        return np.asarray(whole * Decimal(2) ** (-BITS * (len(total) + 1)))


def _factor(
    gram: NDArray[Any], is_lost: _RedundancyTest
) -> tuple[list[int], NDArray[Any], NDArray[Any], NDArray[Any], Decimal]:
    """Cholesky in decimals, passing over redundant rows. The last row and column are y's.

    Gives the kept regressors, R (X = QR), R⁻¹, Qᵀy and the residual sum of squares.
    """
    count = len(gram) - 1
    work = np.hstack([gram, np.eye(count + 1, count, dtype=object)])
    norms = np.sqrt(gram.diagonal()[:count].astype(np.float64))
    kept = []
    for j in range(count):
        parts = np.abs(work[j, count + 1 : count + j + 2].astype(np.float64)) * norms[: j + 1]
        if not is_lost(math.sqrt(max(work[j, j], 0)), parts):
            kept.append(j)
            work[j, :j] = 0
            live = slice(j, count + j + 2)
            work[j, live] /= work[j, j].sqrt()
            work[j + 1 :, live] -= np.outer(work[j, j + 1 : count + 1], work[j, live])
    rows = work[kept]
    return kept, rows[:, :count], rows[:, count + 1 :].T, rows[:, count], work[count, count]


def is_redundant(remainder: float, parts: Vector) -> bool:
    """Whether a regressor's residual is only rounding noise, its own or that of the others.

    A duration is the difference of two times, and so carries their far greater rounding.
    """
    return bool(remainder <= max(NOISE * parts[-1], 2.0**-53 * parts.sum()))


def _changed(change: NDArray[Any], matrix: NDArray[Any]) -> NDArray[Any]:
    """The matrix product, skipping zeros, since decimals are slow and `change` is sparse."""
    return np.array([row[row != 0] @ matrix[row != 0] for row in change])
