"""Cell values as the add-in's VBA sends them, and results as it expects them."""

from collections.abc import Sequence
from typing import Any

from corrreg.data.cells.area import Area
from corrreg.errors import CellError
from corrreg.hosts.formulas import answer

ERROR_CODES = {
    2000: "#NULL!",
    2007: "#DIV/0!",
    2015: "#VALUE!",
    2023: "#REF!",
    2029: "#NAME?",
    2036: "#NUM!",
    2042: "#N/A",
    2043: "#GETTING_DATA",
    2045: "#SPILL!",
    2046: "#CONNECT!",
    2047: "#BLOCKED!",
    2048: "#UNKNOWN!",
    2049: "#FIELD!",
    2050: "#CALC!",
}
_ERROR_NUMBERS = {code: number for number, code in ERROR_CODES.items()}
_ERROR_FACILITY = 0x800A


def formula(name: str, packed_args: Sequence[Any]) -> object:
    """Python cannot send an error value, so an int tells the VBA to make one."""
    args = (packed and area_from(packed) for packed in packed_args)
    return answer(name, args, _ERROR_NUMBERS.__getitem__)


def decode(value: object) -> object:
    """An error cell arrives as a COM status code. Excel's own numbers are always floats."""
    if isinstance(value, int) and (value >> 16) & 0xFFFF == _ERROR_FACILITY:
        return CellError(ERROR_CODES.get(value & 0xFFFF, "#UNKNOWN!"))
    return value


def area_from(packed: Sequence[Any]) -> Area:
    """A range as `Packed` in the VBA describes it, or a lone value or array from a formula."""
    rows, *place = packed
    # One cell arrives as a plain value, and an array constant of one row as a flat tuple.
    if not isinstance(rows, tuple):
        rows = ((rows,),)
    elif not isinstance(rows[0], tuple):
        rows = (rows,)
    if not place:
        return Area(rows, decode=decode, is_placed=False)
    height, top, left, *unread = place
    if unread:  # The range is too large. A stand-in of its size will be refused.
        rows = [(CellError("#NUM!"),) * unread[1]] * unread[0]
    return Area(rows, height=height, decode=decode, top=top, left=left)
