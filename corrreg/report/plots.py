"""What the report's charts are made of: axes, points, and the estimates of a forest plot."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from corrreg.analysis.base import Analysis
from corrreg.analysis.descriptives import summarize
from corrreg.analysis.effects import Effect
from corrreg.document.blocks import Figure
from corrreg.document.charts import Axis, ForestPlot, Layer
from corrreg.i18n import _
from corrreg.report.naming import note_if_capped
from corrreg.stats.variables import Integers, Variable, Vector
from corrreg.text.effects import EffectWriter, effect_label
from corrreg.text.figures import joined

MOST_POINTS = 1000
MOST_GROUPS = 6


def variable_axis(analysis: Analysis, x: Variable, *, is_logged: bool = False) -> Axis:
    is_date = analysis.column(x).is_date
    return Axis(x.name, "log" if is_logged else "date" if is_date else "linear")


def drawn_cases(n: int, flagged: Sequence[int] = ()) -> Integers:
    """All of so many cases, or the same random sample each time, with the flagged ones added."""
    if n <= MOST_POINTS:
        return np.arange(n)
    sample = np.random.default_rng(0).choice(n, MOST_POINTS, replace=False)
    return np.union1d(sample, np.array(flagged[:MOST_POINTS], np.intp))


def case_points(x: Vector, y: Vector, flagged: Sequence[int]) -> list[Layer]:
    """The cases, and then any that stand out."""
    cases = drawn_cases(x.size, flagged)
    stands_out = np.isin(cases, flagged)
    plain, odd = cases[~stands_out], cases[stands_out]
    points = [Layer("cases", x[plain].tolist(), y[plain].tolist())]
    if odd.size:
        points.append(Layer("flagged", x[odd].tolist(), y[odd].tolist(), _("Stands out")))
    return points


def group_points(x: Vector, y: Vector, by: Vector, names: Mapping[float, str]) -> list[Layer]:
    """The cases of each named value of `by`."""
    cases, points = drawn_cases(x.size), []
    for group, (value, name) in enumerate(names.items()):
        own = cases[by[cases] == value]
        points.append(Layer("cases", x[own].tolist(), y[own].tolist(), name, group=group))
    return points


def thinned(values: Vector, most: int) -> list[float]:
    """At most so many of the values, evenly spread from the first to the last."""
    places = np.linspace(0, values.size - 1, min(values.size, most))
    return [float(values[round(place)]) for place in places]


def note_if_sampled(n: int) -> str:
    if n <= MOST_POINTS:
        return ""
    return _(
        "The points are a random sample of {shown} rows, with the rows that stand out added. "
        "The statistics use all {all}.",
        shown=_.count(MOST_POINTS),
        all=_.count(n),
    )


def forest_figures(effects: Sequence[Effect], writer: EffectWriter, most: int = 20) -> list[Figure]:
    """A plot of the first effects that have an interval, or nothing if there are not two."""
    known = [e for e in effects if -math.inf < e.estimate.ci_low < e.estimate.ci_high < math.inf]
    if len(known) < 2:
        return []
    shown = map(_for_a_typical_step, known[:most])
    rows = [(effect_label(effect), writer.interval(effect.estimate)) for effect in shown]
    axis = Axis(f"{writer.title} ({_('95% CI')})", "log" if writer.is_ratio else "linear")
    caption = _(
        "Each estimate with its 95% confidence interval. One that crosses the dashed line is "
        "compatible with no association."
    )
    plot = ForestPlot(axis, rows, null=1 if writer.is_ratio else 0)
    return [Figure([plot], joined(caption, note_if_capped(len(rows), len(effects))))]


def _for_a_typical_step(effect: Effect) -> Effect:
    """One unit can be too small to see, so a slope is shown for a round step near its SD."""
    if effect.value is not None or effect.x.is_logged:
        return effect
    values = effect.x.values
    sd = summarize(values).sd or 1
    steps = (float(f"{digit}e{math.floor(math.log10(sd))}") for digit in (1, 2, 5, 10))
    step = min(steps, key=lambda step: abs(math.log(step / sd / 1.3)))
    return effect.per(max(step, 1) if (values == values.round()).all() else step)
