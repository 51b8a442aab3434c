"""Read the lecturer's own scores and comments, from the gradebook or from another table."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from corrreg.data.cells.names import name_key
from corrreg.data.cells.numerals import read_number
from corrreg.data.files import read_sheets
from corrreg.data.table.layout import NotFound
from corrreg.errors import UserError
from corrreg.i18n import N_, _, in_each_language
from corrreg.render.xlsx.text import printable
from corrreg.teaching.homework.key import Key
from corrreg.teaching.homework.lists import ID_ROLES, LONGEST_TITLE, Rows, known_columns, text_rows

SHEET = N_("Overrides")
_ROLES = "id", "score", "comment", "code"


class Override(NamedTuple):
    """A lecturer's score and comment. With no score, the marked one stands."""

    score: float | None = None
    comment: str = ""


def own_headings() -> list[str]:
    """Return the gradebook's headings for the id, the score, the comment and the code."""
    return [_.sense("student", "ID"), _("New score"), _("Comment"), _("Workbook's code")]


def typed_overrides(gradebook: Path, key: Key) -> dict[str, Override]:
    """Return the overrides in a gradebook, or none if it is not this homework's."""
    try:
        return read_overrides(gradebook, key) if gradebook.exists() else {}
    except NotFound:
        return {}


def read_overrides(path: Path, key: Key) -> dict[str, Override]:
    """Return the overrides by student's id. Raise UserError for a row that cannot be applied."""
    known: defaultdict[str, set[str]] = defaultdict(set)
    for student in key.students:
        for name in filter(None, (student.id, student.email, student.participant)):
            known[_comparable(name)].add(student.id)
    headings, rows = _table(path)
    at, overrides = _columns(headings), dict[str, Override]()
    for number, row in rows.items():
        where = {"row": number, "file": path.name}
        texts = (row[at[role]] if role in at else "" for role in _ROLES)
        who, typed, comment, code = (printable(text).strip() for text in texts)
        strays = [comment] if typed.isdigit() and comment.isdigit() else []  # as from 12,5
        strays += [
            text
            for text, heading in zip(row, headings, strict=True)
            if text.strip() and not heading
        ]
        if strays and path.suffix.lower() == ".csv":
            raise UserError(
                "In row {row} of {file}, a comma may have cut '{text}' off a score or a comment. "
                "Write scores with a decimal point, and put comments in quotes.",
                text=strays[0],
                **where,
            )
        if not typed and not comment:
            continue
        if code and code not in key.codes.values():
            raise NotFound("Row {row} of {file} is from another assignment.", **where)
        ids = {who} if who in key.codes else known[_comparable(who)]
        if len(ids) != 1:
            raise UserError(
                "Row {row} of {file} has the id '{id}', which is not one student's in the key.",
                id=who,
                **where,
            )
        (id_,) = ids
        if code not in ("", key.codes[id_]):
            raise UserError("Row {row} of {file} is from another assignment.", **where)
        score = read_number(typed.replace(",", "."), ".")
        if typed and (score is None or "%" in typed or not 0 <= score <= len(key.steps)):
            raise UserError(
                "Row {row} of {file} has the score '{score}'. Give a number from 0 to {most}.",
                score=typed,
                most=len(key.steps),
                **where,
            )
        if overrides.setdefault(id_, Override(score, comment)) != (score, comment):
            raise UserError("Row {row} of {file} gives {id} a second override.", id=id_, **where)
    return overrides


def _table(path: Path) -> tuple[list[str], Rows]:
    """Return the headings and the rows of the file's table of overrides."""
    sheets = list(read_sheets(path))
    # A sheet that the lecturer added to the gradebook may have an id, a score and a comment too.
    ours = in_each_language(_, SHEET).values()
    for sheet in sorted(sheets, key=lambda sheet: sheet.name not in ours):
        rows = text_rows(sheet)
        for top, headings in list(rows.items())[:LONGEST_TITLE]:
            at = _columns(headings)
            # A file of one sheet may lack a score or a comment, if all its headings are known.
            others = [h for i, h in enumerate(headings) if h.strip() and i not in at.values()]
            may_lack_one = len(sheets) == 1 and all(known_columns([h]) for h in others)
            if "id" in at and len(at.keys() & {"score", "comment"}) >= 2 - may_lack_one:
                return headings, {n: row for n, row in rows.items() if n > top and row != headings}
    raise NotFound("{file} needs the headings id, score and comment.", file=path.name)


def _columns(headings: list[str]) -> dict[str, int]:
    """Return the columns of the id, score, comment and code, preferring our own headings."""
    at = known_columns(headings, "overrides")
    if ids := [column for role, column in known_columns(headings).items() if role in ID_ROLES]:
        at["id"] = ids[0]
    names = list(map(name_key, headings))
    for own in in_each_language(own_headings).values():
        ours = zip(_ROLES, map(name_key, own), strict=True)
        at |= {role: names.index(name) for role, name in ours if name in names}
    return at


def _comparable(id_: str) -> str:
    """Return the id without leading zeros, which spreadsheets drop, or a guarding apostrophe."""
    return id_.casefold().lstrip("'0")
