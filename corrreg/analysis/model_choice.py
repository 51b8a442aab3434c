"""The model that a question calls for: its kind, how each column is read, and its terms."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from corrreg.analysis.plan import Choice, Plan
from corrreg.analysis.proposals.categories import (
    as_levels,
    level_named,
    propose_event,
    propose_reference,
    why_coded,
)
from corrreg.analysis.proposals.follow_up import event_value
from corrreg.analysis.setup import FITTED, NO_REASON, VARIABLES, Role
from corrreg.data.cells.columns import as_clusters, as_numbers
from corrreg.data.cells.levels import known_order
from corrreg.data.cells.sample import require_numbers
from corrreg.data.table.column_types import GROUPS, NUMBERS
from corrreg.data.table.layout import Reason
from corrreg.data.table.legends import read_legend
from corrreg.data.table.table import TableColumn
from corrreg.errors import UserError
from corrreg.i18n import N_, shortened
from corrreg.stats.models.design import MAX_LEVELS, too_many_levels
from corrreg.stats.models.notation import Model
from corrreg.stats.models.terms import Factor, Term, merged
from corrreg.stats.variables import Mask

_MOST_LISTED = 8


def propose_kind(plan: Plan) -> None:
    """Propose the kind of model that suits the outcome."""
    setup, outcome = plan.setup, plan.outcome
    if "kind" in setup.reasons and plan.kind.response == "binary":
        setup.kind = "logistic"  # Whether it still needs Firth's method shows only in its fit.
    if outcome is None or setup.is_agreement:
        setup.propose("kind", "linear")
    elif plan.only("event"):
        setup.propose("kind", "cox", Reason(N_("There is an event column.")))
    elif plan.has_rates:
        setup.propose("kind", "poisson", Reason(N_("There is an exposure time.")))
    elif _is_binary(outcome):
        setup.propose("kind", "logistic", Reason(N_("The outcome has two values.")))
    elif _is_words(outcome) or setup.order:
        setup.propose("kind", "ordinal", Reason(N_("The outcome's levels have an order.")))
    else:
        setup.propose("kind", "linear", Reason(N_("The outcome is a number.")))


def read_columns(plan: Plan) -> None:
    """Read each used column as its role and type need, and settle its reference or event."""
    for choice in plan.having("outcome"):
        _read_outcome(plan, choice)
    for choice in plan.having(*VARIABLES):
        with choice.blame("type" if choice.type else "role"):
            _read_variable(plan, choice)
    for choice in plan.having("exposure", "frequency", "subject"):
        with choice.blame("role"):
            read = as_clusters if choice.role == "subject" else as_measurement
            choice.column, choice.level = _unless_empty(read(choice.column)), None
    for choice in plan.having("event"):
        _read_status(plan, choice)
    _drop_legends(plan.having("outcome", "event", *VARIABLES))

    is_complete = np.all([column.filled for column in plan.columns_of(*FITTED)], axis=0)
    for choice in plan.having(*VARIABLES):
        if choice.column.levels and plan.outcome and choice.role != "describe":
            _settle_reference(choice, is_complete & choice.column.filled)
        else:
            choice.level = None
    if _needs_subject(plan, is_complete):
        is_measured = "random" in plan.kind.special_terms
        plan.setup.propose("repeats", "random" if is_measured else "cluster")
    else:
        plan.setup.repeats = None


def build_model(plan: Plan) -> Model:
    """The model of the outcome on its predictors, with the terms that were typed for them."""
    variables = plan.having("predictor", "adjust") if plan.has_model else []
    names = {choice.name: choice.column.name for choice in variables}
    typed = [
        Term(tuple(factor._replace(name=names[factor.name]) for factor in term.factors))
        for term in plan.terms
    ]
    terms, factors = [], {}
    for choice in variables:
        name = choice.column.name
        own = [term for term in typed if [factor.name for factor in term.factors] == [name]]
        if choice.column.levels:
            own.insert(0, Term((Factor(name, is_category=True, reference=choice.level),)))
        own = own or [Term((Factor(name),))]
        terms += own
        factors[choice] = own[0].factors[0]
    if plan.subgroups in factors:
        typed += [Term((factors[choice], factors[plan.subgroups])) for choice in plan.named]

    def name_of(role: Role) -> str | None:
        return column.name if (column := plan.column_of(role)) else None

    setup, holder = plan.setup, plan.only("event") or plan.only("outcome")
    with setup.blame("terms"):
        model = Model(
            plan.kind,
            merged([*terms, *typed]),
            event=holder.level if holder else None,
            cluster=name_of("subject") if setup.repeats == "cluster" else None,
            random=name_of("subject") if setup.repeats == "random" else None,
            exposure=name_of("exposure"),
            frequency=name_of("frequency"),
            status=name_of("event"),
            levels=setup.order or (),
        )
    with setup.blame("kind"):
        model.validate()
    return model


def _is_binary(column: TableColumn) -> bool:
    """Beside a single number, words make the second value. Beside two, they are faults."""
    distinct = column.distinct.size
    return distinct == 2 or (distinct < 2 and len(as_levels(column).levels) == 2)


def _is_words(column: TableColumn) -> bool:
    """Whether it holds a few words that recur, or else words on a scale."""
    is_few = 0 < len(column.levels) <= _MOST_LISTED
    return column.type.content == "category" or (is_few and bool(known_order(column.levels)))


def _read_outcome(plan: Plan, outcome: Choice) -> None:
    column, response = outcome.column, plan.kind.response
    if response == "binary" and not _is_binary(column):
        with plan.setup.blame("kind"):
            raise UserError(
                "A logistic model needs an outcome with two values, and {name} has {count}.",
                name=column.name,
                count=column.distinct.size,
            )
    if response != "ordered":
        plan.setup.order = None
    # A model of counts gives risk ratios for a yes/no outcome, but two rates are still counts.
    is_risk = response == "count" and _is_binary(column) and (column.levels or not plan.has_rates)
    if response == "binary" or is_risk:
        outcome.column = as_levels(column, keeps_faults=column.distinct.size == 2)
        _settle_level(outcome, outcome.column.levels, *propose_event(outcome.column))
        return
    outcome.level = None
    with outcome.blame("role"):
        if response == "ordered":
            outcome.column = _as_groups(column, keeps_faults=column.is_numeric)
        else:
            _read_numbers(plan, outcome)
    if response == "ordered":
        _put_in_order(plan, outcome)


def _put_in_order(plan: Plan, outcome: Choice) -> None:
    """Order the outcome's levels from lowest to highest."""
    setup, column, listed = plan.setup, outcome.column, []
    for text in setup.order or ():
        with suppress(UserError):  # A step of the scale may have no cases.
            listed.append(level_named(column, column.levels, text))
    setup.order = tuple(listed) if setup.order else None
    # Numbers are in order already, whatever words a legend gives them.
    known = column.levels if outcome.source.is_numeric else known_order(column.levels)
    setup.propose("order", known)
    if not setup.order or sorted(setup.order) != sorted(column.levels):
        with setup.blame("order"):
            raise UserError(
                "{name} holds words, so its levels must be listed once each, from lowest to "
                "highest. They are: {levels}. {advice}",
                name=column.name,
                levels=shortened(column.levels, _MOST_LISTED),
                advice=setup.hint(
                    N_("List them under “Order of levels” in the setup."),
                    N_('List them as in --model "{example}".'),
                    example="ordinal(LOWEST, NEXT, …, HIGHEST)",
                ),
            )
    outcome.column = _reordered(column, setup.order)


