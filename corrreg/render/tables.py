"""How wide a table's columns are, and how a table that is wider than the page is divided.

Widths are in the unit of a spreadsheet's column width, which is about one digit.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from corrreg.document.blocks import Row, Table
from corrreg.document.entries import Coefficient, Entry, Interval, MeanSD, Percent, entry_text
from corrreg.render.xlsx.text import text_width
from corrreg.render.xlsx.theme import Style

PAGE_WIDTH = 96
GRID = 3  # Widths are multiples of this, so that a sheet's tables share their column boundaries.
BODY = Style(size=10, align="left")

_TITLE = BODY.but(bold=True)
_GAP = 1.4
_INDENT = 1.5
_LONGEST_WORD = 24  # A longer word is broken across lines.
_WIDE_LABELS = 24
_NARROWEST_PROSE = 15
_WIDEST_COEFFICIENT = 7
_MOST_PADDING = 9
_UNBROKEN_TIMES = "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}"


class Column(NamedTuple):
    """A table's column, with each entry as text too, and the width that those texts need."""

    title: str
    entries: Sequence[Entry]
    texts: Sequence[str]
    alignment: Literal["left", "center", "right"]
    least: int  # when it wraps all that it can
    body: int  # when only its title wraps
    whole: int  # when nothing wraps

    @property
    def for_labels(self) -> int:
        """The width below which labels are not wrapped to make room for more figures."""
        return max(self.least, min(self.body, _WIDE_LABELS))

    def fitted(self, width: int) -> list[str]:
        """The title and the texts. A title or figure that is too wide has its bracket below."""
        name, space, bracket = self.title.rpartition(" (")
        is_too_wide = text_width(self.title, _TITLE) + 1 > width >= text_width(bracket, _TITLE)
        fitted = [f"{name}\n({bracket}" if space and is_too_wide else self.title]
        for entry, text in zip(self.entries, self.texts, strict=True):
            is_too_wide = not isinstance(entry, str) and text_width(text, BODY) + 1 > width
            broken = text.replace(" (", "\n(").replace(" × ", _UNBROKEN_TIMES)
            fitted.append(broken if is_too_wide else text)
        return fitted


def columns_of(table: Table) -> list[Column]:
    """The table column by column, starting with the rows' labels."""
    gaps = [None] * len(table.columns)
    rows: list[list[Entry]] = [[row.label, *row.entries, *gaps] for row in table.rows]
    columns = []
    for index, title in enumerate(table.columns):
        entries = [row[index] for row in rows]
        texts = [entry_text(entry) for entry in entries]
        least = max(_longest_word(title, _TITLE), 1, *map(_least_width, entries, texts))
        # The label of a group of rows runs across the table, and so needs no room in its column.
        inside = (text for text, row in zip(texts, table.rows, strict=True) if row.entries)
        body = max([least, *(text_width(text, BODY) for text in inside)])
        side = _alignment(entries)
        is_indented = side == "left" if index else any(row.is_indented for row in table.rows)
        extra = _GAP + _INDENT * is_indented
        widths = (on_grid(w + extra) for w in (least, body, max(body, text_width(title, _TITLE))))
        columns.append(Column(title, entries, texts, side, *widths))
    return columns


def on_grid(width: float) -> int:
    return GRID * math.ceil(width / GRID)


def column_widths(columns: Sequence[Column]) -> list[int]:
    """Spare room goes first to entries that would wrap, then to titles, and then to padding."""
    widths = [column.least for column in columns]
    bodies, wholes = [column.body for column in columns], [column.whole for column in columns]
    for targets in bodies, wholes, [whole + _MOST_PADDING for whole in wholes]:
        # One step at a time to each column in turn, so that small needs are met in full.
        while sum(widths) < PAGE_WIDTH and (
            short := [index for index, target in enumerate(targets) if widths[index] < target]
        ):
            for index in short[: (PAGE_WIDTH - sum(widths)) // GRID]:
                widths[index] += GRID
    return widths


def tiles(table: Table) -> list[Table]:
    """The table in parts that fit the page, each with the labels and some of the columns.

    The first part has the caption and the last has the note.
    """
    labels, *widths = (column.least for column in columns_of(table))
    is_matrix = any(isinstance(entry, Coefficient) for row in table.rows for entry in row.entries)
    if is_matrix and labels + sum(widths) > PAGE_WIDTH:
        table = _numbered(table)
        first_column, *others = columns_of(table)
        labels, widths = first_column.for_labels, [column.least for column in others]
    starts = [0]
    for index in range(1, len(widths)):
        if labels + sum(widths[starts[-1] : index + 1]) > PAGE_WIDTH:
            starts.append(index)
    parts = []
    for start, stop in pairwise([*starts, len(widths)]):
        rows = [Row(row.label, row.entries[start:stop], row.is_indented) for row in table.rows]
        if is_matrix and start:  # In a triangle, the top rows have nothing in the later columns.
            rows = [row for row in rows if row.entries]
        parts.append(Table("", [table.columns[0], *table.columns[1 + start : 1 + stop]], rows))
    parts[0] = replace(parts[0], caption=table.caption)
    parts[-1] = replace(parts[-1], note=table.note)
    return parts


def _numbered(matrix: Table) -> Table:
    """A triangular matrix whose variables are numbered, so that each column's title is a number."""
    rows = [row._replace(label=f"{i}. {row.label}") for i, row in enumerate(matrix.rows, 1)]
    titles = [matrix.columns[0], *map(str, range(1, len(matrix.columns)))]
    return replace(matrix, columns=titles, rows=rows)


def _alignment(entries: Sequence[Entry]) -> Literal["left", "center", "right"]:
    """Text is set to the left and plain numbers to the right. Other figures are centred."""
    if any(isinstance(entry, Interval | MeanSD | Percent | Coefficient) for entry in entries):
        return "center"
    return "left" if all(isinstance(entry, str | None) for entry in entries) else "right"


def _least_width(entry: Entry, text: str) -> float:
    """Prose may wrap at any space, and so may a figure with a bracket. Other figures stay whole."""
    if isinstance(entry, Coefficient):  # A matrix's columns are equally wide.
        return max(_longest_word(text, BODY), _WIDEST_COEFFICIENT)
    if isinstance(entry, str):
        return max(_longest_word(text, BODY), min(text_width(text, BODY), _NARROWEST_PROSE))
    return _longest_word(text, BODY) if " (" in text else text_width(text, BODY)


def _longest_word(text: str, style: Style) -> float:
    longest = max(text_width(word, style) for word in text.replace("\n", " ").split(" "))
    return min(longest, _LONGEST_WORD)
