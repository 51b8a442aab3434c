"""A fitted model in plain sentences, as REG_EXPLAIN gives it."""

import math
from collections.abc import Iterator, Sequence

from corrreg.analysis.effects import TermEffects
from corrreg.i18n import Translator, shortened
from corrreg.stats.correlation.significance import SIGNIFICANT
from corrreg.stats.models.diagnosis import Diagnosis
from corrreg.stats.models.fit import Fit
from corrreg.text.cautions import CautionWriter, RowName
from corrreg.text.effects import (
    EffectWriter,
    event_name,
    held_sentences,
    term_name,
    unclear_sentences,
)
from corrreg.text.equation import constant_meaning, equation
from corrreg.text.figures import factor_text, level_text, p_text, percent, quoted, r_text, some
from corrreg.text.names import value_text
from corrreg.text.redundancy import redundant_terms
from corrreg.text.strength import scale, strength
from corrreg.text.units import quantity
from corrreg.text.wording import INFERENCE

_MOST_TERMS = 12
_MANY_TERMS = 10
_MOST_CENSORED = 8


def explain_regression(
    diagnosis: Diagnosis, terms: Sequence[TermEffects], row_name: RowName, _: Translator
) -> list[str]:
    """The equation, the data, each effect, how well the model fits, and any warnings."""
    fit = diagnosis.fit
    if written := equation(fit, _):
        opening = _(
            "The fitted equation is {equation}.", equation=f"{written} (n = {_.count(fit.n)})"
        )
    else:
        opening = _(
            "The equation is not shown, since a sheet could not hold its coefficients precisely "
            "enough. Use REG_PREDICT for its values."
        )
    has_plain_constant = fit.defines("s") and not any(column.is_product for column in fit.columns)
    return [
        opening,
        *outcome_sentences(fit, _),
        *_inference(fit, _),
        *redundant_terms(fit, _),
        *_effects(fit, terms, _),
        *_strength(fit, terms, _),
        *([constant_meaning(fit, _)] if has_plain_constant else []),
        *fit_quality(fit, _),
        *_whole_model(fit, _),
        *(caution.text for caution in CautionWriter(diagnosis, row_name, _).cautions()),
    ]


def outcome_sentences(fit: Fit, _: Translator, *, counts_events: bool = True) -> list[str]:
    """How the outcome was read: its event, what counts as censored, or the order of its levels."""
    frame, sentences = fit.frame, []
    if fit.event is not None and counts_events:
        sentences.append(
            _(
                "The event is {event}, in {events} of {n} rows.",
                event=event_name(fit, _),
                events=_.count(int((frame.status or fit.y).values.sum())),
                n=_.count(fit.n),
            )
        )
    if frame.status and frame.censored:
        values = shortened([level_text(value, _) for value in frame.censored], _MOST_CENSORED)
        name = quoted(frame.status.name, _)
        sentences.append(
            _("A time is censored where {name} is {values}.", name=name, values=values)
        )
    if fit.event is None and fit.y.levels:
        lowest, highest = (value_text(fit.y, end, _) for end in fit.y.extremes)
        sentences.append(
            _("The levels run from {lowest} up to {highest}.", lowest=lowest, highest=highest)
        )
    if frame.exposure:
        sentences.append(_("Rates are per unit of {name}.", name=quoted(frame.exposure.name, _)))
    return sentences


def inference_sentence(fit: Fit, _: Translator) -> str:
    """How the intervals and tests were made."""
    subject = quoted(fit.cluster.name, _) if fit.cluster else ""
    return _(INFERENCE[fit.covariance.method], subject=subject, df=_.count((fit.clusters or 0) - 1))


def fit_quality(fit: Fit, _: Translator) -> list[str]:
    """How well the model fits, by whichever measures its family gives."""
    if not fit.df_resid and fit.is_perfect:
        return [
            _("With so few rows the fit is bound to be exact, and says nothing of other cases.")
        ]
    if fit.is_perfect:
        return [_("The model fits every row exactly.")]
    summary = {k: v for k, v in fit.summary().items() if v is not None and math.isfinite(v)}
    sentences = list(_closeness(fit, _)) if "s" in summary else []
    if "auc" in summary:
        sentences.append(
            _(
                "The model tells rows with the event from the rest with an AUC of {auc}, where "
                "0.5 is chance and 1 is perfect.",
                auc=r_text(summary["auc"], _),
            )
        )
    if "concordance" in summary:
        sentences.append(
            _(
                "The model puts the earlier of two events first with a concordance of {c}, where "
                "0.5 is chance and 1 is perfect.",
                c=r_text(summary["concordance"], _),
            )
        )
    if "dispersion" in summary and fit.event is None:
        sentences.append(
            _(
                "The counts vary {times} times as much as Poisson counts would.",
                times=_.fixed(summary["dispersion"], 2),
            )
        )
    if "icc" in summary:
        sentences.append(
            _(
                "Differences between subjects make up {share} of the unexplained variation (the "
                "intraclass correlation).",
                share=percent(summary["icc"], _),
            )
        )
    return sentences


