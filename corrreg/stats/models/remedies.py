"""A model to try when a check fails. Each one has been fitted, so the advice can be followed."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from corrreg.errors import DataError
from corrreg.stats.models.design import DesignColumn
from corrreg.stats.models.families import fit_model
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.notation import Model
from corrreg.stats.models.terms import KINDS, Term
from corrreg.stats.variables import Variable, is_binary

_MOST_CURVES = 6
_MOST_ROWS = 20_000
_HIGHEST_DEGREE = 3
_CLEAR_GAIN = 2  # In AIC. For one more term, that is about p = 0.05.


def remedies(fit: Fit, failed: list[str], collinear: list[DesignColumn]) -> dict[str, Model]:
    """By the failed check's name, or `two_values` for least squares on a yes/no outcome."""
    model = fit.model.expanded()
    if len({x.name.casefold() for x in fit.predictors}) < len(fit.predictors):
        return {}  # No text could name the columns.
    found = {}
    if "collinearity" in failed:  # The last term goes, since a user lists first what matters most.
        found["collinearity"] = _without(model, collinear[-1].term)
    if has_two_values(fit):
        found["two_values"] = _logistic(fit, model)
    elif names := [name for name in ("linearity", "equal_variance", "normality") if name in failed]:
        # Only another scale for y changes the residuals' shape.
        takes_curve = names[0] == "linearity"
        takes_log = model.kind.is_plain and fit.y.extremes[0] > 0
        curves = list(_curves(fit, model)) if takes_curve or takes_log else []
        logged = [one.logged() for one in (model, *curves)] if takes_log else []
        found[names[0]] = _best(fit, curves + logged if takes_curve else logged)
    return {name: remedy for name, remedy in found.items() if remedy}


def has_two_values(fit: Fit) -> bool:
    """Whether what looks like a yes/no outcome was taken for a measurement."""
    return fit.kind.is_least_squares and fit.df_resid > 2 and is_binary(fit.y)


def _logistic(fit: Fit, model: Model) -> Model | None:
    is_high = fit.y.values == fit.y.extremes[1]
    event = None if fit.y.extremes == (0, 1) else fit.y.text(int(is_high.argmax()))
    model = replace(model, kind=KINDS["logistic"], event=event, cluster=model.subject, random=None)
    with suppress(DataError):
        fit_model(replace(fit.frame, y=Variable(fit.y.name, is_high.astype(np.float64))), model)
        return model
    return None


def _without(model: Model, dropped: Term) -> Model | None:
    """The model without this term or its interactions, if any other term is left."""
    terms = tuple(term for term in model.terms if not dropped.bases <= term.bases)
    return replace(model, terms=terms) if 0 < len(terms) < len(model.terms) else None


def _curves(fit: Fit, model: Model) -> Iterator[Model]:
    """The model with one more power of one of its first numbers, or a lone number's logarithm."""
    numbers = {x.name: x for x in fit.predictors if not x.has_groups}
    mains = [term.factors[0] for term in model.terms if not term.is_interaction]
    plain = [factor for factor in mains if factor.name in numbers and not factor.is_logged]
    for factor in plain[:_MOST_CURVES]:
        if factor.degree < _HIGHEST_DEGREE:
            yield model.plus(Term((factor._replace(degree=factor.degree + 1),)))
    if len(plain) == 1 and (old := plain[0]).degree == 1 and numbers[old.name].extremes[0] > 0:
        yield model.with_logarithm(old.name)


def _best(fit: Fit, models: list[Model]) -> Model | None:
    """The one with the least AIC, if that is clearly below the fit's own."""
    frame = fit.frame
    if fit.n > _MOST_ROWS:
        frame = frame.take(np.random.default_rng(0).choice(fit.n, _MOST_ROWS, replace=False))

    def aic(model: Model) -> float:
        """That of y itself, whichever scale the model is fitted on."""
        with suppress(DataError):
            trial = fit_model(frame, model)
            if trial.df_resid > 1:
                own = -math.inf if trial.is_perfect else trial.aic
                return own + (2 * float(np.log(frame.y.values).sum()) if model.kind.logs_y else 0)
        return math.inf

    scores = {model: aic(model) for model in models}
    # A change of terms costs more words than a change of scale, so it has to gain more.
    terms = fit.model.expanded().terms
    best = min(scores, key=lambda m: scores[m] + _CLEAR_GAIN * (m.terms != terms), default=None)
    return best if best and scores[best] < aic(fit.model) - _CLEAR_GAIN else None
