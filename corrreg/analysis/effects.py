"""The table of effects: every comparison that is reported for a fit, computed once.

REG_EXPLAIN, the findings, the main table, the forest plot and the paragraph for a paper only print
it. Estimates are on the scale of the fit, so a ratio is held as its logarithm.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from corrreg.analysis.predictors import Predictor, predictors_of
from corrreg.errors import DataError
from corrreg.stats.correlation.significance import SIGNIFICANT
from corrreg.stats.models.families import fit_model
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.inference import Estimate, coefficients, contrast, slope, term_test
from corrreg.stats.variables import Vector

UNDEFINED = Estimate(*[math.nan] * 6)
_ROUNDING_NOISE = 1e-11
_TINY_SLOPE = 1e-4
_HUGE_LOG_RATIO = 5
_MOST_CONVERSE_EFFECTS = 12


class Condition(NamedTuple):
    """A predictor held at one value."""

    predictor: Predictor
    value: float


@dataclass(frozen=True)
class Contrast:
    """A predictor's `value` against its reference, or with no value, a `step` along its slope.

    In an interaction its partner is held `where` the contrast is made. `held` has the predictors
    of any other interaction that the two are part of.
    """

    predictor: Predictor
    value: float | None = None
    step: float = 1
    where: Condition | None = None
    held: tuple[Condition, ...] = ()

    @property
    def reference(self) -> float:
        """A group is compared with the reference group, and a curve from one quartile or median."""
        x = self.predictor
        return x.values[1] if self.where and not x.has_groups else x.values[0]

    def estimate(self, fit: Fit) -> Estimate:
        """Its estimate in that fit, which is NaN where the fit's data cannot give it."""
        position = self.predictor.position_in(fit)
        conditions = [*self.held, *filter(None, [self.where])]
        at = {x.position_in(fit): value for x, value in conditions}
        x = fit.predictors[position]
        if self.value is None:
            return scaled(slope(fit, position, at), self.step)
        if x.levels and not np.isin([self.value, self.reference], x.values).all():
            return UNDEFINED
        moved, reference = at | {position: self.value}, at | {position: self.reference}
        return contrast(fit, moved, reference)


@dataclass(frozen=True)
class Effect:
    """`crude` is the same contrast on the same rows with nothing adjusted for, if anything is."""

    contrast: Contrast
    estimate: Estimate
    crude: Estimate | None = None


@dataclass(frozen=True, eq=False)
class TermEffects:
    """The effects of a predictor `x`, or of x at each value of `by`, with which it interacts.

    `p` is the term's only p-value, or NaN. An interaction also has the `converse` effects of `by`
    along x, and if it is a single coefficient, the `difference` between its two effects.
    """

    x: Predictor
    effects: list[Effect]
    p: float
    by: Predictor | None = None
    converse: Sequence[Effect] = ()
    difference: Estimate | None = None

    @property
    def is_single(self) -> bool:
        """Whether one estimate says it all, as for a slope or for two groups."""
        return self.by is None and (self.x.is_slope or len(self.x.values) == 2)

    @property
    def is_unclear(self) -> bool:
        return self.p >= SIGNIFICANT


def tabulate_effects(fit: Fit, asked: Collection[str] | None = None) -> list[TermEffects]:
    """The effects of each predictor that is in no interaction, and then of each interaction.

    Given the names that were `asked` about, it has only their terms, with crude estimates.
    """
    fit = without_redundant_predictors(fit)
    predictors = predictors_of(fit)
    terms: dict[tuple[int, ...], list[int]] = {}
    for index, positions in enumerate(fit.design.positions):
        key = tuple(dict.fromkeys(c.predictor for c in fit.columns[positions[0]].codings))
        terms.setdefault(key, []).append(index)
    pairs = [key for key in terms if len(key) == 2]
    table = _Table(fit, wants_crude=asked is not None)
    found = []
    for key, indexes in terms.items():
        members = [predictors[position] for position in key]
        if asked is not None and not any(x.name in asked for x in members):
            continue
        partners = {other for pair in pairs if set(pair) & set(key) for other in pair} - set(key)
        if len(key) == 2:
            held = tuple(Condition(predictors[i], predictors[i].typical) for i in sorted(partners))
            found.append(table.interaction(members, held, indexes))
        elif not partners:
            found.append(table.main_effect(members[0], indexes))
    return found


def without_redundant_predictors(fit: Fit) -> Fit:
    """The same fit without any predictor that is constant, or only repeats those before it."""
    active = {coding.predictor for i in fit.kept for coding in fit.columns[i].codings}
    if len(active) == len(fit.predictors):
        return fit
    predictors = [fit.predictors[position] for position in sorted(active)]
    names = {x.name for x in predictors}
    terms = tuple(term for term in fit.asked.terms if names >= {f.name for f in term.factors})
    frame = replace(fit.frame, predictors=predictors)
    return fit_model(frame, replace(fit.asked, terms=terms), fit.errors)


def scaled(found: Estimate, factor: float) -> Estimate:
    """The estimate and its interval multiplied by a factor. Its test does not change."""
    low, high = (found.ci_low, found.ci_high)[:: 1 if factor > 0 else -1]
    return found._replace(
        estimate=factor * found.estimate,
        se=abs(factor) * found.se,
        ci_low=factor * low,
        ci_high=factor * high,
    )


def without_noise(found: Estimate, noise: float) -> Estimate:
    """The estimate, as 0 if it is below the noise, and with no interval if that is all noise."""
    if abs(found.estimate) < noise:
        return (
            found._replace(estimate=0.0) if found.se > noise else UNDEFINED._replace(estimate=0.0)
        )
    return found