def _reordered(column: TableColumn, order: tuple[str, ...]) -> TableColumn:
    ranks = np.array([order.index(level) for level in column.levels])
    values = column.values.copy()
    values[column.filled] = ranks[values[column.filled].astype(np.intp)]
    return replace(column, values=values, levels=order)


def _read_status(plan: Plan, event: Choice) -> None:
    with event.blame("role"):
        event.column = column = _as_groups(event.column)
    _settle_level(event, column.levels, event_value(column), NO_REASON)
    if event.level is None:
        with event.blame("level"):
            raise UserError(
                "{name} says whether each time ended in the event, but nothing shows which of its "
                "values means the event: {levels}. {advice}",
                name=column.name,
                levels=shortened(column.levels, _MOST_LISTED),
                advice=plan.setup.hint(
                    N_("Choose that value beside {name} in the setup."),
                    N_('Name it with --event "{name}=VALUE", or give --event none.'),
                    name=read_legend(column.name).name,
                ),
            )


def _read_variable(plan: Plan, choice: Choice) -> None:
    column, kind = choice.column, plan.kind
    takes_groups = plan.has_model and kind.has_constant and not kind.is_short_form
    may_be_codes = column.is_numeric and (takes_groups or choice.role == "describe")
    # Codes are still codes when one of them is marked as missing.
    if may_be_codes and (why := why_coded(column) or why_coded(choice.source)):
        choice.propose("type", "category", why)
    else:
        why = NO_REASON if column.type in (NUMBERS, GROUPS) else column.type.reason
        choice.propose("type", "category" if column.levels else "number", why)
    if choice.type == "category":
        choice.column = _as_groups(column, keeps_faults=bool(plan.rank_order(choice)))
        if order := plan.rank_order(choice):
            choice.column = _reordered(choice.column, order)
    else:
        _read_numbers(plan, choice)


