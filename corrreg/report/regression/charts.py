"""The charts that answer a regression's question, chosen by its outcome and its predictor."""

from collections.abc import Callable, Mapping
from itertools import pairwise

import numpy as np

from corrreg.analysis.outcomes import LevelCounts, Survival, group_result
from corrreg.analysis.predictors import Predictor
from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Figure
from corrreg.document.charts import StackedBars, SurvivalCurve, SurvivalPlot
from corrreg.document.ticks import round_steps
from corrreg.i18n import Translator
from corrreg.report.forest import forest_figures
from corrreg.report.naming import cell_text, note_if_capped
from corrreg.report.regression.fitted_chart import fitted_figure
from corrreg.stats.survival import log_rank_p
from corrreg.stats.variables import Mask
from corrreg.text.effects import EffectWriter, event_name
from corrreg.text.figures import joined, p_text, quoted
from corrreg.text.names import group_label, value_label

_MOST_GROUPS = 8
_MOST_STEPS = 400
_MOST_CENSORING_MARKS = 300


def main_figures(analysis: RegressionAnalysis, _: Translator) -> list[Figure]:
    """The outcome against the predictor. With several predictors, a forest plot comes first."""
    terms, writer = analysis.effects, EffectWriter(analysis.fit, _)
    forest = forest_figures([effect for term in terms for effect in term.effects], writer, _)
    own = _FIGURES[analysis.fit.kind.response](analysis, _)
    if len(terms) == 1:
        return [own, *forest] if terms[0].by and not analysis.fit.defines("means") else [own]
    return [*forest, own] if not terms[0].by else [own, *forest]


def _groups(analysis: RegressionAnalysis, x: Predictor, _: Translator) -> dict[str, Mask]:
    """The cases of each of its groups, or of each third of a measurement."""
    variable, values = x.variable, x.variable.values
    if x.has_groups:
        return {group_label(variable, value, _): values == value for value in x.values}
    cuts = np.unique(np.quantile(values, [1 / 3, 2 / 3], method="lower"))
    cuts = cuts[cuts < values.max()] if cuts[0] < values.max() else np.unique(values)[-2:-1]
    texts = [cell_text(analysis, variable, cut, _, digits=8) for cut in cuts.tolist()]
    middle = [f"{low} < {x.name} ≤ {high}" for low, high in pairwise(texts)]
    labels = [f"{x.name} ≤ {texts[0]}", *middle, f"{x.name} > {texts[-1]}"]
    return {label: np.searchsorted(cuts, values) == i for i, label in enumerate(labels)}


def _described(
    analysis: RegressionAnalysis, caption: str, shown: int, total: int, _: Translator
) -> str:
    """The caption of a chart that shows the data as they are."""
    is_adjusted = len(analysis.fit.predictors) > 1
    unadjusted = _("Nothing is adjusted for in this chart.") if is_adjusted else ""
    return joined(caption, unadjusted, note_if_capped(shown, total, _))


def _survival_figure(analysis: RegressionAnalysis, _: Translator) -> Figure:
    fit, x = analysis.fit, analysis.arms or analysis.asked[0]
    results = {name: group_result(fit, cases) for name, cases in _groups(analysis, x, _).items()}
    curves = {name: one.curve for name, one in results.items() if isinstance(one, Survival)}
    longest = fit.y.extremes[1]
    ticks = [tick for tick in round_steps(0, longest, 5) if tick <= longest]
    drawn = []
    for name, curve in list(curves.items())[:_MOST_GROUPS]:
        steps = _thinned(curve.times.size, _MOST_STEPS)
        censored = np.unique(curve.censored)
        drawn.append(
            SurvivalCurve(
                name,
                curve.times[steps].tolist(),
                curve.survival[steps].tolist(),
                float(curve.follow_up[-1]),
                curve.at_risk_at(np.array(ticks)).tolist(),
                censored.tolist() if censored.size <= _MOST_CENSORING_MARKS else (),
            )
        )
    # The log-rank test assumes independent rows.
    p = np.nan if fit.cluster else log_rank_p(list(curves.values()))
    note = "" if np.isnan(p) else _("Log-rank {p}", p=p_text(p, _))
    plot = SurvivalPlot(fit.y.name, _("Without the event"), ticks, drawn, _("Number at risk"), note)
    caption = _(
        "Kaplan–Meier curves of the time to {event}, by {x}.",
        event=event_name(fit, _),
        x=quoted(x.name, _),
    )
    marks = _("Marks show censored times.") if any(curve.censored for curve in drawn) else ""
    return Figure([plot], _described(analysis, joined(caption, marks), len(drawn), len(curves), _))


def _thinned(count: int, most: int) -> list[int]:
    """At most so many evenly spread positions, with the last among them."""
    return sorted({round(place) for place in np.linspace(0, count - 1, min(count, most))})


def _ordered_figure(analysis: RegressionAnalysis, _: Translator) -> Figure:
    fit, x = analysis.fit, analysis.arms or analysis.asked[0]
    groups = _groups(analysis, x, _)
    results = {name: group_result(fit, groups[name]) for name in list(groups)[:_MOST_GROUPS]}
    shares = [
        [count / one.n for count in one.counts]
        for one in results.values()
        if isinstance(one, LevelCounts)
    ]
    levels = [value_label(fit.y, level, _) for level in range(len(fit.y.levels))]
    caption = _("The levels of {y}, by {x}.", y=quoted(fit.y.name, _), x=quoted(x.name, _))
    bars = StackedBars(fit.y.name, list(results), levels, shares)
    return Figure([bars], _described(analysis, caption, len(results), len(groups), _))


_FIGURES: Mapping[str, Callable[[RegressionAnalysis, Translator], Figure]] = {
    "numeric": fitted_figure,
    "binary": fitted_figure,
    "count": fitted_figure,
    "ordered": _ordered_figure,
    "survival": _survival_figure,
}
"""The chart for each type of response."""
