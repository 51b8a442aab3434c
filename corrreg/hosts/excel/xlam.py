"""The add-in file: pyopenvba's empty add-in, with our VBA, ribbon and settings added."""

import tempfile
from io import BytesIO
from pathlib import Path
from string import Template
from xml.etree import ElementTree
from xml.sax.saxutils import escape
from zipfile import ZipFile

from openpyxl.utils import get_column_letter
from pyopenvba import ExcelFile  # type: ignore[import-untyped]

from corrreg.hosts.excel import settings, vba
from corrreg.hosts.labels import BUTTONS
from corrreg.render.xlsx.book import zipped

_RIBBON_PART = "customUI/customUI14.xml"
_RIBBON_RELATIONSHIP = (
    f'<Relationship Id="ribbon" Target="{_RIBBON_PART}" '
    'Type="http://schemas.microsoft.com/office/2007/relationships/ui/extensibility"/>'
)
_MENU_ITEM = (
    '<button id="{key}_{choice}" tag="{choice}" getLabel="CorrregLabel" onAction="CorrregPressed"/>'
)
_SHEET_PART = "xl/worksheets/sheet1.xml"
_SHEET = (
    '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    '<sheetPr codeName="Sheet1"/><sheetData>{rows}</sheetData></worksheet>'
)
_PROPERTIES = (
    '<coreProperties xmlns="http://schemas.openxmlformats.org/package/2006/metadata/'
    'core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">'
    "<dc:title>corrreg</dc:title><dc:creator>corrreg</dc:creator></coreProperties>"
)


def addin_bytes(python: Path) -> bytes:
    """One installation always gives the same bytes, so doctor can spot an outdated add-in."""
    parts = _parts_with_vba()
    end = b"</Relationships>"
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(end, _RIBBON_RELATIONSHIP.encode() + end)
    parts[_RIBBON_PART] = _ribbon().encode()
    parts[_SHEET_PART] = _sheet(settings.table(python)).encode()
    parts["docProps/core.xml"] = _PROPERTIES.encode()
    return zipped(parts)


def stored_settings(addin: bytes) -> dict[str, str]:
    with ZipFile(BytesIO(addin)) as archive:
        sheet = ElementTree.fromstring(archive.read(_SHEET_PART))
    return {
        key: value for key, value, *_ in (row.itertext() for row in sheet.iterfind(".//{*}row"))
    }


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
        with ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}


def _ribbon() -> str:
    """addin/excel/ribbon.xml, with each menu's items filled in."""
    menus = {
        key: "".join(_MENU_ITEM.format(key=key, choice=choice) for choice in button.choices)
        for key, button in BUTTONS.items()
    }
    return Template((vba.SOURCES / "ribbon.xml").read_text(encoding="utf-8")).substitute(menus)


def _sheet(table: list[list[str]]) -> str:
    def row(number: int, texts: list[str]) -> str:
        cells = "".join(
            f'<c r="{get_column_letter(column)}{number}" t="inlineStr">'
            f'<is><t xml:space="preserve">{escape(text)}</t></is></c>'
            for column, text in enumerate(texts, 1)
        )
        return f'<row r="{number}">{cells}</row>'

    return _SHEET.format(rows="".join(row(*numbered) for numbered in enumerate(table, 1)))
