"""What Moodle's Assignment takes back: a zip of files for the students, and its grading worksheet.

The rules are those of its source, in mod/assign: gradingtable.php, feedback/file/importziplib.php
and feedback/offline/; and in lib/moodlelib.php, format_float and unformat_float.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import pairwise
from pathlib import Path

from corrreg.data.cells.numerals import read_number
from corrreg.data.cells.vocabulary import words
from corrreg.data.files import read_sheets
from corrreg.errors import UserError
from corrreg.i18n import _, shortened
from corrreg.render.xlsx.book import zipped
from corrreg.teaching.homework.key import Student
from corrreg.teaching.homework.lists import (
    FORMULA_START,
    LONGEST_TITLE,
    as_text,
    csv_bytes,
    text_rows,
)
from corrreg.teaching.homework.mark.results import StudentResult

_IDENTIFIER = re.compile(r"[^\W\d][^\d@]*(\d+)")  # "Participant 7101", in any language
_IDENTIFIER_HEADING = "identifier|идентификатор|identyfikator"
_GRADE_HEADING = "grade|оценка|ocena"
_MAXIMUM_HEADING = r".*\b(max|макс|maks).*"
_STATUS_HEADING = "status|статус|състояние|stan"
_COMMENTS_HEADING = "feedback comments|коментар.*|komentarz zwrotny"
_LONGEST_NAME = 40


def feedback_zip(files: Iterable[tuple[Student, str, bytes]]) -> bytes:
    """Return a zip with each file in the folder by which Moodle recognises its student."""
    return zipped({_folder(student) + name: content for student, name, content in files})


def _folder(student: Student) -> str:
    """Return the folder's name. Moodle splits it at underscores, and before 4.1 needs the last."""
    name = " ".join(re.findall(r"[^\W_]+", student.name))[:_LONGEST_NAME].strip() or "Participant"
    return f"{name}_{student.participant}_assignfeedback_file_/" if student.participant else ""


