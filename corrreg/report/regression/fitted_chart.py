"""The data with the fit through them: a curve with its bands, a line for each group, or means."""

from collections.abc import Iterator, Sequence

import numpy as np

from corrreg.analysis.curves import held_at, predict_along
from corrreg.analysis.predictors import Predictor
from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Figure
from corrreg.document.charts import Axis, GroupPlot, GroupSeries, Line, Points, ScatterPlot
from corrreg.document.entries import Interval
from corrreg.i18n import Translator, clipped
from corrreg.report.naming import cell_text, note_if_capped
from corrreg.report.plots import (
    MOST_GROUPS,
    case_points,
    drawn_cases,
    finite,
    group_points,
    note_if_sampled,
    variable_axis,
)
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


def fitted_figure(analysis: RegressionAnalysis, _: Translator) -> Figure:
    """The chart of the first term, split by its partner if it is an interaction."""
    x, by = analysis.effects[0].x, analysis.effects[0].by
    if by and x.has_groups and len(by.values) > len(x.values):
        x, by = by, x  # Visits go along the axis, and arms get a colour each.
    if by and len(by.values) > MOST_GROUPS:
        by = None
    return _means_figure(analysis, x, by, _) if x.has_groups else _curve_figure(analysis, x, by, _)


def held_note(
    analysis: RegressionAnalysis, shown: Sequence[Predictor | None], _: Translator
) -> str:
    """Where the predictors that are not shown were held."""
    names = {x.name for x in shown if x}
    values = [
        f"{clipped(x.name)} = {cell_text(analysis, x, held_at(x), _)}"
        for x in analysis.fit.predictors
        if x.name not in names
    ]
    if not values:
        return ""
    return _("Held at their median or commonest value: {values}.", values=some(values, _))


def _observed(analysis: RegressionAnalysis) -> Vector:
    """The outcome on the scale of the predictions, so per unit of any exposure."""
    frame = analysis.fit.frame
    return frame.y.values / frame.exposure.values if frame.exposure else frame.y.values


def _outcome_axis(analysis: RegressionAnalysis, _: Translator) -> Axis:
    fit = analysis.fit
    if fit.event is not None:
        return Axis(_("Probability of {event}", event=event_name(fit, _)), "share")
    if fit.frame.exposure:
        return Axis(f"{fit.y.name} / {fit.frame.exposure.name}")
    return variable_axis(analysis, fit.y, is_logged=fit.kind.logs_y)


def _curve_figure(
    analysis: RegressionAnalysis, x: Predictor, by: Predictor | None, _: Translator
) -> Figure:
    fit, values, y = analysis.fit, x.variable.values, _observed(analysis)
    points = case_points(values, y, [flag.case for flag in analysis.diagnosis.flags], _)
    caption = _(
        "Scatter plot of {y} against {x}, with the fit.",
        x=quoted(x.name, _),
        y=quoted(fit.y.name, _),
    )
    if by is None:
        lines = list(_line_with_bands(analysis, x, _))
        if fit.event is not None and len(fit.predictors) == 1:
            points.append(_observed_shares(values, y, _))
    else:
        levels = by.values if by.has_groups else by.values[1:]
        names = {value: group_label(by.variable, value, _) for value in levels}
        lines = list(_group_lines(analysis, x, by, names))
        if by.has_groups:
            points = group_points(values, y, by.variable.values, names)
        if len(names) <= _MOST_BANDED_GROUPS:
            caption = joined(caption, _("The thin lines are 95% confidence bands."))
    along = variable_axis(analysis, x.variable, is_logged=x.is_logged)
    plot = ScatterPlot(along, _outcome_axis(analysis, _), points, list(map(finite, lines)))
    caption = joined(caption, held_note(analysis, [x, by], _), note_if_sampled(fit.n, _))
    return Figure([plot], caption)


def _spaced(x: Predictor, values: Vector) -> list[float]:
    spaced = np.geomspace if x.is_logged else np.linspace
    return [float(value) for value in spaced(*extremes(values), _POINTS_ON_A_CURVE)]


def _line_with_bands(analysis: RegressionAnalysis, x: Predictor, _: Translator) -> Iterator[Line]:
    fit, at = analysis.fit, _spaced(x, x.variable.values)
    mean = predict_along(fit, x.position, at)
    yield Line(at, mean.value.tolist(), _("Fit"))
    yield Line(at, mean.low.tolist(), _("95% confidence band"), "confidence")
    yield Line(at, mean.high.tolist(), None, "confidence")
    if analysis.measurement:
        single = predict_along(fit, x.position, at, interval="prediction")
        yield Line(at, single.low.tolist(), _("95% prediction band"), "prediction")
        yield Line(at, single.high.tolist(), None, "prediction")


def _group_lines(
    analysis: RegressionAnalysis, x: Predictor, by: Predictor, names: dict[float, str]
) -> Iterator[Line]:
    """Each group's line over its own range. A measurement gets a line at each of its quartiles."""
    values = x.variable.values
    for group, (value, name) in enumerate(names.items()):
        at = _spaced(x, values[by.variable.values == value] if by.has_groups else values)
        mean = predict_along(analysis.fit, x.position, at, {by.position: value})
        yield Line(at, mean.value.tolist(), None if by.has_groups else name, group=group)
        if len(names) <= _MOST_BANDED_GROUPS:
            yield from (Line(at, edge.tolist(), None, "confidence", group) for edge in mean[1:])


def _observed_shares(x: Vector, y: Vector, _: Translator) -> Points:
    """The share of events in bins of about equal size, which never part equal values."""
    cuts = np.linspace(0, 1, min(_MOST_BINS, x.size // _ROWS_IN_A_BIN) + 1)[1:-1]
    bins = np.searchsorted(np.quantile(x, cuts), x)
    members = [bins == one for one in np.unique(bins)] if cuts.size > 1 else []
    places, shares = ([float(values[rows].mean()) for rows in members] for values in (x, y))
    return Points(places, shares, _("Observed share"), "summary")


def _means_figure(
    analysis: RegressionAnalysis, x: Predictor, by: Predictor | None, _: Translator
) -> Figure:
    """Each group's estimate with its interval, beside its cases unless they are only 0 and 1."""
    fit, levels = analysis.fit, x.values[:_MOST_LEVELS]
    caption = _("The model's estimate for each group, with its 95% confidence interval.")
    cases = drawn_cases(fit.n) if fit.event is None else np.arange(0)
    if cases.size:
        caption = joined(caption, _("The small points are the observed values."))

    def series(means: Sequence[Sequence[float]], own: Integers, name: str | None) -> GroupSeries:
        strips = [_observed(analysis)[own[x.variable.values[own] == v]].tolist() for v in levels]
        return GroupSeries([Interval(a, b, c, 3) for a, b, c in means], strips, name)

    if by is None:
        means = [one.mean for one in marginal_means(fit, x.position)]
        found = [series(means[:_MOST_LEVELS], cases, None)]
    else:
        found, caption = [], joined(caption, held_note(analysis, [x, by], _))
        for value in by.values:
            predicted = predict_along(fit, x.position, levels, {by.position: value})
            own, name = (
                cases[by.variable.values[cases] == value],
                group_label(by.variable, value, _),
            )
            found.append(series(np.column_stack(predicted).tolist(), own, name))
    labels = [value_label(x.variable, level, _) for level in levels]
    notes = note_if_capped(len(levels), len(x.values), _), note_if_sampled(cases.size and fit.n, _)
    plot = GroupPlot(x.name, labels, _outcome_axis(analysis, _), found)
    return Figure([plot], joined(caption, *notes))
