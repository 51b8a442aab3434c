"""A document's charts as native charts, for both the sheet and the Word document.

Sizes are in points. Groups differ in marker and dashes as well as in colour, so that they can be
told apart in black and white.
"""

import math
import textwrap
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from corrreg.document import charts
from corrreg.document.blocks import Figure
from corrreg.document.charts import ForestPlot, GroupPlot, ScatterPlot, StackedBars, SurvivalPlot
from corrreg.i18n import _
from corrreg.render.axes import fitted_axis, inner_ends
from corrreg.render.canvas import CROWD, SPACE, Canvas, Point, label_width, shortened_to
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.charts import Axis, Chart, Look, Series, bars
from corrreg.render.xlsx.sheet import Formula
from corrreg.render.xlsx.store import Store

# The colours are Okabe and Ito's, which readers with any colour vision can tell apart.
_COLOURS = theme.BLUE, "D55E00", "009E73", "CC79A7", "E69F00", theme.INK
_MARKERS: list[Look] = ["circle", "triangle", "square", "diamond", "x", "plus"]
_DASHES: list[Look] = ["solid", "sysDash", "lgDash", "sysDashDot", "lgDashDot", "sysDot"]
_SPECIAL_POINTS: dict[str, tuple[Look, str, int]] = {
    "summary": ("square", theme.INK, 7),
    "flagged": ("diamond", theme.ORANGE, 9),
}
_LINES: dict[str, tuple[Look, str]] = {
    "fit": ("solid", theme.NAVY),
    "confidence": ("dash", theme.NAVY),
    "prediction": ("sysDot", theme.GREY),
    "guide": ("sysDot", theme.GREY),
}
_LINE = 13  # the height of a line of labels
_AXIS = 42  # the room for an axis's ticks and title
_BLANK_LINE = f"{SPACE}\n"
_TALLEST = 600
_WIDEST_RATIO = 1e4
_MOST_COUNTED_VALUES = 12
_GOLDEN_RATIO = (5**0.5 - 1) / 2


def figure_heights(figure: Figure) -> list[float]:
    """The least height at which a figure can be read, and its usual height."""
    match figure.charts[0]:
        case ForestPlot(rows=rows):
            heights = [_AXIS + 16.0 + each * len(rows) for each in (15, 24)]
        case StackedBars(groups=groups):
            heights = [_AXIS + 40 + each * len(groups) for each in (24, 36)]
        case SurvivalPlot(curves=curves):
            heights = [plot + 1.5 * _LINE * len(curves) for plot in (170, 240)]
        case _:
            heights = [180, 240 if len(figure.charts) == 1 else 195]
    return [min(height, _TALLEST) for height in heights]


def draw_figure(
    figure: Figure, stores: Sequence[Store], size: tuple[float, float]
) -> tuple[list[Chart], str]:
    """The charts that fill a figure of this width and height, and its whole caption.

    Each chart's values go into its own one of `stores`.
    """
    width, height = size
    canvases = [Canvas(store, width / len(stores), height) for store in stores]
    drawn = list(map(_draw, figure.charts, canvases))
    if any(canvas.has_coinciding_cases for canvas in canvases):
        note = _("A larger point stands for several cases, and a number beside it counts them.")
        return drawn, f"{figure.caption} {note}"
    return drawn, figure.caption


def _draw(chart: charts.Chart, canvas: Canvas) -> Chart:
    match chart:
        case ScatterPlot():
            return _scatter_plot(chart, canvas)
        case GroupPlot():
            return _group_plot(chart, canvas)
        case ForestPlot():
            return _forest_plot(chart, canvas)
        case SurvivalPlot():
            return _survival_plot(chart, canvas)
        case StackedBars():
            return _stacked_bars(chart, canvas)


def _group(index: int) -> tuple[str, Look, Look]:
    """A group's colour, marker and dashes. A repeated colour gets another marker and dashes."""
    rounds, place = divmod(index, len(_COLOURS))
    shape = (place + rounds) % len(_COLOURS)
    return _COLOURS[place], _MARKERS[shape], _DASHES[shape]


