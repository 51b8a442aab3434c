"""The cross-table of two rankings, and Kendall's score, which follows from it.

A small table is counted outright. For a large one the rows are sorted, so that a cell is a run.
"""

from typing import NamedTuple

import numpy as np

from corrreg.stats.kernels.inversions import CELLS_AT_ONCE, discordant_pairs, inversions, tally
from corrreg.stats.ranks import Ranking, flat_indexes
from corrreg.stats.variables import Integers, Numbers


class CrossTable(NamedTuple):
    """The codes of each cell and its number of rows, which may be 0, in order of x and then y.

    Each array has a row for each pair of variables, even if there is only one.
    """

    x: Integers
    y: Integers
    sizes: Integers


def cross_table(x: Ranking, y: Ranking) -> CrossTable:
    if _is_small_table(x, y):
        sizes = _small_table(x, y)
        xs, ys = np.divmod(np.indices(sizes.shape)[1], y.places)
        return CrossTable(xs, ys, sizes)
    keys, bits = _sorted_rows(x, y)
    is_last = keys > 0
    is_last[:, :-1] &= keys[:, :-1] != keys[:, 1:]
    sizes = (np.arange(1, keys.shape[1] + 1, dtype=np.int32) - _run_starts(keys)) * is_last
    return CrossTable(keys >> bits, keys & ((1 << bits) - 1), sizes)


def kendall_sums(x: Ranking, y: Ranking) -> tuple[Numbers, Numbers, Numbers]:
    """Kendall's score P − Q, and the numbers of pairs that are not tied in x and in y.

    Rows that are left out have the lowest code in both, so they are discordant with no others.
    """
    n, rows = x.n, x.codes.shape[-1]
    untied_x, untied_y = _untied_pairs(n, x.counts), _untied_pairs(n, y.counts)
    if x.places < y.places:  # Fewer codes are quicker to count.
        x, y = y, x
    if x.codes_are_ranks:
        in_order = np.empty(x.codes.size + 1, np.int32)
        in_order[flat_indexes(x.codes, rows)] = y.codes
        discordant = inversions(in_order[1:].reshape(-1, rows))
        untied_cells = n * (n - 1) // 2
    elif _is_small_table(x, y):
        sizes = _small_table(x, y)
        discordant = discordant_pairs(sizes.reshape(-1, x.places, y.places))
        untied_cells = _untied_pairs(n, sizes)
    else:
        keys, bits = _sorted_rows(x, y)
        untied_cells = np.add.reduce(_run_starts(keys), axis=1, dtype=np.int64) - n * (rows - n)
        keys &= (1 << bits) - 1
        discordant = inversions(keys.astype(np.int32, copy=False))
    score = untied_x + untied_y - untied_cells - 2 * discordant
    return score.reshape(untied_x.shape), untied_x, untied_y


def _untied_pairs(n: Numbers, sizes: Integers) -> Numbers:
    """How many pairs of n rows lie in different groups, given the groups' sizes."""
    # numpy's own integers have only 32 bits in Pyodide.
    return (n * n - np.vecdot(sizes, sizes, dtype=np.int64)) // 2


def _is_small_table(x: Ranking, y: Ranking) -> bool:
    return bool(x.places * y.places <= 2 * x.codes.shape[-1])


def _small_table(x: Ranking, y: Ranking) -> Numbers:
    """Each pair's table as one row. A long column is counted in parts that fit the cache."""
    size = x.places * y.places
    step = max(CELLS_AT_ONCE, 16 * size)
    sizes: Numbers = 0
    for start in range(0, x.codes.shape[-1], step):
        keys = x.codes[..., start : start + step] * y.places + y.codes[..., start : start + step]
        sizes += tally(keys.reshape(-1, keys.shape[-1]), size)
    sizes[:, 0] = 0
    return sizes


def _sorted_rows(x: Ranking, y: Ranking) -> tuple[Integers, int]:
    """Each row's x and y packed into one integer and sorted, and how many bits y takes."""
    bits = y.places.bit_length()
    keys = (x.codes if x.places << bits < 2**31 else x.codes.astype(np.int64)) << bits | y.codes
    keys.sort()
    return keys.reshape(-1, keys.shape[-1]), bits


def _run_starts(keys: Integers) -> Integers:
    """For each sorted key, how many keys in its row are less."""
    starts = np.zeros(keys.shape, np.int32)
    starts[:, 1:] = (keys[:, 1:] != keys[:, :-1]) * np.arange(1, keys.shape[1], dtype=np.int32)
    return np.maximum.accumulate(starts, axis=1, out=starts)
