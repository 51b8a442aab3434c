"""The table of effects: every comparison that is reported for a fit, computed once.

REG_EXPLAIN, the findings, the main table, the forest plot and the paragraph for a paper only print
it. Estimates are on the scale of the fit, so a ratio is held as its logarithm.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from corrreg.analysis.predictors import Predictor, predictors_of
from corrreg.stats.correlation.significance import SIGNIFICANT
from corrreg.stats.interval import Estimate
from corrreg.stats.models.families import fit_model
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.inference import coefficients, contrast, joint_test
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


@dataclass(frozen=True, eq=False)
class Effect:
    """A predictor's `value` against its reference, or with no value, a `step` along its slope.

    In an interaction its partner is held `where` the comparison is made. `held` has the predictors
    of any other interaction that the two are part of.
    """

    x: Predictor
    value: float | None
    where: Condition | None
    held: Sequence[Condition]
    step: float = 1
    estimate: Estimate = UNDEFINED

    @property
    def reference(self) -> float:
        """A group is compared with the reference group, and a curve from one quartile or median."""
        return self.x.strata[0] if self.where else self.x.compared[0]

    @property
    def conditions(self) -> list[Condition]:
        return [*self.held, self.where] if self.where else []

    def estimate_in(self, fit: Fit) -> Estimate:
        """The same comparison in that fit. It is NaN where the fit's data cannot give it."""
        position = self.x.position_in(fit)
        at = {x.position_in(fit): value for x, value in self.conditions}
        x = fit.predictors[position]
        if self.value is None:
            low, high = x.extremes
            span = (math.log(high / low) if self.x.is_logged else high - low) or math.nan
            across = contrast(fit, at | {position: high}, at | {position: low})
            return _scaled(without_noise(across, _noise(fit)), self.step / span)
        if x.levels and not np.isin([self.value, self.reference], x.values).all():
            return UNDEFINED
        moved, reference = at | {position: self.value}, at | {position: self.reference}
        return without_noise(contrast(fit, moved, reference), _noise(fit))

    def per(self, step: float) -> "Effect":
        """The same slope, for a step of that size."""
        return replace(self, step=step, estimate=_scaled(self.estimate, step / self.step))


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
    def predictors(self) -> list[Predictor]:
        return [self.x, self.by] if self.by else [self.x]

    @property
    def is_single(self) -> bool:
        """Whether one estimate says it all, as for a slope or for two groups."""
        return self.by is None and (self.x.is_slope or len(self.x.compared) == 2)

    @property
    def is_unclear(self) -> bool:
        return self.p >= SIGNIFICANT


def tabulate_effects(fit: Fit, asked: Collection[str] | None = None) -> list[TermEffects]:
    """The effects of each predictor that is in no interaction, and then of each interaction.

    Given the names that were `asked` about, it has only their terms.
    """
    fit = without_redundant_predictors(fit)
    predictors = predictors_of(fit)
    terms: dict[tuple[int, ...], list[int]] = {}
    for i, column in enumerate(fit.columns):
        if key := tuple(dict.fromkeys(coding.predictor for coding in column.codings)):
            terms.setdefault(key, []).append(i)
    pairs = [key for key in terms if len(key) == 2]
    found = []
    for key, columns in terms.items():
        members = [predictors[position] for position in key]
        if asked is not None and not any(x.name in asked for x in members):
            continue
        partners = {other for pair in pairs if set(pair) & set(key) for other in pair} - set(key)
        if len(key) == 2:
            held = [Condition(predictors[i], predictors[i].typical) for i in sorted(partners)]
            found.append(_interaction(fit, members, held, columns))
        elif not partners:
            found.append(_main_effect(fit, members[0], columns))
    return found


def without_redundant_predictors(fit: Fit) -> Fit:
    """The same fit without any predictor that is constant, or only repeats those before it."""
    return fit_on(fit, {coding.predictor for i in fit.kept for coding in fit.columns[i].codings})


def fit_on(fit: Fit, positions: Collection[int]) -> Fit:
    """The same model on the same rows, with only the predictors at these positions."""
    if len(positions) == len(fit.predictors):
        return fit
    predictors = [fit.predictors[position] for position in sorted(positions)]
    names = {x.name for x in predictors}
    terms = tuple(term for term in fit.asked.terms if names >= {f.name for f in term.factors})
    frame = replace(fit.frame, predictors=predictors)
    return fit_model(frame, replace(fit.asked, terms=terms), fit.errors)


