"""The data with the fit through them: a curve with its bands, a line for each group, or means."""

from collections.abc import Iterator, Sequence

import numpy as np

from corrreg.analysis.predictors import Predictor, held_at
from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Figure
from corrreg.document.charts import Axis, GroupPlot, GroupSeries, Layer, ScatterPlot
from corrreg.document.entries import Interval
from corrreg.i18n import _, clipped
from corrreg.report import plots
from corrreg.report.naming import cell_text, note_if_capped
from corrreg.stats.models.means import marginal_means
from corrreg.stats.variables import Integers, Vector, extremes
from corrreg.text.effects import event_name
from corrreg.text.figures import joined, quoted, some
from corrreg.text.names import group_label, value_label

_POINTS_ON_A_CURVE = 41
_MOST_BANDED_GROUPS = 2
_MOST_LEVELS = 12
_ROWS_IN_A_BIN = 15
_MOST_BINS = 8


def fitted_figure(analysis: RegressionAnalysis) -> Figure:
    """The chart of the first term, split by its partner if it is an interaction."""
    x, by = analysis.terms[0].x, analysis.terms[0].by
    if by and x.has_groups and len(by.compared) > len(x.compared):
        x, by = by, x  # Visits go along the axis, and arms get a colour each.
    if by and len(by.compared) > plots.MOST_GROUPS:
        by = None
    return _means_figure(analysis, x, by) if x.has_groups else _curve_figure(analysis, x, by)


def _outcome(analysis: RegressionAnalysis) -> tuple[Vector, Axis]:
    """The observed values on the scale of the predictions, so per unit of any exposure."""
    fit, exposure = analysis.fit, analysis.fit.frame.exposure
    if exposure:
        return fit.y.values / exposure.values, Axis(f"{fit.y.name} / {exposure.name}")
    if fit.event is not None:
        return fit.y.values, Axis(_("Probability of {event}", event=event_name(fit)), "share")
    return fit.y.values, plots.variable_axis(analysis, fit.y, is_logged=fit.kind.logs_y)


def _held_note(analysis: RegressionAnalysis, shown: Sequence[str]) -> str:
    """Where the predictors were held that are not among those shown."""
    hidden = [x for x in analysis.fit.predictors if x.name not in shown]
    values = [f"{clipped(x.name)} = {cell_text(analysis, x, held_at(x))}" for x in hidden]
    note = _("Held at their median or commonest value: {values}.", values=some(values))
    return note if hidden else ""


def _curve_figure(analysis: RegressionAnalysis, x: Predictor, by: Predictor | None) -> Figure:
    fit, values, (y, up) = analysis.fit, x.values, _outcome(analysis)
    flagged = [flag.case for flag in analysis.diagnosis.flags]
    points = plots.case_points(values, y, flagged)
    facts = {"x": quoted(x.name), "y": quoted(fit.y.name)}
    caption = _("Scatter plot of {y} against {x}, with the fit.", **facts)
    if by is None:
        lines = list(_line_with_bands(analysis, x))
        if fit.event is not None and len(fit.predictors) == 1:
            points.append(_observed_shares(values, y))
    else:
        names = {value: group_label(by, value) for value in by.strata}
        lines = list(_group_lines(analysis, x, by, names))
        if by.has_groups:
            points = plots.group_points(values, y, by.values, names)
        if len(names) <= _MOST_BANDED_GROUPS:
            caption = joined(caption, _("The thin lines are 95% confidence bands."))
    along = plots.variable_axis(analysis, x, is_logged=x.is_logged)
    held = _held_note(analysis, [x.name, by.name] if by else [x.name])
    caption = joined(caption, held, plots.note_if_sampled(fit.n))
    return Figure([ScatterPlot(along, up, [*points, *lines])], caption)


def _spaced(x: Predictor, values: Vector) -> list[float]:
    spaced = np.geomspace if x.is_logged else np.linspace
    return [float(value) for value in spaced(*extremes(values), _POINTS_ON_A_CURVE)]


def _line_with_bands(analysis: RegressionAnalysis, x: Predictor) -> Iterator[Layer]:
    at = _spaced(x, x.values)
    mean = analysis.predict({x.name: at})
    yield Layer("fit", at, mean.value.tolist(), _("Fit"))
    yield Layer("confidence", at, mean.low.tolist(), _("95% confidence band"))
    yield Layer("confidence", at, mean.high.tolist())
    if analysis.is_simple:
        single = analysis.predict({x.name: at}, "prediction")
        yield Layer("prediction", at, single.low.tolist(), _("95% prediction band"))
        yield Layer("prediction", at, single.high.tolist())


def _group_lines(
    analysis: RegressionAnalysis, x: Predictor, by: Predictor, names: dict[float, str]
) -> Iterator[Layer]:
    """Each group's line over its own range. A measurement gets a line at each of its quartiles."""
    values = x.values
    for group, (value, name) in enumerate(names.items()):
        at = _spaced(x, values[by.values == value] if by.has_groups else values)
        mean = analysis.predict({x.name: at, by.name: value})
        yield Layer("fit", at, mean.value.tolist(), None if by.has_groups else name, group=group)
        if len(names) <= _MOST_BANDED_GROUPS:
            yield from (Layer("confidence", at, edge.tolist(), None, group) for edge in mean[1:])


def _observed_shares(x: Vector, y: Vector) -> Layer:
    """The share of events in bins of about equal size, which never part equal values."""
    cuts = np.linspace(0, 1, min(_MOST_BINS, x.size // _ROWS_IN_A_BIN) + 1)[1:-1]
    bins = np.searchsorted(np.quantile(x, cuts), x)
    members = [bins == one for one in np.unique(bins)] if cuts.size > 1 else []
    places, shares = ([float(values[rows].mean()) for rows in members] for values in (x, y))
    return Layer("summary", places, shares, _("Observed share"))


def _means_figure(analysis: RegressionAnalysis, x: Predictor, by: Predictor | None) -> Figure:
    """Each group's estimate with its interval, beside its cases unless they are only 0 and 1."""
    fit, levels, (y, up) = analysis.fit, x.compared[:_MOST_LEVELS], _outcome(analysis)
    cases = plots.drawn_cases(fit.n if fit.event is None else 0)

    def series(means: Sequence[Sequence[float]], own: Integers, name: str | None) -> GroupSeries:
        strips = [y[own[x.values[own] == level]].tolist() for level in levels]
        return GroupSeries([Interval(a, b, c, 3) for a, b, c in means], strips, name)

    found = []
    if by is None:
        means = [one.mean for one in marginal_means(fit, x.position)]
        found.append(series(means[:_MOST_LEVELS], cases, None))
    else:
        for value in by.compared:
            predicted = np.column_stack(analysis.predict({x.name: levels, by.name: value}))
            own = cases[by.values[cases] == value]
            found.append(series(predicted.tolist(), own, group_label(by, value)))
    caption = joined(
        _("The model's estimate for each group, with its 95% confidence interval."),
        _("The small points are the observed values.") if cases.size else "",
        _held_note(analysis, [x.name, by.name]) if by else "",
        note_if_capped(len(levels), len(x.compared)),
        plots.note_if_sampled(fit.n) if cases.size else "",
    )
    labels = [value_label(x, level) for level in levels]
    return Figure([GroupPlot(x.name, labels, up, found)], caption)
