"""The forest plot: several estimates with their intervals, on one axis."""

import math
from collections.abc import Sequence

from corrreg.analysis.descriptives import summarize
from corrreg.analysis.effects import Effect
from corrreg.document.blocks import Figure
from corrreg.document.charts import Axis, ForestPlot
from corrreg.i18n import _
from corrreg.report.naming import note_if_capped
from corrreg.text.effects import EffectWriter, effect_label
from corrreg.text.figures import joined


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
