"""Roles for the columns that the user has not named, each with its reason."""

from collections.abc import Sequence

from corrreg.analysis.plan import Choice, Plan
from corrreg.analysis.proposals.candidates import SPARSE, WORDS, suitable, why_unsuitable
from corrreg.analysis.proposals.counts import headed_counts
from corrreg.analysis.proposals.follow_up import is_follow_up, status_columns
from corrreg.analysis.proposals.subjects import UNIT, propose_subject, propose_unit
from corrreg.analysis.setup import NO_REASON, VARIABLES, Role
from corrreg.data.cells.columns import as_clusters
from corrreg.data.cells.detection_limits import with_limits_ranked
from corrreg.data.table.layout import Reason
from corrreg.data.table.missing import (
    fill_within_subjects,
    propose_missing,
    rows_holding,
    with_missing,
)
from corrreg.data.table.table import TableColumn, transposed
from corrreg.errors import UserError
from corrreg.i18n import N_, shortened

STATUS = Reason(N_("It says whether the time ended in the event."))
COUNTS = Reason(N_("Each row stands for this many cases."), is_sure=False)
MISSING_CODE = Reason(N_("The values listed look like codes for missing."), is_sure=False)


def propose_roles(plan: Plan) -> None:
    """Give every column its role, and read the used ones with their missing values as gaps."""
    for outcome in plan.having("outcome"):
        _read_gaps(plan, outcome)
    if plan.has_model and _is_open(plan, "frequency") and (counts := headed_counts(plan)):
        _give(plan, counts, "frequency", COUNTS)
    if _is_open(plan, "subject"):
        _propose_subject(plan)
    if subject := plan.only("subject"):
        subject.column = as_clusters(subject.column)
    if subject and plan.setup.fills:
        for choice in plan.having(*VARIABLES, None):
            if filled := fill_within_subjects(choice.column, subject.column):
                choice.column, choice.is_filled = filled, True
    if plan.has_model and _is_open(plan, "event"):
        _propose_event(plan)
    _release_leftovers(plan)
    if not (plan.named or plan.setup.is_settled):
        _propose_screened(plan)
    for choice in plan.having(*VARIABLES, "event", "exposure", "frequency", "subject"):
        _read_gaps(plan, choice)
    for choice in plan.having(None):
        choice.propose("role", "unused")
    if plan.has_model and _is_open(plan, "subject"):
        spare = [c.column for c in plan.having("unused", "screened") if "role" in c.reasons]
        if unit := propose_unit(spare, plan.predictors):
            _give(plan, unit, "subject", UNIT)
    if plan.outcome and len(screened := plan.having("screened")) == 1:
        screened[0].role = "predictor"
        screened[0].reasons.pop("role", None)


def _is_open(plan: Plan, role: Role) -> bool:
    """Whether a column may be proposed for that role. Counts have no subject or event."""
    rivals: dict[Role, Role] = {"subject": "frequency", "event": "exposure"}
    is_taken = plan.having(role, rivals.get(role, role))
    return not (plan.setup.is_settled or role in plan.setup.declined or is_taken)


def _give(plan: Plan, column: TableColumn, role: Role, why: Reason = NO_REASON) -> None:
    choice = plan.choices[column.index]
    choice.role, choice.reasons["role"] = role, why


def _read_gaps(plan: Plan, choice: Choice) -> None:
    codes: tuple[str, ...] = ()
    if choice.role in ("outcome", "event", *VARIABLES):
        codes = propose_missing(choice.column, is_outcome=choice.role not in VARIABLES)
    choice.propose("missing", codes, MISSING_CODE if codes else NO_REASON)
    # Patient 99, or a cell with 99 cases, is not what a code for every column means.
    everywhere = () if choice.role in ("subject", "frequency") else plan.setup.missing
    shared = [value for value in everywhere if rows_holding(choice.source, [value]).any()]
    choice.missing = tuple(dict.fromkeys([*(choice.missing or ()), *shared]))
    _mark_missing(plan, choice, choice.missing)
    if shared and not codes:
        choice.reasons.pop("missing", None)


def _mark_missing(plan: Plan, choice: Choice, values: Sequence[str]) -> None:
    choice.column = with_missing(plan.table, choice.column, values)
    # In rank correlations, a value such as `<1` has a rank although it is no number.
    if plan.method != "pearson" and plan.is_correlation:
        choice.column = with_limits_ranked(choice.column)


def _propose_subject(plan: Plan) -> None:
    """Correlations cannot allow for a subject, so there it is only kept out of the variables."""
    if found := propose_subject(plan.columns_of(None), plan.table.columns):
        column, why = found
        if not plan.is_correlation:
            _give(plan, column, "subject", why)
        elif why.is_sure or column.type.content != "number":
            _give(plan, column, "unused", why)


def _propose_event(plan: Plan) -> None:
    (time,) = plan.columns_of("outcome")
    is_wanted = plan.kind.response == "survival" if plan.setup.kind else is_follow_up(time)
    found = status_columns(time, plan.columns_of(None)) if is_wanted else []
    if len(found) > 1:
        raise UserError(
            "{time} looks like a time to an event, and any of these may say whether the event "
            "came: {names}. {advice}",
            time=time.name,
            names=shortened([column.name for column in found], 6),
            advice=plan.setup.hint(
                N_("In the setup, give the right one the role “event”."),
                N_("Name the right one with --event, or give --event none."),
            ),
        )
    if found:
        _give(plan, found[0], "event", STATUS)


def _release_leftovers(plan: Plan) -> None:
    """A change on the sheet can leave columns with a role that the analysis has no use for."""
    if plan.setup.cells and not plan.has_model:
        for choice in *plan.named, *plan.having("screened"):
            is_words = choice.type == "category" if choice.type else choice.column.levels
            if is_words and not plan.rank_order(choice):
                _give(plan, choice.column, "unused", WORDS)
    if plan.outcome and plan.named:
        for column in plan.columns_of("screened"):
            _give(plan, column, "unused")


def _propose_screened(plan: Plan) -> None:
    """With no predictor named, every selected column that suits is screened."""
    table, outcome, selected = plan.table, plan.outcome, plan.table.selection.chosen
    takes_groups, objections = plan.has_model and not plan.kind.is_short_form, {}
    for choice in plan.having(None):
        _mark_missing(plan, choice, [*(choice.missing or ()), *plan.setup.missing])
        if selected is None or choice.column.index in selected:
            may_be_words = takes_groups or bool(plan.rank_order(choice))
            why = why_unsuitable(table, choice.column, outcome, takes_groups=may_be_words)
            objections[choice.column] = why
    chosen = suitable(objections, 1 if outcome else 2)
    if outcome and len(chosen) > 1:  # On its own, a column's gaps cost the others no rows.
        chosen += [c for c, why in objections.items() if why == SPARSE and c.is_numeric]
    if not outcome and len(chosen) >= 2 * table.is_case.sum() and table.columns[0].levels:
        raise transposed()
    for column, why in objections.items():
        if why and column not in chosen:
            _give(plan, column, "unused", why)
        else:
            _give(plan, column, "screened")
