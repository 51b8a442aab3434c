"""The cells of a report's setup, read back into a `Setup`."""

import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, cast

from openpyxl.utils import get_column_letter

from corrreg.analysis.plan import Plan
from corrreg.analysis.proposals.categories import as_levels
from corrreg.analysis.setup import Anchor, ColumnSetup, Entries, Role, Setup
from corrreg.data.cells.area import Area
from corrreg.data.cells.ranges import MAX_ROWS
from corrreg.data.table.layout import Reason
from corrreg.errors import UserError
from corrreg.i18n import clipped
from corrreg.report.setup_format import COLUMN_ENTRIES, DASH, FORMAT, MARK, SetupRecord, labels

_ROWS = re.compile(r"(\d{1,7})(?:-(\d{1,7}))?", re.ASCII)
_NOT_TEXTS = {"yes": True, "no": False, "0": 0}
"""What these keys of the setup's words stand for."""
_ALWAYS_ANEW = ("errors", "heading_row", "missing", "order")
"""These proposals follow the data. The others stand until the user changes some choice."""


class _Cell(NamedTuple):
    text: str
    address: str


def read_block(area: Area) -> Setup:
    """The setup on a report's sheet, in this release's format or in format 2."""
    marks = (
        (top, left, cell.removeprefix(MARK))
        for top, cells in enumerate(area.rows)
        for left, cell in enumerate(cells)
        if isinstance(cell, str) and cell.startswith(MARK + "{")
    )
    try:
        top, left, text = next(marks)
        record = json.loads(text)
        if record["format"] == FORMAT:
            return _read_format_3(area, top, left, record)
        if record["format"] == 2:
            return _read_format_2(area, top, left - 3, record)
    except (StopIteration, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(
            "A part of this report's setup was deleted or overwritten. "
            "Undo that, or make a new report."
        ) from error
    raise UserError(
        "This version of corrreg cannot refresh this report. Update corrreg, or make a new report."
    )


def drops_text(setup: Setup, plan: Plan) -> bool:
    """Whether a cell for a level held some other text, which the new report would not keep."""
    typed = {column.name: column.level for column in setup.columns if column.level}
    dropped = (c for c in plan.choices.values() if c.name in typed and not c.level)
    return any(typed[c.name] not in as_levels(c.source).levels for c in dropped)


def _read_format_3(area: Area, top: int, left: int, record: SetupRecord) -> Setup:
    setup = Setup(anchors={int(row): Anchor(*found) for row, found in record["anchors"].items()})
    rows = [row for row in range(top + 1, len(area.rows)) if area.rows[row][left]]
    if len(rows) != record["rows"]:
        raise LookupError("a row of the setup is gone")
    changed: dict[tuple[Entries, str], str] = {}  # What each changed cell held before.
    for row in rows:
        written = json.loads(str(area.rows[row][left]))
        owner: Entries = setup
        if "role" in written:
            owner = ColumnSetup(_cell(area, row, left + 1).text, "unused")
            setup.columns.append(owner)
        for entry, (text, reason) in written.items():
            offset = COLUMN_ENTRIES.index(entry) if entry in COLUMN_ENTRIES else 0
            cell = _cell(area, row, left + 2 + offset)
            _enter(owner, entry, cell, record["words"].get(entry))
            if cell.text.split() != text.split():
                changed[owner, entry] = text
            elif reason:
                owner.reasons[entry] = Reason(*reason)
    setup.is_settled = record["is_answered"] and not changed
    _forget_outdated(setup, changed, record)
    return setup


def _forget_outdated(
    setup: Setup, changed: Mapping[tuple[Entries, str], str], record: SetupRecord
) -> None:
    """Clear the entries that are to be proposed anew, and note the roles that the user declined."""
    roles = {word: cast(Role, role) for role, word in record["words"]["role"].items()}
    old_roles = {c: roles[changed[c, "role"]] for c in setup.columns if (c, "role") in changed}
    has_new_outcome = any("outcome" in (old, column.role) for column, old in old_roles.items())
    # A reference level must not become an event just by staying where it was.
    outdated: set[tuple[Entries, str]] = {(column, "level") for column in old_roles}
    if has_new_outcome:
        outdated |= {(setup, "kind"), (setup, "order")}
        outdated |= {(column, "role") for column in setup.columns if column.role == "event"}
    for owner in setup, *setup.columns:
        outdated |= {(owner, e) for e in owner.reasons if e in _ALWAYS_ANEW or not setup.is_settled}
    for owner, entry in outdated - changed.keys():
        _set(owner, entry, None)
        owner.reasons.pop(entry, None)
    given_up = {*record["declined"], *old_roles.values()} - {c.role for c in setup.columns}
    setup.declined = frozenset(given_up & {"subject", "frequency", "event"})
    if has_new_outcome:
        setup.declined -= {"event"}


def _read_format_2(area: Area, top: int, left: int, record: Mapping[str, Any]) -> Setup:
    """Its rows are known by their labels, and its roles were outcome, number, category, subject."""
    anchors = {int(row): Anchor(texts) for row, texts in record["anchors"].items()}
    setup = Setup(repeats="cluster", fills=False, is_settled=True, anchors=anchors)
    lines = [[_cell(area, r, left + i) for i in range(3)] for r in range(top, len(area.rows))]
    known, lists, found = record["labels"], record["lists"], [line[0].text for line in lines]
    start = found.index(known["columns"]) + 1
    # A column may be headed like a label, so the labels are sought outside the columns' rows.
    end = len(found) - 1 - found[::-1].index(known["rows"])
    cells = {label.text: cell for label, cell, _level in [*lines[:start], *lines[end:]]}
    keys = {"is_agreement": ("no", "yes"), "is_visible_only": ("no", "yes"), "heading_row": ("0",)}
    keys["role"] = "outcome", "number", "category", "subject", "unused"
    words = {entry: dict(zip(keys[entry], lists[entry], strict=False)) for entry in keys}
    for entry in known.keys() - {"columns", "rows"}:
        _enter(setup, entry, cells[known[entry]], words.get(entry))
    if setup.rows.heading_row == record["proposed_heading_row"]:
        _set(setup, "heading_row", None)

    for name, role, level in (line for line in lines[start:end] if line[0].text):
        column = ColumnSetup(name.text, "unused", missing=(), cells={"type": role.address})
        setup.columns.append(column)
        _enter(column, "role", role, words["role"])
        _enter(column, "level", level)
        fingerprint = " ".join(f"{name.text} {level.text}".split()).encode(errors="replace")
        has_moved = (column.role == "outcome") != (name.text == record["outcome"])
        if level.text in lists["times"]:
            column.type, column.level = "duration", None
        elif has_moved and zlib.crc32(fingerprint) in record["levels"]:
            column.level = None
    outcome = next((column.name for column in setup.columns if column.role == "outcome"), None)
    if outcome != record["outcome"] and setup.kind == record["kind"]:
        setup.kind = None
    for column in setup.columns:
        if column.role in ("number", "category"):
            _set(column, "type", column.type or column.role)
            column.role = "predictor" if outcome else "screened"
    return setup


def _cell(area: Area, row: int, column: int) -> _Cell:
    cell = area.rows[row][column] if column < len(area.rows[row]) else None
    text = str(cell).upper() if isinstance(cell, bool) else str(cell or "").strip()
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        text = f"{cell:.15g}"
    return _Cell(text, f"{get_column_letter(area.left + column)}{area.top + row}")


def _enter(owner: Entries, entry: str, cell: _Cell, words: Mapping[str, str] | None = None) -> None:
    """Set the entry from its cell. `words` has the word for each value, if it allows only some."""
    if entry not in (COLUMN_ENTRIES if isinstance(owner, ColumnSetup) else labels()):
        raise LookupError(f"the setup has no entry {entry}")
    text, owner.cells[entry] = cell
    with owner.blame(entry):
        if entry in ("keep", "drop"):
            _set(owner, entry, _rows(text))
        elif entry in ("missing", "order"):
            _set(owner, entry, _items(text))
        elif entry == "heading_row" and text[:1].isdigit():
            _set(owner, entry, _rows(text)[0])
        elif text not in ("", DASH):
            _set(owner, entry, _meaning(text, words) if words else text)


def _set(owner: Entries, entry: str, value: Any) -> None:
    if isinstance(owner, Setup) and hasattr(owner.rows, entry):
        owner.rows = replace(owner.rows, **{entry: value})
    else:
        setattr(owner, entry, value)


def _meaning(text: str, words: Mapping[str, str]) -> object:
    for value, word in words.items():
        if text.casefold() in (word.casefold(), value):
            return _NOT_TEXTS.get(value, value)
    raise UserError(
        "'{text}' is not in the list. Choose one of: {choices}.",
        text=clipped(text, 40),
        choices=", ".join(words.values()),
    )


def _items(text: str) -> tuple[str, ...]:
    """The values in a list. A comma between two digits is a decimal mark."""
    parts = re.split(";" if ";" in text else r"(?<!\d),|,(?!\d)", text)
    return tuple(filter(None, map(str.strip, parts)))


def _rows(text: str) -> tuple[int, ...]:
    rows: set[int] = set()
    for part in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–:]\s*", "-", text)):
        match = _ROWS.fullmatch(part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (1, 0)
        if not first <= last <= MAX_ROWS:
            raise UserError(
                "'{text}' is not a row's number. Write rows as 7, 12-14.", text=part[:40]
            )
        rows.update(range(first, last + 1))
    return tuple(sorted(rows))
