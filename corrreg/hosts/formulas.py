"""Answering a formula, once a host has turned its ranges into areas."""

from collections.abc import Callable, Iterable

from corrreg.data.cells.area import Area
from corrreg.errors import CellError
from corrreg.functions import FUNCTIONS
from corrreg.functions.table import Entry
from corrreg.hosts.fault_log import described, log_fault


def answer(name: str, args: Iterable[object], error_value: Callable[[str], object]) -> object:
    """One value or a list of rows, made of floats, texts and the host's own error values."""

    def shown(entry: Entry) -> object:
        if isinstance(entry, CellError):
            return error_value(entry.code)
        if entry is None:
            return ""  # An empty value would show as 0.
        return entry if isinstance(entry, str) else float(entry)

    try:
        function, values = FUNCTIONS[name], list(args)
        for position, value in enumerate(values):
            if isinstance(value, Area) and not function.arguments[position].is_range:
                values[position] = only_cell(value)
        result = function.evaluate(values)
    except Exception as error:  # A bug should spoil one cell, which has no room for a traceback.
        log_fault(f"{name}: {described(error)}")
        result = CellError("#NUM!" if isinstance(error, MemoryError) else "#VALUE!")
    if isinstance(result, list):
        return [list(map(shown, row)) for row in result]
    return shown(result)


def only_cell(area: Area) -> object:
    """The value of an option that arrives as a range or an array, as `A1:A1` and `{0.9}` do."""
    if not len(area.rows) == len(area.rows[0]) == 1:
        return CellError("#VALUE!")
    cell = area.rows[0][0]
    return area.decode(cell) if area.decode else cell
