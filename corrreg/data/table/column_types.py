"""What a column holds, going by its values, their formats and its heading."""

import re

import numpy as np

from corrreg.data.cells.columns import Column
from corrreg.data.cells.dates import spells_date
from corrreg.data.cells.vocabulary import VOCABULARY, has_unit, mentions, one_of, phrase
from corrreg.data.table.grid import Grid
from corrreg.data.table.layout import ColumnType, Reason
from corrreg.i18n import N_
from corrreg.stats.variables import Mask, Vector

NUMBERS = ColumnType("number", Reason(N_("Numbers.")))
COUNTS_UP = ColumnType("number", Reason(N_("Numbers, or row numbers."), is_sure=False))
DATES = ColumnType("date", Reason(N_("Dates.")))
TIMES = ColumnType("time", Reason(N_("Times, counted in days.")))
NIGHT = ColumnType("night", Reason(N_("Times that cross midnight."), is_sure=False))
GROUPS = ColumnType("category", Reason(N_("A few values that recur.")))
LABELS = ColumnType("label", Reason(N_("Names or labels.")))
MANY_GROUPS = ColumnType("label", Reason(N_("Too many different values."), is_sure=False))
IDENTIFIER = ColumnType("identifier", Reason(N_("An identifier.")))
INDEX = ColumnType("identifier", Reason(N_("Row numbers.")))
MAYBE_INDEX = ColumnType("identifier", Reason(N_("Perhaps row numbers."), is_sure=False))
EMPTY = ColumnType("nothing", Reason(N_("Empty.")))
UNREADABLE = ColumnType("nothing", Reason(N_("Values that cannot be read."), is_sure=False))

MOST_GROUPS = 3  # So few codes under `patient` are groups, such as patient and control.
_MOST_LEVELS = 50
_FEWEST_SHUFFLED = 10
_LIKELY_SERIALS = (10_000, 80_000)  # The years 1927 to 2119.
_NOT_PLAIN = re.compile(r"^(?!-?\d*[.,]?\d*$).+", re.MULTILINE)  # Lines that are not a number.
_ID, _NUMBER, _SUBJECT, _RECORD, _SERIAL, _NAME = (
    one_of("headings", key) for key in ("id", "number", "subject", "record", "serial", "name")
)
_CASE = f"(?:{_SUBJECT}|{_RECORD})"
_NAMES_ID = re.compile(
    rf"(.* )?{_ID}( .*)?|{_CASE}(id|no|nr)|(.* )?{_CASE} {_NUMBER}|(?!n ){_NUMBER} (на )?{_CASE}"
)
_NAMES_SERIAL = re.compile(rf"{_SERIAL}( {_NUMBER})?")
_NAMES_SUBJECT = re.compile(
    rf"{_SUBJECT}|((full|imię i|{_SUBJECT}) )?{_NAME}( (на )?{_SUBJECT}а?)?"
)
_MAY_NAME_ID = re.compile(rf"{_RECORD}|{_NUMBER}|{_SUBJECT}|(nr|номер|numer) \w+|\w+ (no|nr)")


