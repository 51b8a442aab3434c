"""The class list, as Moodle exports it or a lecturer types it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from openpyxl.utils import get_column_letter

from corrreg.data.cells.names import matching_names
from corrreg.data.cells.vocabulary import one_of, phrase, words
from corrreg.data.table.grid import Grid
from corrreg.data.table.selection import Selection, selections_in
from corrreg.errors import UserError
from corrreg.i18n import LANGUAGES, N_, clipped
from corrreg.teaching.homework.key import Student, participant_number
from corrreg.teaching.homework.lists import ID_ROLES, LONGEST_TITLE, Rows, known_columns

_MOST_STUDENTS, _LONGEST_NAME = 10_000, 200
_USUAL_HEADINGS = N_("a heading such as Name, Surname, ID number or Email address")
_NAME_PARTS = ("first", "middle", "last")
_SPOKEN = {"bulgarian": "bg", "polish": "pl"}
_SPOKEN |= {word.casefold(): code for code, name in LANGUAGES.items() for word in (code, name)}
_ID_LIKE = re.compile(r"\S*[\d@]\S*")
_COUNT = re.compile(rf"{one_of('list_parts', 'count')}\b", re.IGNORECASE)
_GROUP = one_of("list_parts", "group")
_SUBHEADING = re.compile(  # such as "Group 1"
    rf"(\w+ )?{_GROUP}( ?\w?\d.*| no \d.*| \w| [ivx]+)|(\d\w*( \w\w)?|[ivx]+) {_GROUP}"
)
_REMARK = re.compile(r"\w:(\s|$)")

_Records: TypeAlias = dict[int, dict[str, str]]
"""The texts in each row of a list, by their roles in the vocabulary's `roster`."""


def read_roster(
    source: Path | Selection,
    language: str,
    id_column: str | None = None,
    name_column: str | None = None,
) -> list[Student]:
    """Return the students in order. `language` is the default for those who have none.

    The columns of ids and names are recognised by their headings, unless they are named here.
    """
    file = source.name if isinstance(source, Path) else source.place
    sheets = list(map(_rows, selections_in(source) if isinstance(source, Path) else [source]))
    named = {role: name for role, name in (("number", id_column), ("full", name_column)) if name}
    lists = [records for rows in sheets if (records := _under_headings(rows, named))]
    if not lists and not named:
        lists = [_bare_list(sheets[0], file)]
    # Each group may have its own sheet, with the same headings. A copy of a sheet adds nobody.
    listed: list[tuple[int, Student]] = []
    for records in map(_without_footer, lists):
        found = [(row, _student(record, language)) for row, record in records.items()]
        is_new = {str(one) for _row, one in found} - {str(one) for _row, one in listed}
        if is_new and records[min(records)].keys() == lists[0][min(lists[0])].keys():
            listed += found
    if not (students := _with_unique_ids(listed, file)):
        top_rows = list(sheets[0].values())[:LONGEST_TITLE]
        widest = max((list(filter(None, row)) for row in top_rows), key=len, default=[])
        raise UserError(
            "{file} has no students under {wanted}. Its columns are: {names}. Change its "
            "headings, or name the columns with --id and --name.",
            file=file,
            wanted=", ".join(f"'{name}'" for name in named.values()) or UserError(_USUAL_HEADINGS),
            names=clipped(", ".join(widest), 300),
        )
    if len(students) > _MOST_STUDENTS:
        raise UserError("{file} passes the limit of 10,000 students.", file=file)
    return students


def _rows(selection: Selection) -> Rows:
    """Return each row's texts from column A on, without ruled lines and exporters' comments."""
    grid, rows = Grid(selection), {}
    filled = {number: texts for number in grid.rows if (texts := grid.texts(number))}
    columns = range(1, max(map(max, filled.values()), default=0) + 1)
    for number, texts in filled.items():
        row = [_tidy(texts.get(column, "")) for column in columns]
        if any(map(words, row)) and not re.match(r"#+ \w|```", "".join(row)):
            rows[number] = row
    return rows


def _tidy(text: str) -> str:
    # Some exports write ="007", so that Excel keeps the zeros.
    return clipped(re.sub(r'^="(.*)"$', r"\1", unicodedata.normalize("NFC", text)), _LONGEST_NAME)


def _columns(row: Sequence[str], named: Mapping[str, str]) -> dict[str, int]:
    """Return the column of each known heading, or nothing if a `named` heading is absent."""
    chosen = {}
    for role, name in named.items():
        lettered = [i for i in range(len(row)) if get_column_letter(i + 1) == name]
        if not (columns := matching_names(name, row) or lettered):
            return {}
        chosen[role] = columns[0]
    replaced = _NAME_PARTS if "full" in chosen else ()
    known = {role: i for role, i in known_columns(row).items() if role not in replaced}
    return {r: i for r, i in known.items() if r in ID_ROLES or i not in chosen.values()} | chosen


