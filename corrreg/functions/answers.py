"""A result in the form that one cell can hold."""

import math

from corrreg.data.cells.area import Area
from corrreg.data.cells.arguments import read_option
from corrreg.data.cells.sample import Cases
from corrreg.errors import CellError, OutOfRange, Undefined
from corrreg.functions.table import OUT_OF_RANGE, Table
from corrreg.i18n import LANGUAGES, _, clipped
from corrreg.stats.variables import Integers
from corrreg.text.cautions import RowName
from corrreg.text.figures import joined, only_association

_LONGEST_TEXT = 32_767


def number(value: float) -> float:
    if math.isnan(value):
        raise Undefined("This figure is undefined: there are too few rows, or y does not vary.")
    if math.isinf(value):
        raise OutOfRange(
            "The result is too large or too small, or needs the logarithm of a number ≤ 0."
        )
    return float(value) + 0.0  # Never −0.


def number_or_table(table: Table) -> float | Table:
    match table.rows:
        case [[float(value)]]:
            return value
        case [[CellError() as error]]:
            return number(math.inf if error == OUT_OF_RANGE else math.nan)
    return table


def is_omitted(cells: object) -> bool:
    """Whether an optional range was left out, or given as "" to reach a later argument."""
    if isinstance(cells, Area) and len(cells.rows) == 1 == len(cells.rows[0]):
        cells = cells.rows[0][0]  # Excel sends a lone value as a range of one cell.
    return cells is None or (isinstance(cells, str) and not cells.strip())


def read_language(given: object) -> str:
    return read_option("language", given, LANGUAGES)


def row_namer(cases: Cases, rows: Integers | None = None) -> RowName:
    """`rows` has each case's row, if a frequency has made it differ from those of `cases`."""
    numbers = cases.rows if rows is None else rows
    if cases.columns[0].area.is_placed:
        return lambda case: str(numbers[case])
    return lambda case: _("{row} of the range", row=numbers[case])


def paragraph(sentences: list[str], cases: Cases) -> str:
    left_out = _.plural(
        "{n} row with a missing value was left out.",
        "{n} rows with a missing value were left out.",
        cases.incomplete,
    )
    closing = left_out if cases.incomplete else "", only_association()
    return clipped(joined(*sentences, *closing), _LONGEST_TEXT)
