"""What a host or a file knows about its cells, besides their values."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

DAY_ZERO_1904 = 1462.0

Shown: TypeAlias = Literal["date", "time", "percent"] | int
"""How a format shows a number: as a date, a time, a percentage, or padded to so many digits."""


class Block(NamedTuple):
    """A rectangle of a sheet, counted from 1, with both ends included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Facts:
    """Excel, Calc and the file readers only report these, so that one set of rules interprets them.

    `formats` has, for each way of showing a number and each column, the rows that are shown so.
    `hidden_rows` are hidden for any reason, and `filtered_rows` by a filter. `day_zero` is the
    workbook's day 0 as a serial number of the usual date system, which counts from 1900.
    """

    formats: dict[tuple[Shown, int], list[range]] = field(default_factory=dict)
    merged: list[Block] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    filtered_rows: set[int] = field(default_factory=set)
    day_zero: float = 0.0

    def add_format(self, shown: Shown, row: int, column: int, height: int = 1) -> None:
        """Record a format. Rows that follow on from the last ones join their range."""
        runs = self.formats.setdefault((shown, column), [])
        start = runs.pop().start if runs and runs[-1].stop == row else row
        runs.append(range(start, row + height))
