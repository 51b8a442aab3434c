"""The one way to round and to write an estimate with its interval and p-value."""

import math

from corrreg.analysis.descriptives import Summary
from corrreg.document.entries import Interval
from corrreg.i18n import _
from corrreg.text.figures import interval_text, p_text

_LARGEST_LOGARITHM = 700
_MOST_EXTRA_DECIMALS = 2


def decimals_for(size: float, digits: int) -> int:
    """How many decimals show so many significant digits of a number of this size."""
    scale = abs(size) if size and math.isfinite(size) else 1
    return max(0, digits - 1 - math.floor(math.log10(scale)))


def summary_decimals(summary: Summary) -> int:
    """Enough for three digits of the SD, or two if it starts with a high digit."""
    spread = summary.sd if summary.sd > 0 else summary.mean
    # In skewed data the SD is so large that its decimals would show the median as 0.
    for_the_median = decimals_for(summary.q3, 2) if summary.q3 > 0 else 0
    return max(decimals_for(spread / 3, 2), for_the_median, int(spread < 100))


def rounded_quartiles(summary: Summary, decimals: int) -> Interval:
    """The median with its quartiles, with no decimals if all three are whole numbers."""
    figures = summary.median, summary.q1, summary.q3
    return Interval(*figures, 0 if all(figure.is_integer() for figure in figures) else decimals)


def rounded_difference(estimate: float, low: float, high: float) -> Interval:
    """The three figures, to the decimals that show two digits of the margin of error."""
    margin = high / 2 - low / 2
    if not 0 < margin < math.inf:
        return Interval(estimate, math.nan, math.nan, decimals_for(estimate, 3) if estimate else 0)
    return _clear_of(0, Interval(estimate, low, high, decimals_for(margin, 2)))


def rounded_ratio(*logarithms: float) -> Interval:
    """A ratio and its limits, from their logarithms, to two decimals unless they need more."""
    estimate, low, high = (
        math.inf if value > _LARGEST_LOGARITHM else math.exp(value) for value in logarithms
    )
    if not low < high:
        return Interval(estimate, math.nan, math.nan, max(2, decimals_for(estimate - 1, 2)))
    decimals = 1 if low >= 10 else 2
    if high - low < 0.05:
        decimals = decimals_for(high - low, 2)
    decimals = max(decimals, decimals_for(estimate, 2), min(decimals_for(low, 1), 5))
    return _clear_of(1, Interval(estimate, low, high, decimals))


def estimate_text(found: Interval, p: float = math.nan, value: str = "") -> str:
    """Such as `0.49 (95% CI 0.30 to 0.81, p = 0.005)`. `value` replaces the first figure."""
    figures = uncertainty(found, p)
    return (value or found.figure) + (f" ({_.separated(figures)})" if figures else "")


def named_estimate_text(name: str, found: Interval, p: float = math.nan) -> str:
    """Such as `odds ratio 0.49, 95% CI 0.30 to 0.81, p = 0.005`, to stand in brackets."""
    return _.separated([f"{name} {found.figure}", *uncertainty(found, p)])


def uncertainty(found: Interval, p: float = math.nan) -> list[str]:
    """The interval and the p-value as text, without whichever is undefined."""
    _estimate, low, high = found.numbers
    figures = [interval_text(low, high)] if found.has_limits else []
    return figures if math.isnan(p) else [*figures, p_text(p)]


def _clear_of(null: float, found: Interval) -> Interval:
    """Add decimals where a limit would be rounded onto the value that means no effect."""
    for decimals in range(found.decimals, found.decimals + _MOST_EXTRA_DECIMALS + 1):
        if null not in (round(found.low, decimals), round(found.high, decimals)):
            return found._replace(decimals=decimals)
    return found
