"""The cell functions for xlwings Lite, as a plugin or by way of addin/lite's personal module.

Excel for the desktop can send Office.js a blank cell as 0 (OfficeDev/office-js issues 1951, 4702
and 5262), and xlwings gives a function no address at which to look. So a range with a 0 is refused,
unless it also holds a blank, which shows that this Excel tells the two apart.
"""

import inspect
from typing import Any

import xlwings

from corrreg.data.cells.area import Area
from corrreg.errors import CellError
from corrreg.functions import FUNCTIONS
from corrreg.functions.declare import Argument, CellFunction
from corrreg.functions.table import Entry
from corrreg.hosts.formulas import only_cell

# Lite turns only these texts into error values.
_RETURNABLE = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
_ZERO_OR_BLANK = (
    "{argument} holds a 0, which may be a blank cell: Excel can send both alike to xlwings Lite. "
    'In place of a range such as A1:A9, write IF(A1:A9=0,A1:A9&"",A1:A9), which keeps them apart.'
)


def _offer(function: CellFunction) -> Any:
    def call(*args: object) -> list[list[object]]:
        values = list(map(_argument, function.arguments, args))
        for argument, value in zip(function.arguments, values, strict=False):
            if argument.is_range and _may_hide_blanks(value):
                refusal = _ZERO_OR_BLANK.format(argument=argument.name)
                if function.name == "DATA_CHECK":
                    return [[refusal]]
                raise xlwings.XlwingsError(refusal)  # Lite shows #VALUE!, with this on its flag.
        answer = function.evaluate(values)
        rows = answer if isinstance(answer, list) else [[answer]]
        return [list(map(_cell, row)) for row in rows]

    call.__name__ = function.name.lower()
    call.__doc__ = function.summary
    call.__annotations__ = {}  # Otherwise Lite would choose converters from the annotations.
    call.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        list(map(_parameter, function.arguments))
    )
    for argument in function.arguments:
        # Any converter but "raw" would turn an error cell into a blank.
        xlwings.arg(argument.name, "raw", doc=argument.help)(call)
    return xlwings.func(call)


def _parameter(argument: Argument) -> inspect.Parameter:
    default = None if argument.optional else inspect.Parameter.empty
    return inspect.Parameter(
        argument.name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=default
    )


def _argument(declared: Argument, value: object) -> object:
    """Lite sends a single row as a flat list, and a single cell as a plain value."""
    if isinstance(value, list):
        rows = value if isinstance(value[0], list) else [value]
    elif declared.is_range and not declared.optional:
        rows = [[value]]
    else:
        return _decode(value)
    area = Area(rows, decode=_decode, is_placed=False)
    return area if declared.is_range else only_cell(area)


def _may_hide_blanks(value: object) -> bool:
    """Whether a range has a 0, and no blank to show that this Excel sends blanks as such."""
    rows = value.rows if isinstance(value, Area) else [[value]]
    cells = [_decode(cell) for row in rows for cell in row]
    return None not in cells and any(cell == 0 and cell is not False for cell in cells)


def _decode(cell: object) -> object:
    """Error cells and formatted numbers arrive as dictionaries, and blanks as JavaScript's null."""
    if isinstance(cell, dict):
        return CellError(cell["basicValue"]) if cell["type"] == "Error" else cell["basicValue"]
    return None if type(cell).__name__ == "JsNull" else cell


def _cell(entry: Entry) -> object:
    if isinstance(entry, CellError):
        return entry.code if entry.code in _RETURNABLE else "#VALUE!"
    if entry in _RETURNABLE:
        return f"{entry} "  # A heading that reads "#N/A" stays text.
    return "" if entry is None else entry


globals().update({name.lower(): _offer(function) for name, function in FUNCTIONS.items()})