def _scatter_plot(plot: ScatterPlot, canvas: Canvas) -> Chart:
    layers = plot.layers
    heights = [*(y for layer in layers for y in layer.y), *(level.y for level in plot.levels)]
    is_wide = canvas.width > 1.5 * canvas.height
    x = fitted_axis(plot.x, (x for layer in layers for x in layer.x), 7 if is_wide else 4)
    y = fitted_axis(plot.y, heights, 5)

    # A crowd is drawn small and pale, so that the lines show through it.
    cases = sum(len(layer.x) for layer in layers if layer.kind not in _LINES)
    size, strength = (5, 0.85) if cases < CROWD else (4 if cases < 3 * CROWD else 3, 0.65)
    for layer in layers:
        points = zip(layer.x, layer.y, strict=True)
        colour, marker, dashes = _group(layer.group or 0)
        if layer.kind not in _LINES:
            usual = marker, theme.tint(colour, strength), size
            canvas.add_cases(points, layer.name, *_SPECIAL_POINTS.get(layer.kind, usual))
            continue
        if layer.group is None:
            dashes, colour = _LINES[layer.kind]
        elif layer.kind != "fit":
            dashes = "sysDot"
        width = 1.75 if layer.kind == "fit" else 1
        canvas.add(points, layer.name, look=dashes, colour=colour, width=width)
    left, right = inner_ends(x)
    for level in plot.levels:
        dashes, colour = _LINES[level.kind]
        canvas.add([(left, level.y), (right, level.y)], look=dashes, colour=colour)
        canvas.label(right, level.y, level.label, "r", theme.NAVY)

    top, margins = 26 if plot.title else 10, []
    if labels := [level.label for level in plot.levels if level.label]:
        bottom = _AXIS + 20 * any(layer.name for layer in layers if len(layer.x))
        margins = [_AXIS + 20, top, label_width(*labels) + 14, bottom]
    elif plot.x.scale == plot.y.scale == "share" and is_wide:  # An ROC curve is drawn square.
        side = (canvas.width - (canvas.height - top - _AXIS)) / 2
        margins = [side, top, side, _AXIS]
    legend = "r" if is_wide and not labels else "b"
    return canvas.chart(x, y, margins, title=plot.title, legend=legend)


def _group_plot(plot: GroupPlot, canvas: Canvas) -> Chart:
    """Each group's cases as a pale strip, and to their right the estimate with its interval."""
    heights = [value for one in plot.series for interval in one.estimates for value in interval[:3]]
    heights += [value for one in plot.series for cases in one.cases for value in cases]
    y = fitted_axis(plot.y, heights, 5)
    if plot.y.scale == "share" and max(filter(math.isfinite, heights), default=1) < 0.5:
        y = replace(y, high=0.5, step=0.1)  # Small risks would all lie at the foot of the axis.
    bottom, top = inner_ends(y)
    canvas.count_side = "l"
    slot = 0.8 / len(plot.series)
    for index, one in enumerate(plot.series):
        colour, marker, _dashes = _group(index)
        centres = [group + 0.1 + (index + 0.5) * slot for group in range(len(plot.groups))]
        offset = 0.12 * slot * any(len(cases) for cases in one.cases)
        strips: list[Point] = []
        for centre, cases in zip(centres, one.cases, strict=False):
            strips += [(centre - offset + slot * shift, value) for shift, value in _jitter(cases)]
        canvas.add_cases(strips, None, marker, theme.tint(colour, 0.45), 4)
        places = [centre + offset for centre in centres]
        for x, interval in zip(places, one.estimates, strict=True):
            if interval.has_limits:
                limits = max(bottom, interval.low), min(top, interval.high)
                canvas.add([(x, end) for end in limits], look="solid", colour=colour)
        estimates = zip(places, (interval.estimate for interval in one.estimates), strict=True)
        canvas.add(estimates, one.name, look=marker, colour=colour)

    names = [one.name for one in plot.series if one.name]
    right = min(label_width(*names) + 40, canvas.width / 3) if names else 14
    room = (canvas.width - _AXIS - 20 - right) / len(plot.groups)
    labels = [_wrapped(group, room, 3) for group in plot.groups]
    if canvas.has_coinciding_cases:  # A large marker at the foot of the axis would touch the names.
        labels = [_BLANK_LINE + label for label in labels]
    for index, label in enumerate(labels):
        canvas.label(index + 0.5, bottom, label, "b")
    # The axis's title is a label too, since Calc would put a real title over the groups' names.
    # Under an odd number of groups, a blank line keeps it apart from the middle name.
    lines = 1 + max(label.count("\n") for label in labels) + len(labels) % 2
    title = _BLANK_LINE * lines + shortened_to(plot.x_title, 0.8 * canvas.width)
    canvas.label(len(labels) / 2, bottom, title, "b")
    margins = _AXIS + 20, 10, right, 10 + _LINE * (lines + 1)
    return canvas.chart(Axis("", 0, len(labels), 1), y, margins, legend="r")


def _jitter(cases: Sequence[float]) -> list[Point]:
    """Each case's sideways shift and value. A few repeated values stay in line, to be counted."""
    if len(set(cases)) <= min(_MOST_COUNTED_VALUES, len(cases) / 2):
        return [(0, value) for value in cases]
    return [(0.25 * (rank * _GOLDEN_RATIO % 1) - 0.17, y) for rank, y in enumerate(sorted(cases))]


def _wrapped(text: str, width: float, most_lines: int) -> str:
    """The text in a few lines that are at most so many points wide."""
    if label_width(text) <= width:
        return text
    letters = max(3, int(len(text) * width / label_width(text)))
    lines = textwrap.wrap(text, letters) or [""]
    last = shortened_to(" ".join(lines[most_lines - 1 :]), width)
    return "\n".join([*lines[: most_lines - 1], last]).strip()


