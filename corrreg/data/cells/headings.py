"""Where the title and headings end and the data begin, decided once for all of a call's ranges."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

import numpy as np

from corrreg.data.cells.dates import spells_date
from corrreg.data.cells.levels import sort_key
from corrreg.data.cells.names import matching_names
from corrreg.data.cells.numerals import is_quantity, spells_number
from corrreg.data.cells.raw_columns import RawColumn
from corrreg.data.cells.texts import TRUTHS, is_word, spells_error
from corrreg.data.cells.vocabulary import MISSING, is_unit

# No sheet has a title this long, and a table of words alone need not be read to its end.
_MOST_LEADING_ROWS = 100
_CELLS_LOOKED_AT = 1000


def find_headings(
    raw_columns: Sequence[RawColumn], names: Sequence[str] = ()
) -> tuple[int, dict[int, str]]:
    """The number of rows above the data, and the headings in the last of those rows, by column.

    A row with any of the `names` is the headings, even if it has a year over another column.
    """
    if not any(raw.others for raw in raw_columns):
        return 0, {}
    leading, headings = _headings_by_shape(raw_columns)
    if not all(matching_names(name, [*headings.values()]) for name in names):
        for row, texts in top_rows(raw_columns).items():
            if any(matching_names(name, [*texts.values()]) for name in names):
                are_levels = any(raw_columns[i].others.count(t) > 1 for i, t in texts.items())
                return (leading, headings) if row < leading or are_levels else (row + 1, texts)
    return leading, headings


def top_rows(raw_columns: Sequence[RawColumn]) -> dict[int, dict[int, str]]:
    """The texts by row and column, with single spaces, down to the first row with a number.

    The FALSE that `IF(condition, y)` leaves in place of a heading counts as a blank.
    """
    last = min(map(_first_number, raw_columns))
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for i, raw in enumerate(raw_columns):
        texts = (" ".join(str(cell).split()) for cell in raw.others)
        cells = zip(raw.places[raw.places <= last], texts, strict=False)
        filled = ((row, text) for row, text in cells if text not in ("", "FALSE"))
        for row, text in islice(filled, _MOST_LEADING_ROWS):
            rows[int(row)][i] = text
    return dict(sorted(rows.items()))


def with_unit(name: str, unit: str) -> str:
    """The heading that a name and the unit under it make: `Weight (kg)`."""
    unit = unit.strip("()[]")
    return name if unit.lower() in MISSING or f"({unit})" in name else f"{name} ({unit})"


def are_units(texts: dict[int, str], names: dict[int, str]) -> bool:
    """Whether each text is a word under a name, and at least half of them are known units."""
    stated = [t for i, t in texts.items() if t.lower() not in MISSING and t != names.get(i)]
    # A capital M is a man, not metres.
    known = [text for text in stated if is_unit(text) and is_word(text) and text != "M"]
    are_words = all(is_word(text) or is_unit(text) for text in stated)
    return are_words and 2 * len(known) >= len(stated) > 0 and texts.keys() <= names.keys()


def _headings_by_shape(raw_columns: Sequence[RawColumn]) -> tuple[int, dict[int, str]]:
    """As `find_headings`, going only by which cells hold words and which hold values."""
    firsts = list(map(_first_value, raw_columns))
    numeric = {i for i, first in enumerate(firsts) if first < math.inf}
    rows, leading = top_rows(raw_columns), 0
    for row, texts in rows.items():
        follows_headings = leading > 0 and numeric <= rows[leading - 1].keys()
        # A text that recurs is a level. Under headings that holds even over numbers: A beside 0.
        may_be_levels = texts.keys() if follows_headings else texts.keys() - numeric
        new = texts.keys() - {i for i in may_be_levels if _recurs(texts[i], raw_columns[i], row)}
        over_numbers, words = ([texts[i] for i in part] for part in (new & numeric, new - numeric))
        if row >= min(firsts) or _is_case(over_numbers, words, follows_headings=follows_headings):
            break
        leading = row + 1
        if not numeric:  # A table of words alone has one row of headings.
            break
    last, above = rows.get(leading - 1, {}), rows.get(leading - 2, {})
    if above and are_units(last, above):
        return leading, {i: with_unit(name, last.get(i, "")) for i, name in above.items()}
    return leading, last


def _first_number(raw: RawColumn) -> float:
    """The row of the column's first number, or infinity if it has none."""
    is_gap = np.isnan(raw.numbers)
    return math.inf if is_gap.all() else int(is_gap.argmin())


def _first_value(raw: RawColumn) -> float:
    """As `_first_number`, but counting errors and the texts that spell a value too."""
    cells = raw.others[:_CELLS_LOOKED_AT]
    for cell in dict.fromkeys(cells):
        text = str(cell).strip()
        is_truth = text.lower() in TRUTHS and (text != "FALSE" or "TRUE" in cells)
        if not isinstance(cell, str) or is_truth or spells_number(text) or spells_date(text):
            return min(int(raw.places[cells.index(cell)]), _first_number(raw))
    return _first_number(raw)


def _recurs(text: str, raw: RawColumn, row: int) -> bool:
    """Whether the text is a gap, or a level that comes again lower in its column."""
    start = int(raw.places.searchsorted(row)) + 1
    below = {sort_key(str(cell)) for cell in set(raw.others[start : start + _CELLS_LOOKED_AT])}
    return sort_key(text) in below or (text.lower() in MISSING and text != "Na")


def _is_case(over_numbers: list[str], new_words: list[str], *, follows_headings: bool) -> bool:
    """Whether a row with no number is still a case, such as `NA, F` or `Ann, <0.5`.

    `over_numbers` are its texts in numeric columns, and `new_words` those in other columns that
    do not come again below.
    """
    if not all(
        text.lower() in MISSING or is_quantity(text) or spells_error(text) for text in over_numbers
    ):
        return False
    if any(map(spells_error, over_numbers)):
        return follows_headings
    # Sodium, or 24 h, could be a heading or a datum.
    if any(text == "Na" or (is_quantity(text) and text[0] not in "<>≤≥") for text in over_numbers):
        return follows_headings and not new_words
    return bool(over_numbers) or not new_words or follows_headings