def coefficient_noise(fit: Fit) -> Vector:
    """For each design column, the size of coefficient that rounding alone could give."""
    with np.errstate(over="ignore"):
        return np.ldexp(_noise(fit), -np.array(fit.design.exponents, np.int32))


def estimates_without_noise(fit: Fit) -> Vector:
    """The coefficients, with 0 for any that only rounding keeps from being 0."""
    return np.where(np.abs(fit.estimates) < coefficient_noise(fit), 0.0, fit.estimates)


def _noise(fit: Fit) -> float:
    """The size of a change in the fitted values that rounding alone could make."""
    low, high = (0, 1) if fit.is_ratio else fit.y.extremes
    return _ROUNDING_NOISE * high - _ROUNDING_NOISE * low


class _Table:
    """Works out the rows of one fit's table."""

    def __init__(self, fit: Fit, *, wants_crude: bool) -> None:
        self.fit, self.wants_crude = fit, wants_crude

    def columns_of(self, terms: Sequence[int]) -> list[int]:
        """The positions of these terms' columns that are not redundant."""
        return [i for term in terms for i in self.fit.design.positions[term] if i in self.fit.kept]

    def main_effect(self, x: Predictor, terms: Sequence[int]) -> TermEffects:
        effects = self._effects(list(self._contrasts(x, [None], ())), self._crude_fit([x]))
        term = TermEffects(x, effects, effects[0].estimate.p if effects else math.nan)
        if term.is_single:
            return term
        # With no constant, a category's test would ask whether all of its means are 0.
        is_tested = x.reference is not None or not x.variable.levels
        return replace(term, p=self._p(terms) if is_tested else math.nan)

    def interaction(
        self, pair: Sequence[Predictor], held: tuple[Condition, ...], terms: Sequence[int]
    ) -> TermEffects:
        """No main effect is reported, since it would describe the point where its partner is 0."""
        x, by = sorted(pair, key=lambda predictor: predictor.has_groups)
        crude_fit = self._crude_fit([*pair, *(condition.predictor for condition in held)])
        effects = self._effects(list(self._contrasts(x, _conditions(by), held)), crude_fit)
        along = [Condition(x, x.typical)] if by.has_groups and not x.has_groups else _conditions(x)
        contrasts = list(self._contrasts(by, along, held))
        is_short = len(contrasts) <= _MOST_CONVERSE_EFFECTS
        converse = self._effects(contrasts, crude_fit) if is_short else []
        columns = self.columns_of(terms)
        if len(columns) != 1 or len(effects) != 2:
            return TermEffects(x, effects, self._p(terms), by, converse)
        found = coefficients(self.fit)[columns[0]]
        gap = effects[1].estimate.estimate - effects[0].estimate.estimate
        difference = scaled(found, gap / found.estimate if gap else 1)
        return TermEffects(x, effects, found.p, by, converse, difference)

    def _contrasts(
        self, x: Predictor, conditions: Sequence[Condition | None], held: tuple[Condition, ...]
    ) -> Iterator[Contrast]:
        if x.is_slope:
            yield from (Contrast(x, None, 1, where, held) for where in conditions)
            return
        for value in x.values[2:] if any(conditions) and not x.has_groups else x.values[1:]:
            yield from (Contrast(x, value, 1, where, held) for where in conditions)

    def _effects(self, contrasts: Sequence[Contrast], crude_fit: Fit | None) -> list[Effect]:
        """Those of the contrasts that the data can estimate. Slopes all take the same step."""
        found = [(one, self._estimate(one, self.fit)) for one in contrasts]
        found = [(one, estimate) for one, estimate in found if not math.isnan(estimate.estimate)]
        if found and found[0][0].value is None:
            step = self._step(found[0][0].predictor, max(abs(e.estimate) for _one, e in found))
            found = [(replace(one, step=step), scaled(estimate, step)) for one, estimate in found]
        return [
            Effect(one, estimate, self._estimate(one, crude_fit) if crude_fit else None)
            for one, estimate in found
        ]

    def _estimate(self, one: Contrast, fit: Fit) -> Estimate:
        found = one.estimate(fit)
        low, high = one.predictor.variable.extremes
        reach = high - low if one.value is None and not one.predictor.is_logged else 1
        return without_noise(found, _noise(fit) / (reach or 1))

    def _step(self, x: Predictor, steepest: float) -> float:
        """A doubling, or one unit, or a power of ten where one unit's effect is unreadable."""
        if x.is_logged:
            return math.log(2)
        low, high = x.variable.extremes
        size = 10.0 ** math.floor(math.log10(max(high / 2 - low / 2, 1e-300)))
        is_too_small = size > 1 and 0 < steepest < _TINY_SLOPE
        is_too_large = size < 1 and self.fit.is_ratio and steepest > _HUGE_LOG_RATIO
        return size if is_too_small or is_too_large else 1

    def _p(self, terms: Sequence[int]) -> float:
        """The p of a term's test. No one test covers two terms, such as x and ln(x)."""
        test = term_test(self.fit, terms[0]) if len(terms) == 1 else None
        return test.p if test else math.nan

    def _crude_fit(self, predictors: Sequence[Predictor]) -> Fit | None:
        """The fit on these predictors alone, if the model has others and that fit exists."""
        fit, names = self.fit, {x.name for x in predictors}
        if not self.wants_crude or len(names) == len(fit.predictors):
            return None
        terms = tuple(t for t in fit.model.terms if names >= {f.name for f in t.factors})
        with suppress(DataError):
            return fit_model(fit.frame, replace(fit.model, terms=terms), fit.errors)
        return None


def _conditions(x: Predictor) -> list[Condition]:
    """Each of its groups, or its two quartiles."""
    return [Condition(x, value) for value in (x.values if x.has_groups else x.values[1:])]