def _under_headings(rows: Rows, named: Mapping[str, str]) -> _Records:
    """Return the rows under the row with the most known headings, since a title may have one."""
    found = {number: _columns(rows[number], named) for number in list(rows)[:LONGEST_TITLE]}
    top = max(found, key=lambda n: sum(bool(rows[n][i]) for i in found[n].values()), default=0)
    if not (at := found.get(top)):
        return {}
    headings = rows[top]
    if "number" in named and _ID_LIKE.fullmatch(headings[at["number"]]):  # This is a student.
        return {n: {role: row[at[role]] for role in named} for n, row in rows.items() if n >= top}
    if all(headings.count(headings[column]) > 1 for column in at.values()):
        raise UserError(
            "The roster has '{text}' over two columns. Put the lists one under the other.",
            text=headings[min(at.values())],
        )
    body = {number: row for number, row in rows.items() if number > top and row != headings}
    if headings[1:] == [""] and at.keys() <= {"full", "first"}:
        # A one-column text file whose names, written "Surname, Name", were split at the comma.
        body = {number: [", ".join(filter(None, row))] for number, row in body.items()}
    return {n: {role: row[column] for role, column in at.items()} for n, row in body.items()}


def _bare_list(rows: Rows, file: str) -> _Records:
    """Read a list with no headings: one column, or names beside a column of ids."""
    people = {n: row for n, row in rows.items() if not _SUBHEADING.fullmatch(phrase(" ".join(row)))}
    numbers, rows = list(rows), people or rows
    columns = [column for column in zip(*rows.values(), strict=True) if any(column)]
    ids = [column for column in columns if all(map(_ID_LIKE.fullmatch, column))]
    if not rows or (len(columns) > 1 and not ids) or known_columns(rows[min(rows)]):
        return {}
    gaps = [i for i in range(1, len(numbers)) if numbers[i] - numbers[i - 1] > 1]
    if len(gaps) == 1 and numbers[0] in rows and gaps[0] <= 2 and len(numbers) > 2 * gaps[0]:
        raise UserError(
            "'{text}' in {file} may be a title or a student. Put a heading such as Name above the "
            "first student.",
            text=max(rows[numbers[0]], key=len),
            file=file,
        )
    names = [column for column in columns if column not in ids]
    best = max(ids, key=lambda column: len(column[0]), default=None)  # Not a running number.
    return {
        number: {"id": best[i] if best else "", "full": " ".join(name[i] for name in names).strip()}
        for i, number in enumerate(rows)
    }


def _without_footer(records: _Records) -> _Records:
    """Drop a count under the list, and a line such as "Lecturer: …" after a count or a gap."""
    end = max(records, default=0) + 1
    for row in list(records)[:0:-1]:
        texts = records[row].values()
        if any(map(_COUNT.match, texts)):
            end = row
        elif not any(map(_REMARK.search, texts)):
            break
        elif row - 1 not in records:
            end = row
    return {row: record for row, record in records.items() if row < end}


def _student(record: dict[str, str], language: str) -> Student:
    """Return the student in a row. The id and the name may still be empty."""
    ids, full = [record.get(role, "") for role in ID_ROLES], record.get("full", "")
    parts = " ".join(filter(None, map(record.get, _NAME_PARTS)))
    if parts and _ID_LIKE.fullmatch(full):
        # Beside a name, a column headed "Student" holds the student's number.
        ids, full = [*ids, full], ""
    id_, email = next(filter(words, ids), ""), record.get("email", "")
    spoken = _SPOKEN.get(next(iter(words(record.get("language", ""))), ""), language)
    return Student(
        id_, full or parts, spoken, email, participant_number(record.get("identifier", ""))
    )


def _with_unique_ids(listed: list[tuple[int, Student]], file: str) -> list[Student]:
    """Return each student once. One who has no id gets their position in the list."""
    people = [
        (r, one) for r, one in listed if not _SUBHEADING.fullmatch(phrase(one.name or one.id))
    ]
    listed = people or listed  # If every name is a group's, the homework is for groups.
    taken = {student.id for _row, student in listed}
    students: dict[str, Student] = {}
    for position, (row, student) in enumerate(listed, 1):
        if not student.id and not student.name:
            continue
        id_ = student.id or (f"#{position}" if str(position) in taken else str(position))
        first = students.setdefault(id_, replace(student, id=id_))  # They may be in two groups.
        if words(first.name) != words(student.name):
            raise UserError(
                "Row {row} of {file} gives {name} the id {id}, which {other} already has.",
                row=row,
                file=file,
                name=student.name,
                id=id_,
                other=first.name,
            )
    return list(students.values())
