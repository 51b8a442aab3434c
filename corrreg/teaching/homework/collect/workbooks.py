"""Read a returned workbook: whose it is, its data, and its answer cells.

Programs drop or move a workbook's defined names, and students insert rows and columns. So every
cell is found by the words beside it, which move with it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from corrreg.data.cells.numerals import read_number
from corrreg.data.files import UNCALCULATED, FileSheet, read_sheets
from corrreg.data.files.workbook import is_workbook
from corrreg.data.table.words import words
from corrreg.errors import CellError, UserError
from corrreg.i18n import N_, Translator, clipped
from corrreg.teaching.homework.collect.senders import Sender
from corrreg.teaching.homework.key import CODE, Caption, Key, Variant
from corrreg.teaching.lessons.methods import METHODS
from corrreg.teaching.lessons.tolerances import is_close

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_MOST_SHEETS, _MOST_ROWS, _MOST_COLUMNS, _LONGEST_ANSWER = 20, 2_000, 200, 1_000
_RECENT_DAYS = range(36_526, 73_051)  # the years 2000 to 2099, as a sheet stores them
_NOT_A_WORKBOOK = N_("This kind of file cannot be marked. Send the xlsx workbook itself.")
_UNREADABLE = N_("The file could not be read. Send the xlsx workbook again.")

_Place: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class HandedFile:
    """A file that was handed in, in plain values that can be stored.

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

    @property
    def senders(self) -> list[str]:
        return self.sender.ids if self.sender else []

    @property
    def is_from_owner(self) -> bool:
        return not self.sender or self.owner in self.senders


