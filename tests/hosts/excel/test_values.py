from dataclasses import replace

from corrreg.errors import CellError
from corrreg.functions import FUNCTIONS
from corrreg.functions.table import Table
from corrreg.hosts.excel.values import area_from, formula


def test_only_a_range_has_a_place_on_the_sheet():
    values = ((1.0,), (2.0,))
    assert area_from((values, 2, 21, 1)).is_placed
    assert not area_from((values,)).is_placed


def test_a_count_is_never_mistaken_for_an_error(monkeypatch):
    table = Table([[2042, CellError("#N/A"), None]])
    monkeypatch.setitem(FUNCTIONS, "REG_A", replace(FUNCTIONS["REG_A"], call=lambda: table))
    (row,) = formula("REG_A", [])
    assert [(type(entry), entry) for entry in row] == [(float, 2042), (int, 2042), (str, "")]
