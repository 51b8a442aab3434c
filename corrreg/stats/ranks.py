"""Ranking, in which values that differ only by rounding noise are tied."""

import math
from typing import NamedTuple

import numpy as np

from corrreg.stats.variables import NOISE, Integers, Mask, Numbers, Variable, Vector, is_constant

_FEWEST_TO_COUNT = 200  # Fewer values are sorted faster than they are counted.
_FEWEST_TO_PACK = 4000


class Ranking(NamedTuple):
    """`codes` number the values in order from 1, and `counts` say how often each code occurs.

    Code 0 marks a row that is left out, and only the other `n` rows are counted. Each field may
    have a first axis, for a batch. Whatever takes two rankings then gives a result for each pair.
    """

    codes: Integers
    counts: Integers
    n: Numbers

    @property
    def places(self) -> int:
        """Every code is below this, but not every such code need occur."""
        return int(self.counts.shape[-1])

    @property
    def is_tied(self) -> Numbers:
        return np.maximum.reduce(self.counts, axis=-1) > 1

    @property
    def codes_are_ranks(self) -> bool:
        """Whether no row is tied or left out, which saves work."""
        rows = self.codes.shape[-1]
        return bool(self.places == rows + 1 and np.count_nonzero(self.counts) == self.codes.size)

    def centred(self) -> Vector:
        """Each row's average rank less the mean of all ranks, and 0 for a row that is left out."""
        if self.codes_are_ranks:
            return self.codes - np.float64(self.places / 2)
        return centred_ranks(self.counts).take(flat_indexes(self.codes, self.places))


def centred_ranks(counts: Numbers) -> Vector:
    """For each code, the average rank of its rows less the mean of all ranks. Code 0 gets 0."""
    doubled = np.add.accumulate(counts, axis=-1, dtype=counts.dtype)
    doubled += doubled - doubled[..., -1:]
    doubled -= counts
    ranks: Vector = doubled * 0.5
    ranks[..., 0] = 0
    return ranks


def flat_indexes(indexes: Integers, width: int) -> Integers:
    """Indexes into the rows of an array of that width, as indexes into the flattened array."""
    if indexes.size == indexes.shape[-1]:
        return indexes
    return indexes + width * np.arange(len(indexes), dtype=np.int32)[:, None]


def rank(variable: Variable) -> Ranking:
    """Rank a complete variable."""
    values, n, (low, high) = variable.values, variable.values.size, variable.extremes
    if not n or is_constant(low, high):
        return Ranking(np.ones(n, np.int32), np.array([0, n]), n)
    if (codes := _grid_codes(values, low, high)) is not None:
        return Ranking(codes, np.bincount(codes), n)
    order, ordered = _sort(values, low)
    steps, codes = _steps(ordered, low, high), np.empty(n, np.int32)
    if np.count_nonzero(steps) == steps.size:
        ranks = np.arange(n + 1, dtype=np.int32)
        codes[order] = ranks[1:]
        return Ranking(codes, np.sign(ranks), n)
    ascending = np.add.accumulate(np.concatenate([(True,), steps]), dtype=np.int32)
    codes[order] = ascending
    return Ranking(codes, np.bincount(ascending), n)


def merge_near_ties(values: Vector) -> Vector:
    """The values, with those that differ only by rounding noise set to the least of them."""
    ranking = rank(Variable("", values))
    return _least_values(values, ranking).take(ranking.codes)


def tabulate_events(values: Vector, status: Vector) -> tuple[Vector, Integers, Integers]:
    """The distinct values in order, how many cases have each, and how many of those have a 1."""
    ranking = rank(Variable("", values))
    events = np.bincount(ranking.codes, status).astype(np.intp)
    occurs = ranking.counts > 0
    return _least_values(values, ranking)[occurs], ranking.counts[occurs], events[occurs]


def run_lengths(steps: Mask) -> Integers:
    """The sizes of the groups of equal values, given where each value differs from the next."""
    edges = np.concatenate([(-1,), steps.nonzero()[0], (steps.size,)], dtype=np.int64)
    return edges[1:] - edges[:-1]


def _least_values(values: Vector, ranking: Ranking) -> Vector:
    """The least value that has each code."""
    least = np.full(ranking.places, math.inf)
    np.minimum.at(least, ranking.codes, values)
    return least


def _sort(values: Vector, low: float) -> tuple[Integers, Vector]:
    """The order that sorts the values, and the values in that order.

    numpy sorts several times faster than it argsorts, so each value carries its index in its last
    bits. The few values that are too close for the other bits are then sorted among themselves.
    """
    if values.size < _FEWEST_TO_PACK:
        return (order := values.argsort()), values.take(order)
    index_bits = (1 << values.size.bit_length()) - 1
    with np.errstate(over="ignore"):
        keys = (values - low).view(np.int64)  # Positive floats sort as their bits do.
    keys &= ~index_bits
    keys |= np.arange(values.size, dtype=np.int32)
    keys.sort()
    is_close = (keys[1:] ^ keys[:-1]) <= index_bits
    keys &= index_bits
    ordered = values[keys]
    close = (np.append(is_close, False) | np.append(False, is_close)).nonzero()[0]
    mended = close[ordered[close].argsort(kind="stable")]
    keys[close], ordered[close] = keys[mended], ordered[mended]
    return keys, ordered


def _grid_codes(values: Vector, low: float, high: float) -> Integers | None:
    """Each value's place on the grid, if all lie on a short grid of at most three decimals.

    Scores and most measurements do, and are then ranked without sorting.
    """
    for scale in (1, 10, 100, 1000) if values.size > _FEWEST_TO_COUNT else ():
        if (high - low) * scale >= values.size or max(-low, high) * scale >= 2**30:
            break
        if all(round(value * scale) / scale == value for value in values[:8].tolist()):
            steps = np.rint(values * scale)
            if (steps / scale == values).all():
                return steps.astype(np.int32) - (round(low * scale) - 1)
    return None


def _steps(ordered: Vector, low: float, high: float) -> Mask:
    """Whether each sorted value differs from the next by more than rounding noise.

    A gap is noise only if it is tiny beside both the values themselves and their range.
    """
    if high - low == math.inf:
        return _steps(ordered / 2, low / 2, high / 2)
    gaps = ordered[1:] - ordered[:-1]
    steps = gaps > NOISE * (high - low)
    differs = gaps > 0
    if np.count_nonzero(steps) < np.count_nonzero(differs):
        close = (differs & ~steps).nonzero()[0]
        steps[close] = gaps[close] > NOISE * np.maximum(-ordered[close], ordered[close + 1])
    return steps
