"""The axes, points and lines from which the report's scatter plots are made."""

from collections.abc import Mapping, Sequence

import numpy as np

from corrreg.analysis.base import Analysis
from corrreg.document.charts import Axis, Layer
from corrreg.i18n import _
from corrreg.stats.variables import Integers, Variable, Vector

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
