"""What each row and column of a table is taken for, and why."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from corrreg.errors import UserError

ColumnContent: TypeAlias = Literal[
    "number", "date", "time", "night", "category", "identifier", "label", "nothing"
]
"""`night` is times of day that cross midnight, and `nothing` a column with no readable value."""


class NotFound(UserError):
    """These cells hold no table, or not the columns that were asked for."""


class NoSuchRow(UserError):
    """A row that was chosen is not in the table. Its fact `entry` names a field of `RowChoices`."""


class Reason(NamedTuple):
    """An untranslated sentence. A proposal whose reason is not sure gets a warning."""

    text: str
    is_sure: bool = True


class ColumnType(NamedTuple):
    content: ColumnContent
    reason: Reason


@dataclass(frozen=True)
class RowChoices:
    """The user's choices of rows, by their numbers on the sheet. Heading row 0 means none."""

    heading_row: int | None = None
    keep: tuple[int, ...] = ()
    drop: tuple[int, ...] = ()
    is_visible_only: bool = False


@dataclass(frozen=True)
class Headings:
    """The row of names, if there is one, with any row of groups above it and of units below."""

    row: int | None
    reason: Reason
    group_row: int | None = None
    unit_row: int | None = None


@dataclass(frozen=True)
class Layout:
    """What each row is taken for. Rows are given by their numbers on the sheet.

    Of the `rows` under the headings, those `left_out` are not cases, and a filter hides the
    `filtered` ones. The `doubtful` ones count as cases, with a warning.
    """

    headings: Headings
    rows: range
    left_out: Mapping[int, Reason]
    doubtful: Mapping[int, Reason]
    filtered: frozenset[int]
