"""Lists of students as rows of text: reading them by their headings, and writing them as csv."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import TypeAlias

from corrreg.data.cells.names import name_key
from corrreg.data.cells.vocabulary import VOCABULARY, one_of
from corrreg.data.files import FileSheet

Rows: TypeAlias = dict[int, list[str]]
"""A sheet's filled rows, by their numbers."""
LONGEST_TITLE = 30  # rows, among which the headings are looked for
ID_ROLES = ("number", "id", "identifier", "username", "email")
FORMULA_START = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@]).", re.DOTALL)
"""The character at which a spreadsheet would begin a formula, also if it splits at semicolons."""


def text_rows(sheet: FileSheet) -> Rows:
    """Return the sheet's cells as a csv file would hold them."""
    rows = ([_text(cell) for cell in cells] for cells in sheet.area.rows)
    return {number: row for number, row in enumerate(rows, sheet.area.top) if any(row)}


def known_columns(headings: Sequence[str], section: str = "roster") -> dict[str, int]:
    """Return the first column for each role in this section of the vocabulary, from the left."""
    columns: dict[str, int] = {}
    for column, name in enumerate(map(name_key, headings)):
        roles = [role for role in VOCABULARY[section] if re.fullmatch(one_of(section, role), name)]
        if roles:
            columns.setdefault(roles[0], column)
    return columns


def as_text(field: str) -> str:
    """Return the field with an apostrophe wherever a formula would begin."""
    return FORMULA_START.sub(r"'\g<0>", field)


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Return a csv file with a byte order mark, which Excel needs and Moodle ignores."""
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else "" if cell is None else str(cell)
