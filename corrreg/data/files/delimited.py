"""CSV and TSV files, whatever their separator and encoding. Every cell stays text."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from io import StringIO
from itertools import islice
from pathlib import Path

import chardet
import numpy as np

from corrreg.data.cells.area import Area
from corrreg.data.cells.numerals import are_ticked_boxes, decimal_marks_shown
from corrreg.data.files.limits import refuse_too_many_bytes, refuse_too_many_cells
from corrreg.errors import UserError

MAX_BYTES = 400_000_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1250", "cp1251", "cp1252"]
_ACCENTED_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][A-Za-z\x80-\xff]*")
# A comma comes last, since it may be a decimal mark.
_SEPARATORS = "\t;|,"
_SAMPLE_ROWS = 200
# write.table quotes the headings and the row names, and gives the row names no heading.
_R_ROW_NAMES = re.compile(r'".*"\r?\n"')
_DIGITS = re.compile(r"\s*[-+−]?\d[\d., ]*")


def parse_delimited(text: str, file: str) -> Area:
    """The rows of a file's text, with the decimal mark that its numbers show."""
    if hint := re.match(r'"?sep=(.)"?.*?(\r\n?|\n)', text, re.IGNORECASE):
        separator, text = hint[1], text[hint.end() :]
    elif re.match(r'"[^"\n]*" "', text):  # R's write.table, by default.
        separator = " "
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fitness(text[:1_000_000], candidate))
    lines = max(text.count("\n"), text.count("\r"), 1)
    refuse_too_many_cells(file, rows=lines, columns=text.count(separator) // lines + 1)
    rows = _parse(file, text, separator)
    while rows and not any(rows[-1]):
        rows.pop()
    if _R_ROW_NAMES.match(text) and {len(row) for row in rows[1:]} == {len(rows[0]) + 1}:
        rows[0].insert(0, "")
    width = _table_width(rows[:_SAMPLE_ROWS])
    refuse_too_many_cells(file, rows=len(rows), columns=width)
    for number, row in enumerate(rows, 1):
        if len(row) == width:
            continue
        if any(row[width:]):
            raise UserError(
                "Row {row} of {file} has {found} fields, but the table has {expected} columns. "
                "Put quotes around any value that holds '{separator}', or add any missing heading, "
                "such as the one that R's write.table leaves out above the row names.",
                row=number,
                file=file,
                found=len(row),
                expected=width,
                separator=separator,
            )
        row[:] = (row + [""] * width)[:width]
    marks: set[str] = set()
    for texts in map(set, zip(*rows, strict=True)):
        if not are_ticked_boxes(texts, np.empty(0)):
            marks |= decimal_marks_shown(texts)
    # Countries that separate fields by semicolons may write twelve thousand as 12.000.
    doubt = ".," if separator == ";" and not marks else None
    return Area(rows, decimal_mark=marks.pop() if len(marks) == 1 else doubt)


def read_text(path: Path) -> str:
    refuse_too_many_bytes(path, size=path.stat().st_size, limit=MAX_BYTES)
    content = path.read_bytes()
    # A table is mostly digits, which would drown the few letters that tell encodings apart.
    words = b" ".join(dict.fromkeys(_ACCENTED_WORD.findall(content)))
    encoding = chardet.detect(words, include_encodings=_ENCODINGS)["encoding"]
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        raise UserError(
            "{file} is not readable text. Save it as CSV UTF-8.", file=path.name
        ) from error


def _records(text: str, separator: str, *, strict: bool) -> Iterable[list[str]]:
    lines = (line.rstrip(" \r\n") + "\n" for line in StringIO(text, newline=""))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _parse(file: str, text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        # Without `strict`, one stray quote would swallow the rows after it.
        rows.extend(_records(text, separator, strict=True))
    except csv.Error as error:
        if "field limit" in str(error):
            raise UserError(
                "Row {row} of {file} has a cell that is too long, or a quotation mark that is "
                "never closed. The limit is 131,072 characters.",
                row=len(rows) + 1,
                file=file,
            ) from error
        raise UserError(
            "Row {row} of {file} has a quotation mark that is out of place or never closed.",
            row=len(rows) + 1,
            file=file,
        ) from error
    return rows


def _fitness(text: str, separator: str) -> tuple[int, int]:
    """A score for a separator: how many numbers it gives, then how many rows of one width."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(_records(text, separator, strict=False), _SAMPLE_ROWS))
    split = [row for row in rows if len(row) > 1]
    widths = Counter(map(len, split))
    return sum(map(_count_numbers, split)), max(widths.values(), default=0)


def _table_width(rows: list[list[str]]) -> int:
    """The width of the headings, so that a separator inside a value cannot shift a column."""
    if not any(rows):
        return 1
    usual = Counter(len(row) for row in rows if row).most_common(1)[0][0]
    data = (index for index, row in enumerate(rows) if len(row) == usual and _count_numbers(row))
    above = [len(row) for row in rows[: next(data, 1)] if len(row) > 1]
    return max(above, default=usual)


def _count_numbers(row: list[str]) -> int:
    return sum(_DIGITS.fullmatch(field) is not None for field in row)
