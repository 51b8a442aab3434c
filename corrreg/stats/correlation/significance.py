"""A correlation with its test and its interval. The formulas serve a pair and a matrix alike."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corrreg.errors import Undefined
from corrreg.stats.correlation.coefficients import pearson, rank_pair, rank_sums
from corrreg.stats.correlation.fisher_z import limits, usual_variance
from corrreg.stats.correlation.moments import coefficient
from corrreg.stats.distributions import log_factorial, normal_p, t_margin, t_p
from corrreg.stats.interval import Interval
from corrreg.stats.kernels.cross_tables import cross_table
from corrreg.stats.kernels.leave_one_out import rank_variance, residual_variance
from corrreg.stats.kernels.permutations import exact_p, has_exact_p
from corrreg.stats.ranks import Ranking, rank
from corrreg.stats.variables import NOISE, Integers, Numbers, Variable

SIGNIFICANT = 0.05 - 1e-9  # So that rounding cannot put a p of exactly 1/20 below it.

_ONE_IN_FACTORIAL = np.array([1 / math.factorial(n) for n in range(180)])  # Underflows to 0.


@dataclass(frozen=True)
class Correlation:
    """The coefficient of two complete variables, with its test. NaN marks what is undefined.

    In a partial correlation, x and y are the residuals on so many `controls`.
    """

    x: Variable
    y: Variable
    method: str
    estimate: float = math.nan
    p: float = math.nan
    has_tied_ranks: bool = False
    is_exact: bool = False
    controls: int = 0

    @property
    def n(self) -> int:
        return self.x.values.size

    @property
    def is_clear(self) -> bool:
        return self.p < SIGNIFICANT

    @property
    def has_interval(self) -> bool:
        """False with too few rows, and at ±1, where the interval would shrink to a point."""
        return abs(self.estimate) <= 1 - NOISE and not math.isnan(self.variance)

    @cached_property
    def variance(self) -> float:
        """The variance of z. The usual one assumes no ties, so with ties it may be raised."""
        r = self.estimate
        usual = float(usual_variance(self.method, r, self.n - self.controls))
        if not self.has_tied_ranks or abs(r) > 1 - NOISE or math.isnan(usual):
            return usual
        if self.controls:
            return max(usual, float(residual_variance(self.x.values, self.y.values, r)))
        return max(usual, rank_variance(rank(self.x), rank(self.y), r, self.method).item())

    def interval(self, level: float = 0.95, alternative: str = "two-sided") -> Interval:
        """A one-sided interval runs to −1 or to 1 on its open side."""
        df = self.n - 2 - self.controls if self.has_tied_ranks else math.inf
        quantile = t_margin(level, df, sides=2 if alternative == "two-sided" else 1)
        low, high = map(float, limits(self.estimate, quantile * math.sqrt(self.variance)))
        if alternative == "less" and not math.isnan(high):
            low = -1.0
        if alternative == "greater" and not math.isnan(low):
            high = 1.0
        return Interval(self.estimate, low, high)


def correlation_test(
    x: Variable, y: Variable, method: str, alternative: str = "two-sided"
) -> Correlation:
    """The correlation of two complete variables. A constant one raises `Undefined`."""
    n = x.values.size
    if method == "pearson":
        r = pearson(x, y)
        return Correlation(x, y, method, r, float(r_p(r, n - 2, alternative)))
    x_ranks, y_ranks = rank_pair(x, y)
    score, xx, yy = rank_sums(x_ranks, y_ranks, method)
    r, is_tied = coefficient(score, xx, yy), bool(x_ranks.is_tied or y_ranks.is_tied)
    is_exact = bool(has_exact_p(method, n, is_tied))
    if is_exact:
        p = exact_p(x_ranks, y_ranks, score, method, alternative)
    elif is_tied:
        p = tied_rank_p(x_ranks, y_ranks, r, method, alternative).item()
    else:
        p = float(rank_p(r, n, method, alternative))
    return Correlation(x, y, method, r, p, is_tied, is_exact)


def correlation_or_nan(x: Variable, y: Variable, method: str) -> Correlation:
    """`correlation_test` for one entry of a table, where a constant must not spoil the others."""
    try:
        return correlation_test(x, y, method)
    except Undefined:
        return Correlation(x, y, method)


def r_p(r: Numbers, df: Numbers, alternative: str = "two-sided") -> Numbers:
    """The p-value of the t test that a correlation is 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        t = r * np.sqrt(np.divide(df, (1 - r) * (1 + r)))
    return t_p(t, np.where(df > 0, df, math.nan), alternative)


def rank_p(
    r: Numbers, n: Numbers, method: str, alternative: str = "two-sided", ties: Numbers = 1.0
) -> Numbers:
    """The approximate p-value of rs or tau-b. `ties` is the correction to Kendall's variance."""
    if method == "spearman":
        p = r_p(r, n - 2, alternative)
    else:
        p = normal_p(r * np.sqrt(n * (n - 1.0) / (2 + 4 / 9 * (n - 2) * ties)), alternative)
    return np.maximum(p, least_p(n, alternative))


def least_p(n: Numbers, alternative: str = "two-sided") -> Numbers:
    """The least p that a rank test can have: that of the one or two perfect pairings among n!."""
    one_pairing = _ONE_IN_FACTORIAL.take(np.asarray(n, np.intp), mode="clip")
    return 2 * one_pairing if alternative == "two-sided" else one_pairing


def tied_rank_p(
    x: Ranking, y: Ranking, r: Numbers, method: str, alternative: str = "two-sided"
) -> Numbers:
    """`rank_p` for tied data. Sparse ties can make that far too small, so it has a second floor."""
    ties = _tie_correction(x) * _tie_correction(y) if method == "kendall" else 1.0
    p = rank_p(r, x.n, method, alternative, ties)
    return np.maximum(p, share_of_table(x, y))


def share_of_table(x: Ranking, y: Ranking) -> Numbers:
    """The share of all pairings that give the observed cross-table. An exact p is at least this."""
    log_share = _log_factorials(x.counts) + _log_factorials(y.counts)
    log_share -= log_factorial(x.n)
    if log_share.max() > math.log(5e-324):  # Otherwise the share is 0 whatever the cells hold.
        log_share = log_share - _log_factorials(cross_table(x, y).sizes)
    return np.exp(np.minimum(log_share, 0))


def holm(p: Numbers) -> Numbers:
    """The p-values adjusted by Holm's method. Those that are NaN are not counted as tests."""
    order = p.argsort()[: np.count_nonzero(~np.isnan(p))]
    adjusted = p.copy()
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(order.size, 0, -1)).clip(max=1)
    return adjusted


def _tie_correction(ranking: Ranking) -> Numbers:
    """The share of all triples of rows that are not tied, over that share of all pairs."""
    sizes, n = ranking.counts.astype(np.float64), ranking.n
    pairs = sizes * (sizes - 1)
    untied_triples = n * (n - 1) * (n - 2.0) - np.vecdot(pairs, sizes - 2)
    return untied_triples / ((n * (n - 1) - np.add.reduce(pairs, axis=-1)) * (n - 2))


def _log_factorials(counts: Integers) -> Numbers:
    """The sum of log t! over the counts t. Many small counts are quicker to look up in a table."""
    top = counts.item(counts.argmax())
    logs = (
        log_factorial(counts)
        if top > counts.size
        else log_factorial(np.arange(top + 1)).take(counts)
    )
    return np.add.reduce(logs, axis=-1)
