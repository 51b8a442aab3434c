"""Cells that a spreadsheet stores differently from what was typed: 35% as 0.35, 1:20 as a time."""

import numpy as np

from corrreg.data.cells.numerals import are_percentages, are_titres, spells_number
from corrreg.data.cells.raw_columns import RawColumn, read_cells
from corrreg.data.cells.texts import Texts
from corrreg.stats.variables import Mask


def restore_percentages(raw: RawColumn, is_percent: Mask, decimal_mark: str | None) -> RawColumn:
    """The column with 35% as 35, if it stands beside plain numbers such as 40."""
    bare = {
        text: text.strip()[:-1]
        for text in set(raw.others)
        if isinstance(text, str) and "%" in text and spells_number(text.strip())
    }
    if not bare and not is_percent.any():
        return raw
    numbers = np.where(is_percent, (100 * raw.numbers).round(12), raw.numbers)
    restored = RawColumn(numbers, raw.places, [bare.get(str(c), c) for c in raw.others])
    has_sign = is_percent.copy()
    has_sign[raw.places] = [cell in bare for cell in raw.others]
    values = Texts(restored, decimal_mark).values
    fractions = values[has_sign & ~np.isnan(values)] / 100
    return restored if are_percentages(values[~has_sign], fractions) else raw


def restore_titres(raw: RawColumn, is_time: Mask) -> RawColumn:
    """The column with its titres as text again. Excel stores 1:80 as an hour and 80 minutes."""
    if not is_time.any() or (raw.numbers[is_time] >= 2 / 24).all():
        return raw
    minutes = {value: value * 1440 - 60 for value in np.unique(raw.numbers[raw.numbers > 0])}
    titres = {value: f"1:{round(count, 3):g}" for value, count in minutes.items()}
    if any(10**9 % max(round(n), 1) for n in minutes.values()) or not are_titres(titres.values()):
        return raw
    cells = np.array([titres.get(value, value) for value in raw.numbers.tolist()], object)
    cells[raw.places] = raw.others
    return read_cells(cells.tolist())