def _forest_plot(plot: ForestPlot, canvas: Canvas) -> Chart:
    """The labels are left of the plot and the figures right of it."""
    values = [value for _label, interval in plot.rows for value in interval[:3]]
    if plot.axis.scale == "log":  # One wild limit must not squeeze all the other intervals.
        values = [min(max(value, 1 / _WIDEST_RATIO), _WIDEST_RATIO) for value in values]
    x = fitted_axis(plot.axis, [*values, plot.null], 4)
    left, right = inner_ends(x)
    count = len(plot.rows)
    y = Axis("", 0.4, count + 0.6)
    canvas.add([(plot.null, end) for end in inner_ends(y)], look="dash", colour=theme.GREY)

    lines = 2 if canvas.height - _AXIS > 23 * count else 1
    labels = [_wrapped(label, 0.38 * canvas.width, lines) for label, _interval in plot.rows]
    figures = [str(interval) for _label, interval in plot.rows]
    estimates = []
    for index, (_label, interval) in enumerate(plot.rows):
        height = count - index
        if interval.has_limits:
            limits = max(left, interval.low), min(right, interval.high)
            canvas.add([(end, height) for end in limits], look="solid", colour=theme.NAVY)
        if left <= interval.estimate <= right:
            estimates.append((interval.estimate, height))
        canvas.label(left, height, labels[index], "l")
        canvas.label(right, height, figures[index], "r")
    canvas.add(estimates, look="square", colour=theme.NAVY, size=7)
    return canvas.chart(x, y, [label_width(*labels) + 16, 8, label_width(*figures) + 16, _AXIS])


def _survival_plot(plot: SurvivalPlot, canvas: Canvas) -> Chart:
    """A label must lie inside the axes, so the y axis runs on below 0, unseen, for the table."""
    end = max([*plot.ticks, *(curve.last_time for curve in plot.curves)]) or 1
    x = Axis("", 0, end)
    left, right = inner_ends(x)
    names = [shortened_to(curve.name, canvas.width / 4) for curve in plot.curves]
    legend_lines = math.ceil(len(names) / (0.85 * canvas.width // (label_width(*names) + 45)))
    top = 12 + 16 * legend_lines * (len(names) > 1)
    table_lines = len(plot.curves) + 3.1
    share = min(_LINE * table_lines / (canvas.height - top), 0.6)
    depth = 0.25 * math.ceil(share / (1 - share) / 0.25)  # The ticks count from the axis's end.
    line = depth / table_lines
    # Spaces push the axis's title up, to the middle of the part that is seen.
    y_title = SPACE * round(share * canvas.height / 2.6) + plot.y_title
    y = Axis(y_title, -depth, 1, 0.25, '0%;" ";0%', has_lines=False)

    canvas.add([(left, 1), (left, 0), (right, 0)], look="solid", colour=theme.GREY, width=0.75)
    ticks = [min(max(tick, left), right) for tick in plot.ticks]
    tick_marks = [*((tick, 0) for tick in ticks), *((left, y) for y in (0.25, 0.5, 0.75, 1))]
    canvas.add(tick_marks, look="plus", colour=theme.GREY, size=4)
    for tick, time in zip(ticks, plot.ticks, strict=True):
        canvas.label(tick, -0.7 * line, _.number(time, 6), "ctr")
    canvas.label(end / 2, -1.7 * line, shortened_to(plot.x_title, 0.7 * canvas.width), "ctr")
    canvas.label(left + end / 100, 0.09, plot.note, "r")

    # Spaces keep each name clear of the first count, which is centred on the axis.
    gap = SPACE * (2 + max(len(_.count(c.at_risk[0])) for c in plot.curves))
    canvas.label(left, -2.5 * line, plot.at_risk_title + gap, "l", theme.GREY)
    for index, curve in enumerate(plot.curves):
        colour, _marker, look = _group(index)
        heights, times = [1.0, *curve.survival], [0.0, *curve.times, curve.last_time]
        steps = [(time, y) for step, y in enumerate(heights) for time in times[step : step + 2]]
        name = names[index] if len(names) > 1 else None
        canvas.add(steps, name, look=look, colour=colour, width=1.5)
        censored = sorted(set(curve.censored))
        marks = [(time, heights[bisect_right(curve.times, time)]) for time in censored]
        canvas.add(marks, look="plus", colour=colour, size=5)
        canvas.label(left, -(3.5 + index) * line, names[index] + gap, "l")
        for tick, count in zip(ticks, curve.at_risk, strict=True):
            canvas.label(tick, -(3.5 + index) * line, _.count(count), "ctr")
    room = max(label_width(*names, plot.at_risk_title) + label_width(gap) + 12, _AXIS + 16)
    return canvas.chart(x, y, [room, top, 22, 4], legend="t")


def _stacked_bars(plot: StackedBars, canvas: Canvas) -> Chart:
    """The levels darken in their order."""
    store, steps = canvas.store, max(len(plot.levels) - 1, 1)
    labels = store.add([shortened_to(group, canvas.width / 3) for group in plot.groups])
    series = []
    for index, level in enumerate(plot.levels):
        shares = store.add([float(group[index]) for group in plot.shares])
        colour = theme.tint(theme.NAVY, 0.14 + 0.86 * index / steps)
        series.append(Series(labels, shares, Formula(store.add([level])), colour=colour))
    axis = fitted_axis(charts.Axis(plot.title, "share"), ())
    return bars(Axis(""), axis, series)
