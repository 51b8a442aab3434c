"""Read a returned workbook: whose it is, its data, and its answer cells.

Programs drop or move a workbook's defined names, and students insert rows and columns. So every
cell is found by the words beside it, which move with it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from corrreg.data.cells.numerals import number_in
from corrreg.data.cells.vocabulary import words
from corrreg.data.files import UNCALCULATED, FileSheet, read_sheets
from corrreg.errors import UserError
from corrreg.i18n import N_, _, clipped
from corrreg.teaching.homework.collect.senders import Sender
from corrreg.teaching.homework.collect.submissions import DAMAGED
from corrreg.teaching.homework.key import CODE, Caption, Key, Variant
from corrreg.teaching.homework.mark.rule import UNJUDGED, Mark, total_points
from corrreg.teaching.lessons.methods import METHODS
from corrreg.teaching.lessons.tolerances import is_close

_OPENABLE = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".zip")
_MOST_SHEETS, _MOST_ROWS, _MOST_COLUMNS, _LONGEST_ANSWER = 20, 2_000, 200, 1_000
_RECENT_DAYS = range(36_526, 73_051)  # the years 2000 to 2099, as a sheet stores them
_NOT_A_WORKBOOK = N_("This kind of file cannot be marked. Send the xlsx workbook itself.")
_UNREADABLE = N_("The file could not be read. Send the xlsx workbook again.")

_Place: TypeAlias = tuple[int, int]


@dataclass(eq=False)
class HandedFile:
    """A file that was handed in. All but its `marks` are plain values, which the record stores.

    `owner` is the id of the student whose data it holds, and `issued_to` of the one whose code it
    shows. `cells` has each answer cell that was found, and `ranks` each row's x, y and two ranks.
    Any other file has no owner. It has a `fault` for the lecturer, and `advice` for the student.
    """

    name: str
    sender: Sender | None
    owner: str = ""
    issued_to: str = ""
    cells: dict[str, float | str | None] = field(default_factory=dict)
    ranks: Sequence[Sequence[float]] = ()
    is_changed: bool = False
    fault: str = ""
    advice: str = ""
    is_damaged: bool = False
    marks: dict[str, Mark] = field(default_factory=dict)

    @property
    def score(self) -> float | None:
        """The total, or None if no answer could be judged."""
        is_judged = any(mark.reason not in ("blank", *UNJUDGED) for mark in self.marks.values())
        return total_points(self.marks) if is_judged else None

    @property
    def senders(self) -> list[str]:
        return self.sender.ids if self.sender else []

    @property
    def is_from_owner(self) -> bool:
        return not self.sender or self.owner in self.senders


class WorkbookReader:
    """Reads the workbooks of one key."""

    def __init__(self, key: Key) -> None:
        self._key = key
        self._rows, self._method = len(key.variants[0].x), METHODS[key.topic]
        self._symbols = {"x": "x", "y": "y"} | {c.key: c.symbol for c in self._method.columns}
        self._by_code = {variant.code: variant for variant in key.variants}
        self._by_data = {tuple(sorted(_issued(variant))): variant for variant in key.variants}

    def read(self, file: HandedFile, content: bytes | UserError) -> HandedFile:
        """Return the file with its answers, or with the reason why it has none."""
        sheets = _sheets(content) if isinstance(content, bytes) else []
        if isinstance(content, UserError) or (not sheets and file.name.lower().endswith(_OPENABLE)):
            fault = _.error(content) if isinstance(content, UserError) else _(DAMAGED)
            return replace(file, fault=fault, advice=_UNREADABLE, is_damaged=True)
        if not sheets:
            return replace(file, fault=_(_NOT_A_WORKBOOK), advice=_NOT_A_WORKBOOK)
        coded = [(sheet, code) for sheet in sheets for code in sheet.codes if code in self._by_code]
        found = coded or [(sheet, "") for sheet in sheets if self._owner(sheet)]
        if works := [self._work(file, sheet, code) for sheet, code in found]:
            # Some students work on a copy of the sheet.
            return max(works, key=lambda work: sum(c is not None for c in work.cells.values()))
        if any(sheet.codes for sheet in sheets):
            return replace(file, fault=_("The workbook is from another assignment."))
        return replace(file, fault=_("The file holds no student's code or data."))

    def _owner(self, sheet: "ReturnedSheet") -> Variant | None:
        return self._by_data.get(tuple(sorted(islice(sheet.numbers("xy"), self._rows))))

    def _work(self, file: HandedFile, sheet: "ReturnedSheet", code: str) -> HandedFile:
        """Return the file with the answers under this code. The data say whose work it is."""
        variant, cells = self._owner(sheet) or self._by_code[code], {}
        # The sheet may be a classmate's, in another language.
        spoken = max(self._key.captions, key=lambda name: sheet.count(self._key.captions[name]))
        for step, caption in self._key.captions[spoken].items():
            if not (place := sheet.answer_place(caption, code)):
                continue
            if step in variant.choices:
                cells[step] = _option(sheet.cell(place), self._key.options[spoken][step])
            else:
                is_date = sheet.is_date(place, variant.answers[step])
                cells[step] = "(date)" if is_date else sheet.cell(place)
        for key, total in self._method.totals.items():
            # A sum in the table's Σ row need not be written again.
            if cells.get(total.key, "lost") is None:
                cells[total.key] = sheet.total(self._symbols[key])
        return replace(
            file,
            owner=variant.student.id,
            issued_to=self._by_code.get(code, variant).student.id,
            cells=cells,
            ranks=list(islice(sheet.numbers("xyab"), self._rows)),
            is_changed=bool(Counter(_issued(variant)) - Counter(sheet.numbers("xy"))),
        )


class ReturnedSheet:
    """A sheet's filled cells, with an index of where each text stands."""

    def __init__(self, sheet: FileSheet) -> None:
        area = sheet.area
        self._rows: defaultdict[int, dict[int, object]] = defaultdict(dict)
        self._places: defaultdict[str, list[_Place]] = defaultdict(list)
        for row, cells in enumerate(area.rows[:_MOST_ROWS], area.top):
            for column, cell in enumerate(cells[:_MOST_COLUMNS], area.left):
                if isinstance(cell, str):
                    if text := _tidy(cell):
                        self._rows[row][column] = text
                        self._places[text].append((row, column))
                elif cell is not None:
                    self._rows[row][column] = area.decode(cell) if area.decode else cell
        self._formats = sheet.facts.formats
        self.codes = {text: at[0][1] for text, at in self._places.items() if CODE.fullmatch(text)}

    def numbers(self, headings: str) -> Iterator[tuple[float, ...]]:
        """Yield each row that has numbers under all of these one-letter headings."""
        columns = [dict(reversed(self._places[heading])) for heading in headings]
        if tops := set(columns[0]).intersection(*columns):
            top = min(tops)
            for row in sorted(row for row in self._rows if row > top):
                found = [_number(self._rows[row].get(column[top])) for column in columns]
                if None not in found:
                    yield tuple(_comparable(number or 0) for number in found)

    def total(self, heading: str) -> float | None:
        """Return the number in the table's Σ row under a heading, if there is one."""
        rows, columns = self._places["Σ"], self._places[_tidy(heading)]
        return _number(self._rows[rows[0][0]].get(columns[0][1])) if rows and columns else None

    def count(self, captions: Mapping[str, Caption]) -> int:
        """Return how many of these captions' titles are on the sheet."""
        return sum(bool(self._places[_tidy(caption.title)]) for caption in captions.values())

    def answer_place(self, caption: Caption, code: str) -> _Place | None:
        """Return the cell in a label's row that is under the code, or else the first filled one."""
        if not (label := self._label(caption)):
            return None
        (row, left), column = label, self.codes.get(code)
        beside = {c: cell for c, cell in self._rows[row].items() if c > left}
        # A practice workbook has a formula of its own beside each answer.
        moved = (c for c, cell in beside.items() if cell != UNCALCULATED)
        return row, column if column in beside else next(moved, 0)

    def cell(self, place: _Place) -> float | str | None:
        """Return a cell's number or text. An error is given by its code."""
        cell = self._rows[place[0]].get(place[1])
        return cell if isinstance(cell, float | None) else clipped(str(cell), _LONGEST_ANSWER)

    def is_date(self, place: _Place, right: float) -> bool:
        """Whether a typed 12.3 became a date. A date's format alone is not enough to tell."""
        value = self.cell(place)
        if not isinstance(value, float) or not value.is_integer():
            return False
        row, column = place
        is_dated = any(row in rows for rows in self._formats.get(("date", column), ()))
        return is_dated and int(value) in _RECENT_DAYS and not is_close(value, right, exact=True)

    def _label(self, caption: Caption) -> _Place | None:
        """Return a label's place. A student's notes may repeat it, or be typed over it."""
        titles, labels = (self._places[_tidy(text)] for text in (caption.title, caption.label))
        if not titles:
            return labels[-1] if labels else None
        top, left = titles[0][0] + caption.rows, titles[0][1]
        # In format 2, nothing can come between a title and its label.
        rows = range(top, _MOST_ROWS if caption.rows else top + 1)
        near = ((row, column) for row, column in labels if row in rows and column >= left)
        is_typed_over = any(column > left for column in self._rows[top])
        return next(near, (top, left) if is_typed_over else None)


def _sheets(content: bytes) -> list[ReturnedSheet]:
    """Return a workbook's sheets, or none if the content is damaged or is another kind of file."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        (copy := Path(scratch, "workbook")).write_bytes(content)
        try:
            return [ReturnedSheet(sheet) for sheet in islice(read_sheets(copy), _MOST_SHEETS)]
        except Exception:  # No file may stop the marking.
            return []


def _option(cell: float | str | None, options: Mapping[str, str]) -> float | str | None:
    """Return the name of the option that was chosen, or typed in full or up to its bracket."""
    typed = words(cell) if isinstance(cell, str) else None
    for name, text in options.items():
        if typed in (words(text), words(text.partition("(")[0])):
            return name
    return cell


def _number(cell: object) -> float | None:
    number = number_in(cell) if isinstance(cell, str) else cell
    return number if isinstance(number, int | float) else None


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _issued(variant: Variant) -> list[tuple[float, ...]]:
    return [(_comparable(x), _comparable(y)) for x, y in zip(variant.x, variant.y, strict=True)]


def _comparable(value: float) -> float:
    """Return the value to 12 digits, since programs differ in how many they save."""
    return float(f"{value:.12g}")
