"""A fitted model written out as an equation, and what its constant means."""

import math

import numpy as np

from corrreg.analysis.effects import coefficient_noise
from corrreg.analysis.predictors import digits_for
from corrreg.document.entries import superscript
from corrreg.i18n import _, clipped
from corrreg.stats.models.design import Coding
from corrreg.stats.models.fit import Fit
from corrreg.stats.variables import Vector
from corrreg.text.figures import amount, factor_text, quoted
from corrreg.text.units import quantity
from corrreg.text.wording import MEASURES

_MOST_TERMS = 30
_MOST_DIGITS = 15  # A sheet keeps no more of a typed number.


def equation(fit: Fit) -> str | None:
    """The equation, with enough digits that retyping it gives the fit.

    It is None if a sheet could not hold so many digits.
    """
    digits, estimates = _digits_needed(fit), _estimates(fit).tolist()
    if digits > _MOST_DIGITS or any(map(math.isinf, estimates)):
        return None
    terms = [(estimates[i], i) for i in fit.kept if not math.isnan(estimates[i])]
    if fit.kind.logs_y:
        a, last = _figure(factor_text(estimates[0], digits)), fit.columns[-1].codings[0]
        if len(fit.columns) == 2 and last.is_logged:
            power = f"{clipped(fit.predictors[0].name)}^{amount(estimates[1], digits)}"
            return f"{clipped(fit.y.name)} = {a}·{power}"
        return f"{clipped(fit.y.name)} = {a}·e^({_sum(fit, terms[1:], digits)})"
    event = f"{clipped((fit.frame.status or fit.y).name)} = {clipped(fit.event or '')}"
    left = MEASURES[fit.measure].equation.format(y=clipped(fit.y.name), event=event)
    return f"{left} {_sum(fit, terms, digits)}".replace("+ −", "− ")


def constant_meaning(fit: Fit) -> str:
    """What a least-squares constant is, and whether the data reach the point that it describes."""
    if not fit.kind.has_constant:
        return _(
            "The model has no constant, so R² is measured from zero and cannot be compared with "
            "the usual one."
        )
    codings = [coding for i in fit.kept for coding in fit.columns[i].codings]
    numbers = [coding for coding in codings if coding.level is None]
    # A number's term is 0 where the number is 0, or is 1 if it is logged.
    origins = {coding.predictor: int(coding.is_logged) for coding in numbers}
    if any(origins[coding.predictor] != coding.is_logged for coding in numbers):
        return _("The constant only positions the fit.")
    places = []
    if len(origins) == 1:
        ((position, origin),) = origins.items()
        x = fit.predictors[position]
        places.append(_("{x} is {start}", x=quantity(x.name).name, start=origin))
    elif origins:
        places.append(_("every term with a number is 0"))
    if len(numbers) < len(codings):
        places.append(_("each category is at its reference level"))
    y, a = quantity(fit.y.name), _estimates(fit)[0]
    meaning = _(
        "The constant, {a}, is the predicted {y} where {where}.",
        a=factor_text(a) if fit.is_ratio else y.with_unit(amount(a)),
        y=y.name,
        where=_.join(places),
    )
    for position, origin in origins.items():
        x = fit.predictors[position]
        low, high = x.extremes
        if not low <= origin <= high:
            return f"{meaning} " + _(
                "That lies outside the data, where {x} runs from {low} to {high}, so the constant "
                "only positions the fit.",
                x=quoted(x.name),
                low=amount(low, digits_for(x) + 1),
                high=amount(high, digits_for(x) + 1),
            )
    if len(places) == len(origins) == 1:
        return f"{meaning} " + _("That lies within the range of the data.")
    return meaning


def _estimates(fit: Fit) -> Vector:
    """The coefficients, with 0 for any that only rounding keeps from being 0."""
    return np.where(np.abs(fit.estimates) < coefficient_noise(fit), 0.0, fit.estimates)


def _figure(text: str) -> str:
    """The figure without separators of thousands, which a formula does not take."""
    return text.replace("," if _.decimal_mark == "." else "\N{NO-BREAK SPACE}", "")


def _sum(fit: Fit, terms: list[tuple[float, int]], digits: int) -> str:
    """The sum of these coefficients, each times the design column at its position."""
    text = ""
    for estimate, i in terms[:_MOST_TERMS]:
        minus, plus = (" − ", " + ") if text else ("−", "")
        sign = minus if estimate < 0 else plus
        factors = [_factor(fit, coding) for coding in fit.columns[i].codings]
        text += sign + "·".join([_figure(amount(abs(estimate), digits)), *factors])
    return text + " + …" * (len(terms) > _MOST_TERMS)


def _factor(fit: Fit, coding: Coding) -> str:
    x = fit.predictors[coding.predictor]
    name = clipped(x.name)
    if coding.level is not None:
        return f"[{name}: {clipped(x.levels[coding.level])}]"
    if coding.is_logged:
        return f"ln({name})"
    return name + (superscript(coding.power) if coding.power > 1 else "")


def _digits_needed(fit: Fit) -> int:
    """Four, or more where large terms cancel, so that rounding stays well below S."""
    closeness = 1 / math.sqrt(1 - fit.r2) if fit.defines("s") and fit.r2 < 1 else 1
    return 3 + math.ceil(math.log10(max(fit.cancellation * min(max(1, closeness / 10), 1e4), 10)))
