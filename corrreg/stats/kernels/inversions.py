"""Counting the pairs that are out of order, which is the hard part of Kendall's tau."""

import numpy as np

from corrreg.stats.ranks import flat_indexes
from corrreg.stats.variables import Integers, Numbers

CELLS_AT_ONCE = 50_000
"""Few enough to stay in the processor's cache between passes."""

_WORD = 64


def inversions(rows: Integers) -> Numbers:
    """For each row of int32 values from 0 up, how many pairs have the greater value first.

    A row is cut into blocks. The pairs within one block are counted by recursion, and the others
    from the cross-table of blocks and values. If there are too many values for that, the blocks'
    numbers are taken in order of value, since the same pairs are out of order there.
    """
    count, length = rows.shape
    step = max(1, CELLS_AT_ONCE // length)
    if count > step:
        return np.concatenate([inversions(rows[i : i + step]) for i in range(0, count, step)])
    if length <= _WORD:
        return _short_inversions(rows)
    size = _WORD if length <= 8192 else 2048
    blocks, top = -(-length // size), rows.item(rows.argmax())
    if padding := blocks * size - length:
        rows = np.concatenate([rows, np.full((count, padding), top, np.int32)], axis=1)
    few = rows
    if top >= 2 * size:
        few, top = _labels_by_value(rows, np.arange(blocks, dtype=np.int32).repeat(size)), blocks
        rows = np.concatenate([rows, few], axis=1)
    tables = tally(few.reshape(-1, size), top + 1).reshape(count, blocks, -1)
    within = inversions(rows.reshape(-1, size)).reshape(count, -1)
    return discordant_pairs(tables) + np.add.reduce(within, axis=1)


def discordant_pairs(tables: Integers) -> Numbers:
    """For each cross-table, how many pairs have one case in a later row but an earlier column."""
    left = np.add.accumulate(tables[:, 1:, :-1], axis=2, dtype=np.int64)
    above = np.add.accumulate(tables[:, :-1, 1:], axis=1, dtype=np.int64)
    return np.vecdot(left.reshape(len(tables), -1), above.reshape(len(tables), -1))


def tally(rows: Integers, width: int) -> Integers:
    """How often each value below `width` occurs in each row."""
    counts = np.bincount(flat_indexes(rows, width).ravel(), minlength=len(rows) * width)
    return counts.reshape(-1, width)


def _short_inversions(rows: Integers) -> Numbers:
    """Inversions in rows of up to 64 values, with one bit of an integer for each position.

    Going up through the values, set each one's bit, and count the later bits that are already set.
    """
    places = _labels_by_value(rows, np.arange(rows.shape[1], dtype=np.int32)).astype(np.uint64)
    seen = 1 << places
    np.bitwise_or.accumulate(seen, axis=1, out=seen)
    seen >>= places
    return np.add.reduce(np.bitwise_count(seen), axis=1, dtype=np.uint16) - np.int64(rows.shape[1])


def _labels_by_value(rows: Integers, labels: Integers) -> Integers:
    """The positions' ascending labels, rearranged as a stable sort of each row would move them."""
    bits = labels.item(-1).bit_length()
    keys = rows << bits
    keys |= labels
    keys.sort(axis=1)
    keys &= (1 << bits) - 1
    return keys
