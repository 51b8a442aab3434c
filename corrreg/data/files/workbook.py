"""Excel and OpenDocument workbooks: which kind a file is, its sheets, and why it will not open."""

from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from corrreg.data.files.contents import FileSheet, SheetBuilder, Tab
from corrreg.data.files.limits import refuse_too_many_bytes
from corrreg.data.files.ods import ods_tabs
from corrreg.data.files.xlsx import xlsx_tabs
from corrreg.errors import UserError
from corrreg.i18n import shortened

MAX_UNPACKED_BYTES = 1_000_000_000
_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # An xls file, or an encrypted xlsx file.
_ODS_MANIFEST = "META-INF/manifest.xml"
_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")


def is_workbook(path: Path) -> bool:
    return _signature(path) in (_ZIP, _COMPOUND_FILE)


def read_workbook(path: Path, wanted: str | None) -> Iterator[FileSheet]:
    """The wanted sheet, or each visible one."""
    try:
        yield from _sheets(path, wanted)
    except (UserError, MemoryError, GeneratorExit, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in calamine's Rust code is not an Exception.
        if str(error) == "Workbook is encrypted":  # xlrd has no class for it.
            raise _protected(path) from error
        raise UserError(
            "{file} is damaged or too large to read ({cause}). "
            "Open it in a spreadsheet program and save a copy.",
            file=path.name,
            cause=error,
        ) from error


def _signature(path: Path) -> bytes:
    """The first bytes. `is_zipfile` would be misled by the theme that Excel zips into an xls."""
    with path.open("rb") as file:
        return file.read(4)


def _tabs(path: Path) -> Iterator[Tab]:
    if _signature(path) == _COMPOUND_FILE:
        from corrreg.data.files.xls import xls_tabs  # Few files need xlrd's import.

        content = path.read_bytes()
        if _ENCRYPTED_XLSX in content:
            raise _protected(path)
        yield from xls_tabs(content)
        return
    with ZipFile(path) as archive:
        unpacked = sum(entry.file_size for entry in archive.infolist())
        refuse_too_many_bytes(path, size=unpacked, limit=MAX_UNPACKED_BYTES)
        parts = archive.namelist()
        if _ODS_MANIFEST in parts and b"encryption-data" in archive.read(_ODS_MANIFEST):
            raise _protected(path)
        if "xl/workbook.bin" in parts:
            raise UserError(
                "{file} is a binary workbook (xlsb), which corrreg cannot read. "
                "Open it in Excel and save it as xlsx.",
                file=path.name,
            )
        yield from (ods_tabs if "content.xml" in parts else xlsx_tabs)(archive)


def _sheets(path: Path, wanted: str | None) -> Iterator[FileSheet]:
    names = []
    for name, is_visible, read in _tabs(path):
        if name == wanted or (wanted is None and is_visible):
            builder = SheetBuilder(f"{path.name}, {name}")
            yield FileSheet(read(builder), name, builder.facts)
        names.append(name)
    if wanted is None or wanted in names:
        return
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    if not alike:
        facts = {"file": path.name, "sheet": wanted, "names": shortened(names, 40)}
        raise UserError("{file} has no sheet '{sheet}'. Its sheets are: {names}.", **facts)
    yield from _sheets(path, alike[0])


def _protected(path: Path) -> UserError:
    return UserError(
        "{file} is protected by a password. Open it and save a copy without one.", file=path.name
    )
