"""What the texts in a column mean, which depends on what else the column holds."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from corrreg.data.cells.dates import read_dates, spells_date
from corrreg.data.cells.levels import has_leading_number, match_key, sort_key, sort_levels
from corrreg.data.cells.numerals import (
    are_ticked_boxes,
    are_titres,
    is_quantity,
    read_numbers,
    spells_number,
)
from corrreg.data.cells.raw_columns import RawColumn
from corrreg.data.cells.vocabulary import MISSING, VOCABULARY
from corrreg.errors import CellError
from corrreg.stats.variables import Vector

TRUTHS = {"true": 1.0, "false": 0.0}
_POSITIVES = frozenset(VOCABULARY["positive"])
_ERROR_NAME = re.compile(r"#[^\W\d][\w ]*(?:/\w+!?|[!?])|Err:\d{3}")
_MOST_NUMERIC_LEVELS = 10  # More than these, such as weights typed with "kg", are measurements.
_LOOKS_LIKE_A_NUMBER = re.compile(r"\d+(?:[.,]\d*[1-9]0+|[eE]\d+)")

Reading: TypeAlias = Literal["numbers", "truths", "words", "category", "identifiers"]
"""How to read a column. Among `words` a number is a fault, and in a `category` it is a level.

`identifiers` are like a category, except that the texts 1.10 and 1E3 are not 1.1 and 1000.
"""


class Fault(NamedTuple):
    """A cell that cannot be read. `place` is its index in the column."""

    place: int
    cell: str | CellError | float


def is_word(text: str) -> bool:
    """Whether the text is not a number, date, quantity or error."""
    return not (is_quantity(text) or spells_date(text) or spells_number(text) or spells_error(text))


def spells_error(text: str) -> bool:
    """Whether it is an error value as a csv file holds one, in any language: #N/A, #ARG!."""
    return _ERROR_NAME.fullmatch(text) is not None


