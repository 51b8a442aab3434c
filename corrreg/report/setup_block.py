"""A report's setup, as cells with drop-down lists that also show what was read."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import wrap

import numpy as np

from corrreg.analysis.moved_rows import anchors
from corrreg.analysis.plan import Choice, Plan
from corrreg.analysis.proposals.follow_up import may_be_status
from corrreg.analysis.setup import FITTED, NO_REASON, VARIABLES, Entries
from corrreg.data.cells.columns import merged_spellings
from corrreg.data.cells.detection_limits import detection_limits
from corrreg.data.table.table import TableColumn
from corrreg.document.form import Field, Form
from corrreg.i18n import _, clipped, shortened
from corrreg.report.setup_format import (
    COLUMN_ENTRIES,
    DASH,
    FORMAT,
    MARK,
    SetupRecord,
    extra_terms,
    labels,
    words,
)
from corrreg.stats.models.design import MAX_LEVELS
from corrreg.stats.variables import extremes

_ERRORS = {"hc3": "robust", "classic": "classic"}
_WIDTH = 5
_NOTE_LENGTH = 82
_NOTE_LENGTH_BESIDE = 28
_MOST_LEVELS_SHOWN = 8
_MOST_SUBGROUPS = 12
_HEADING_ROWS_OFFERED = 8


def setup_block(plan: Plan, mistake: object = None) -> Form:
    """The question's columns come first, so that they are on the first screen of any table.

    `mistake` is given after a failure. It is the error's fact of that name, or else empty.
    """
    form = _Form(plan, mistake)
    how = _("Change a yellow cell, then press Refresh.")
    form.note(_("To change these, use the command's options.") if plan.setup.is_command else how)
    form.columns(plan.having(*FITTED, "describe"), _("Column"))
    form.heading(_("The analysis"))
    if plan.has_model:
        form.model()
    form.analysis()
    if plan.outcome:
        form.columns(plan.having("screened", "unused", None), _("Other columns"))
    else:
        form.columns(plan.having("screened"), _("Correlated"))
        form.columns(plan.having("unused", None), _("Other columns"))
    form.heading(_("The rows"))
    form.row_choices()
    record = SetupRecord(
        format=FORMAT,
        words=form.words,
        rows=sum(row[0].role == "record" for row in form.rows),
        is_answered=mistake is None,
        declined=sorted(plan.setup.declined),
        anchors=anchors(plan),
    )
    title = [Field(MARK + _json(record), "record"), Field(_("Setup"), "title", span=_WIDTH)]
    return [title, *form.rows]


class _Form:
    """The rows of the setup, as they are written."""

    def __init__(self, plan: Plan, mistake: object) -> None:
        self.plan, self.mistake = plan, mistake
        self.words = words(has_outcome=plan.outcome is not None)
        self.rows: list[list[Field]] = []

    def heading(self, text: str) -> None:
        self.rows.append([Field(None), Field(text, "heading", span=_WIDTH)])

    def note(self, text: str) -> None:
        lines = wrap(text, _NOTE_LENGTH)
        self.rows += [[Field(None), Field(line, "note", span=_WIDTH)] for line in lines]

    def columns(self, choices: Sequence[Choice], title: str) -> None:
        if choices:
            titles = (title, _("Role"), _("Type"), _("Reference or event"), _("Means missing"))
            self.rows.append([Field(None), *(Field(text, "heading") for text in titles)])
        for choice in choices:
            inputs = {"role": self._input(choice, "role", choice.role or "unused")}
            facts = [_(why.text) for why in dict.fromkeys(choice.reasons.values()) if why.text]
            if choice.role not in (None, "unused"):
                inputs |= self._readings(choice)
                facts[:0] = _what_was_read(self.plan, choice)
            self._add(choice, inputs, " ".join(facts), is_proposed=choice.role is None)

    def model(self) -> None:
        plan, setup = self.plan, self.plan.setup
        why = setup.reasons.get("kind", NO_REASON)
        self._entry("kind", setup.kind, why.text and _(why.text))
        if plan.kind.response == "ordered":
            note = _("Lowest first, such as: none; mild; severe.")
            self._entry("order", "; ".join(setup.order or ()), note)
        if setup.repeats:
            self._entry("repeats", setup.repeats)
        if plan.has_choice_of_errors and (setup.errors or self.mistake is None):
            errors = setup.errors or ("robust" if plan.is_screening else _ERRORS[plan.fit.errors])
            self._entry("errors", errors, _("Robust allows unequal SDs."), not setup.errors)
        self._entry("terms", extra_terms(plan.terms), _("Such as age^2 or sex * age."))

    def analysis(self) -> None:
        """Only the choices that apply. Others come with the roles that they need."""
        plan, setup = self.plan, self.plan.setup
        if not setup.fills or any(choice.is_filled for choice in plan.having(*VARIABLES)):
            self._entry("fills", "yes" if setup.fills else "no")
        numbers = [column for column in plan.columns_of("predictor") if not column.levels]
        has_numbers = plan.kind.is_least_squares and bool(numbers)
        is_pair = has_numbers and len(plan.variables) == 1
        if not setup.is_agreement:
            groups = [column.name for column in plan.table.columns if _may_be_subgroups(column)]
            note = _(
                "Tests if the effect differs between them. To compare arms, make arm the predictor."
            )
            self._entry("by", setup.by or DASH, note, choices=[DASH, *groups])
            if not plan.outcome or (not setup.repeats and (is_pair or (has_numbers and setup.by))):
                self._entry("method", plan.method)
        if not plan.has_model or is_pair:
            note = _("Of two methods of measuring.")
            self._entry("is_agreement", "yes" if setup.is_agreement else "no", note)

    def row_choices(self) -> None:
        chosen, table = self.plan.setup.rows, self.plan.table
        layout, rows = table.layout, table.grid.rows
        offered = range(rows.start, min(table.first_row + _HEADING_ROWS_OFFERED, rows.stop - 1))
        self._entry(
            "heading_row",
            str(layout.headings.row or 0),
            _(layout.headings.reason.text),
            is_proposed=chosen.heading_row is None,
            choices=[*self.words["heading_row"].values(), *map(str, offered)],
        )
        skipped = clipped(_row_list([row for row in layout.left_out if row not in chosen.drop]))
        note = skipped and _("Skipped as not data: {rows}.", rows=skipped)
        self._entry("keep", _row_list(chosen.keep), note)
        doubtful = clipped(_row_list(list(layout.doubtful)))
        note = doubtful and _("Doubtful, but kept: {rows}.", rows=doubtful)
        self._entry("drop", _row_list(chosen.drop), note or _("Such as 7, 12-14."))
        self._entry("is_visible_only", "yes" if chosen.is_visible_only else "no")

    def _readings(self, choice: Choice) -> dict[str, Field]:
        """The inputs that say how a used column is read."""
        column, inputs = choice.column, {}
        is_night = column.type.content == "night"
        if choice.role in VARIABLES or (is_night and choice.role == "outcome"):
            types = [w for key, w in self.words["type"].items() if is_night or key != "duration"]
            inputs["type"] = self._input(choice, "type", choice.type, types)
        is_asked = self.mistake == (choice.name, "level")
        if choice.level or is_asked or (choice.role == "event" and may_be_status(column)):
            inputs["level"] = self._input(choice, "level", choice.level, column.levels[:MAX_LEVELS])
        inputs["missing"] = self._input(choice, "missing", "; ".join(choice.missing or ()))
        return inputs

    def _input(
        self, owner: Entries, entry: str, value: str | None, choices: Sequence[str] = ()
    ) -> Field:
        known = self.words.get(entry, {})
        return Field(
            known.get(value or "", value or ""),
            "mistake" if self.mistake == (owner.name, entry) else "input",
            tuple(choices or known.values()),
            is_open=entry in ("kind", "level", "by", "heading_row"),
            span=1 if owner.name else 2,
        )

    def _entry(
        self,
        entry: str,
        value: str | None,
        note: str = "",
        is_proposed: bool = False,
        choices: Sequence[str] = (),
    ) -> None:
        setup = self.plan.setup
        self._add(setup, {entry: self._input(setup, entry, value, choices)}, note, is_proposed)

    def _add(self, owner: Entries, inputs: dict[str, Field], note: str, is_proposed: bool) -> None:
        """Add a row of inputs. Its note stands beside them if it fits, and otherwise below."""
        unexplained = NO_REASON if is_proposed else None
        record = {e: (one.value, owner.reasons.get(e, unexplained)) for e, one in inputs.items()}
        label = owner.name or labels()[next(iter(inputs))]
        fields = list(inputs.values())
        if len(inputs) > 1:
            fields = [inputs.get(entry, Field(None)) for entry in COLUMN_ENTRIES]
        room = _WIDTH - 1 - sum(field.span for field in fields)
        is_beside = room > 0 and len(note) <= _NOTE_LENGTH_BESIDE
        beside = [Field(note, "note", span=room)] if is_beside and note else []
        self.rows.append([Field(_json(record), "record"), Field(label), *fields, *beside])
        self.note("" if is_beside else note)


def _what_was_read(plan: Plan, choice: Choice) -> Iterator[str]:
    """How many values and gaps, then the range or the levels' counts. Subjects are only counted."""
    column = choice.column
    values = column.values[column.filled]
    gaps = int(np.sum(plan.table.is_case & ~column.filled)) - len(column.faults)
    yield _("n = {n}, missing {gaps}.", n=_.count(values.size), gaps=_.count(gaps))
    if column.faults:
        yield _("Unreadable: {n}.", n=_.count(len(column.faults)))
    if choice.role == "subject":
        yield _("Subjects: {n}.", n=_.count(column.distinct.size))
    elif column.levels:
        counts = np.bincount(values.astype(np.intp), minlength=len(column.levels)).tolist()
        pairs = zip(column.levels, counts, strict=True)
        levels = [f"{clipped(level, 30)} ({_.count(n)})" for level, n in pairs]
        yield _("Levels: {levels}.", levels=shortened(levels, _MOST_LEVELS_SHOWN, 50))
        if spellings := [" = ".join(same) for same in merged_spellings(column).values()]:
            yield _("Read as one: {spellings}.", spellings=shortened(spellings, _MOST_LEVELS_SHOWN))
    elif values.size:
        limits = {limit.value: limit.text for limit in detection_limits(column)}
        low, high = (column.shown(v) or limits.get(v) or _.number(v, 5) for v in extremes(values))
        yield _("From {low} to {high}.", low=low, high=high)
    if choice.is_filled:
        yield _("Each subject's one value fills their other rows.")


def _may_be_subgroups(column: TableColumn) -> bool:
    first = column.values[column.filled][:1000]
    return not column.is_date and 1 < np.unique(first).size <= min(_MOST_SUBGROUPS, first.size / 2)


def _row_list(rows: Sequence[int]) -> str:
    """The rows as a user writes them, such as `7, 12-14`."""
    places = groupby(enumerate(sorted(rows)), lambda at: at[1] - at[0])
    runs = ([row for _place, row in run] for _gap, run in places)
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _json(record: object) -> str:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))
