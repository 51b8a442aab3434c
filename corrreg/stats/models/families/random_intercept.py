"""Linear regression with a random intercept for each subject, by restricted maximum likelihood.

Given the ratio of the variance between subjects to that within them, the fit is least squares on
data from which a share of each subject's mean has been taken. So only that ratio is searched for.
"""

import math

import numpy as np

from corrreg.stats.models.families.least_squares import LeastSquares
from corrreg.stats.models.family import Summary
from corrreg.stats.variables import Matrix, Vector

_LOG_RATIOS = (-20.0, 25.0)
_GRID = np.linspace(0, 1, 17)
_GRID_ROUNDS = 4


class RandomIntercept(LeastSquares):
    """Fitted values, R² and S are those of the fixed terms, as they apply to a new subject."""

    def solve(self) -> None:
        super().solve()
        assert self.frame.clusters is not None
        self.subjects, self.ratio, self.icc = self.frame.clusters, 0.0, math.nan
        # One row for each subject, or a perfect fit, cannot tell the two variances apart.
        if self.clusters == self.n or self.is_perfect:
            return
        plain, rows, residuals = self.solution, self.basis.rows, self.raw_residuals
        self.ratio = self._best_ratio(np.vstack([rows, residuals / math.sqrt(self.sse)]))
        weighted = self.weighted(rows)
        lower = np.linalg.cholesky(weighted @ weighted.T)
        self.change = np.linalg.inv(lower)
        # Solving for the change from least squares keeps the digits which that has found.
        shift = self.change @ (weighted @ self.weighted(residuals[None])[0]) @ self.change
        self.raw_residuals = residuals = residuals - shift @ rows
        self.weighted_rows = self.change @ weighted
        self.weighted_residuals = self.weighted(residuals[None])[0]
        self.solution = plain.changed((plain.effects + shift) @ lower, self.change)._replace(
            coefficients=plain.coefficients + plain.r_inverse @ shift,
            sse=float(self.weighted_residuals @ self.weighted_residuals),
        )
        self.sse, self.variance = float(residuals @ residuals), self.solution.sse / self.df_resid
        self.explained, self.icc = max(0.0, self.total - self.sse), self.ratio / (1 + self.ratio)
        self.scatter = math.sqrt(self.variance * (1 + self.ratio))

    @property
    def aic(self) -> float:
        """From the full likelihood at the restricted estimate of the ratio."""
        return super().aic + float(np.log1p(self.subjects.sizes * self.ratio).sum()) + 2

    def weighted(self, rows: Matrix) -> Matrix:
        sizes = self.subjects.sizes
        shares = (1 - 1 / np.sqrt(1 + sizes * self.ratio)) / sizes
        return rows - (self.subjects.totals(rows) * shares).take(self.subjects.codes, axis=1)

    def _clusters_row(self) -> Summary:
        return {"icc": self.icc, "clusters": self.clusters}

    def _best_ratio(self, rows: Matrix) -> float:
        """The ratio with the least restricted deviance. The last of the rows is y."""
        sizes, means = self.subjects.sizes, self.subjects.totals(rows) / self.subjects.sizes
        within = rows - means.take(self.subjects.codes, axis=1)
        within = within @ within.T
        # Subjects of one size have one weight, so their sums of products are formed only once.
        distinct, counts = np.unique(sizes, return_counts=True)
        alike = np.split(means.take(sizes.argsort(), axis=1), counts.cumsum()[:-1], axis=1)
        between = np.array([(block @ block.T).ravel() for block in alike])
        powers = np.append(np.ones(len(rows) - 1), self.df_resid)

        def deviance(log_ratios: Vector) -> Vector:
            inflation = np.outer(np.exp(log_ratios), distinct)
            grams = within + ((distinct / (1 + inflation)) @ between).reshape(-1, *within.shape)
            pivots = np.linalg.cholesky(grams).diagonal(axis1=1, axis2=2)
            return np.asarray(2 * np.log(pivots) @ powers + np.log1p(inflation) @ counts)

        low, high = _LOG_RATIOS
        high -= math.log(sizes.max())  # Past this, rounding would swamp the subjects' means.
        for _ in range(_GRID_ROUNDS):
            grid = low + (high - low) * _GRID
            values = deviance(grid)
            best = int(values.argmin().clip(1, grid.size - 2))
            (low, middle, high), (left, least, right) = (
                a[best - 1 : best + 2].tolist() for a in (grid, values)
            )
        if least < min(left, right):  # The vertex of the parabola through the last three points.
            middle += (high - middle) * (left - right) / (2 * (left + right - 2 * least))
        return math.exp(middle) if middle > _LOG_RATIOS[0] + 2 else 0.0
