"""One variable as its cells give it, and what is wrong with any cell that cannot be read."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from corrreg.data.cells.area import Area
from corrreg.data.cells.dates import spells_date
from corrreg.data.cells.numerals import are_titres, spells_number
from corrreg.data.cells.raw_columns import RawColumn
from corrreg.data.cells.texts import Fault, Reading, Texts, spells_error
from corrreg.errors import CellError, DataError, ErrorInCell, OutOfRange, Unreadable
from corrreg.i18n import N_, clipped
from corrreg.stats.models.notation import name_text
from corrreg.stats.variables import Mask, Variable

_PERCENTAGE = re.compile(r"(?!.*[.,]\d{3}).*%")
_TWO_NUMBERS = re.compile(r"\d[\d.,]* ?[+/] ?\d[\d.,]*")
AnyColumn = TypeVar("AnyColumn", bound="Column")

_DECIMALS_OR_THOUSANDS = N_(
    "row {row} of {name} holds '{text}', and nothing shows whether its mark is for "
    "decimals or thousands. Enter it as a number."
)
_HOURS_OR_MINUTES = N_(
    "row {row} of {name} holds '{text}', and nothing shows whether it is hours or "
    "minutes. Write it as hours:minutes:seconds."
)
_DAY_OR_MONTH = N_(
    "row {row} of {name} holds '{text}', and nothing shows which part is the day. "
    "Write it as year-month-day."
)


@dataclass(frozen=True, kw_only=True)
class Column(Variable):
    """A variable as it was read, with NaN for each gap and fault.

    The `leading_rows` of title and headings lie above it in its area. Its `heading` is None if the
    table has no headings, and "" if only this column lacks one.
    """

    raw: RawColumn
    area: Area
    leading_rows: int
    heading: str | None
    faults: list[Fault] = field(default_factory=list)

    @property
    def first_row(self) -> int:
        return self.area.top + self.leading_rows

    @property
    def texts(self) -> Sequence[str | CellError]:
        return self.raw.others

    @property
    def filled(self) -> Mask:
        """The rows that have a value."""
        return ~np.isnan(self.values)

    @property
    def is_numeric(self) -> bool:
        return not self.levels and bool(self.filled.any())

    def error(self, fault: Fault) -> DataError:
        """What is wrong with that cell, and how to mend it."""
        cell = fault.cell
        where = {"row": self.first_row + fault.place, "name": self.name}
        if isinstance(cell, CellError):
            return ErrorInCell("row {row} of {name} holds the error {error}.", error=cell, **where)
        if isinstance(cell, float):
            return OutOfRange("row {row} of {name} holds a number that is too large.", **where)
        term = name_text(self.heading or self.name)
        return Unreadable(self._complaint(cell), text=clipped(cell, 40), term=term, **where)

    def require_unambiguous(self) -> None:
        """Raise for the first cell that can be read in two ways.

        Such cells are not a random few: 1.200 is ambiguous, and 850 is not. So the rest are biased.
        """
        firsts = {fault.cell: fault for fault in reversed(self.faults)}
        for error in map(self.error, sorted(firsts.values())):
            if error.template in (_DECIMALS_OR_THOUSANDS, _HOURS_OR_MINUTES, _DAY_OR_MONTH):
                raise error

    def _complaint(self, text: str) -> str:
        """The message for a text that cannot be read in this column."""
        if spells_error(text):
            return N_(
                "row {row} of {name} holds '{text}', the name of an error. "
                "Enter a value or clear the cell."
            )
        if text.lower() == "true":
            return N_(
                "row {row} of {name} holds TRUE among values of another kind. "
                "Enter a value or clear the cell."
            )
        if self.levels:
            return N_(
                "row {row} of {name} holds '{text}', a number in a column of words. "
                "If it is a group, write category({term}) in the model."
            )
        if spells_number(text) and any(str(other).lower() == "true" for other in self.texts):
            return N_(
                "row {row} of {name} holds '{text}' among TRUE and FALSE. "
                "Enter one of those or clear the cell."
            )
        if spells_number(text) and _PERCENTAGE.fullmatch(text):
            return N_(
                "row {row} of {name} holds '{text}' beside numbers with no percent sign. "
                "Write them all with the sign, or all without."
            )
        if spells_number(text):
            return _DECIMALS_OR_THOUSANDS
        if _TWO_NUMBERS.fullmatch(text) or (":" in text and are_titres([text])):
            return N_(
                "row {row} of {name} holds '{text}', which is two numbers. Enter one, such as "
                "36.29 for 36+2 weeks, 3 for 3 / 10, or 40 for 1:40, or give each its own column."
            )
        if spells_date(text):
            return _HOURS_OR_MINUTES if len(text) <= len("58:45") else _DAY_OR_MONTH
        return N_(
            "row {row} of {name} holds '{text}', which is not a number. "
            "Enter a number or clear the cell. If the column is a predictor whose values are "
            "groups, write category({term}) in the model."
        )


def read_column(
    raw: RawColumn, area: Area, start: int = 0, name: str = "", heading: str | None = None
) -> Column:
    """Interpret cells that start so many rows down their area."""
    return _read(Column(name, raw.numbers, raw=raw, area=area, leading_rows=start, heading=heading))


def with_cells(column: AnyColumn, raw: RawColumn, kind: Reading | None = None) -> AnyColumn:
    """The column read afresh from those cells."""
    return _read(replace(column, values=raw.numbers, levels=(), faults=[], raw=raw), kind)


def occupied(columns: Iterable[Column], length: int) -> Mask:
    """The rows that hold anything but gaps."""
    rows = np.zeros(length, np.bool_)
    for column in columns:
        rows |= column.filled
        rows[[fault.place for fault in column.faults]] = True
    return rows


def merged_spellings(column: Column) -> dict[str, list[str]]:
    """The levels that are written in more than one way, each with its spellings."""
    spellings: dict[str, set[str]] = defaultdict(set)
    codes = dict(zip(column.texts, column.values[column.raw.places].tolist(), strict=True))
    for text, code in codes.items():
        if column.levels and not math.isnan(code):
            spellings[column.levels[int(code)]].add(str(text).strip())
    return {level: sorted(found) for level, found in spellings.items() if len(found) > 1}


def as_category(column: AnyColumn) -> AnyColumn:
    """The column with every value a level, whatever it holds. Error values stay faults."""
    return with_cells(column, column.raw, "category")


def as_clusters(column: AnyColumn) -> AnyColumn:
    """The column with a value for each identifier. Plain numbers or words serve as they are."""
    if not column.texts or (column.levels and not column.faults):
        return column
    return with_cells(column, column.raw, "identifiers")


def as_numbers(column: AnyColumn) -> AnyColumn:
    """The column with its numbers as values, and any words as faults, however many they are."""
    return with_cells(column, column.raw, "numbers")


def _read(column: AnyColumn, kind: Reading | None = None) -> AnyColumn:
    """Fill in a column that holds only its cells' numbers. With no `kind`, its cells decide."""
    if not column.is_finite and np.count_nonzero(infinite := np.isinf(column.values)):
        faults = [Fault(place, math.inf) for place in infinite.nonzero()[0].tolist()]
        column = replace(column, values=np.where(infinite, math.nan, column.values), faults=faults)
    if not column.texts and kind != "category":
        return column
    raw = column.raw._replace(numbers=column.values)
    values, levels, faults = Texts(raw, column.area.decimal_mark).read(kind)
    return replace(column, values=values, levels=levels, faults=sorted([*column.faults, *faults]))
