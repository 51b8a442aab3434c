"""A workbook of sheets. The same content is always saved as the same bytes."""

import re
from collections.abc import Sequence
from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.workbook.defined_name import DefinedName

from corrreg.render.xlsx import patches
from corrreg.render.xlsx.sheet import Sheet
from corrreg.render.xlsx.text import printable

_LONGEST_SHEET_NAME = 31
_FIXED_DATE = datetime(2000, 1, 1)


class Book:
    def __init__(self, title: str = "") -> None:
        self.workbook = Workbook()
        self.sheets: list[Sheet] = []
        self.workbook.remove(self.workbook.worksheets[0])
        properties = self.workbook.properties
        properties.title, properties.creator = printable(title)[:255], "corrreg"
        properties.created = properties.modified = _FIXED_DATE
        patches.set_default_font(self.workbook)

    def add_sheet(
        self, name: str, widths: Sequence[float], row_height: float | None = None
    ) -> Sheet:
        allowed = re.sub(r"[\\/?*\[\]:\s]", " ", printable(name))[:_LONGEST_SHEET_NAME].strip("' ")
        self.sheets.append(Sheet(self.workbook.create_sheet(allowed), widths, row_height))
        return self.sheets[-1]

    def move_to_end(self, sheet: Sheet) -> None:
        self.workbook.move_sheet(sheet.worksheet.title, len(self.sheets))

    def define(self, name: str, reference: str) -> None:
        self.workbook.defined_names[name] = DefinedName(name, attr_text=reference)

    def to_bytes(self, *, calculate: bool = False) -> bytes:
        """The xlsx file. `calculate` stores each formula's value, which previews need.

        Where nothing is calculated, Excel is told not to flag a label such as 007 as a mistake.
        """
        for sheet in self.sheets:
            # Calc prints a hidden sheet too, if it has a print area.
            if sheet.worksheet.sheet_state == "visible":
                sheet.set_up_printing()
        draft = patches.saved(self.workbook)
        xlsx = calculated(draft) if calculate else draft
        parts = unzipped(xlsx)
        patches.complete_charts(parts, xlsx)
        if not calculate:
            patches.allow_numbers_as_text(parts)
        return zipped(parts)


def calculated(xlsx: bytes) -> bytes:
    """The file with the value of each formula stored in it."""
    from formualizer import recalculate_xlsx_bytes

    return bytes(recalculate_xlsx_bytes(xlsx)["bytes"])


def unzipped(xlsx: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(xlsx)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts: dict[str, bytes]) -> bytes:
    """An archive that is the same bytes whenever and wherever it is made."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, part in parts.items():
            entry = ZipInfo(name)
            entry.create_system = 0  # The default differs between Windows and Linux.
            archive.writestr(entry, part, ZIP_DEFLATED)
    return content.getvalue()
