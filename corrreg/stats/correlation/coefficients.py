"""The three correlation coefficients, for two complete variables."""

from functools import partial

import numpy as np

from corrreg.stats.correlation.moments import coefficient, moments, safely_scaled
from corrreg.stats.kernels.cross_tables import kendall_sums
from corrreg.stats.ranks import Ranking, rank
from corrreg.stats.variables import Numbers, Variable, varying_extremes

METHODS = ("pearson", "spearman", "kendall")


def pearson(x: Variable, y: Variable) -> float:
    sums = moments(safely_scaled(x), safely_scaled(y))
    return coefficient(sums.xy, sums.xx, sums.yy)


def spearman(x: Variable, y: Variable) -> float:
    """Pearson's r of average ranks. The textbook's Σd² formula is wrong with ties."""
    return coefficient(*rank_sums(*rank_pair(x, y), "spearman"))


def kendall(x: Variable, y: Variable, kind: str = "b") -> float:
    """Tau-a counts all pairs, tau-b allows for ties, and Stuart's tau-c for the table's shape."""
    ranks, n = rank_pair(x, y), x.values.size
    score, untied_x, untied_y = map(float, kendall_sums(*ranks))
    if kind == "a":
        return 2 * score / (n * (n - 1))
    if kind == "c":
        side = min(int(np.count_nonzero(ranking.counts)) for ranking in ranks)
        return 2 * side * score / (n * n * (side - 1))
    return coefficient(score, untied_x, untied_y)


def rank_pair(x: Variable, y: Variable) -> tuple[Ranking, Ranking]:
    """The rankings of two variables to correlate. A constant one raises `Undefined`."""
    varying_extremes(x)
    varying_extremes(y)
    return rank(x), rank(y)


def rank_sums(x: Ranking, y: Ranking, method: str) -> tuple[Numbers, Numbers, Numbers]:
    """The sums xy, xx and yy, for which Spearman's rs or Kendall's tau-b is xy / √(xx·yy)."""
    if method == "kendall":
        return kendall_sums(x, y)
    rx, ry = x.centred(), y.centred()
    # Past this length a dot product can wait on BLAS's threads, and einsum stays on one.
    dot = np.vecdot if rx.shape[-1] <= 10_000 else partial(np.einsum, "...i,...i")
    return dot(rx, ry), dot(rx, rx), dot(ry, ry)