def propose_type(grid: Grid, index: int, column: Column) -> ColumnType:
    heading, values = column.heading, column.values[column.filled]
    text = phrase(heading or "")
    is_variable = names_variable(text) or has_unit(heading or "")
    is_id_heading = not is_variable and (_NAMES_ID.fullmatch(text) or _NAMES_SERIAL.fullmatch(text))
    may_be_id = not is_variable and bool(_MAY_NAME_ID.fullmatch(text))
    if not values.size:  # Codes such as 361/26 cannot be read.
        is_code = is_id_heading or may_be_id
        return EMPTY if not column.faults else IDENTIFIER if is_code else UNREADABLE
    distinct = np.unique(values).size
    is_id_heading = is_id_heading or (distinct > MOST_GROUPS and _NAMES_SUBJECT.fullmatch(text))
    if column.levels:
        is_code = may_be_id and any(map(str.isdigit, column.levels[0]))
        if distinct > MOST_GROUPS and (is_id_heading or is_code):
            return LABELS if mentions(text, "name") else IDENTIFIER
        if distinct <= min(_MOST_LEVELS, max(2, values.size / 2)):
            return GROUPS
        return LABELS if distinct > 0.8 * values.size else MANY_GROUPS
    dates, times = (
        2 * np.count_nonzero(m) > values.size for m in datetime_masks(grid, index, column)
    )
    if times:
        return NIGHT if day_start(values) and not mentions(text, "duration") else TIMES
    low, high = _LIKELY_SERIALS
    if dates or (mentions(text, "date") and low < np.median(values) < high):
        return DATES
    is_first, is_whole = index == min(grid.raw_columns), np.array_equal(values, values.round())
    if heading == "" and is_first:  # As R and pandas write their row names.
        return INDEX if is_whole and distinct == values.size else MAYBE_INDEX
    if is_whole and is_id_heading:
        return IDENTIFIER
    if not is_whole or is_variable or distinct <= MOST_GROUPS:
        return NUMBERS
    # A counter skips a number where a row was deleted.
    is_dense = np.mean(np.diff(np.unique(values)) == 1) > 0.8
    is_sorted, is_unique = (np.diff(values) >= 0).all(), distinct == values.size
    if heading in VOCABULARY["headings"]["also_measured"]:
        may_be_id = bool(is_dense and values.min() in (0, 1) and (is_sorted or is_unique))
    if may_be_id and (is_sorted or is_unique or is_first):
        is_sure = is_dense and is_unique and (is_sorted or distinct >= _FEWEST_SHUFFLED)
        return INDEX if is_sure else MAYBE_INDEX
    if is_dense and is_sorted and is_unique and len(grid.raw_columns) > 2:
        return MAYBE_INDEX if not heading and values[0] in (0, 1) else COUNTS_UP
    return NUMBERS


def names_variable(text: str) -> bool:
    """Whether a heading's phrase names an amount or a group, as `group id` and `visit no` do."""
    is_variable = mentions(re.sub(rf"\b{_NUMBER}\b", "", text), "group", "time_or_count", "measure")
    return is_variable and not mentions(text, "subject")


def names_subject(heading: str) -> bool:
    """Whether the heading suggests a subject's identifier: `patient no` does, `bed` does not."""
    text = phrase(heading)
    return any(names.fullmatch(text) for names in (_NAMES_ID, _NAMES_SUBJECT, _MAY_NAME_ID))


def datetime_masks(grid: Grid, index: int, column: Column) -> tuple[Mask, Mask]:
    """Which values are formatted or written as dates, and which as times."""
    start, is_read = column.first_row - grid.rows.start, column.filled
    dates, times = (grid.formats[shown, index][start:] & is_read for shown in ("date", "time"))
    written = {text.strip() for text in _NOT_PLAIN.findall("\n".join(map(str, set(column.texts))))}
    written = set(filter(spells_date, written))
    if written:
        for place, cell in zip(column.raw.places.tolist(), column.texts, strict=True):
            if (text := str(cell).strip()) in written:
                (times if ":" in text[:5] else dates)[place] = is_read[place]
    return dates, times


def day_start(times: Vector) -> float | None:
    """If the times cluster around midnight, the time before which they belong to the next day."""
    ordered = np.unique(times[~np.isnan(times) & (times != 1)])  # 24:00 suits either reading.
    if ordered.size < 2 or ordered[0] < 0 or ordered[-1] >= 1:
        return None
    gaps, at_midnight = np.diff(ordered), 1 - np.ptp(ordered)
    is_night = gaps.max() > 1 / 2 or gaps.max() > max(1 / 3, 2 * at_midnight)
    return float(ordered[gaps.argmax()]) + 1e-9 if is_night else None
