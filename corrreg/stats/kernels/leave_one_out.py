"""The jackknife variance of a correlation's z, from the coefficient without each row in turn."""

import numpy as np

from corrreg.stats.kernels.cross_tables import CrossTable, cross_table
from corrreg.stats.ranks import Ranking, centred_ranks, flat_indexes
from corrreg.stats.variables import NOISE, Integers, Matrix, Numbers, Vector


def rank_variance(x: Ranking, y: Ranking, r: Numbers, method: str) -> Numbers:
    """The variance for each pair in the rankings, given its coefficient on all rows."""
    if x.places < y.places:  # The work grows with the bits of y's codes.
        x, y = y, x
    cells = cross_table(x, y)
    return _variance(np.reshape(r, (-1, 1)), leave_one_out(x, y, cells, method), cells.sizes)


def residual_variance(x: Vector, y: Vector, r: float) -> Numbers:
    """The variance for two sets of residuals, which are not fitted again without each row."""
    others = _ratios(x @ y - x * y, (x @ x - x * x) * (y @ y - y * y))
    return _variance(r, others, np.ones(x.size))


def leave_one_out(x: Ranking, y: Ranking, cells: CrossTable, method: str) -> Numbers:
    """For each cell, rs or tau-b without one of its rows, with the others ranked afresh."""
    xs, ys = flat_indexes(cells.x, x.places), flat_indexes(cells.y, y.places)
    sizes = cells.sizes.astype(np.float64)

    def total(values: Numbers) -> Numbers:
        return np.vecdot(sizes, values)[:, None]

    def lower_less_higher(ranking: Ranking, codes: Integers, values: Numbers) -> Numbers:
        """For each cell, half the sum over the rows ranked below it less that over those above."""
        sums = np.bincount(codes.ravel(), (sizes * values).ravel(), ranking.counts.size)
        return centred_ranks(sums.reshape(ranking.counts.shape)).take(codes)

    n = sizes.sum(axis=1, keepdims=True)
    ties_x, ties_y = x.counts.take(xs).astype(np.float64), y.counts.take(ys).astype(np.float64)
    # A row's score counts the rows that are concordant with it, less those that are discordant.
    scores = n - ties_x - ties_y + sizes - 2 * _discordant_rows(cells, y.places)
    if method == "kendall":
        products, xx, yy = (total(v) / 2 - v for v in (scores, n - ties_x, n - ties_y))
    else:
        # Leaving a row out moves each other centred rank by a half, or not at all if it is tied.
        a, b = centred_ranks(x.counts).take(xs), centred_ranks(y.counts).take(ys)
        moves = lower_less_higher(x, xs, b) + lower_less_higher(y, ys, a)
        products = total(a * b) - a * b + moves + scores / 4
        xx = total(a * a) - (n * (n - 1) - ties_x * (ties_x - 1)) / 4
        yy = total(b * b) - (n * (n - 1) - ties_y * (ties_y - 1)) / 4
    return _ratios(products, xx * yy)


def _variance(r: Numbers, others: Matrix, sizes: Numbers) -> Numbers:
    """The jackknife's variance of z, where each of the `others` stands for so many rows."""
    # A perfect coefficient has an infinite z, so there the tangent at r stands in for atanh.
    z = np.arctanh(r) + (others - r) / (1 - r * r)
    np.arctanh(others, out=z, where=np.abs(others) <= 1 - NOISE)
    n = sizes.sum(axis=-1)
    z -= (np.vecdot(sizes, z) / n)[..., None]
    return np.vecdot(sizes, z * z) * (n - 1) / n


def _ratios(products: Numbers, squares: Numbers) -> Numbers:
    """products / √squares. Where a variable is left constant, nothing correlates with it: 0."""
    return products / np.sqrt(np.where(squares > 0, squares, np.inf))


def _discordant_rows(cells: CrossTable, places: int) -> Integers:
    """For each cell, how many rows are out of order with it. The codes of y are below `places`.

    Sort stably by y's highest bit, then by its highest two, and so on. In each step a cell passes
    only rows that are out of order with it, all in one direction, so its moves add up to the count.
    """
    ends, counts = cells.sizes.cumsum(axis=1, dtype=np.int32), np.zeros(cells.y.shape, np.int32)
    for shift in reversed(range((places - 1).bit_length())):
        leading_bits = (cells.y >> shift).astype(np.min_scalar_type(places >> shift))
        order = flat_indexes(leading_bits.argsort(kind="stable"), cells.y.shape[1])
        before = ends.copy()
        ends.ravel()[order] = cells.sizes.take(order).cumsum(axis=1, dtype=np.int32)
        counts += np.abs(ends - before)
    return counts
