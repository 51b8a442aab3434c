"""Sentences that say how to change the analysis: in the setup, or by an option of the command."""

from typing import Literal

from corrreg.analysis.plan import Plan
from corrreg.i18n import _
from corrreg.report.setup_format import extra_terms, labels, words
from corrreg.stats.models.notation import Model, name_text, parse_model
from corrreg.stats.models.terms import Factor, Term
from corrreg.text.figures import quoted


def try_model(plan: Plan, model: Model) -> str:
    """How to get from the plan's model to that one, by its kind, its extra terms or both."""
    if plan.setup.is_command:
        return _give("--model", _typed(plan, model))
    kind, terms = words()["kind"][model.kind.name], _as_in_setup(model)
    if terms == _as_in_setup(plan.model):
        return choose_columns(plan) if model.kind == plan.model.kind else _set("kind", kind)
    if model.kind == plan.model.kind:
        return _set("terms", terms)
    return _(
        "In the setup, set “{label}” to “{value}”, and “{other_label}” to “{other_value}”.",
        label=labels()["kind"],
        value=kind,
        other_label=labels()["terms"],
        other_value=terms,
    )


def name_predictor(plan: Plan) -> str:
    if plan.setup.is_command:
        return _("To ask about one column, name it with --x, and any confounders with --adjust.")
    return _(
        "To ask about one column, give it the role “predictor” in the setup, and any confounders "
        "“adjust for”."
    )


def choose_columns(plan: Plan) -> str:
    if plan.setup.is_command:
        return _("To choose the columns, name each with --x.")
    return _("To choose the columns, change their roles in the setup.")


def choose(plan: Plan, entry: Literal["method", "heading_row"], value: str) -> str:
    if plan.setup.is_command:
        return _give("--" + entry.replace("_", "-"), value)
    return _set(entry, words()[entry].get(value, value))


def ask_for_agreement(plan: Plan) -> str:
    if plan.setup.is_command:
        return _("To see how far apart they can be, give --agreement with these two alone.")
    return _(
        "To see how far apart they can be, ask for “{label}” of these two in the setup.",
        label=labels()["is_agreement"],
    )


def mark_missing(plan: Plan, name: str, value: str) -> str:
    if plan.setup.is_command:
        option = _option("--missing", f"{name}={value}")
        return _("If {value} means missing, give {option}.", value=value, option=option)
    return _(
        "If {value} means missing, enter it beside {name} in the setup.",
        value=value,
        name=quoted(name),
    )


def leave_out_row(plan: Plan) -> str:
    if plan.setup.is_command:
        return _("To leave a row out, give --drop-row and its number.")
    return _("To leave a row out, list it under “{label}” in the setup.", label=labels()["drop"])


def keep_row(plan: Plan) -> str:
    if plan.setup.is_command:
        return _("To count a row as a case, give --keep-row and its number.")
    return _(
        "To count a row as a case, list it under “{label}” in the setup.", label=labels()["keep"]
    )


def make_number(plan: Plan, name: str) -> str:
    if plan.setup.is_command:
        return _("For a trend, give {option}.", option=_option("--model", name_text(name)))
    return _("For a trend, make {name} a number in the setup.", name=quoted(name))


def name_event(plan: Plan) -> str:
    if plan.setup.is_command:
        return _("Otherwise, name the status column with --event.")
    return _("Otherwise, give the status column the role “event”.")


def give_role(plan: Plan, name: str, role: Literal["frequency", "subject"]) -> str:
    if plan.setup.is_command:
        return _give(f"--{role}", name)
    word = words()["role"][role]
    return _("In the setup, give {name} the role “{role}”.", name=quoted(name), role=word)


def _typed(plan: Plan, model: Model) -> str:
    """The model for --model, without what the command's other options say already."""
    asked = parse_model(plan.setup.terms)
    if asked.terms or asked.special_columns or set(plan.model.names) - set(model.names):
        return str(model)
    kind = Model(model.kind, event=asked.event, levels=asked.levels)
    return ": ".join(filter(None, [str(kind), extra_terms(model.terms)]))


def _as_in_setup(model: Model) -> str:
    """Its extra terms. The setup has cells of its own for a column's type and reference."""
    plain = ([Factor(f.name, f.degree, f.is_logged) for f in term.factors] for term in model.terms)
    return extra_terms([Term(tuple(factors)) for factors in plain])


def _option(option: str, value: str) -> str:
    is_bare = all(sign.isalnum() or sign in "_.=-" for sign in value)
    return f"{option} {value}".strip() if is_bare else f'{option} "{value}"'


def _give(option: str, value: str) -> str:
    return _("Try {option}.", option=_option(option, value))


def _set(entry: str, value: str) -> str:
    return _("In the setup, set “{label}” to “{value}”.", label=labels()[entry], value=value)
