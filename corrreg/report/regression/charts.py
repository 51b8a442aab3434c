"""The charts that answer a regression's question, chosen by its outcome and its predictor."""

from itertools import pairwise

import numpy as np

from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Figure, Row, Table
from corrreg.document.charts import StackedBars, SurvivalCurve, SurvivalPlot
from corrreg.document.entries import Percent
from corrreg.document.ticks import round_steps
from corrreg.i18n import _
from corrreg.report.content import Content
from corrreg.report.naming import cell_text, note_if_capped
from corrreg.report.plots import forest_figures, thinned
from corrreg.report.regression.fitted_chart import fitted_figure
from corrreg.stats.models.fit import Fit
from corrreg.stats.survival import kaplan_meier, log_rank_p
from corrreg.stats.variables import Mask
from corrreg.text.effects import EffectWriter, event_name
from corrreg.text.figures import joined, p_text, quoted
from corrreg.text.names import group_label, value_label

_MOST_GROUPS = 8
_MOST_TABULATED_GROUPS = 5
_MOST_STEPS = 400
_MOST_CENSORING_MARKS = 300


def add_charts(content: Content, analysis: RegressionAnalysis) -> None:
    """The outcome against the predictor. With several predictors, a forest plot comes first."""
    fit, terms, arms = analysis.fit, analysis.terms, analysis.arms
    match fit.kind.response:
        case "survival":
            own = _survival_figure(analysis)
            content.methods.append(_("Survival was estimated by Kaplan and Meier's method."))
        case "ordered":
            own, table = _levels(analysis)
            content.tables += (
                [table] if arms and len(arms.compared) <= _MOST_TABULATED_GROUPS else []
            )
        case "numeric" | "binary" | "count":
            own = fitted_figure(analysis)
    forest = []
    if len(terms) > 1 or (terms[0].by and not fit.defines("means")):
        effects = [effect for term in terms for effect in term.effects]
        forest = forest_figures(effects, EffectWriter(fit))
    content.figures += [own, *forest] if terms[0].by else [*forest, own]


def _groups(analysis: RegressionAnalysis) -> tuple[str, dict[str, Mask]]:
    """A predictor's name, and the cases of each of its groups, or of each third of a number."""
    x = analysis.arms or analysis.asked[0]
    name, values = quoted(x.name), x.values
    if x.has_groups:
        return name, {group_label(x, value): values == value for value in x.compared}
    cuts = np.unique(np.quantile(values, [1 / 3, 2 / 3], method="lower"))
    cuts = cuts[cuts < values.max()] if cuts[0] < values.max() else np.unique(values)[-2:-1]
    texts = [cell_text(analysis, x, cut, digits=8) for cut in cuts.tolist()]
    middle = [f"{low} < {x.name} ≤ {high}" for low, high in pairwise(texts)]
    labels = [f"{x.name} ≤ {texts[0]}", *middle, f"{x.name} > {texts[-1]}"]
    return name, {label: np.searchsorted(cuts, values) == i for i, label in enumerate(labels)}


def _note(fit: Fit, groups: int) -> str:
    """The end of the caption of a chart that shows so many groups' data as they are."""
    unadjusted = _("Nothing is adjusted for in this chart.") if len(fit.predictors) > 1 else ""
    return joined(unadjusted, note_if_capped(_MOST_GROUPS, groups))


def _survival_figure(analysis: RegressionAnalysis) -> Figure:
    fit, (x, groups) = analysis.fit, _groups(analysis)
    assert fit.frame.status
    time, status, longest = fit.y.values, fit.frame.status.values, fit.y.extremes[1]
    curves = [kaplan_meier(time[cases], status[cases])[0] for cases in groups.values()]
    ticks, drawn = [tick for tick in round_steps(0, longest, 5) if tick <= longest], []
    for name, curve in zip(groups, curves[:_MOST_GROUPS], strict=False):
        times, survival = thinned(curve.times, _MOST_STEPS), thinned(curve.survival, _MOST_STEPS)
        at_risk, censored = curve.at_risk_at(np.array(ticks)).tolist(), curve.censored
        marks = censored.tolist() if censored.size <= _MOST_CENSORING_MARKS else []
        last_time = float(curve.follow_up[-1])
        drawn.append(SurvivalCurve(name, times, survival, last_time, at_risk, marks))
    p = np.nan if fit.cluster else log_rank_p(curves)  # The test assumes independent rows.
    note = "" if np.isnan(p) else _("Log-rank {p}", p=p_text(p))
    plot = SurvivalPlot(fit.y.name, _("Without the event"), ticks, drawn, _("Number at risk"), note)
    caption = joined(
        _("Kaplan–Meier curves of the time to {event}, by {x}.", event=event_name(fit), x=x),
        _("Marks show censored times.") if any(curve.censored for curve in drawn) else "",
        _note(fit, len(groups)),
    )
    return Figure([plot], caption)


def _levels(analysis: RegressionAnalysis) -> tuple[Figure, Table]:
    """Each group's cases at each level of an ordered outcome, as stacked bars and as a table."""
    y, (x, groups) = analysis.fit.y, _groups(analysis)
    levels, codes = [value_label(y, i) for i in range(len(y.levels))], y.values.astype(np.intp)
    counts = [np.bincount(codes[cases], minlength=len(levels)) for cases in groups.values()]
    shares = [(own / own.sum()).tolist() for own in counts[:_MOST_GROUPS]]
    bars = StackedBars(y.name, list(groups)[:_MOST_GROUPS], levels, shares)
    caption = _("The levels of {y}, by {x}.", y=quoted(y.name), x=x)
    rows = [
        Row(level, [Percent(int(own[i]), int(own.sum())) for own in counts])
        for i, level in enumerate(levels)
    ]
    table = Table(_("The levels of {y}, n (%)", y=quoted(y.name)), [y.name, *groups], rows)
    return Figure([bars], joined(caption, _note(analysis.fit, len(groups)))), table
