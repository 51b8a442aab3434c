"""What a table's entry can be. A figure stays a number until `str` or a renderer writes it."""

import math
from typing import NamedTuple, TypeAlias

from corrreg.data.cells.dates import date_text
from corrreg.i18n import _

_MOST_WHOLE_DIGITS = 9
_MOST_DECIMALS = 7
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Number(NamedTuple):
    """A figure to so many decimals. NaN is undefined, and shows as a dash."""

    value: float
    decimals: int = 0

    @property
    def is_scientific(self) -> bool:
        """Whether it is so large or so small that it needs a power of ten."""
        size = abs(self.value)
        return size >= 10**_MOST_WHOLE_DIGITS or (
            self.decimals > _MOST_DECIMALS and 0 < size < 1e-4
        )

    def __str__(self) -> str:
        if not math.isfinite(self.value):
            return "–" if math.isnan(self.value) else "∞" if self.value > 0 else "−∞"
        if not self.is_scientific:
            return _.fixed(self.value, self.decimals if self.value else min(self.decimals, 8))
        figure, exponent = f"{self.value:.2e}".split("e")
        return f"{_.fixed(float(figure), 2)} × 10{superscript(int(exponent))}"


class Interval(NamedTuple):
    """An estimate with its limits, or a median with its quartiles, all to the same decimals."""

    estimate: float
    low: float
    high: float
    decimals: int

    @property
    def numbers(self) -> list[Number]:
        estimate, low, high = (Number(value, self.decimals) for value in self[:3])
        # The decimals of a tiny ratio would show only noise in a limit a billion times as large.
        if 0 < 1e9 * self.low < self.high < math.inf and self.high > 10.0 ** (12 - self.decimals):
            high = Number(self.high, max(0, 2 - math.floor(math.log10(self.high))))
        return [estimate, low, high]

    @property
    def figure(self) -> str:
        """The estimate alone, as text."""
        return str(Number(self.estimate, self.decimals))

    @property
    def has_limits(self) -> bool:
        return not (math.isnan(self.low) and math.isnan(self.high))

    def __str__(self) -> str:
        """Such as 0.49 (0.30 to 0.81)."""
        estimate, low, high = self.numbers
        limits = f" ({low} {_.sense('interval', 'to')} {high})"
        return f"{estimate}{limits if self.has_limits else ''}"


class MeanSD(NamedTuple):
    mean: float
    sd: float
    decimals: int

    def __str__(self) -> str:
        """Such as 1.03 (1.55)."""
        return f"{Number(self.mean, self.decimals)} ({Number(self.sd, self.decimals)})"


class Percent(NamedTuple):
    """So many cases out of a total, which is printed too if `shows_total`."""

    cases: int
    total: int
    shows_total: bool = False

    @property
    def percentage(self) -> Number:
        return Number(100 * self.cases / self.total if self.total else math.nan, 1)

    def __str__(self) -> str:
        """Such as 27 (9.2%), or 27/295 (9.2%)."""
        count = _.count(self.cases) + (f"/{_.count(self.total)}" if self.shows_total else "")
        return f"{count} ({self.percentage}%)" if self.total else count


class PValue(NamedTuple):
    p: float

    @property
    def decimals(self) -> int:
        """Three, or more where it would be rounded onto 0.05."""
        return next((d for d in range(3, 7) if round(self.p, d) != 0.05), 3)

    def __str__(self) -> str:
        """Such as 0.030, or <0.001."""
        return f"<{_.fixed(0.001, 3)}" if self.p < 0.001 else str(Number(self.p, self.decimals))


class Coefficient(NamedTuple):
    """A correlation in a matrix. A renderer may shade it by size, and stars it if `is_clear`."""

    r: float
    decimals: int
    is_clear: bool = False

    def __str__(self) -> str:
        return str(Number(self.r, self.decimals)) + ("*" if self.is_clear else "")


class Date(NamedTuple):
    """A day, counted from 30 December 1899 as spreadsheets count it."""

    serial: float

    def __str__(self) -> str:
        """Such as 2024-03-15."""
        return date_text(self.serial)


Entry: TypeAlias = Number | Interval | MeanSD | Percent | PValue | Coefficient | Date | str | None


def entry_text(entry: Entry) -> str:
    return "" if entry is None else str(entry)


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)