class Texts:
    """A column's distinct texts, each read once.

    `rows` has how often each occurs, and `numbers` the value of each number or date. Those that
    are neither values, `gaps`, `truths` nor errors are `labels`, which could be levels. `words`
    are the labels that do not resemble a number.
    """

    def __init__(self, raw: RawColumn, decimal_mark: str | None) -> None:
        index = {cell: i for i, cell in enumerate(dict.fromkeys(raw.others))}
        self._raw = raw
        self._cells = [cell.strip() if isinstance(cell, str) else cell for cell in index]
        self._which = np.fromiter(map(index.__getitem__, raw.others), np.intp, len(raw.others))
        self.rows: dict[str, int] = {}
        for cell, count in zip(self._cells, np.bincount(self._which).tolist(), strict=True):
            if isinstance(cell, str):
                self.rows[cell] = self.rows.get(cell, 0) + count
        self.numbers = read_numbers(self.rows, raw.numbers, decimal_mark)
        rest = [text for text in self.rows if text not in self.numbers]
        self.has_titres = are_titres(rest)
        self.numbers |= {} if self.has_titres else read_dates(rest)
        self.truths = {text: TRUTHS[text.lower()] for text in rest if text.lower() in TRUTHS}
        self.gaps = {text for text in rest if text.lower() in MISSING}
        if not _POSITIVES.isdisjoint(rest):
            self.gaps = {text for text in self.gaps if sort_key(text) != "-"}
        known = {*self.numbers, *self.truths, *self.gaps}
        self.labels = [text for text in rest if text not in known and not spells_error(text)]
        self.words = list(filter(is_word, self.labels))
        self.values = self._with_meanings(raw.numbers, self.numbers)

    def read(self, wanted: Reading | None) -> tuple[Vector, tuple[str, ...], list[Fault]]:
        """The column's values, its levels, and the cells that are of another kind."""
        found = self._kind()
        kind = found if wanted is None or (wanted, found) == ("numbers", "truths") else wanted
        if kind == "numbers":
            return self.values, (), self._faults(self.values)
        if kind == "truths":
            values = self._with_meanings(np.full_like(self.values, math.nan), self.truths)
            return values, (), self._faults(values)
        labels = self.words if kind == "words" else self.labels
        if wanted and (found == "truths" or any(self.truths.values())):
            labels = [*labels, *self.truths]
        values, levels = self._as_levels(labels, kind)
        return values, levels, self._faults(values)

    def _kind(self) -> Reading:
        """In a mixture, the more common kind is taken as meant, and the other cells are faults."""
        has_only_titres = self.has_titres and not (self.values > 0).any()
        if has_only_titres or are_ticked_boxes(self.rows, self._raw.numbers):
            return "category"
        if not self.labels and not self.truths:
            return "numbers"
        numbers = np.count_nonzero(~np.isnan(self.values))
        others = numbers + sum(self.rows[text] for text in self.labels)
        trues = sum(self.rows[text] for text, truth in self.truths.items() if truth)
        if trues > others or not others:
            return "truths"
        words = sum(self.rows[text] for text in self.words)
        if words < others and self._names_groups():
            return "category"
        return "words" if 2 * words > others else "numbers"

    def _names_groups(self) -> bool:
        """Whether a few values recur, most of them not plain numbers: `placebo, 5 mg, 10 mg`."""
        if not self.labels or len(self.labels) - len(self.words) > 5 * _MOST_NUMERIC_LEVELS:
            return False
        _, plain = np.unique(self.values[~np.isnan(self.values)], return_counts=True)
        rows: Counter[str] = Counter()
        for text in self.labels:
            if spells_number(text) or spells_date(text):  # An ambiguous value is not a group.
                return False
            rows[match_key(text)] += self.rows[text]
        words = set(map(match_key, self.words))
        numeric = [n for key, n in rows.items() if key not in words or has_leading_number(key)]
        return (
            len(rows) > max(plain.size, 1)
            and len(rows.keys() - words) + plain.size <= _MOST_NUMERIC_LEVELS
            and bool((plain > 1).all())
            and 2 * numeric.count(1) <= len(numeric) + plain.size
        )

    def _as_levels(self, labels: list[str], kind: Reading) -> tuple[Vector, tuple[str, ...]]:
        """Each row's level as an index, and the levels."""
        rows = Counter({text: self.rows[text] for text in labels})
        values, numbers = np.full_like(self.values, math.nan), {}
        for text, number in self.numbers.items() if kind != "words" else ():
            rows[text] = self.rows[text]
            if kind != "identifiers" or not _LOOKS_LIKE_A_NUMBER.fullmatch(text):
                numbers[text] = number
        is_number = ~np.isnan(self._raw.numbers) & (kind != "words")
        bare, which = np.unique(self._raw.numbers[is_number], return_inverse=True)
        texts = [f"{number:z.15g}" for number in bare.tolist()]
        rows.update(dict(zip(texts, np.bincount(which).tolist(), strict=True)))
        levels, codes = sort_levels(rows, dict(zip(texts, bare.tolist(), strict=True)) | numbers)
        values[is_number] = np.array([codes[text] for text in texts])[which]
        return self._with_meanings(values, codes), levels

    def _with_meanings(self, values: Vector, meanings: Mapping[Any, float]) -> Vector:
        """A copy of the values, with each text's meaning, or else NaN, in the rows that hold it."""
        values, distinct = values.copy(), [meanings.get(cell, math.nan) for cell in self._cells]
        values[self._raw.places] = np.array(distinct)[self._which]
        return values

    def _faults(self, values: Vector) -> list[Fault]:
        """The cells that hold something, but were given no value."""
        # Among other values FALSE is a gap: IF(condition, x) leaves it in the rows that it skips.
        gaps = self.gaps | {text for text, truth in self.truths.items() if not truth}
        raw, is_unread = self._raw, np.isnan(values)
        stray = (is_unread & ~np.isnan(raw.numbers)).nonzero()[0].tolist()
        faults = [Fault(place, f"{raw.numbers[place]:.15g}") for place in stray]
        for i in is_unread[raw.places].nonzero()[0].tolist():
            if (cell := self._cells[self._which[i]]) not in gaps:
                faults.append(Fault(int(raw.places[i]), cell))
        return faults