def _inference(fit: Fit, _: Translator) -> Iterator[str]:
    if fit.cluster and fit.clusters:
        yield _(
            "The data are {rows} from {clusters} ({name}).",
            rows=_.plural("{n} row", "{n} rows", fit.n),
            clusters=_.plural("{n} cluster", "{n} clusters", fit.clusters),
            name=quoted(fit.cluster.name, _),
        )
    if fit.covariance.method != "classic":
        yield inference_sentence(fit, _)


def _effects(fit: Fit, terms: Sequence[TermEffects], _: Translator) -> Iterator[str]:
    """The clearest terms in full, in the model's order, and the others by name."""
    if not fit.y_sd:
        y = quoted(fit.y.name, _)
        yield _("{y} has the same value in every row, so there is nothing to explain.", y=y)
        return
    writer = EffectWriter(fit, _)
    clearest = sorted(terms, key=lambda term: 1 if math.isnan(term.p) else term.p)[:_MOST_TERMS]
    for term in terms:
        if term in clearest:
            yield from writer.sentences(term)
            yield from writer.comparisons(term.converse)
            yield from held_sentences(term, _)
    if names := [term_name(t, _) for t in terms if t not in clearest and not t.is_unclear]:
        yield _("The model also holds {terms}.", terms=some(names, _))
    yield from unclear_sentences(terms, _)
    if len(terms) > 1:
        yield _("Each comparison holds the other predictors fixed.")
    if len(terms) >= _MANY_TERMS and any(term.p < SIGNIFICANT for term in terms):
        yield _("Among so many terms, one or two can look clear by chance.")


def _whole_model(fit: Fit, _: Translator) -> Iterator[str]:
    """The test of all the terms together, unless that is one term's own test."""
    if len(fit.design.terms) > 1 and fit.df_model > 1 and fit.kind.has_constant:
        p = fit.summary()["p"]
        if p is not None and not math.isnan(p):
            yield _("For the model as a whole, {p}.", p=p_text(p, _))


def _closeness(fit: Fit, _: Translator) -> Iterator[str]:
    y = quantity(fit.y.name, _)
    facts = {"share": percent(fit.r2, _), "r2": r_text(fit.r2, _), "y": y.name}
    if fit.is_ratio:
        yield _(
            "The model accounts for {share} of the variation in the logarithm of {y} (R² = {r2}).",
            **facts,
        )
        yield _(
            "A typical value differs from its prediction by a factor of about {factor}.",
            factor=factor_text(fit.s, _),
        )
        return
    if fit.kind.has_constant:
        yield _("The model accounts for {share} of the variation in {y} (R² = {r2}).", **facts)
    else:
        yield _("Measured from zero, R² = {r2}.", **facts)
    yield _("A typical value lies about {s} from the fit (S).", s=y.change(fit.s))


def is_straight_line(fit: Fit, terms: Sequence[TermEffects]) -> bool:
    """Whether the fit is y = a + bx on independent rows, so that r describes it."""
    is_plain = fit.defines("s") and fit.kind.has_constant and not (fit.is_ratio or fit.cluster)
    is_slope = len(terms) == 1 and terms[0].x.is_slope and not terms[0].x.is_logged
    return is_plain and is_slope and len(fit.predictors) == 1


def _strength(fit: Fit, terms: Sequence[TermEffects], _: Translator) -> list[str]:
    """A slope depends on the units, so the strength of a line is judged by r."""
    if not is_straight_line(fit, terms) or not terms[0].p < SIGNIFICANT:
        return []
    r = math.copysign(math.sqrt(fit.r2), fit.estimates[1])
    facts = {"strength": strength(r, _), "r": r_text(r, _)}
    if r > 0:
        return [_("The association is positive and {strength} (r = {r}).", **facts), scale(_)]
    return [_("The association is negative and {strength} (r = {r}).", **facts), scale(_)]
