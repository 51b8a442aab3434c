"""Numbers that stand apart from the rest of their column, as a code or another unit does."""

import numpy as np

from corrreg.stats.variables import Vector

_FEWEST_DISTINCT = 6
_FEWEST_IN_ANOTHER_UNIT = 3
_WIDE_GAP = 4
_NARROWEST_GAP = 0.2  # About a factor of 1.5. Closer clumps are usually just two groups.
_MISSING_CODES = (9999, 999, 99, 9, -9, -99, -999, -9999)
_FEWEST_FOR_A_RANGE = 10


@np.errstate(all="ignore")
def two_clumps(values: Vector) -> tuple[Vector, Vector] | None:
    """The values on each side of a wide gap, or None. The side with fewer distinct ones is first.

    A code such as 999 that lies far from the rest is a clump, however few the distinct values are.
    """
    distinct = np.unique(values)
    if split := _split(distinct):
        low, high = values[values < distinct[split]], values[values >= distinct[split]]
        return (low, high) if 2 * split < distinct.size else (high, low)
    for code in _MISSING_CODES if values.size >= _FEWEST_FOR_A_RANGE else ():
        if code in distinct and np.mean(values == code) < 0.5 and is_far_out(values, code):
            return values[values == code], values[values != code]
    return None


def _split(distinct: Vector) -> int | None:
    """How many values lie below a wide gap. The scale is a signed log, so a tail is no clump."""
    if distinct.size < _FEWEST_DISTINCT:
        return None
    scaled = np.sign(distinct) * np.log1p(np.abs(distinct) / np.median(np.abs(distinct)))
    split = _wide_gap(scaled, fewest=1)
    # That scale squeezes small values together, so two units show better on the plain logarithm.
    if split is None and distinct[0] > 0:
        return _wide_gap(np.log(distinct), fewest=_FEWEST_IN_ANOTHER_UNIT)
    return split


def _wide_gap(ordered: Vector, fewest: int) -> int | None:
    """How many values lie below the widest gap, if it is wide and has so many on each side."""
    split = int(np.diff(ordered).argmax()) + 1
    gap = ordered[split] - ordered[split - 1]
    if not (gap > _NARROWEST_GAP and fewest <= split <= ordered.size - fewest):
        return None
    spread = max(np.ptp(np.percentile(side, [25, 75])) for side in np.split(ordered, [split]))
    return split if gap > _WIDE_GAP * spread else None


@np.errstate(all="ignore")
def is_far_out(values: Vector, value: float) -> bool:
    """Whether the other values vary, and lie closer to each other than to that one."""
    rest = values[values != value]
    return 0 < rest.size < values.size and bool(0 < np.ptp(rest) <= np.abs(rest - value).min())
