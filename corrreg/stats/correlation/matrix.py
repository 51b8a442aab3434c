"""Every pair of many variables, each on the rows that have both. NaN marks what is undefined.

The sums for many pairs are taken at once. Where that would lose accuracy for a pair, it is computed
again on its own, so an entry always equals the result for those two variables alone.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from corrreg.stats.correlation.coefficients import rank_sums
from corrreg.stats.correlation.fisher_z import limits, usual_variance
from corrreg.stats.correlation.significance import (
    Correlation,
    correlation_or_nan,
    holm,
    r_p,
    rank_p,
    tied_rank_p,
)
from corrreg.stats.distributions import t_margin, z_margin
from corrreg.stats.kernels.inversions import CELLS_AT_ONCE, tally
from corrreg.stats.kernels.leave_one_out import rank_variance
from corrreg.stats.kernels.permutations import has_exact_p
from corrreg.stats.ranks import Ranking, rank
from corrreg.stats.variables import NOISE, Integers, Mask, Matrix, Variable, Vector, require_rows


class CorrelationMatrix:
    """The variables may have gaps, as NaN. Each matrix is computed when it is first asked for."""

    def __init__(self, variables: Sequence[Variable], method: str) -> None:
        require_rows(variables[0].values.size, 2)
        self.variables, self.method = variables, method
        self._present = np.array([~np.isnan(variable.values) for variable in variables])
        self._has_gaps = not self._present.all()

    def pair(self, i: int, j: int) -> Correlation:
        """Two of the variables on their own."""
        both = self._present[i] & self._present[j]
        x, y = self.variables[i].select(both), self.variables[j].select(both)
        return correlation_or_nan(x, y, self.method)

    @cached_property
    def n(self) -> Matrix:
        k, rows = self._present.shape
        if not self._has_gaps:
            return np.full((k, k), float(rows))
        present = self._present.astype(np.float32)  # Exact for counts up to 16 million.
        return (present @ present.T).astype(np.float64)

    @cached_property
    def r(self) -> Matrix:
        products, squares = self._sums() if self.method == "pearson" else self._rank_sums()
        scale = squares * squares.T
        r: Matrix = (products / np.sqrt(np.where(scale > 0, scale, math.nan))).clip(-1, 1)
        for i, j in _pairs(np.isnan(scale) & (self.n > 1)):
            r[i, j] = r[j, i] = self.pair(i, j).estimate
        np.fill_diagonal(r, np.sign(r.diagonal()))
        return r

    @cached_property
    def p(self) -> Matrix:
        """Two-sided p-values. The diagonal has no test."""
        r, n, method = self.r, self.n, self.method
        is_tested = ~np.isnan(r) & ~np.eye(len(r), dtype=np.bool_)
        if method == "pearson":
            return np.where(is_tested, r_p(r, n - 2), math.nan)
        p, is_tied = rank_p(r, n, method), np.zeros_like(is_tested)
        for i, j, x, y in self._batches(is_tested & self._may_be_tied & (n > 2)):
            p[i, j] = p[j, i] = tied_rank_p(x, y, r[i, j], method)
            is_tied[i, j] = x.is_tied | y.is_tied
        is_alone = has_exact_p(method, n, is_tied) | self._depends_on_noise
        for i, j in _pairs(is_tested & is_alone):
            p[i, j] = p[j, i] = self.pair(i, j).p
        return np.where(is_tested, p, math.nan)

    @cached_property
    def p_holm(self) -> Matrix:
        """The p-values adjusted for the number of different pairs that were tested."""
        upper = np.triu_indices(len(self.n), 1)
        adjusted = self.p.copy()
        adjusted[upper] = adjusted.T[upper] = holm(self.p[upper])
        return adjusted

    def interval(self) -> tuple[Matrix, Matrix]:
        """The lower and the upper 95% confidence limits."""
        r, n, method = self.r, self.n, self.method
        usual = usual_variance(method, r, n)
        margins = z_margin(0.95) * np.sqrt(usual)
        if method == "pearson":
            return limits(r, margins)
        has_interval = (np.abs(r) <= 1 - NOISE) & (usual > 0)
        for i, j, x, y in self._batches(has_interval & self._may_be_tied):
            variances = np.maximum(usual[i, j], rank_variance(x, y, r[i, j], method))
            widened = np.sqrt(variances) * [t_margin(0.95, df) for df in (n[i, j] - 2).tolist()]
            margins[i, j] = margins[j, i] = np.where(x.is_tied | y.is_tied, widened, margins[i, j])
        low, high = limits(r, margins)
        for i, j in _pairs(has_interval & self._depends_on_noise):
            ends = self.pair(i, j).interval()[1:]
            low[i, j], high[i, j] = low[j, i], high[j, i] = ends
        return low, high

    def _sums(self) -> tuple[Matrix, Matrix]:
        """Each pair's sum of products, and the sum of squares of i in the rows that have j.

        That is NaN if the pair must be computed on its own, as when it cancels or may be noise.
        """
        data = np.array([variable.values for variable in self.variables])
        low, high = np.fmin.reduce(data, axis=1), np.fmax.reduce(data, axis=1)
        exponents = np.frexp(np.fmax(-low, high))[1].clip(min=-1000)
        data *= np.ldexp(1.0, -exponents)[:, None]
        gaps = np.flatnonzero(~self._present)
        data.put(gaps, 0)
        n = self.n.clip(min=1)
        data -= (data.sum(axis=1) / n.diagonal())[:, None]
        data.put(gaps, 0)
        products = data @ data.T
        if self._has_gaps:
            present = self._present.astype(np.float64)
            sums, squares = data @ present.T, np.square(data, out=data) @ present.T
        else:
            sums, squares = data.sum(axis=1)[:, None], products.diagonal()[:, None]
        spread = squares - sums * sums / n
        spread[(spread <= squares / 100) | (spread <= n * NOISE**2)] = math.nan
        spread[low == high] = 0
        return products - sums * sums.T / n, spread

    def _rank_sums(self) -> tuple[Matrix, Matrix]:
        """The same as `_sums`, for a rank coefficient."""
        if self.method == "spearman" and not self._has_gaps:
            ranks = self._ranks.centred()
            products = ranks @ ranks.T
            return products, products.diagonal()[:, None]
        products, squares = np.zeros_like(self.n), np.zeros_like(self.n)
        for i, j, x, y in self._batches(self.n > 1):
            xy, squares[i, j], squares[j, i] = rank_sums(x, y, self.method)
            products[i, j] = products[j, i] = xy
        squares[self._depends_on_noise] = math.nan
        return products, squares

    @cached_property
    def _ranks(self) -> Ranking:
        """All the variables as one batch, each ranked on its own rows. Nothing is sorted again."""
        codes = np.zeros(self._present.shape, np.int32)
        for row, variable, present in zip(codes, self.variables, self._present, strict=True):
            row[present] = rank(variable.select(present)).codes
        counts = tally(codes, int(codes.max()) + 1).astype(np.int32)
        counts[:, 0] = 0
        return Ranking(codes, counts, self.n.diagonal())

    @cached_property
    def _gaps(self) -> list[Integers]:
        return [np.flatnonzero(~present) for present in self._present]

    @property
    def _may_be_tied(self) -> Mask:
        return np.asarray(self._ranks.is_tied | self._ranks.is_tied[:, None])

    @cached_property
    def _depends_on_noise(self) -> Mask:
        """The pairs with values so close that leaving rows out could change which are tied."""
        is_noisy = np.array([self._has_gaps and _has_noise(v.values) for v in self.variables])
        return np.asarray(is_noisy | is_noisy[:, None])

    def _batches(self, chosen: Mask) -> Iterator[tuple[Integers, Integers, Ranking, Ranking]]:
        """The chosen pairs, many at a time: their indexes, and their rankings."""
        pairs, step = _pairs(chosen), max(1, CELLS_AT_ONCE // self._present.shape[1])
        for start in range(0, len(pairs), step):
            i, j = pairs[start : start + step].T
            yield i, j, self._ranked_beside(i, j), self._ranked_beside(j, i)

    def _ranked_beside(self, own: Integers, others: Integers) -> Ranking:
        """Each of these variables, with the rows left out in which its partner has a gap."""
        codes = self._ranks.codes[own]
        counts = self._ranks.counts[own, : codes.max() + 1]
        gaps = [self._gaps[j] for j in others.tolist()]
        pairs = np.arange(own.size).repeat(list(map(len, gaps)))
        cells = pairs * codes.shape[1] + np.concatenate(gaps)
        np.subtract.at(counts.ravel(), pairs * counts.shape[1] + codes.take(cells), np.int32(1))
        codes.ravel()[cells] = 0
        counts[:, 0] = 0
        return Ranking(codes, counts, self.n[own, others])


def _pairs(chosen: Mask) -> Integers:
    """The two indexes of each chosen pair, once."""
    return np.argwhere(np.triu(chosen))


def _has_noise(values: Vector) -> bool:
    """Whether any two values differ, but only by rounding noise."""
    halves = np.sort(values) / 2
    gaps = halves[1:] - halves[:-1]
    return bool(((gaps > 0) & (gaps <= NOISE * np.maximum(-halves[:-1], halves[1:]))).any())
