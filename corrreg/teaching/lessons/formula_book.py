"""A workbook whose formulas name their cells by key, so that they can be written in any order."""

from functools import cached_property, partial

from openpyxl.utils import quote_sheetname

from corrreg.i18n import _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.book import Book
from corrreg.render.xlsx.panel import Place
from corrreg.render.xlsx.sheet import Formula, Sheet
from corrreg.teaching.lessons.steps import in_row, link

_HELPER_STYLE = theme.BODY.but(wrap=False)


class FormulaBook(Book):
    """Formulas hold the placeholders of `steps.py` until `resolve` turns them into addresses.

    Checks, charts and sentences are prepared on a hidden helper sheet. No step refers to it.
    """

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.title = title
        self.zero_tolerance = "1E-12"  # a formula; smaller values show as 0, not as 4E-16
        self._places: dict[str, Place] = {}
        self._helper_cells: dict[str, str] = {}
        self._helper_columns = 0

    def mark(self, key: str, place: Place) -> Place:
        """Record which cells a key refers to. If a key is marked twice, the first place is kept."""
        return self._places.setdefault(key, place)

    def place(self, key: str) -> Place:
        return self._places[key]

    def name(self, name: str, place: Place) -> None:
        """Mark a place, and give it a name that the reader sees in formulas."""
        self.define(name, self.mark(name, place).reference)

    def helper_cell(self, formula: str, key: str | None = None) -> str:
        """Put a formula on the helper sheet, and return its placeholder."""
        if key is None and formula in self._helper_cells:
            return self._helper_cells[formula]
        place = Place(self._helper, self._helper.row, 1)
        self._helper.put(place.row, 1, Formula(formula), _HELPER_STYLE)
        self._helper.row += 1
        key = key or f"helper_{place.row}"
        self.mark(key, place)
        self._helper_cells[formula] = f"{{{key}}}"
        return f"{{{key}}}"

    def named_cell(self, name: str, formula: str) -> None:
        """Put a formula on the helper sheet, under a defined name."""
        self.helper_cell(formula, name)
        self.name(name, self.place(name))

    def helper_column(self, key: str, formulas: str | list[str], rows: int = 0) -> Place:
        """Put a column on the helper sheet, from a list of formulas or one used `rows` times."""
        if isinstance(formulas, str):
            formulas = [in_row(formulas, row) for row in range(1, rows + 1)]
        # In a hard recalculation, Calc 7.4 computes adjacent columns of similar formulas together,
        # and one that needs the other's total reads a stale value. So we leave a gap between them.
        self._helper_columns += 2
        place = Place(self._helper, 1, self._helper_columns + 1, len(formulas))
        for row, formula in enumerate(formulas, place.row):
            self._helper.put(row, place.column, Formula(formula), _HELPER_STYLE)
        self.mark(key, place)
        return place

    def named_column(self, name: str, formula: str, rows: int) -> None:
        """Put a column on the helper sheet, under a defined name."""
        self.name(name, self.helper_column(name, formula, rows))

    def resolve(self) -> None:
        """Turn every placeholder into an address, which frees the keys for another calculation."""
        for sheet in self.sheets:
            address = partial(self._address, sheet)
            for cell in sheet.formula_cells:
                if "{" in cell.value:
                    cell.value = link(cell.value, address)
            sheet.formula_cells.clear()
        self._places.clear()
        self._helper_cells.clear()

    def finish(self) -> bytes:
        """The xlsx file, with the value of each formula stored in it."""
        self.resolve()
        if "_helper" in vars(self):
            self.move_to_end(self._helper)
        return self.to_bytes(calculate=True)

    def _address(self, sheet: Sheet, key: str, part: str) -> str:
        place = self._places[key]
        prefix = "" if place.sheet is sheet else f"{quote_sheetname(place.sheet.worksheet.title)}!"
        return prefix + place.address(part)

    @cached_property
    def _helper(self) -> Sheet:
        sheet = self.add_sheet(_("Helper"), [60])
        sheet.worksheet.sheet_state = "hidden"
        return sheet
