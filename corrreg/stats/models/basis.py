"""The geometry of a design, which is the same for every family.

Each family fits on orthonormal rows that span the design's columns, so the scale, offset and
collinearity of the predictors cannot affect it. Redundant columns are found here, once.
"""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from corrreg.stats.kernels.least_squares import solve
from corrreg.stats.kernels.polynomials import solve_polynomial
from corrreg.stats.models.design import Design
from corrreg.stats.ranks import rank
from corrreg.stats.variables import Matrix, Variable, Vector

_ROUNDING = 1e-8


class Basis:
    """The encoded design `matrix`, and its least-squares `solution` for y, or for zeros.

    `left_out` has the positions of the columns that add nothing to those before them.
    """

    def __init__(self, design: Design, y: Vector | None = None) -> None:
        self.design, self.matrix = design, design.encode()
        y = np.zeros(self.matrix.shape[1]) if y is None else y
        has_constant = design.kind.has_constant
        # k distinct values allow a constant and k − 1 powers, or k powers alone.
        degrees = {row: _distinct(self.matrix[row]) - has_constant for row in design.curved}
        self.solution = (
            solve_polynomial(self.matrix, y, design.products, degrees, has_constant)
            if degrees
            else solve(self.matrix, y, has_constant)
        )
        self.left_out = [i for i in range(len(self.matrix)) if i not in self.solution.kept]

    @cached_property
    def rows(self) -> Matrix:
        """Orthonormal rows that span the kept columns. The first is constant, if there is one."""
        return self.solution.orthonormal(self.matrix)

    @cached_property
    def aliases(self) -> Matrix:
        """Each column that was left out, as its coordinates on the rows."""
        if not self.left_out:
            return np.empty((0, len(self.solution.kept)))
        return self.solution.centre(self.matrix)[self.left_out] @ self.rows.T

    def hypothesis(self, positions: Collection[int]) -> Matrix:
        """Orthonormal directions that these columns supply and the other columns cannot."""
        first = int(self.design.kind.has_constant)
        own = self.solution.centred_r_inverse[[i in positions for i in self.solution.kept]]
        # The constant is left aside, so that rounding cannot bring in the mean of y.
        directions = np.zeros_like(own)
        directions[:, first:] = np.linalg.qr(own[:, first:].T)[0].T
        # A redundant column of another term stands in for these once they are gone.
        spare = self.aliases[[i not in positions for i in self.left_out]]
        spare = spare[spare.any(axis=1)]
        if not (len(spare) and len(own)):
            return directions
        shares = directions @ spare.T / np.hypot.reduce(spare, axis=1, initial=0)
        axes, sizes, _ = np.linalg.svd(shares)
        return np.asarray(axes.T[np.count_nonzero(sizes > _ROUNDING) :] @ directions)

    def departures(self, matrix: Matrix) -> Matrix:
        """How far each new case is from each pattern that made a level or interaction redundant.

        The data say nothing about a case that departs from one, as in an interaction's empty cell.
        """
        redundant = (self.design.columns[i] for i in self.left_out)
        checked = [column.has_level or column.term.is_interaction for column in redundant]
        if not any(checked):
            return np.empty((matrix.shape[1], 0))
        aliases, rows = self.aliases[checked], self.solution.orthonormal(matrix)
        gaps, own_gaps = (
            (self.solution.centre(cases)[self.left_out][checked] - aliases @ rotated).T
            for cases, rotated in ((matrix, rows), (self.matrix, self.rows))
        )
        sizes = np.outer(np.linalg.norm(rows, axis=0), np.linalg.norm(aliases, axis=1))
        noise = _ROUNDING / 10 * sizes + 10 * np.abs(own_gaps).max(axis=0)
        return np.where(np.abs(gaps) > noise, gaps, 0)


def _distinct(values: Vector) -> int:
    return int(np.count_nonzero(rank(Variable("x", values)).counts))
