"""Finding the columns that a setup names: in its roles, in its terms and as its subgroups."""

import re

from corrreg.analysis.plan import Choice, Plan
from corrreg.analysis.setup import NO_REASON, VARIABLES, Role
from corrreg.data.table.layout import Reason
from corrreg.errors import UserError
from corrreg.i18n import N_
from corrreg.stats.models.notation import parse_model
from corrreg.stats.models.terms import Factor, Term, merged

SUBGROUPS = Reason(N_("It defines the subgroups."))

_SPECIAL_FIELDS: dict[str, Role] = {
    "status": "event",
    "exposure": "exposure",
    "frequency": "frequency",
    "cluster": "subject",
    "random": "subject",
}
"""The role of the column that each of these fields of a model names."""


def find_named_columns(plan: Plan) -> None:
    """Give the plan a choice for every column, with the entries that the setup has for it."""
    plan.choices = {c.index: Choice(c.name, source=c, column=c) for c in plan.table.columns}
    setup, names = plan.setup, {column.name for column in plan.table.columns}
    for asked in setup.columns:
        if asked.cells and asked.role in (None, "unused") and asked.name not in names:
            continue
        with asked.blame("role"):
            # In a stored setup, a heading such as B that is gone must not mean column B.
            choice = _find(plan, asked.name, takes_letter=not asked.cells)
            _assign(plan, choice, asked.role)
        choice.type, choice.level = asked.type or choice.type, asked.level or choice.level
        if asked.missing is not None:
            choice.missing = (*(choice.missing or ()), *asked.missing)
        choice.reasons |= asked.reasons
        choice.cells = asked.cells
    with setup.blame("terms"):
        _read_terms(plan)
    if setup.by:
        with setup.blame("by"):
            plan.subgroups = by = _find(plan, setup.by, takes_letter=True)
            if by.role not in ("predictor", "adjust"):
                _make_predictor(plan, by)
                by.reasons["role"] = SUBGROUPS
        by.type, by.reasons["type"] = "category", NO_REASON
        _move_last(plan, by)


def _read_terms(plan: Plan) -> None:
    """Take from the typed model its kind, its special columns, its levels and its terms."""
    setup, model = plan.setup, parse_model(plan.setup.terms)
    if re.match(rf"\s*{model.kind.name}\b", setup.terms, re.IGNORECASE):
        setup.kind = model.kind.name
        setup.reasons.pop("kind", None)
    for field, name in model.special_columns.items():
        _assign(plan, _find(plan, name), _SPECIAL_FIELDS[field])
        if _SPECIAL_FIELDS[field] == "subject":
            setup.repeats = field
    if model.event and (holder := plan.only("event" if model.status else "outcome")):
        holder.level = model.event
    setup.order = model.levels or setup.order
    terms = (Term(tuple(_read_factor(plan, f) for f in term.factors)) for term in model.terms)
    plan.terms = merged(terms)


def _read_factor(plan: Plan, factor: Factor) -> Factor:
    """The factor without its type and reference, which become its column's entries.

    Terms are taken literally: numbers are numbers, unless they are called a category. But on a
    sheet, a column that is only mentioned keeps the type that would be proposed.
    """
    choice = _find(plan, factor.name)
    if choice.role not in ("predictor", "adjust"):
        _make_predictor(plan, choice)
    if factor.is_category:
        choice.type = "category"
    elif not choice.type and (factor.is_logged or factor.degree > 1 or not plan.setup.cells):
        choice.type = "category" if choice.column.levels else "number"
    choice.level = factor.reference or choice.level
    return Factor(choice.name, factor.degree, factor.is_logged)


def _find(plan: Plan, name: str, *, takes_letter: bool = False) -> Choice:
    return plan.choices[plan.table.find(name, takes_letter=takes_letter).index]


def _make_predictor(plan: Plan, choice: Choice) -> None:
    if choice.role in VARIABLES:
        choice.role = None
    _assign(plan, choice, "predictor")
    choice.reasons.pop("role", None)


def _assign(plan: Plan, choice: Choice, role: Role | None) -> None:
    if role in (None, choice.role):
        return
    if choice.role not in (None, "unused"):
        raise UserError("{name} cannot have two roles. Give it only one.", name=choice.name)
    if role not in (*VARIABLES, "unused") and (rival := plan.only(role)):
        raise UserError(
            "{name} and {other} cannot both have that role. Change one of them.",
            name=choice.name,
            other=rival.name,
        )
    choice.role = role
    if role not in ("screened", "unused"):
        _move_last(plan, choice)


def _move_last(plan: Plan, choice: Choice) -> None:
    plan.choices[choice.column.index] = plan.choices.pop(choice.column.index)