def without_noise(found: Estimate, noise: float) -> Estimate:
    """The estimate, as 0 if it is below the noise, and with no interval if that is all noise."""
    if abs(found.estimate) < noise:
        return (found if found.se > noise else UNDEFINED)._replace(estimate=0.0)
    return found


@np.errstate(over="ignore")
def coefficient_noise(fit: Fit) -> Vector:
    """For each design column, the size of coefficient that rounding alone could give."""
    return np.ldexp(_noise(fit), -np.array(fit.design.exponents, np.int32))


def _noise(fit: Fit) -> float:
    """The size of a change in the fitted values that rounding alone could make."""
    low, high = (0, 1) if fit.is_ratio else fit.y.extremes
    return _ROUNDING_NOISE * high - _ROUNDING_NOISE * low


def _main_effect(fit: Fit, x: Predictor, columns: list[int]) -> TermEffects:
    """`columns` are the positions of its columns in the design."""
    effects = _estimated(fit, _comparisons(x, [None], ()))
    term = TermEffects(x, effects, effects[0].estimate.p if effects else math.nan)
    if term.is_single:
        return term
    # With no constant, a category's test would ask whether all of its means are 0.
    is_tested = x.reference is not None or not x.levels
    return replace(term, p=joint_test(fit, columns).p if is_tested else math.nan)


def _interaction(
    fit: Fit, pair: list[Predictor], held: list[Condition], columns: list[int]
) -> TermEffects:
    """No main effect is reported, since it would describe the point where its partner is 0."""
    x, by = sorted(pair, key=lambda predictor: predictor.has_groups)
    effects = _estimated(fit, _comparisons(x, [Condition(by, v) for v in by.strata], held))
    along = [x.typical] if by.has_groups and not x.has_groups else x.strata
    wanted = _comparisons(by, [Condition(x, value) for value in along], held)
    converse = _estimated(fit, wanted) if len(wanted) <= _MOST_CONVERSE_EFFECTS else []
    kept = [i for i in columns if i in fit.kept]
    if len(kept) != 1 or len(effects) != 2:
        return TermEffects(x, effects, joint_test(fit, columns).p, by, converse)
    found = coefficients(fit)[kept[0]]
    gap = effects[1].estimate.estimate - effects[0].estimate.estimate
    difference = _scaled(found, gap / found.estimate if gap else 1)
    return TermEffects(x, effects, found.p, by, converse, difference)


def _comparisons(
    x: Predictor, conditions: Sequence[Condition | None], held: Sequence[Condition]
) -> list[Effect]:
    """What to estimate under each condition: its slope, or each value but the reference."""
    if x.is_slope:
        return [Effect(x, None, where, held) for where in conditions]
    values = x.strata[1:] if any(conditions) else x.compared[1:]
    return [Effect(x, value, where, held) for value in values for where in conditions]


def _estimated(fit: Fit, wanted: list[Effect]) -> list[Effect]:
    """Those of the comparisons that the data can estimate. Slopes all take the same step."""
    found = [replace(one, estimate=one.estimate_in(fit)) for one in wanted]
    found = [one for one in found if not math.isnan(one.estimate.estimate)]
    if not found or not found[0].x.is_slope:
        return found
    step = _step(fit, found[0].x, max(abs(one.estimate.estimate) for one in found))
    return [one.per(step) for one in found]


def _step(fit: Fit, x: Predictor, steepest: float) -> float:
    """A doubling, or one unit, or a power of ten where one unit's effect is unreadable."""
    if x.is_logged:
        return math.log(2)
    low, high = x.extremes
    size = 10.0 ** math.floor(math.log10(max(high / 2 - low / 2, 1e-300)))
    is_too_small = size > 1 and 0 < steepest < _TINY_SLOPE
    is_too_large = size < 1 and fit.is_ratio and steepest > _HUGE_LOG_RATIO
    return size if is_too_small or is_too_large else 1


def _scaled(found: Estimate, factor: float) -> Estimate:
    """The estimate and its interval multiplied by a factor. Its test does not change."""
    low, high = (factor * found.ci_low, factor * found.ci_high)[:: 1 if factor > 0 else -1]
    return Estimate(factor * found.estimate, abs(factor) * found.se, found.t, found.p, low, high)
