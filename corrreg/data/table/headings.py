"""Which row holds a table's headings, and what each column is then called."""

import re
from collections import Counter
from collections.abc import Container, Mapping

import numpy as np
from openpyxl.utils import get_column_letter

from corrreg.data.cells.headings import are_units, find_headings, with_unit
from corrreg.data.cells.names import matching_names
from corrreg.data.cells.numerals import spells_number
from corrreg.data.cells.texts import is_word
from corrreg.data.cells.vocabulary import MISSING, mentions
from corrreg.data.table.grid import Grid
from corrreg.data.table.layout import Headings, Reason
from corrreg.data.table.legends import read_legend
from corrreg.i18n import N_, clipped

CHOSEN = Reason(N_("As chosen."))
_WORDS = Reason(N_("Words above the numbers."))
_FIGURES = Reason(N_("Figures that look like headings."))
_NONE = Reason(N_("The first row holds data."))

_YEAR = re.compile(r"\b(19|20)\d\d\b")
_LONGEST_TITLE = 30
_LONGEST_NAME = 120
_SHORTEST_SHOWN = 39


def propose_headings(grid: Grid, chosen: int | None, wanted: str) -> Headings:
    row, reason = _heading_row(grid, wanted) if chosen is None else (chosen or None, CHOSEN)
    if row is None:
        return Headings(None, reason)
    above, names, below = map(grid.texts, (row - 1, row, row + 1))
    # Text in the first column alone is a title, and text further right names groups of columns.
    has_groups = bool(above.keys() - {min(grid.raw_columns)})
    has_units = are_units(below, names)
    return Headings(row, reason, row - 1 if has_groups else None, row + 1 if has_units else None)


def column_titles(grid: Grid, headings: Headings) -> dict[int, tuple[str, ...]]:
    """The forms of each column's heading, the fullest first. They are "" if it has none."""
    above, own, units = map(grid.texts, (headings.group_row, headings.row, headings.unit_row))
    uses, group = Counter(own.values()), ""
    titles: dict[int, tuple[str, ...]] = {}
    for i in grid.raw_columns:
        group = above.get(i, group)  # A heading that is merged across is in its first cell.
        name = own.get(i) or above.get(i, "")
        is_part = group not in ("", name) and name and (uses[name] > 1 or spells_number(name))
        whole = f"{group}: {name}" if is_part else name
        heading = whole if units.get(i) == name else with_unit(whole, units.get(i, ""))
        titles[i] = heading, whole, name, read_legend(name).name
    return titles


def distinct_names(headings: Mapping[int, str]) -> dict[int, str]:
    """A unique name for each column. A missing or repeated heading gets its column's letter."""
    names = {i: clipped(heading, _LONGEST_NAME) for i, heading in headings.items()}
    openings = Counter(name.casefold()[:_SHORTEST_SHOWN] for name in names.values())
    for i, name in names.items():
        if not name or openings[name.casefold()[:_SHORTEST_SHOWN]] > 1:
            # Sentences and charts cut long names short, so there the letter must come first.
            letter = f"[{get_column_letter(i)}]"
            is_long = len(name) >= _SHORTEST_SHOWN
            names[i] = f"{letter} {name}" if is_long else f"{name} {letter}".strip()
    return names


def _heading_row(grid: Grid, wanted: str) -> tuple[int | None, Reason]:
    leading, found = find_headings(list(grid.raw_columns.values()))
    above, body = grid.rows[:leading], grid.rows[leading:]
    numeric = {i: c.values for i, c in grid.columns(body).items() if c.is_numeric}
    # If some numbers have no heading, a date in the title or a numeric heading was taken for data.
    if numeric.keys() - {i for row in above for i in grid.texts(row)}:
        for place, row in enumerate(body[:-2][:_LONGEST_TITLE]):
            texts = grid.texts(row)
            figures = {i: v[place] for i, v in numeric.items() if not np.isnan(v[place])}
            if all(is_word(t := texts.get(i, "")) and t.lower() not in MISSING for i in numeric):
                return _row_of_names(grid, row, wanted), _WORDS
            if len(figures) > 1 and (reason := _numeric_headings(grid, row, figures, numeric)):
                return row, reason
            if len(figures) >= min(2, len(numeric)) and grid.texts(row + 1):
                break
    return (_row_of_names(grid, above[-1], wanted), _WORDS) if found else (None, _NONE)


def _row_of_names(grid: Grid, row: int, wanted: str) -> int:
    """The row with the names, which is above `row` if that has units, questions or a subheading."""
    for above in filter(grid.texts, reversed(range(grid.rows.start, row))):
        upper, lower = grid.texts(above), grid.texts(row)
        name = wanted.partition(" (")[0]
        in_upper, in_lower = (matching_names(name, [*t.values()]) for t in (upper, lower))
        are_names = len(set(upper.values())) == len(upper) > 1 or are_units(lower, upper)
        is_title = upper[min(upper)].endswith(":") or any(map(spells_number, upper.values()))
        is_joined = (above == row - 1 or len(lower) == 1) and lower.keys() <= upper.keys()
        if is_title or (in_lower and not in_upper) or not (are_names and is_joined):
            break
        row = above
    return row


def _numeric_headings(
    grid: Grid, row: int, figures: dict[int, float], numeric: Container[int]
) -> Reason | None:
    """Why a row's figures are headings, as in `patient, 0, 30, 60` or a row of years, or None."""
    above, texts, below = map(grid.texts, (row - 1, row, row + 1))
    first, second, *_rest = figures
    if figures[first] >= figures[second] or second in above:
        return None
    words = {i: t for i, t in texts.items() if t != below.get(i) and not re.search(r"\d", t)}
    if any(mentions(word, "name", "id", "subject", "record", "group") for word in words.values()):
        return _FIGURES
    is_likely = (
        any(i in numeric and word.lower() not in MISSING for i, word in words.items())
        or (first in above and len(above) > 1 and not words)
        or all(_YEAR.search(texts[i]) and not _YEAR.search(below.get(i, "")) for i in figures)
    )
    return _FIGURES._replace(is_sure=False) if is_likely else None