class Worksheet:
    """A grading worksheet in any language. An unknown heading is found by Moodle's column order."""

    def __init__(self, path: Path) -> None:
        self._file, table = path.name, list(text_rows(next(read_sheets(path))).values())
        self._headings = max(table[:LONGEST_TITLE], key=_count_headings, default=[])
        at = self._column(_IDENTIFIER_HEADING, self._column(".+")) or 0
        below = table[table.index(self._headings) + 1 :] if table else []
        self._rows = {
            found[1]: row for row in below if (found := _IDENTIFIER.fullmatch(row[at].strip()))
        }
        if not self._rows:
            raise UserError(
                "{file} is not a grading worksheet: its first column has nothing like "
                "'Participant 7101'. In the assignment, choose Download grading worksheet.",
                file=path.name,
            )
        numbers = [set(map(_number, column)) for column in zip(*self._rows.values(), strict=True)]
        constants = [i for i, found in enumerate(numbers) if len(found) == 1 and min(found) > 0]
        maximum = self._column(_MAXIMUM_HEADING, max(constants, default=None))
        if maximum is None or maximum not in constants:
            raise UserError(
                "{file} has no maximum grade. In the assignment's settings, set the grade's type "
                "to Point, and download the worksheet again.",
                file=path.name,
            )
        self._maximum, self._grade = maximum, self._column(_GRADE_HEADING, maximum - 1) or 0
        # Only feedback follows "Last modified (grade)".
        after = max((i + 1 for i, text in enumerate(self._headings) if "(" in text), default=0)
        has_feedback = after and any(self._headings[after:])
        self._comments = self._column(_COMMENTS_HEADING, after if has_feedback else None)
        self._status = self._column(_STATUS_HEADING)

    def lateness(self, student: Student) -> str:
        """Return Moodle's status if it gives a time, as in "Submitted - 2 days late", or ""."""
        row = self._rows.get(student.participant)
        text = row[self._status] if row and self._status is not None else ""
        return text if re.search(r"\d", text) else ""

    def with_numbers(self, students: Sequence[Student]) -> Iterator[Student]:
        """Yield the students with this worksheet's participant numbers, or "" if not in it.

        Each assignment has its own numbers, so a row is also matched by email, id or name.
        """
        holders: defaultdict[object, set[str]] = defaultdict(set)
        for number, row in self._rows.items():
            texts = row[: self._grade]
            pairs = map(" ".join, pairwise(texts))  # First name, Last name
            for clue in (number, *map(_key, (*texts, *pairs))):
                holders[clue].add(number)
        numbers: dict[str, str] = {}  # by student's id
        for clues in zip(*map(_clues, students), strict=True):
            claims = defaultdict(list)
            for student, clue in zip(students, clues, strict=True):
                if clue and student.id not in numbers and len(holders[clue]) == 1:
                    claims[min(holders[clue])].append(student.id)
            free = claims.keys() - numbers.values()
            numbers |= {claims[number][0]: number for number in free if len(claims[number]) == 1}
        if not numbers:
            raise UserError("{file} has none of the key's students.", file=self._file)
        for student in students:
            number = numbers.get(student.id, "")
            emails = (text for text in self._rows.get(number, [])[: self._grade] if "@" in text)
            yield replace(student, participant=number, email=student.email or next(emails, ""))

    def filled(self, results: Sequence[StudentResult], most: int) -> tuple[bytes, list[str]]:
        """Return the csv file with its grades, and the sentences to show about it.

        A grade already in Moodle may be the lecturer's own, so only an override replaces it.
        """
        rows = {number: [*map(self._guarded, enumerate(row))] for number, row in self._rows.items()}
        absent, kept = [], []
        for result in results:
            if not (row := rows.get(result.student.participant)):
                absent.append(str(result.student))
                continue
            if result.override.comment and self._comments is not None:
                row[self._comments] = _as_html(result.override.comment)
            if result.grade is None:
                continue
            maximum, earlier = _number(row[self._maximum]), row[self._grade]
            # A half is rounded up, but Moodle skips a grade above the maximum, however slightly.
            grade = min(math.floor(100 * result.grade / most * maximum + 0.5 + 1e-9) / 100, maximum)
            if not earlier or result.override.score is not None:
                # Moodle reads a comma only in a language that writes one, as the maximum shows.
                is_comma = read_number(row[self._maximum], ".") is None
                row[self._grade] = f"{grade:.2f}".replace(".", "," if is_comma else ".")
            elif abs(_number(earlier) - grade) > 0.005 * maximum:
                kept.append(str(result.student))
        said = _about_upload(absent, len(rows) - len(results) + len(absent), kept)
        return csv_bytes([self._headings, *rows.values()]), list(said)

    def _column(self, pattern: str, default: int | None = None) -> int | None:
        """Return the first column whose heading's words match the pattern."""
        names = (" ".join(words(heading)) for heading in self._headings)
        return next((i for i, name in enumerate(names) if re.fullmatch(pattern, name)), default)

    def _guarded(self, cell: tuple[int, str]) -> str:
        """Return a cell as safe text. Students write some cells, which Moodle never reads back."""
        column, text = cell
        return text if column == self._comments or text == "-" else as_text(text)


def _about_upload(absent: list[str], extra: int, kept: list[str]) -> Iterator[str]:
    if absent:
        yield _(
            "Not in the worksheet, so not for Moodle: {students}.", students=shortened(absent, 5)
        )
    if extra:
        yield _(
            "Rows of the worksheet that are not in the key, and stay as they were: {n}.", n=extra
        )
    if kept:
        yield _(
            "These students already have a different grade in Moodle, which only an override "
            "replaces: {students}.",
            students=shortened(kept, 5),
        )
    yield _("In Moodle, upload worksheet.csv first, and feedback.zip after it.")


def _count_headings(row: Sequence[str]) -> int:
    return sum(bool(text) and not re.search(r"\d", text) for text in row)


def _clues(student: Student) -> tuple[object, ...]:
    """Return what may identify a student's row, surest first. A short id is only a row number."""
    id_ = student.id if len(student.id) > 2 else ""
    return student.participant, _key(student.email), _key(id_), _key(student.name)


def _key(text: str) -> tuple[str, ...]:
    """Return a form that ignores the order of names and the leading zeros of ids."""
    return (text.casefold(),) if "@" in text else tuple(sorted(w.lstrip("0") for w in words(text)))


def _number(text: str) -> float:
    """Return a grade written with a point or a comma, or −1 for none, as Moodle does."""
    number = read_number(text.strip().replace(",", "."), ".")
    return -1 if number is None else number


def _as_html(comment: str) -> str:
    """Return a comment as Moodle's HTML. An entity keeps "-2, late" from being a formula."""
    html = escape(comment, quote=False).replace("\n", "<br>")
    while FORMULA_START.search(html):  # An entity ends in a semicolon, which starts another cell.
        html = FORMULA_START.sub(lambda found: f"&#{ord(found[0])};", html)
    return html
