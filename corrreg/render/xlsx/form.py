"""A form drawn as cells with drop-down lists."""

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from corrreg.document.form import Form
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.sheet import Sheet
from corrreg.render.xlsx.store import Store
from corrreg.render.xlsx.theme import Style

_WIDTHS = (2.0, 17.0, 12.0, 9.5, 15.0, 10.5)
_FIELD = Style(size=10, align="left", wrap=False)
_INPUT = _FIELD.but(fill=theme.PALE_YELLOW, box=theme.GOLD, number_format="@", shrink=True)
_FIELDS = {
    "title": _FIELD.but(size=11, bold=True, colour=theme.WHITE, fill=theme.NAVY, shrink=True),
    "heading": _FIELD.but(bold=True, colour=theme.NAVY, fill=theme.PALE_BLUE, shrink=True),
    "label": _FIELD.but(shrink=True),
    "input": _INPUT,
    "mistake": _INPUT.but(fill=theme.PALE_ORANGE, box=theme.ORANGE),
    "note": _FIELD.but(size=9, colour=theme.GREY, indent=1),
    "record": _FIELD.but(number_format=";;;"),
}


def write_form(sheet: Sheet, store: Store, form: Form, first_column: int) -> None:
    """Write the form's labels in `first_column`, and its margin in the column before."""
    worksheet = sheet.worksheet
    for column, width in enumerate(_WIDTHS, first_column - 1):
        worksheet.column_dimensions[get_column_letter(column)].width = width
    lists: dict[tuple[tuple[str, ...], bool], DataValidation] = {}
    for row, fields in enumerate(form, 1):
        column = first_column - 1
        for one in fields:
            address = sheet.put(row, column, one.value, _FIELDS[one.role], span=one.span)
            column += one.span
            if one.choices:
                if (one.choices, one.is_open) not in lists:
                    cells = store.add(one.choices).rpartition("!")[2]
                    lists[one.choices, one.is_open] = DataValidation(
                        "list", cells, allow_blank=True, showErrorMessage=not one.is_open
                    )
                lists[one.choices, one.is_open].add(address)
    for validation in lists.values():
        worksheet.add_data_validation(validation)
