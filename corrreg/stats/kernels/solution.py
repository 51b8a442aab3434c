"""The result of a least-squares fit, whichever method found it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from corrreg.stats.kernels.extended import ROWS_AT_ONCE
from corrreg.stats.variables import Matrix, Vector, blocks


class Solution(NamedTuple):
    """A fit on the `kept` regressors X, through orthonormal vectors Q that span the same space."""

    kept: list[int]
    coefficients: Vector
    r_inverse: Matrix
    """R⁻¹, where X = QR. So the coefficients are R⁻¹ times the effects, and (XᵀX)⁻¹ = R⁻¹R⁻ᵀ."""
    effects: Vector
    """Qᵀy."""
    spreads: Vector
    """Each regressor's norm, about its mean if there is a constant."""
    vif: Vector
    sse: float
    rotate: Callable[[Matrix], Matrix]
    """From a block of cases' regressors to their rows of Q."""
    centre: Callable[[Matrix], Matrix]
    """From regressors to the same with their powers and products taken about the medians."""
    centred_r_inverse: Matrix
    """R⁻¹ of those, whose rows stay distinct where a polynomial's are all but parallel."""

    def changed(self, effects: Vector, change: Matrix) -> "Solution":
        """Another fit on the same columns, whose coordinates on Q are `effects @ change`."""
        r_inverse = self.r_inverse.dot(change.T)
        return self._replace(
            coefficients=r_inverse.dot(effects),
            r_inverse=r_inverse,
            effects=effects,
            rotate=lambda block: change @ self.rotate(block),
        )

    def orthonormal(self, regressors: Matrix) -> Matrix:
        """Q's rows for these cases, which may be new ones."""
        if regressors.shape[1] <= ROWS_AT_ONCE:
            return self.rotate(regressors)
        rotated = np.empty((self.effects.size, regressors.shape[1]))
        for part in blocks(regressors.shape[1], ROWS_AT_ONCE):
            rotated[:, part] = self.rotate(regressors[:, part])
        return rotated
