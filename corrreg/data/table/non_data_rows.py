"""Rows under the headings that are not cases: notes, more headings, summaries and other tables."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from corrreg.data.cells.columns import Column, occupied
from corrreg.data.cells.texts import is_word
from corrreg.data.cells.vocabulary import MISSING, VOCABULARY, phrase, spells
from corrreg.data.table.layout import Reason
from corrreg.data.table.summaries import (
    ONLY_FIGURES,
    ONLY_LABEL,
    UNDER_TOTAL,
    find_summaries,
    names_summary,
)
from corrreg.i18n import N_
from corrreg.stats.variables import Mask

HEADINGS = Reason(N_("The headings again."))
NUMBERING = Reason(N_("Figures that count the columns: 1, 2, 3."))
_MAYBE_NUMBERING = NUMBERING._replace(is_sure=False)
NOTE = Reason(N_("A note or a subheading."))
ONLY_WORDS = Reason(N_("Words in place of numbers."), is_sure=False)
OTHER_TABLE = Reason(N_("Part of another table, under headings of its own."), is_sure=False)

DOUBTFUL = (ONLY_LABEL, ONLY_FIGURES, UNDER_TOTAL, _MAYBE_NUMBERING)
"""For these reasons a row stays, with a warning."""


def find_non_data_rows(
    columns: Mapping[int, Column], headings: Mapping[int, str]
) -> dict[int, Reason]:
    """The rows that are not cases, or may not be, by their index under the headings."""
    numeric = [i for i, column in columns.items() if column.is_numeric]
    if not numeric:
        return {}
    numbers = np.array([columns[i].values for i in numeric])
    has_figures: Mask = np.any(~np.isnan(numbers), axis=0)
    is_filled = occupied(columns.values(), has_figures.size)
    texts = _texts(columns, is_filled & ~has_figures)
    cases = has_figures.nonzero()[0]
    first, last = cases[[0, -1]]
    uses = Counter(text for cells in texts.values() for text in set(cells.values()))
    found = {}
    if _numbers_the_columns(columns):  # With no words below, 1, 2, 3 may be somebody's answers.
        found[0] = NUMBERING if any(c.levels for c in columns.values()) else _MAYBE_NUMBERING
    for place, cells in sorted(texts.items()):
        words = {i: phrase(cells[i]) for i in numeric if i in cells and is_word(cells[i])}
        new = {text for i, text in words.items() if text != phrase(headings[i])}
        start = place - (len(texts.get(place - 1, ())) == 1)  # A lone text above is its title.
        if words and not new:
            found[place] = HEADINGS
        elif cases.searchsorted(start) > 2 and (
            (len(new) > 1 and not is_filled[start - 1])
            or (new and place < last and _are_headings(columns, cells, place, uses))
        ):
            found |= dict.fromkeys((start + is_filled[start:].nonzero()[0]).tolist(), OTHER_TABLE)
            break
        elif _is_note(cells, numeric[0]) or (place > last and names_summary(*cells.values())):
            found[place] = NOTE
        elif place < first and words and cells.keys() >= set(numeric):
            found[place] = ONLY_WORDS
    numbers[:, list(found)] = np.nan
    return found | find_summaries([*columns.values()], numbers)


def _texts(columns: Mapping[int, Column], is_wanted: Mask) -> dict[int, dict[int, str]]:
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for i, column in columns.items():
        for index in is_wanted[column.raw.places].nonzero()[0].tolist():
            if text := str(column.texts[index]).strip():
                rows[int(column.raw.places[index])][i] = text
    return dict(rows)


def _are_headings(
    columns: Mapping[int, Column], cells: dict[int, str], place: int, uses: Counter[str]
) -> bool:
    """Whether each cell of the next row is under a new word, which is not a kind of gap."""
    below = {i for i, column in columns.items() if not np.isnan(column.values[place + 1])}
    words = {t for t in cells.values() if uses[t] == 1 and is_word(t) and t.lower() not in MISSING}
    if len(words) < max(len(cells), 2) or not below <= cells.keys():
        return False
    is_level = any(np.sum(c.values == c.values[place]) > 1 for c in columns.values())
    return not is_level and not any(spells(VOCABULARY["unknown"], word) for word in words)


def _is_note(cells: dict[int, str], first_numeric: int) -> bool:
    """Whether the row has one text, in the first column of numbers or reading as a remark."""
    (column, text), *others = cells.items()
    is_remark = len(text.split()) > 3 or text[0] in "*†" or ":" in text or names_summary(text)
    return not others and is_word(text) and (column == first_numeric or is_remark)


def _numbers_the_columns(columns: Mapping[int, Column]) -> bool:
    return len(columns) > 2 and all(
        column.values[0] == number if not column.levels else (0, str(number)) in column.faults[:1]
        for number, column in enumerate(columns.values(), 1)
    )
