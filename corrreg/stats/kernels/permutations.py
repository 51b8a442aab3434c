"""Exact rank tests: the distribution of a statistic over all n! pairings of x with y.

That depends only on the sizes of the groups of ties, so each pattern is counted once. The
pairings are counted by dynamic programming, giving the y values to the x values in turn.
"""

import math
from collections import Counter
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from corrreg.stats.ranks import Ranking, centred_ranks
from corrreg.stats.variables import Integers, Numbers, Vector

Ties: TypeAlias = tuple[int, ...]


def has_exact_p(method: str, n: Numbers, is_tied: Numbers) -> Numbers:
    """Whether there are few enough rows for a rank test to count all the pairings."""
    return n <= np.where(is_tied | (method == "spearman"), 12, 49)


def exact_p(x: Ranking, y: Ranking, score: float, method: str, alternative: str) -> float:
    """Spearman's score is the sum of products of centred ranks, and Kendall's is P − Q."""
    ties = [tuple(ranking.counts[ranking.counts > 0].tolist()) for ranking in (x, y)]
    # The scores are symmetric in x and y, and the work grows with the subsets of the second.
    ties.sort(key=lambda sizes: (-math.prod(size + 1 for size in sizes), sizes))
    if method == "spearman":
        scores, weights = _spearman(*ties)
    else:
        weights = _kendall(*ties)
        scores = np.arange(weights.size) - weights.size // 2
    if alternative == "two-sided":
        is_extreme = np.abs(scores) >= abs(score)
    else:
        is_extreme = scores >= score if alternative == "greater" else scores <= score
    return min(1.0, float(weights[is_extreme].sum() / weights.sum()))


@lru_cache(maxsize=4096)
def _spearman(x: Ties, y: Ties) -> tuple[Numbers, Vector]:
    """Each possible sum of products of ranks and how often it occurs, built up one x at a time.

    `ways` counts pairings: it has a row for each set of y used so far, and a column for each sum.
    """
    y_ranks = _doubled_ranks(y)
    choices = np.indices([size + 1 for size in y], np.int8).reshape(len(y), -1)
    sizes, is_paired, is_left = choices.sum(axis=0), choices > 0, choices < np.array(y)[:, None]
    # The middle ranks go first. They add least, which keeps `ways` narrow while it has many rows.
    x_ranks = sorted(_doubled_ranks(x).repeat(x), key=abs)
    products = np.outer(x_ranks, y_ranks)
    steps = products - products.min(axis=1)[:, None]
    unit = np.gcd.reduce(steps, axis=None)
    ways = np.ones((1, 1), np.uint32)  # Room for 12! pairings.
    for turn, shifts in enumerate((steps // unit).tolist()):
        sources, targets = is_left[:, sizes == turn], is_paired[:, sizes == turn + 1]
        width = ways.shape[1]
        following = np.zeros((targets.shape[1], width + max(shifts)), np.uint32)
        for source, target, shift in zip(sources, targets, shifts, strict=True):
            following[target, shift : shift + width] += ways[source]
        ways = following
    totals = ways[0].nonzero()[0]
    scores = (products.min(axis=1).sum() + unit * totals) / 4
    return scores, ways[0, totals].astype(np.float64)


@lru_cache(maxsize=32_768)
def _kendall(x: Ties, y: Ties) -> Vector:
    """Counts of P − Q over all pairings, from the least that x allows to the greatest.

    By recursion on the lowest group of tied x, and the subset of y that it is paired with.
    """
    if len(x) == 1:
        return np.ones(1)
    reach = x[0] * (sum(x) - x[0])
    parts = [(_kendall(x[1:], rest), score, ways) for (rest, score), ways in _subsets(y, x[0])]
    weights = np.zeros(parts[0][0].size + 2 * reach)
    for later, score, ways in parts:
        weights[reach + score :][: later.size] += ways * later
    return weights


@lru_cache(maxsize=4096)
def _subsets(ties: Ties, size: int) -> list[tuple[tuple[Ties, int], int]]:
    """The ways to take `size` values out of these groups of ties.

    Each entry is ((the groups that remain, P − Q of the taken against them), how many ways).
    """
    if not ties:
        return [] if size else [(((), 0), 1)]
    lowest, higher = ties[0], ties[1:]
    subsets: Counter[tuple[Ties, int]] = Counter()
    for taken in range(min(size, lowest) + 1):
        left = lowest - taken
        for (rest, score), ways in _subsets(higher, size - taken):
            score += taken * sum(rest) - left * (size - taken)
            subsets[(left, *rest) if left else rest, score] += ways * math.comb(lowest, taken)
    return list(subsets.items())


def _doubled_ranks(ties: Ties) -> Integers:
    """Twice each group's centred rank, which is a whole number."""
    return (2 * centred_ranks(np.array([0, *ties]))[1:]).astype(np.int64)