class WorkbookReader:
    """Reads the workbooks of one key. It copies each file to the `scratch` folder to open it."""

    def __init__(self, key: Key, scratch: Path, _: Translator) -> None:
        self._key, self._scratch, self._translator = key, scratch, _
        self._rows, self._method = len(key.variants[0].x), METHODS[key.topic]
        self._symbols = {"x": "x", "y": "y"} | {c.key: c.symbol for c in self._method.columns}
        self._by_code = {variant.code: variant for variant in key.variants}
        self._by_data = {tuple(sorted(_issued(variant))): variant for variant in key.variants}

    def read(self, file: HandedFile, content: bytes | UserError) -> HandedFile:
        """Return the file with its answers, or with the reason why it has none."""
        _, shown = self._translator, PurePosixPath(file.name)
        damaged = replace(file, advice=_UNREADABLE, is_damaged=True)
        if isinstance(content, UserError):
            return replace(damaged, fault=_.error(content))
        suffix = shown.suffix.lower()
        copy = self._scratch / f"file{suffix if suffix in _WORKBOOKS else ''}"
        copy.unlink(missing_ok=True)  # Overwriting a file makes some systems wait for the disk.
        copy.write_bytes(content)
        try:
            found = read_sheets(copy) if is_workbook(copy) else iter(())
            sheets = [ReturnedSheet(sheet) for sheet in islice(found, _MOST_SHEETS)]
        except KeyboardInterrupt:
            raise
        except BaseException:  # No file may stop the marking, and a Rust panic is no Exception.
            sheets = []
        if sheets:
            return self._identify(file, sheets)
        if suffix in (*_WORKBOOKS, ".zip"):
            return replace(damaged, fault=_("The file is damaged, or is protected by a password."))
        return replace(file, fault=_(_NOT_A_WORKBOOK), advice=_NOT_A_WORKBOOK)

    def _identify(self, file: HandedFile, sheets: Sequence["ReturnedSheet"]) -> HandedFile:
        _ = self._translator
        coded = [
            self._work(file, sheet, self._owner(sheet) or issued_to, issued_to, column)
            for sheet in sheets
            for code, column in sheet.codes.items()
            if (issued_to := self._by_code.get(code))
        ]
        works = coded or [self._work(file, s, v, v, None) for s in sheets if (v := self._owner(s))]
        if works:
            # Some students work on a copy of the sheet.
            return max(works, key=lambda work: sum(c is not None for c in work.cells.values()))
        if any(sheet.codes for sheet in sheets):
            return replace(file, fault=_("The workbook is from another assignment."))
        return replace(file, fault=_("The file holds no student's code or data."))

    def _owner(self, sheet: "ReturnedSheet") -> Variant | None:
        return self._by_data.get(tuple(sorted(islice(sheet.numbers("xy"), self._rows))))

    def _work(
        self,
        file: HandedFile,
        sheet: "ReturnedSheet",
        variant: Variant,
        issued_to: Variant,
        column: int | None,
    ) -> HandedFile:
        # The sheet may be a classmate's, in another language.
        spoken = max(self._key.captions, key=lambda name: sheet.count(self._key.captions[name]))
        cells = {}
        for step, place in sheet.answers(self._key.captions[spoken], column).items():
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
            issued_to=issued_to.student.id,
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
        self._decimal_mark = area.decimal_mark
        self._formats = sheet.facts.formats
        self.codes = {text: at[0][1] for text, at in self._places.items() if CODE.fullmatch(text)}

    def numbers(self, headings: str) -> Iterator[tuple[float, ...]]:
        """Yield each row that has numbers under all of these one-letter headings."""
        columns = [dict(reversed(self._places[heading])) for heading in headings]
        if tops := set(columns[0]).intersection(*columns):
            top = min(tops)
            for row in sorted(row for row in self._rows if row > top):
                found = [self._number(self._rows[row].get(column[top])) for column in columns]
                if None not in found:
                    yield tuple(_comparable(number or 0) for number in found)

    def total(self, heading: str) -> float | None:
        """Return the number in the table's Σ row under a heading, if there is one."""
        rows, columns = self._places["Σ"], self._places[_tidy(heading)]
        return self._number(self._rows[rows[0][0]].get(columns[0][1])) if rows and columns else None

    def count(self, captions: Mapping[str, Caption]) -> int:
        """Return how many of these captions' titles are on the sheet."""
        return sum(bool(self._places[_tidy(caption.title)]) for caption in captions.values())

    def answers(self, captions: Mapping[str, Caption], column: int | None) -> dict[str, _Place]:
        """Return the place of each answer whose caption is found, by default in `column`."""
        found = {}
        for step, caption in captions.items():
            if place := self._label(caption):
                row, left = place
                beside = {c: cell for c, cell in self._rows[row].items() if c > left}
                # A practice workbook has a formula of its own beside each answer.
                moved = (c for c, cell in beside.items() if cell != UNCALCULATED)
                found[step] = row, column if column in beside else next(moved, 0)
        return found

    def cell(self, place: _Place) -> float | str | None:
        """Return a cell's number or text. An error is given by its code."""
        cell = self._rows[place[0]].get(place[1])
        if cell is None or isinstance(cell, float):
            return cell
        return cell.code if isinstance(cell, CellError) else clipped(str(cell), _LONGEST_ANSWER)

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

    def _number(self, cell: object) -> float | None:
        if isinstance(cell, str):
            marks = self._decimal_mark or ".,"
            return next((n for m in marks if (n := read_number(cell, m)) is not None), None)
        return cell if isinstance(cell, int | float) else None


def _option(cell: float | str | None, options: Mapping[str, str]) -> float | str | None:
    """Return the name of the option that was chosen, or typed in full or up to its bracket."""
    typed = words(cell) if isinstance(cell, str) else None
    for name, text in options.items():
        if typed in (words(text), words(text.partition("(")[0])):
            return name
    return cell


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _issued(variant: Variant) -> list[tuple[float, ...]]:
    return [(_comparable(x), _comparable(y)) for x, y in zip(variant.x, variant.y, strict=True)]


def _comparable(value: float) -> float:
    """Return the value to 12 digits, since programs differ in how many they save."""
    return float(f"{value:.12g}")