def _read_numbers(plan: Plan, choice: Choice) -> None:
    choice.column = column = as_measurement(choice.column)
    if column.type.content == "night" and (plan.setup.has_durations or choice.type == "duration"):
        choice.type, choice.column = "duration", replace(column, values=as_numbers(column).values)
    elif column.type.content == "night":
        choice.type = "number"


def as_measurement(column: TableColumn) -> TableColumn:
    """The column as numbers, with any words as faults."""
    found = as_numbers(column) if column.levels else column
    if not found.filled.any():
        require_numbers([column])
    return _unless_empty(found)


def _as_groups(column: TableColumn, *, keeps_faults: bool = False) -> TableColumn:
    """The column as a category with few enough levels for a model."""
    found = as_levels(column, keeps_faults=keeps_faults)
    if len(found.levels) > MAX_LEVELS:
        raise too_many_levels(found, len(found.levels))
    return _unless_empty(found)


def _unless_empty(column: TableColumn) -> TableColumn:
    """The column itself. It raises if none of its cells can be used."""
    if column.filled.any():
        return column
    if column.faults:
        raise column.error(column.faults[0])
    raise UserError("The column {name} is empty.", name=column.name)


def _drop_legends(used: list[Choice]) -> None:
    """Once a legend has named a column's levels, the column's name can do without it."""
    names = {c: read_legend(c.column.name).name if c.column.levels else c.column.name for c in used}
    uses = Counter(names.values())
    for choice, name in names.items():
        if uses[name] == 1 and name != choice.column.name:
            choice.column = replace(choice.column, name=name)


def _settle_reference(choice: Choice, rows: Mask) -> None:
    column = choice.column
    present = [column.levels[i] for i in np.unique(column.values[rows]).astype(np.intp)]
    if len(present) < 2 or ("level" in choice.reasons and choice.level not in present):
        choice.level = None
    _settle_level(choice, present, *propose_reference(column, present))


def _settle_level(choice: Choice, levels: Sequence[str], proposed: str | None, why: Reason) -> None:
    """Spell the chosen level as the column does, or else propose one."""
    with choice.blame("level"):
        choice.level = level_named(choice.column, levels, choice.level) if choice.level else None
    choice.propose("level", proposed, why)


def _needs_subject(plan: Plan, rows: Mask) -> bool:
    """Whether the model gets a term for the subject. One complete row each needs none."""
    subject = plan.only("subject")
    if subject is None or not plan.has_model:
        return False
    if "cluster" not in plan.kind.special_terms and "role" in subject.reasons:
        return False  # The user chose a kind that has no such term, and gets a warning instead.
    return bool(plan.setup.repeats or np.unique(subject.column.values[rows]).size < rows.sum())
