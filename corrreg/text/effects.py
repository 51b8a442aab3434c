"""A table of effects in plain sentences, and the labels that tables and charts give its rows."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from corrreg.analysis.effects import Effect, TermEffects
from corrreg.analysis.predictors import Predictor
from corrreg.document.entries import Interval
from corrreg.i18n import _
from corrreg.stats.interval import Estimate
from corrreg.stats.models.fit import Fit
from corrreg.text.estimates import (
    estimate_text,
    named_estimate_text,
    rounded_difference,
    rounded_ratio,
)
from corrreg.text.figures import amount, p_text, some
from corrreg.text.names import group_text, quantity_of, value_label
from corrreg.text.wording import MEASURES

_MOST_COMPARISONS = 4


class EffectWriter:
    """Writes one fit's effects in its own measure, such as odds ratios for its event.

    Its sentences tell at most so many terms in full, and list at most so many levels of each.
    """

    def __init__(self, fit: Fit, most_terms: int = 12, most_levels: int = 9) -> None:
        self.is_ratio = fit.is_ratio
        self.most_terms, self.most_levels = most_terms, most_levels
        self.wording = MEASURES[fit.measure]
        self.y = quantity_of(fit.y)
        self.outcome = {"y": self.y.name, "event": event_name(fit)}
        self.title = _(self.wording.title, **self.outcome)

    def interval(self, found: Estimate) -> Interval:
        """An estimate with its limits as they are reported: rounded, and as ratios if they are."""
        rounded = rounded_ratio if self.is_ratio else rounded_difference
        return rounded(found.estimate, found.ci_low, found.ci_high)

    def estimate(self, found: Estimate, p: float = math.nan) -> str:
        """Such as `−7.5 mmHg (95% CI −10.6 to −4.4, p < 0.001)`."""
        interval = self.interval(found)
        figure = interval.figure
        return estimate_text(interval, p, figure if self.is_ratio else self.y.as_change(figure))

    def sentences(self, terms: Sequence[TermEffects], *, has_converse: bool) -> Iterator[str]:
        """The terms with the smallest p in full, in the model's order, and the others by name."""
        clearest = sorted(terms, key=lambda term: 1 if math.isnan(term.p) else term.p)
        for term in terms:
            if term in clearest[: self.most_terms]:
                yield from self._term(term)
                yield from self._comparisons(term.converse if has_converse else ())
                yield from _held(term)
        if rest := [term_name(term) for term in clearest[self.most_terms :]]:
            yield _("The model also holds {terms}.", terms=some(rest))
        if len(terms) > 1:
            yield _("Each estimate is adjusted for the other predictors.")

    def _term(self, term: TermEffects) -> list[str]:
        """The term's estimates, with its one p-value."""
        if term.is_single and term.effects:
            return [self._single(term)]
        sentences = list(self._comparisons(term.effects))
        if term.by:
            sentences.append(self._interaction(term))
        elif not math.isnan(term.p):
            sentences.append(_("For {x} as a whole, {p}.", x=term_name(term), p=p_text(term.p)))
        return sentences

    def _single(self, term: TermEffects) -> str:
        (effect,) = term.effects
        found = effect.estimate
        if self.is_ratio or not term.x.is_slope or not found.estimate or term.is_unclear:
            return _opened(effect, self._clause(self.estimate(found, term.p)))
        # A clear slope is easier to read as higher or lower than as a difference with a sign.
        interval = self.interval(found)
        size = str(interval.numbers[0]._replace(value=abs(found.estimate)))
        facts = {
            "step": _step(effect),
            "y": self.y.name,
            "size": self.y.as_change(size),
            "figures": named_estimate_text(_("slope"), interval, term.p),
        }
        if found.estimate > 0:
            return _("For {step}, {y} was on average {size} higher ({figures}).", **facts)
        return _("For {step}, {y} was on average {size} lower ({figures}).", **facts)

    def _comparisons(self, effects: Sequence[Effect]) -> Iterator[str]:
        """Estimates with no p-values: a category's levels, or each effect within groups."""
        if effects and effects[0].where is None:
            reference = group_text(effects[0].x, effects[0].reference)
            clause = self._listed(effects, self.most_levels)
            yield _("Compared with {reference}, {effect}.", reference=reference, effect=clause)
            return
        runs = [list(run) for _value, run in groupby(effects, lambda effect: effect.value)]
        for run in runs[:_MOST_COMPARISONS]:
            yield _opened(run[0], self._listed(run, self.most_levels + 1))
        if (more := len(runs) - _MOST_COMPARISONS) > 0:
            yield _.plural("{n} more level is not shown.", "{n} more levels are not shown.", more)

    def _interaction(self, term: TermEffects) -> str:
        x, by = (quantity_of(one).name for one in term.predictors)
        if math.isnan(term.p):
            return _("The interaction of {x} and {by} cannot be tested on these data.", x=x, by=by)
        if term.difference is None:
            return _("For the interaction of {x} and {by}, {p}.", x=x, by=by, p=p_text(term.p))
        first, second = (_group(effect) for effect in term.effects)
        facts = {"first": first, "second": second, "value": self.estimate(term.difference, term.p)}
        if self.is_ratio:
            return _("The interaction, {second} divided by {first}, was {value}.", **facts)
        return _("The interaction, {second} minus {first}, was {value}.", **facts)

    def _listed(self, effects: Sequence[Effect], most: int) -> str:
        """A clause with each group's estimate or, if there are too many, the lowest and highest."""
        rest = []
        if len(effects) > most:
            lowest, *between, highest = sorted(effects, key=lambda one: one.estimate.estimate)
            effects, rest = [lowest, highest], [_("in between with {n} others", n=len(between))]
        each = [
            _("{value} with {group}", value=self.estimate(one.estimate), group=_group(one))
            for one in effects
        ]
        return self._clause(_.join([*each, *rest]))

    def _clause(self, values: str) -> str:
        return _(self.wording.clause, values=values, **self.outcome)


