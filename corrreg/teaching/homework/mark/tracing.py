"""Trace each of a student's figures: it is right, follows from earlier ones, or is a slip."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import TypeAlias

from corrreg.teaching.homework.key import Variant
from corrreg.teaching.homework.mistakes import WRONG_FORMULAS
from corrreg.teaching.homework.topics import RANK_TOPICS, STEPS
from corrreg.teaching.homework.working import Working, inputs
from corrreg.teaching.lessons.methods import METHODS
from corrreg.teaching.lessons.steps import Step
from corrreg.teaching.lessons.tolerances import as_written, is_close, is_overrounded

_SIGNED_R = "{numerator}/SQRT({denominator}*{spread_y})"
_UNTIED_X, _UNTIED_Y = (f'SUM(COUNTIFS({{{v}}},"<>"&{{{v}}}))' for v in "xy")
# The ways of rounding a table by hand: not at all, or to the `decimals` of a `Working`.
_TABLES = [(), (2, 2), (1, 2), (1, 1)]
_OTHER_WAYS = {
    ("regression", "intercept"): ["({sum_y}-{slope}*{sum_x})/{n}"],
    ("regression", "r2"): [f"ROUND({_SIGNED_R},2)^2"],
    ("regression", "r"): [_SIGNED_R],
    ("pearson", "r"): ["{sum_dxdy}/SQRT({sum_dx2}*{sum_dy2})"],
    ("pearson", "slope"): ["{sum_dxdy}/{sum_dx2}"],
    ("spearman", "rs"): ["CORREL({rank_x},{rank_y})"],  # corrected for ties
    ("kendall", "discordant"): ["SUM({agree}+{disagree})-{concordant}"],
    ("kendall", "tau"): [f"{{difference}}/SQRT({_UNTIED_X}*{_UNTIED_Y})"],  # tau-b
    ("fit", "sum_explained"): ["{sum_total}-{sum_error}"],
    ("fit", "r2"): ["1-{sum_error}/{sum_total}"],
}
"""Correct formulas for a step, besides the one that the sheet prints."""


Mistake: TypeAlias = tuple[str, int]
"""A key of `MISTAKES`, and which row or value of the data it concerns, or 0."""


def trace(
    topic: str, variant: Variant, typed: Mapping[str, float], divisors: Mapping[str, int]
) -> tuple[dict[str, Sequence[str]], dict[str, Mistake]]:
    """Return the steps that each figure follows from, and the known mistakes in the other figures.

    A right figure follows from no step. `divisors` divide some steps, as other books do.
    """
    right = Working.of(topic, variant.x, variant.y, variant.new_x)
    known = {**right, **{step.key: right[step.key] for step in METHODS[topic].stated}}
    lacks_sums = any(total.key not in typed for total in METHODS[topic].totals.values())
    follows: dict[str, Sequence[str]] = {}
    explained: defaultdict[Mistake, set[str]] = defaultdict(set)
    for key, answer in typed.items():
        step, by, own = STEPS[topic][key], divisors.get(key, 1), Working(topic, known)
        figure, is_exact = answer * by, step.exact and by == 1
        if is_close(answer, variant.answers[key] / by, exact=is_exact):
            follows[key], known[key] = (), answer if by == 1 else variant.answers[key]
            continue
        for formula in (step.formula, *_OTHER_WAYS.get((topic, key), ())):
            results = (result / by for result in _with_rounding(formula, step, own, known))
            # A slip can make a figure tiny, and two decimals must still be enough for it.
            is_tiny = abs(answer) < abs(variant.answers[key]) / 2
            if any(
                is_close(answer, r, exact=is_exact) or (is_tiny and answer == round(r, 2) != 0)
                for r in results
            ):
                follows[key] = inputs(topic, formula)
                break
        else:
            for name, row, result in _mistaken_results(figure, step, own, right, lacks_sums):
                is_near = is_close(figure, result, exact=step.exact)
                if is_near and abs(figure - result) <= 0.51 * _last_digit(figure):
                    explained[name, row].add(key)
        known[key] = figure
    # Of the mistakes that fit a figure, the one that explains the most figures is named. A misread
    # value can explain any wrong Σx, and a figure of one digit can match by chance. In those cases
    # the mistake must explain a second figure too.
    mistakes: dict[str, Mistake] = {}
    for (name, row), keys in sorted(explained.items(), key=lambda entry: -len(entry[1])):
        for key in keys:
            is_clear = STEPS[topic][key].exact or 10 * _last_digit(known[key]) <= abs(known[key])
            if len(keys) > 1 or name == "overrounded" or (is_clear and name != "misread"):
                mistakes.setdefault(key, (name, row))
    return follows, mistakes


def _last_digit(figure: float) -> float:
    """Return the place value of a figure's last significant digit, down to the fourth decimal."""
    return 10.0 ** max(int(Decimal(f"{figure:.12g}").normalize().as_tuple().exponent), -4)


def _with_rounding(
    formula: str, step: Step, own: Working, known: Mapping[str, object]
) -> Iterator[float]:
    """Yield the formula's result from the student's figures, and from those figures rounded.

    The textbook itself finds a from β = 0.93, although it has more digits to hand.
    """
    yield own.evaluate(formula)
    if step.exact:
        return
    steps, keys = STEPS[own.topic], inputs(own.topic, formula)
    forms = [as_written(own[key], exact=key in steps and steps[key].exact) for key in keys]
    for figures, decimals in product(product(*forms), _TABLES if step.summed else [()]):
        rounded = {**known, **dict(zip(keys, figures, strict=True))}
        yield Working(own.topic, rounded, decimals).evaluate(formula)


def _mistaken_results(
    figure: float, step: Step, own: Working, right: Working, lacks_sums: bool
) -> Iterator[tuple[str, int, float]]:
    """Yield each known mistake's name, its row, and what it gives for this step."""
    topic, key, n = own.topic, step.key, len(own["x"])
    if is_overrounded(figure, own[key]) or is_overrounded(figure, right[key]):
        yield "overrounded", 0, figure
    for name, formulas in WRONG_FORMULAS[topic]:
        if key in formulas:
            yield name, 0, own.evaluate(formulas[key])
            yield name, 0, right.evaluate(formulas[key])
        elif lacks_sums:  # The mistake may be in working that the student did not show.
            wrong = {other: right.evaluate(formula) for other, formula in formulas.items()}
            yield name, 0, Working(topic, {v: right[v] for v in ("x", "y", "new_x")} | wrong)[key]
    if topic in RANK_TOPICS:
        return  # Their sums are so small that some row would explain almost any error.
    if key == "n":
        yield from (("row_left_out", row, own[key] - 1) for row in range(n))
    if column := step.summed:
        without_row = own[key] - own[column]
        yield from (("row_left_out", *entry) for entry in enumerate(without_row.tolist()))
        for v, first in ("x", 0), ("y", n):
            # A misread value is off by as much as its sum is.
            if (total := f"sum_{v}") == key:
                yield from (("misread", first + row, figure) for row in range(n))
            elif total in own and (error := own[total] - right[total]):
                figures = {k: value for k, value in own.items() if isinstance(value, float)}
                data = {"x": own["x"], "y": own["y"], v: own[v] + error}
                misread = without_row + Working(topic, figures | data)[column]
                yield from (("misread", *entry) for entry in enumerate(misread.tolist(), first))
