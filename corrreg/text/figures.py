"""How figures, names and lists are written in a sentence."""

import math
import re
from collections.abc import Sequence

from corrreg.document.entries import Interval, Number, PValue, superscript
from corrreg.i18n import _, clipped
from corrreg.text.strength import DECIMALS

SYMBOLS = {"pearson": "r", "spearman": "rs", "kendall": "τ"}


def quoted(name: str) -> str:
    """A user's heading. Where words inflect, quotation marks let it stand unchanged."""
    return clipped(name) if _.language == "en" else _("“{name}”", name=clipped(name))


def level_text(level: str) -> str:
    """A category's level. A word is quoted like a heading, and a number gets the decimal mark."""
    if level[:1].isalpha():
        return quoted(level)
    return clipped(re.sub(r"^(-?\d+)\.(?=\d+$)", rf"\1{_.decimal_mark}", level))


def p_text(p: float) -> str:
    """Such as `p = 0.030` or `p < 0.001`."""
    figure = str(PValue(p))
    return f"p < {figure[1:]}" if figure.startswith("<") else f"p = {figure}"


def rounded_coefficient(
    r: float, low: float = math.nan, high: float = math.nan, decimals: int = DECIMALS
) -> Interval:
    """A coefficient and its limits, with more decimals where it would pass for ±1."""
    decimals = next((d for d in range(decimals, 7) if abs(round(r, d)) < 1), decimals)
    if not low < high:  # At ±1 the interval shrinks to a point, which would claim certainty.
        low = high = math.nan
    return Interval(r, low, high, decimals)


def r_text(r: float) -> str:
    return rounded_coefficient(r).figure


def percent(share: float) -> str:
    """A share, with more decimals where it would pass for all or nothing."""
    decimals = next((d for d in range(4) if 0 < round(100 * share, d) < 100), 0)
    return f"{_.fixed(100 * share, decimals)}%"


def amount(value: float, digits: int = 3) -> str:
    """A figure to so many significant digits, with a power of ten written as 5.64 × 10⁻⁶."""
    if not math.isfinite(value):
        return _("too large to show")
    figure, _e, exponent = _.number(value, digits).partition("E")
    if not exponent:
        return figure
    return f"{figure} × 10{superscript(int(exponent.replace('−', '-')))}"


def factor_text(logarithm: float, digits: int = 3) -> str:
    """e to that power, with enough digits to tell 1.00023 from 1. As a power if it is extreme."""
    if abs(logarithm) > 700:
        return f"e^({amount(logarithm, digits + 3)})"
    extra = -math.floor(math.log10(abs(logarithm))) if 0 < abs(logarithm) < 0.1 else 0
    return amount(math.exp(logarithm), min(15, digits + extra))


def interval_text(low: Number, high: Number) -> str:
    return _("95% CI {low} to {high}", low=low, high=high)


def some(items: Sequence[str], most: int = 12) -> str:
    """Such as `a, b and c`. Past so many items, the rest are only counted."""
    rest = len(items) - most
    return _.join([*items[:most], _("{n} more", n=_.count(rest))] if rest > 1 else items)


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def only_association() -> str:
    return _("An association does not show that changing one variable would change another.")
