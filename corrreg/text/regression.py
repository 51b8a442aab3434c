"""A fitted model in plain sentences, as REG_EXPLAIN gives it."""

import math
from collections.abc import Iterator, Sequence

from corrreg.analysis.effects import TermEffects
from corrreg.i18n import N_, _, shortened
from corrreg.stats.correlation.significance import SIGNIFICANT
from corrreg.stats.models.diagnosis import Diagnosis
from corrreg.stats.models.fit import Fit
from corrreg.text.cautions import RowName, faults, formula_advice, redundant_terms
from corrreg.text.effects import EffectWriter, event_name, unclear_sentences
from corrreg.text.equation import constant_meaning, equation
from corrreg.text.figures import amount, factor_text, level_text, p_text, percent, quoted, r_text
from corrreg.text.names import value_text
from corrreg.text.strength import scale, strength
from corrreg.text.units import quantity
from corrreg.text.wording import INFERENCE

_MANY_TERMS = 10
_MOST_CENSORED = 8
_MEASURES_OF_FIT = {
    "auc": N_(
        "The model tells rows with the event from the rest with an AUC of {value}, where 0.5 is "
        "chance and 1 is perfect."
    ),
    "concordance": N_(
        "The model puts the earlier of two events first with a concordance of {value}, where 0.5 "
        "is chance and 1 is perfect."
    ),
    "dispersion": N_("The counts vary {value} times as much as Poisson counts would."),
    "icc": N_(
        "Differences between subjects make up {share} of the unexplained variation (the "
        "intraclass correlation)."
    ),
}


def explain_regression(
    diagnosis: Diagnosis, terms: Sequence[TermEffects], row_name: RowName
) -> Iterator[str]:
    """The equation, the data, each effect, how well the model fits, and any warnings."""
    fit = diagnosis.fit
    if written := equation(fit):
        yield _("The fitted equation is {equation}.", equation=f"{written} (n = {_.count(fit.n)})")
    else:
        yield _(
            "The equation is not shown, since a sheet could not hold its coefficients precisely "
            "enough. Use REG_PREDICT for its values."
        )
    yield from _data(fit)
    yield from redundant_terms(fit)
    yield from _effects(fit, terms)
    if fit.defines("s") and not any(column.is_product for column in fit.columns):
        yield constant_meaning(fit)
    yield from fit_quality(fit)
    # With one term, the test of the whole model is that term's own.
    has_several_terms = len(fit.design.terms) > 1 and fit.df_model > 1 and fit.kind.has_constant
    if has_several_terms and (p := fit.summary()["p"]) is not None and not math.isnan(p):
        yield _("For the model as a whole, {p}.", p=p_text(p))
    for name, fault in faults(diagnosis, row_name).items():
        yield f"{fault} {formula_advice(diagnosis, name)}".rstrip()


def outcome_sentences(fit: Fit) -> Iterator[str]:
    """How the outcome was read: what counts as censored, the order of its levels, or its unit."""
    frame = fit.frame
    if frame.status and frame.censored:
        values = shortened([level_text(value) for value in frame.censored], _MOST_CENSORED)
        name = quoted(frame.status.name)
        yield _("A time is censored where {name} is {values}.", name=name, values=values)
    if fit.event is None and fit.y.levels:
        lowest, highest = (value_text(fit.y, end) for end in fit.y.extremes)
        yield _("The levels run from {lowest} up to {highest}.", lowest=lowest, highest=highest)
    if frame.exposure:
        yield _("Rates are per unit of {name}.", name=quoted(frame.exposure.name))


def inference_sentence(fit: Fit) -> str:
    """How the intervals and tests were made."""
    subject = quoted(fit.cluster.name) if fit.cluster else ""
    return _(INFERENCE[fit.covariance.method], subject=subject, df=_.count((fit.clusters or 0) - 1))


def fit_quality(fit: Fit) -> Iterator[str]:
    """How well the model fits, by whichever measures its family gives."""
    if fit.is_perfect and fit.df_resid:
        yield _("The model fits every row exactly.")
    elif fit.is_perfect:
        yield _("With so few rows the fit is bound to be exact, and says nothing of other cases.")
    else:
        summary = {k: v for k, v in fit.summary().items() if v is not None and math.isfinite(v)}
        yield from _closeness(fit) if "s" in summary else ()
        for key, sentence in _MEASURES_OF_FIT.items():
            # Risks of a yes/no outcome are not counts, so their dispersion says nothing.
            if key in summary and (key != "dispersion" or fit.event is None):
                yield _(sentence, value=r_text(summary[key]), share=percent(summary[key]))


def is_straight_line(fit: Fit, terms: Sequence[TermEffects]) -> bool:
    """Whether the fit is y = a + bx on independent rows, so that r describes it."""
    is_plain = fit.defines("s") and fit.kind.has_constant and not (fit.is_ratio or fit.cluster)
    is_slope = len(terms) == 1 and terms[0].x.is_slope and not terms[0].x.is_logged
    return is_plain and is_slope and len(fit.predictors) == 1


def _data(fit: Fit) -> Iterator[str]:
    """The events, the clusters, and any errors other than the classic ones."""
    if fit.event is not None:
        yield _(
            "The event is {event}, in {events} of {n} rows.",
            event=event_name(fit),
            events=_.count(int((fit.frame.status or fit.y).values.sum())),
            n=_.count(fit.n),
        )
    yield from outcome_sentences(fit)
    if fit.cluster and fit.clusters:
        yield _(
            "The data are {rows} from {clusters} ({name}).",
            rows=_.plural("{n} row", "{n} rows", fit.n),
            clusters=_.plural("{n} cluster", "{n} clusters", fit.clusters),
            name=quoted(fit.cluster.name),
        )
    if fit.covariance.method != "classic":
        yield inference_sentence(fit)


def _effects(fit: Fit, terms: Sequence[TermEffects]) -> Iterator[str]:
    if not fit.y_sd:
        y = quoted(fit.y.name)
        yield _("{y} has the same value in every row, so there is nothing to explain.", y=y)
        return
    yield from EffectWriter(fit).sentences(terms, has_converse=True)
    yield from unclear_sentences(terms)
    is_any_clear = any(term.p < SIGNIFICANT for term in terms)
    if is_any_clear and len(terms) >= _MANY_TERMS:
        yield _("Among so many terms, one or two can look clear by chance.")
    # A slope depends on the units, so the strength of a line is judged by r.
    if is_any_clear and is_straight_line(fit, terms):
        r = math.copysign(math.sqrt(fit.r2), fit.estimates[1])
        facts = {"strength": strength(r), "r": r_text(r)}
        if r > 0:
            yield _("The association is positive and {strength} (r = {r}).", **facts)
        else:
            yield _("The association is negative and {strength} (r = {r}).", **facts)
        yield scale()


def _closeness(fit: Fit) -> Iterator[str]:
    y = quantity(fit.y.name)
    facts = {"share": percent(fit.r2), "r2": r_text(fit.r2), "y": y.name}
    if fit.is_ratio:
        yield _(
            "The model accounts for {share} of the variation in the logarithm of {y} (R² = {r2}).",
            **facts,
        )
        yield _(
            "A typical value differs from its prediction by a factor of about {factor}.",
            factor=factor_text(fit.s),
        )
        return
    if fit.kind.has_constant:
        yield _("The model accounts for {share} of the variation in {y} (R² = {r2}).", **facts)
    else:
        yield _("Measured from zero, R² = {r2}.", **facts)
    yield _("A typical value lies about {s} from the fit (S).", s=y.as_change(amount(fit.s)))
