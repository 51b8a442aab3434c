"""A call's ranges read side by side, and the rows that are complete in all of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

import numpy as np

from corrreg.data.cells.area import Area
from corrreg.data.cells.columns import Column, read_column
from corrreg.data.cells.headings import find_headings
from corrreg.data.cells.names import matching_names
from corrreg.data.cells.ranges import as_area, check_size
from corrreg.data.cells.raw_columns import RawColumn, read_area
from corrreg.errors import CellError, Mismatch, Undefined, Unreadable
from corrreg.i18n import clipped, shortened
from corrreg.stats.variables import Integers, Mask, Variable, require_rows


@dataclass(frozen=True)
class Cases:
    """Variables with every row that has a gap or a fault left out. `used` marks the rest."""

    variables: list[Variable]
    used: Mask
    columns: Sequence[Column]

    @property
    def rows(self) -> Integers:
        """The sheet row of each case."""
        return self.used.nonzero()[0] + self.columns[0].first_row

    @property
    def incomplete(self) -> int:
        """How many rows were left out although they hold something."""
        has_value = np.any([column.filled for column in self.columns], axis=0)
        return int(np.count_nonzero(has_value & ~self.used))


def read_sample(ranges: Mapping[str, object], only: Sequence[str] = ()) -> list[Column]:
    """Equally long columns from ranges side by side. A key names columns that have no headings.

    Variables are columns, unless the range, or the first range, is a single row. If `only` has
    names, texts are interpreted only in those columns and the first. A bad cell never raises.
    """
    areas = {role: as_area(cells) for role, cells in ranges.items()}
    check_size(areas.values())
    first_is_row = next(iter(areas.values())).is_one_row
    for role, area in areas.items():
        if area.width > 1 and (area.length == 1 or first_is_row):
            areas[role] = area.transposed()
    _check_lengths(areas)

    raw_columns: list[RawColumn] = []
    headings: dict[int, str] = {}
    owners, names = [], []
    for role, area in areas.items():
        headings.update(enumerate(area.headings, len(raw_columns)))
        found = read_area(area)
        raw_columns += found
        owners += [area] * len(found)
        names += [f"{role}{i + 1}" for i in range(len(found))] if len(found) > 1 else [role]
    start, headings = (0, headings) if headings else find_headings(raw_columns, only)
    names = [headings.get(i) or name for i, name in enumerate(names)]
    is_cut = any(area.is_cut for area in areas.values())
    end = max(raw.used_length for raw in raw_columns) if is_cut else raw_columns[0].numbers.size

    wanted = {0, *(1 + i for name in only for i in matching_names(name, names[1:]))}
    columns = []
    for i, raw in enumerate(raw_columns):
        if only and i not in wanted:
            raw = RawColumn(raw.numbers)
        if start or is_cut:
            raw = raw.take(np.arange(start, end))
        heading = headings.get(i, "") if headings else None
        columns.append(read_column(raw, owners[i], start, names[i], heading))
    return columns


def complete_cases(columns: Sequence[Column]) -> Cases:
    present = [column.filled for column in columns if not column.is_finite]
    if not present:
        return Cases(list(columns), np.ones(columns[0].values.size, np.bool_), columns)
    used = reduce(and_, present)
    return Cases([column.select(used) for column in columns], used, columns)


def require_complete_rows(columns: Sequence[Column], needed: int) -> None:
    """Raise if too few rows are complete, naming the columns that lack the most values."""
    gaps = np.isnan([column.values for column in columns])
    found, counts = int((~gaps.any(axis=0)).sum()), gaps[:, ~gaps.all(axis=0)].sum(axis=1)
    if found < needed and counts.any():
        worst = [i for i in np.argsort(-counts, kind="stable") if counts[i]]
        raise Undefined(
            "Too few complete rows: found {found}, need at least {needed}. "
            "Rows with no value, by column: {columns}.",
            found=found,
            needed=needed,
            columns=shortened([f"{clipped(columns[i].name, 30)} ({counts[i]})" for i in worst], 4),
        )
    require_rows(found, needed)


def require_readable(columns: Sequence[Column], numeric: int = 0) -> None:
    """Raise for the first error value, or else the first unreadable cell. A formula cannot warn.

    That many of the first columns must also hold numbers.
    """
    faults = [(column, fault) for column in columns for fault in column.faults]
    if faults:
        column, fault = min(
            faults, key=lambda f: (not isinstance(f[1].cell, CellError), f[1].place)
        )
        raise column.error(fault)
    require_numbers(columns[:numeric])


def require_numbers(columns: Sequence[Column]) -> None:
    for column in columns:
        if column.levels:
            first = int(column.filled.argmax())
            raise Unreadable(
                "{name} holds words where numbers are needed, such as '{text}' in row {row}.",
                name=column.name,
                text=column.levels[int(column.values[first])][:40],
                row=column.first_row + first,
            )


def _check_lengths(areas: Mapping[str, Area]) -> None:
    (first_role, first), *others = areas.items()
    for role, area in others:
        if area.length != first.length:
            raise Mismatch(
                "The ranges differ in length: {first} has {first_rows} rows and {second} has "
                "{second_rows}.",
                first=first_role,
                first_rows=first.length,
                second=role,
                second_rows=area.length,
            )
