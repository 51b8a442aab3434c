"""A table's entries as cells. Each figure stays a number, in a format that shows its text."""

import math
from dataclasses import dataclass

from corrreg.document.entries import (
    Coefficient,
    Date,
    Entry,
    Interval,
    MeanSD,
    Number,
    Percent,
    PValue,
)
from corrreg.i18n import _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.sheet import Styled
from corrreg.render.xlsx.theme import Style

DATE_FORMAT = "yyyy-mm-dd"

# Shrinking is only a safeguard against ###, for a computer whose font is wider than we measured.
_NUMBER = Style(size=10, align="right", wrap=False, shrink=True)
_CLOSING = _NUMBER.but(align="left")
# A literal 1 after two decimals shows <0.001 with the reader's own decimal mark.
_TINY_P_FORMAT = r"\<0.00\1"
_FIRST_SAFE_DATE = 1463  # Some workbooks cannot show a date before 1904.


@dataclass(frozen=True)
class FigureCell(Styled):
    text: str  # what the value shows in its style


def figure_cells(entry: Entry, day_offset: int) -> list[FigureCell]:
    """One cell for each of an entry's numbers, which read side by side as its text.

    Text and empty entries have no numbers, and give no cells.
    """
    match entry:
        case Number():
            return [_number(entry)]
        case Interval():
            estimate, low, high = entry.numbers
            joint = f" {_.sense('interval', 'to')} "
            limits = [_number(low, " ("), _number(high, joint, ")", _CLOSING)]
            return [_number(estimate), *limits * entry.has_limits]
        case MeanSD(mean, sd, decimals):
            spread = _number(Number(sd, decimals), " (", ")", _CLOSING)
            return [_number(Number(mean, decimals)), spread]
        case Percent(cases, total, shows_total):
            count = _number(Number(cases), after=f"/{_.count(total)}" * shows_total)
            if not total:
                return [count]
            style = _CLOSING.but(number_format='" ("0.0%")"')
            return [count, FigureCell(cases / total, style, f" ({entry.percentage}%)")]
        case PValue(p) if p < 0.001:
            return [FigureCell(float(p), _NUMBER.but(number_format=_TINY_P_FORMAT), str(entry))]
        case PValue(p):
            return [_number(Number(p, entry.decimals))]
        case Coefficient(r, decimals, is_clear):
            style = _NUMBER.but(align="center", bold=is_clear, fill=_shade(r))
            return [_number(Number(r, decimals), "", "*" if is_clear else "", style)]
        case Date(serial) if _FIRST_SAFE_DATE <= serial < 2e6:
            style = _NUMBER.but(number_format=DATE_FORMAT)
            return [FigureCell(float(serial) - day_offset, style, str(entry))]
    return []


def _number(
    number: Number, before: str = "", after: str = "", style: Style = _NUMBER
) -> FigureCell:
    figure = str(number)
    text = before + figure + after
    if not math.isfinite(number.value):
        return FigureCell(text, style, text)
    if number.is_scientific:
        digits = "0.00E+00"
    else:
        decimals = figure.partition(_.decimal_mark)[2]
        whole = "#,##0" if abs(number.value) >= 10_000 else "0"
        digits = f"{whole}.{'0' * len(decimals)}".rstrip(".")
    minus = "−" * figure.startswith("−")  # A negative number that rounds to zero has no sign.
    sections = (f'"{before}{sign}"{digits}"{after}"'.replace('""', "") for sign in ("", minus))
    return FigureCell(float(number.value) + 0.0, style.but(number_format=";".join(sections)), text)


def _shade(r: float) -> str | None:
    """Blue for a positive correlation and orange for a negative one, light enough to read on."""
    if not abs(r) >= 0.05:
        return None
    return theme.tint(theme.BLUE if r > 0 else theme.BRIGHT_ORANGE, round(abs(r), 1) * 0.55)
