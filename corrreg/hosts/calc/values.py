"""Converting arguments from the form in which Calc sends them, and results back."""

import struct
from collections.abc import Sequence
from typing import Any

from corrreg.data.cells.area import Area
from corrreg.errors import CellError
from corrreg.functions import FUNCTIONS
from corrreg.functions.declare import Argument
from corrreg.hosts.formulas import answer

ERROR_CODES = {
    "#NUM!": 503,
    "#VALUE!": 519,
    "#NULL!": 521,
    "#REF!": 524,
    "#NAME?": 525,
    "#DIV/0!": 532,
    "#N/A": 32767,
}
_ERROR_TEXTS = {code: text for text, code in ERROR_CODES.items()}


def evaluate(name: str, args: Sequence[Any]) -> object:
    """Answer a formula. A function that is declared to give a table must always return rows."""
    function = FUNCTIONS[name]
    result = answer(name, map(_argument, function.arguments, args), _error_value)
    rows = result if isinstance(result, list) else [[result]]
    return tuple(map(tuple, rows)) if function.spills else result


def area(packed: dict[str, Any]) -> Area:
    if "unread" in packed:  # The range is too large. A stand-in of its size will be refused.
        height, width = packed["unread"]
        return Area([(0.0,) * width] * height)
    # Only for a reference can the extension tell its place, and FALSE from 0.
    known = {"is_placed": "top" in packed, "has_false_as_zero": "top" not in packed, **packed}
    return Area(**known, decode=decode)


def _argument(declared: Argument, value: Any) -> object:
    if isinstance(value, dict):
        return area(value)
    # Calc passes a blank cell as 0. For an option that is a word, 0 can only mean a blank.
    return None if declared.optional and not declared.is_number and value == 0 else value


def decode(cell: object) -> object:
    return CellError(_ERROR_TEXTS.get(cell, f"Err:{cell}")) if type(cell) is int else cell


def _error_value(error: str) -> object:
    """Calc keeps an error as a NaN that carries its code."""
    code = ERROR_CODES.get(error, ERROR_CODES["#VALUE!"])
    return struct.unpack("<d", struct.pack("<Q", 0x7FF8 << 48 | code))[0]
