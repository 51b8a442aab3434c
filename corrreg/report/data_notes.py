"""Notes and warnings on what was proposed or left out, as far as it touches the question."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from corrreg.analysis.plan import Choice, Plan
from corrreg.analysis.proposals.candidates import SPARSE, TICKS
from corrreg.analysis.proposals.categories import CODES, EVENT_RARER
from corrreg.analysis.proposals.counts import possible_counts
from corrreg.analysis.proposals.follow_up import is_follow_up
from corrreg.analysis.proposals.subjects import (
    HAS_VISITS,
    RECURS,
    UNIT,
    identifiers,
    propose_subject,
)
from corrreg.analysis.roles import COUNTS, MISSING_CODE
from corrreg.analysis.settling import FEW_EVENTS
from corrreg.analysis.setup import FITTED, VARIABLES
from corrreg.data.cells.columns import merged_spellings
from corrreg.data.table.layout import Reason
from corrreg.data.table.non_data_rows import ONLY_WORDS
from corrreg.i18n import N_, _, shortened
from corrreg.report import advice
from corrreg.report.value_warnings import value_warnings
from corrreg.stats.variables import Mask
from corrreg.text.figures import joined, quoted, some

_MOST_LISTED = 3
_REPEATED_SHARE = 0.1
_NOTES = {
    MISSING_CODE: N_("In {name}, {codes} is taken as missing."),
    EVENT_RARER: N_("The values do not show the event, so it is taken to be {level}."),
    RECURS: N_("Rows with the same {name} are taken to be from one subject."),
    HAS_VISITS: N_("Rows with the same {name} are taken to be from one subject."),
    UNIT: N_("Rows are grouped by {name}, as the predictor never varies within it."),
    COUNTS: N_("Each row stands for the number of cases in {name}."),
}
"""What the findings say of a column that has a proposal with that reason."""


def data_warnings(plan: Plan, used: Mask) -> list[str]:
    """What is in doubt about the values, the rows and the columns. `used` marks the cases."""
    return [
        *_unused_counts(plan, used),
        *value_warnings(plan, used),
        *_row_warnings(plan, used),
        *_repeats(plan, used),
        *_column_warnings(plan),
    ]


def data_notes(plan: Plan) -> list[str]:
    """One short sentence for each proposal that changed the answer."""
    layout, notes = plan.table.layout, []
    if plan.separation and "groups" in plan.separation.facts:
        note = N_("Firth's method is used, as {y} is {value} in every row with {groups}.")
        notes.append(_(note, **plan.separation.facts))
    elif plan.separation:
        names = some([quoted(name) for name in plan.separation.names])
        notes.append(
            _("Firth's method is used, as the outcome is separated by {names}.", names=names)
        )
    elif plan.setup.reasons.get("kind") == FEW_EVENTS:
        notes.append(_("Firth's method is used, as the events are few."))
    if plan.outcome and plan.has_model and not plan.only("event") and is_follow_up(plan.outcome):
        name = quoted(plan.outcome.name)
        notes.append(_("{name} is taken as fully observed, with no censoring.", name=name))
        notes.append(advice.name_event(plan))
    for choice in plan.having(*FITTED) + ([] if plan.outcome else plan.having("screened")):
        if choice.role != "subject" or plan.subject:
            notes += _column_notes(plan, choice)
    if layout.headings.row is None:
        notes.append(_("There are no headings, so the first row counts as data."))
    skipped = {row: why for row, why in layout.left_out.items() if row not in plan.setup.rows.drop}
    sure = _by_reason({row: why for row, why in skipped.items() if why.is_sure})
    return notes + [_rows_left_out(rows, why) for why, rows in sure.items()]


def filter_note(plan: Plan) -> str:
    """For the subtitle: whether rows that are out of sight count. It is empty if there are none."""
    rows, facts = plan.table.layout.rows, plan.table.selection.facts
    if count := len(plan.table.layout.filtered):
        return _.plural(
            "Only the rows that the filter shows: {n} is left out",
            "Only the rows that the filter shows: {n} are left out",
            count,
        )
    if any(row in rows for row in facts.hidden_rows):
        return _("All rows, including the hidden or filtered ones")
    return ""


def _column_notes(plan: Plan, choice: Choice) -> Iterator[str]:
    name, reasons = quoted(choice.column.name), choice.reasons.values()
    for reason, note in _NOTES.items():
        if reason in reasons:
            yield _(note, name=name, codes=_.join(choice.missing or ()), level=choice.level)
    if CODES in reasons and choice.role == "predictor":
        yield _("The codes in {name} are taken as groups.", name=name)
        yield advice.make_number(plan, choice.column.name)
    if plan.rank_order(choice):
        order = "; ".join(f"{level} = {n}" for n, level in enumerate(choice.column.levels, 1))
        yield _("{name} is ranked in this order: {order}.", name=name, order=order)
    if choice.is_filled:
        yield _("Each subject's one value of {name} counts in all their rows.", name=name)
    if choice.role != "subject" and (merged := merged_spellings(choice.column)):
        spellings = shortened([" = ".join(same) for same in merged.values()], _MOST_LISTED)
        yield _("In {name}, these are read as one: {spellings}.", name=name, spellings=spellings)


def _unused_counts(plan: Plan, used: Mask) -> Iterator[str]:
    """Warn of a table of counts in which each cell is taken for one case."""
    has_frequency = plan.only("frequency") or "frequency" in plan.setup.declined
    if not plan.has_model or plan.has_rates or has_frequency:
        return
    if counts := possible_counts(plan, used):
        finding = _(
            "The rows look like the cells of a table, but each was counted as one case. "
            "If {name} holds the numbers of cases, these results are wrong.",
            name=quoted(counts[0].name),
        )
        yield joined(finding, advice.give_role(plan, counts[0].name, "frequency"))


def _row_warnings(plan: Plan, used: Mask) -> Iterator[str]:
    layout = plan.table.layout
    if not layout.headings.reason.is_sure:
        yield joined(
            _("Row {row} holds figures, and is taken for the headings.", row=layout.headings.row),
            advice.choose(plan, "heading_row", "0"),
        )
    unsure = {row: reason for row, reason in layout.left_out.items() if not reason.is_sure}
    for reason, rows in _by_reason(unsure).items():
        remedy = advice.keep_row(plan)
        if reason == ONLY_WORDS:
            remedy = advice.choose(plan, "heading_row", rows[-1])
        yield joined(_rows_left_out(rows, reason), remedy)
    kept = {row: why for row, why in layout.doubtful.items() if used[row - layout.rows.start]}
    for reason, rows in _by_reason(kept).items():
        finding = _.plural(
            "Row {rows} counts as a case, but may be none ({reason}).",
            "Rows {rows} count as cases, but may be none ({reason}).",
            len(rows),
            rows=some(rows),
            reason=_clause(reason),
        )
        yield joined(finding, advice.leave_out_row(plan))


def _repeats(plan: Plan, used: Mask) -> Iterator[str]:
    """Warn of rows from one subject that the analysis takes for independent."""
    is_allowed_for = plan.subject and not plan.is_correlation
    if is_allowed_for or plan.only("frequency") or "subject" in plan.setup.declined:
        return
    spare = plan.columns_of("subject", "unused")
    proposed = propose_subject(spare, plan.table.columns)
    column = plan.subject or (proposed[0] if proposed else next(iter(identifiers(spare)), None))
    if column is None:
        return
    known = column.values[used & column.filled]
    if (distinct := np.unique(known).size) < (1 - _REPEATED_SHARE) * known.size:
        finding = _(
            "{name} repeats (rows: {rows}; different values: {distinct}). Rows from one subject "
            "are not independent, so the intervals may be too narrow and the p-values too small.",
            name=quoted(column.name),
            distinct=_.count(distinct),
            rows=_.count(known.size),
        )
        remedy = _("Use one row for each subject.")
        if not plan.is_correlation and "cluster" in plan.kind.special_terms:
            remedy = advice.give_role(plan, column.name, "subject")
        yield joined(finding, remedy)


def _column_warnings(plan: Plan) -> Iterator[str]:
    if not plan.setup.cells:  # On Refresh, the setup has shown these reasons already.
        reasons = {c.name: c.reasons.get("role") for c in plan.having("unused")}
        unsure = {name: why for name, why in reasons.items() if why and not why.is_sure}
        for why, found in _by_reason(unsure).items():
            if why == SPARSE and plan.outcome:
                continue
            names = some([quoted(name) for name in found])
            finding = _("Columns left out: {names}.", names=f"{names} ({_clause(why)})")
            remedy = _("To use a column of ticks, fill in its empty cells.")
            remedy = remedy if why == TICKS else advice.choose_columns(plan)
            yield joined(finding, remedy)
    for choice in plan.having("outcome", *VARIABLES):
        if choice.column.type.content == "night" and choice.type == "number":
            finding = _(
                "The times in {name} cross midnight, so those after it count as later: "
                "1:00 is 25:00.",
                name=quoted(choice.column.name),
            )
            remedy = _("If they are durations, choose that type in the setup.")
            if plan.setup.is_command:
                remedy = _("If they are durations, give --as-stored.")
            yield joined(finding, remedy)


def _by_reason(reasons: Mapping[int, Reason] | Mapping[str, Reason]) -> dict[Reason, list[str]]:
    found = defaultdict(list)
    for key, reason in reasons.items():
        found[reason].append(str(key))
    return found


def _rows_left_out(rows: list[str], reason: Reason) -> str:
    return _.plural(
        "Row {rows} is left out ({reason}).",
        "Rows {rows} are left out ({reason}).",
        len(rows),
        rows=some(rows),
        reason=_clause(reason),
    )


def _clause(reason: Reason) -> str:
    text = _(reason.text)
    return text[0].lower() + text[1:].removesuffix(".")
