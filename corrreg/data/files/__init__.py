"""Spreadsheet and text files as areas of cells, each cell on its true sheet row."""

from collections.abc import Iterator
from pathlib import Path

from corrreg.data.files.contents import UNCALCULATED, FileSheet
from corrreg.data.files.delimited import parse_delimited, read_text
from corrreg.data.files.workbook import is_workbook, read_workbook
from corrreg.data.table.facts import Facts
from corrreg.errors import UserError

__all__ = ["UNCALCULATED", "FileSheet", "read_sheets"]

TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".tab")


def read_sheets(path: Path, sheet: str | None = None) -> Iterator[FileSheet]:
    """The named sheet, or else each visible one that holds anything, read when it is reached."""
    if not path.is_file():
        raise UserError("There is no file {path}.", path=path)
    sheets: Iterator[FileSheet]
    if is_workbook(path):
        sheets = read_workbook(path, sheet)
    elif path.suffix.lower() in TEXT_SUFFIXES or not path.stat().st_size:
        sheets = iter([FileSheet(parse_delimited(read_text(path), path.name), None, Facts())])
    else:
        raise UserError(
            "{file} is damaged, or is not an xlsx, xlsm, xls, ods, csv or tsv file. "
            "Open it in a spreadsheet program and save it as xlsx.",
            file=path.name,
        )
    filled = (found for found in sheets if found.area.rows)
    first = next(filled, None)
    if first is None:
        raise UserError("{place} is empty.", place=", ".join(filter(None, [path.name, sheet])))
    yield first
    yield from filled
