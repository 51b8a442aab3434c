"""The add-in file: pyopenvba's empty add-in, with our VBA, ribbon and settings added."""

import tempfile
from pathlib import Path
from string import Template
from xml.etree import ElementTree

from pyopenvba import ExcelFile  # type: ignore[import-untyped]

from corrreg.hosts.excel import settings, vba
from corrreg.hosts.labels import BUTTONS
from corrreg.render.xlsx.book import Book, unzipped, zipped

_RIBBON_PART = "customUI/customUI14.xml"
_RIBBON_RELATIONSHIP = (
    f'<Relationship Id="ribbon" Target="{_RIBBON_PART}" '
    'Type="http://schemas.microsoft.com/office/2007/relationships/ui/extensibility"/>'
)
_MENU_ITEM = (
    '<button id="{key}_{choice}" tag="{choice}" getLabel="CorrregLabel" onAction="CorrregPressed"/>'
)
_SHEET_PART = "xl/worksheets/sheet1.xml"


def addin_bytes(python: Path) -> bytes:
    """One installation always gives the same bytes, so doctor can spot an outdated add-in."""
    parts = _parts_with_vba()
    end = b"</Relationships>"
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(end, _RIBBON_RELATIONSHIP.encode() + end)
    parts[_RIBBON_PART] = _ribbon().encode()
    parts |= _sheet_and_properties(settings.table(python))
    return zipped(parts)


def stored_settings(addin: bytes) -> dict[str, str]:
    rows = ElementTree.fromstring(unzipped(addin)[_SHEET_PART]).iterfind(".//{*}row")
    return {key: value for key, value, *_ in (row.itertext() for row in rows)}


def _parts_with_vba() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "draft.xlam")
        with ExcelFile.create_new(path) as draft:
            project = draft.vba_project()
            project.delete_module("Module1")
            for name, source in vba.modules().items():
                if name in draft.module_names():
                    draft.set_module(name, source)
                else:
                    project.add_module(name, source)
            draft.save()
        return unzipped(path.read_bytes())


def _ribbon() -> str:
    """addin/excel/ribbon.xml, with each menu's items filled in."""
    menus = {
        key: "".join(_MENU_ITEM.format(key=key, choice=choice) for choice in button.choices)
        for key, button in BUTTONS.items()
    }
    return Template((vba.SOURCES / "ribbon.xml").read_text(encoding="utf-8")).substitute(menus)


def _sheet_and_properties(table: list[list[str]]) -> dict[str, bytes]:
    """Two parts of an ordinary workbook. openpyxl writes texts inline, so they need no others."""
    book = Book("corrreg")
    sheet = book.workbook.create_sheet()
    sheet.sheet_properties.codeName = "Sheet1"  # The name of its module in the VBA project.
    for row in table:
        sheet.append(row)
    parts = unzipped(book.to_bytes())
    return {name: parts[name] for name in (_SHEET_PART, "docProps/core.xml")}