def effect_label(effect: Effect) -> str:
    """A row's label that needs no heading over it, such as `arm: drug vs placebo`."""
    x = effect.x
    if effect.value is not None:
        label = versus_label(x, effect.value, effect.reference)
    elif x.is_logged:
        label = _("{x}, per doubling", x=x.name)
    else:
        label = _("{x}, per {step}", x=x.name, step=amount(effect.step))
    if effect.where is None:
        return label
    by, value = effect.where
    condition = f"{by.name} = {value_label(by, value)}"
    return _("{effect}, where {condition}", effect=label, condition=condition)


def versus_label(x: Predictor, value: float, reference: float) -> str:
    level, other = value_label(x, value), value_label(x, reference)
    return _("{name}: {level} vs {reference}", name=x.name, level=level, reference=other)


def event_name(fit: Fit) -> str:
    """Such as `status = dead`. It is empty for an outcome that has no event."""
    column = fit.frame.status or fit.y
    return "" if fit.event is None else group_text(column, 1, is_named=True)


def term_name(term: TermEffects) -> str:
    return " × ".join(quantity_of(x).name for x in term.predictors)


def unclear_sentences(terms: Sequence[TermEffects]) -> Iterator[str]:
    """Which of these terms show no clear evidence, and what that does not mean."""
    if names := [term_name(term) for term in terms if term.is_unclear and not term.by]:
        yield _(
            "There is no clear evidence of an association with {terms}, which does not show that "
            "there is none.",
            terms=some(names),
        )
    if names := [term_name(term) for term in terms if term.is_unclear and term.by]:
        yield _("There is no clear evidence of an interaction ({terms}).", terms=some(names))


def _held(term: TermEffects) -> Iterator[str]:
    """Where the predictors of a second interaction were held, if there is one."""
    if term.effects and (held := term.effects[0].held):
        values = [group_text(x, value, is_named=True) for x, value in held]
        yield _("These figures are for {values}.", values=_.join(values))


def _opened(effect: Effect, clause: str) -> str:
    """A sentence that opens with what is compared, and ends with that clause."""
    if effect.value is None:
        return _("For {step}, {effect}.", step=_step(effect), effect=clause)
    return _(
        "For {level} compared with {reference}, {effect}.",
        level=group_text(effect.x, effect.value),
        reference=group_text(effect.x, effect.reference),
        effect=clause,
    )


def _step(effect: Effect) -> str:
    """How far along a slope its estimate goes, such as `each additional year of age`."""
    x = quantity_of(effect.x)
    if effect.x.is_logged:
        return _("each doubling of {x}", x=x.name)
    if effect.step != 1:
        size = x.as_change(amount(effect.step))
        return _("each increase of {size} in {x}", size=size, x=x.name)
    if x.unit == "%":
        return _("each additional percentage point of {x}", x=x.name)
    if x.unit:
        return _("each additional {unit} of {x}", unit=x.singular_unit, x=x.name)
    return _("each additional unit of {x}", x=x.name)


def _group(effect: Effect) -> str:
    """What tells an effect from the others in a list: where it holds, or else its level."""
    x, value = effect.where or (effect.x, effect.value or 0)
    return group_text(x, value)
