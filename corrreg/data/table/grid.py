"""A selection as one grid, addressed by the sheet's own rows and columns."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from corrreg.data.cells.area import Area
from corrreg.data.cells.columns import Column, read_column
from corrreg.data.cells.dates import date_text, time_text
from corrreg.data.cells.numerals import decimal_marks_shown
from corrreg.data.cells.ranges import check_size
from corrreg.data.cells.raw_columns import RawColumn, read_area
from corrreg.data.table.conversions import restore_percentages, restore_titres
from corrreg.data.table.facts import Block, Shown
from corrreg.data.table.selection import Selection
from corrreg.errors import UserError
from corrreg.stats.variables import Mask

_SAMPLE_ROWS = 100
_MANY_NAMES = 1000  # So many names are slow to read again, and omitting rows changes nothing.


class Grid:
    """The cells of `rows`, where a cell that is merged downwards fills each of its rows.

    `formats` has, for a way of showing a number and a column, the rows that are shown so.
    """

    def __init__(self, selection: Selection) -> None:
        if len({(area.top, area.length) for area in selection.areas}) > 1:
            raise UserError("The separate columns must cover the same rows. Select them again.")
        check_size(selection.areas)
        self.selection, facts = selection, selection.facts
        areas = [area for area in selection.areas if area.width]
        top = selection.areas[0].top
        self.rows = range(top, top + max((len(area.rows) for area in areas), default=0))
        self._areas = [_with_merged_cells(area, self.rows, facts.merged) for area in areas]
        self._owners = {a.left + i: a for a in self._areas for i in range(a.width)}
        self.day_zero = facts.day_zero
        self.formats: dict[tuple[Shown, int], Mask] = defaultdict(
            lambda: np.zeros(len(self.rows), np.bool_)
        )
        for key, runs in facts.formats.items():
            for run in runs:
                self.formats[key][max(run.start - top, 0) : max(run.stop - top, 0)] = True
        self._kinds = {shown for shown, _column in facts.formats}
        self._read: dict[tuple[range, frozenset[int]], dict[int, Column]] = {}

    @cached_property
    def raw_columns(self) -> dict[int, RawColumn]:
        """The columns that hold anything."""
        found = {}
        for area in self._areas:
            for i, raw in enumerate(read_area(area), area.left):
                raw = restore_titres(raw, self.formats["time", i])
                found[i] = restore_percentages(raw, self.formats["percent", i], area.decimal_mark)
        return {i: raw for i, raw in found.items() if raw.used_length}

    def texts(self, row: int | None) -> dict[int, str]:
        """What each filled cell of that row shows. A row outside the grid has none."""
        if row is None or row not in self.rows:
            return {}
        place = row - self.rows.start
        return {column: text for column in self._owners if (text := self._text(place, column))}

    def columns(self, rows: range, without: Collection[int] = ()) -> dict[int, Column]:
        """Those rows as variables with no names. The rows `without` count as empty."""
        key = rows, frozenset(without)
        if key not in self._read:
            start = rows.start - self.rows.start
            places = np.arange(start, start + len(rows))
            places[[row - rows.start for row in without]] = -1
            whole, found = self._read.get((rows, frozenset()), {}), {}
            for i, raw in self.raw_columns.items():
                if i in whole and len(whole[i].levels) > _MANY_NAMES and not whole[i].faults:
                    values = np.where(places < 0, np.nan, whole[i].values)
                    found[i] = replace(whole[i], values=values, raw=raw.take(places))
                else:
                    found[i] = read_column(raw.take(places), self._owners[i], start)
            self._read[key] = found
        return self._read[key]

    def _text(self, place: int, column: int) -> str:
        area = self._owners[column]
        cell = area.rows[place][column - area.left]
        if isinstance(cell, str):
            return " ".join("".join(c if c.isprintable() else " " for c in cell).split())
        if not isinstance(cell, int | float):
            return ""
        match next((shown for shown in self._kinds if self.formats[shown, column][place]), None):
            case "date":
                return date_text(cell + self.day_zero)
            case "time":
                return time_text(cell)
            case int(digits):
                return f"{cell:.16g}".zfill(digits)
        return f"{cell:.16g}"


def _with_merged_cells(area: Area, rows: range, merged: Sequence[Block]) -> Area:
    """The area at the grid's height, with merged cells copied down, and any doubt of its mark."""
    cells = [*area.rows, *[[None] * area.width] * (len(rows) - len(area.rows))]
    for top, left, bottom, _right in merged:
        if top in rows and 0 <= (index := left - area.left) < area.width:
            for place in range(top + 1 - area.top, min(bottom + 1, rows.stop) - area.top):
                cells[place] = row = list(cells[place])
                row[index] = cells[top - area.top][index]
    # Beside a column of texts such as 70,5, the text 1.200 may be over a thousand.
    texts = [cell for row in cells[:_SAMPLE_ROWS] for cell in row if isinstance(cell, str)]
    mark = area.decimal_mark or (".," if decimal_marks_shown(texts) == {","} else None)
    return replace(area, rows=cells, height=None, decimal_mark=mark)
