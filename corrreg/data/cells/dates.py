"""Dates and times, as objects or as text, to a sheet's serial numbers."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

import numpy as np
from numpy.typing import NDArray

from corrreg.stats.variables import Vector

_EPOCH = datetime(1899, 12, 30)
_DAY = timedelta(days=1)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOCK = (
    r"(?P<hour>\d{1,4}):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))? ?(?P<half>[ap]m)?"
)
_ZONE = r"(?:z|[-+]\d\d:?\d\d)?"  # Only after a date: 08:00-16:00 is a shift.
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = re.compile(_CLOCK)
_DATES = [
    re.compile(rf"{spelling}(?: ?[гr]\.?)?(?:(?:t|,? +){_CLOCK}{_ZONE})?")
    for spelling in (
        r"(?P<year>\d{4})[-./](?P<month>\d\d?)[-./](?P<day>\d\d?)",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        rf"(?P<first>\d\d?)[-/](?P<next>\d\d?)[-/]{_YEAR}",
        rf"(?P<day>\d\d?)[- ]{_MONTH}[- ]{_YEAR}",
        rf"{_MONTH} (?P<day>\d\d?),? {_YEAR}",
    )
]
# One quick match rules out most text. Its groups are unnamed, since the spellings repeat names.
_may_be_date = re.compile(
    "|".join(re.sub(r"P<\w+>", ":", spelling.pattern) for spelling in (_TIME, *_DATES)),
    re.IGNORECASE,
).fullmatch


def serial(value: date | time | timedelta) -> float:
    """Days since the sheet's day zero. A time is a fraction of a day."""
    if isinstance(value, time):
        value = datetime.combine(_EPOCH, value)
    if isinstance(value, timedelta):
        return value / _DAY
    if not isinstance(value, datetime):
        value = datetime.combine(value, time())
    return (value.replace(tzinfo=None) - _EPOCH) / _DAY


def serials(values: NDArray[np.generic]) -> Vector:
    """Serial numbers of numpy's dates or durations. NaT becomes NaN."""
    if values.dtype.kind == "M":
        values = values.astype("datetime64[us]") - np.datetime64(_EPOCH)
    return np.asarray(values.astype("timedelta64[us]") / np.timedelta64(_DAY))


def date_text(day: float) -> str:
    """A serial number as year-month-day, or as a number if it is outside the calendar."""
    return str((_EPOCH + timedelta(day)).date()) if abs(day) < 600_000 else f"{day:.16g}"


def time_text(days: float) -> str:
    """A time or a duration as hours:minutes, with the seconds if there are any."""
    minutes, seconds = divmod(round(min(abs(days), 1e9) * 86400), 60)
    text = f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    return f"-{text}" if days < 0 else text


def spells_date(text: str) -> bool:
    return bool(_may_be_date(text)) and _both_orders(text) != (None, None)


def read_dates(texts: Iterable[str]) -> dict[str, float]:
    """The serial number of each of a column's dates and times, but for any that is ambiguous."""
    readings = {text: _both_orders(text) for text in filter(_may_be_date, texts)}
    # A date that is valid in only one order, as 25/01/2024 is, shows the order of the column.
    orders = {0 if pair[1] is None else 1 for pair in readings.values() if pair.count(None) == 1}
    dates = {}
    for text, pair in readings.items():
        candidates = {day for order in orders or (0, 1) if (day := pair[order]) is not None}
        if len(candidates) == 1:
            dates[text] = candidates.pop()
    return _with_minutes(dates)


def _with_minutes(dates: dict[str, float]) -> dict[str, float]:
    """The dates with `58:45` beside `1:05:10` as minutes if that fits, or left out if unclear."""
    times = {text: day for text, day in dates.items() if day and not text.strip("0123456789:.")}
    short = {text: day for text, day in times.items() if text.count(":") == 1}
    full = [day for text, day in times.items() if text.count(":") == 2]
    # A stopwatch drops its hours only when there are none.
    if not short or not full or min(full) < 1 / 24:
        return dates
    ratio = np.median(list(short.values())) / np.median(full)
    if ratio > 15:
        return dates | {text: day / 60 for text, day in short.items()}
    return dates if ratio < 4 else {text: day for text, day in dates.items() if text not in short}


def _both_orders(text: str) -> tuple[float | None, float | None]:
    """The serial number with the month first, and with the day first. They seldom differ."""
    text = text.lower()
    if match := _TIME.fullmatch(text):
        return (_time_of_day(match.groupdict()),) * 2
    for spelling in _DATES:
        if match := spelling.fullmatch(text):
            parts = match.groupdict()
            if "first" not in parts:
                return (_date_serial(parts),) * 2
            return (
                _date_serial(parts | {"month": parts["first"], "day": parts["next"]}),
                _date_serial(parts | {"day": parts["first"], "month": parts["next"]}),
            )
    return None, None


def _date_serial(parts: dict[str, str]) -> float | None:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 30 else 1900  # As Excel and Calc read it.
    month = _MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"])
    try:
        day = date(year, month, int(parts["day"]))
    except ValueError:
        return None
    return serial(day) + (_time_of_day(parts) if parts["hour"] else 0)


def _time_of_day(parts: dict[str, str]) -> float:
    hour = int(parts["hour"])
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    return (hour * 3600 + int(parts["minute"]) * 60 + float(parts["second"] or 0)) / 86400
