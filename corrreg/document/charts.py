"""What a chart shows. Its colours, markers, ticks and margins are the renderer's to choose."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from corrreg.document.entries import Interval


class Axis(NamedTuple):
    """A `share` axis holds values from 0 to 1, and shows them as 0% to 100%."""

    title: str
    scale: Literal["linear", "log", "date", "share"] = "linear"


class Layer(NamedTuple):
    """Points of the first three kinds, or a line through them. Undefined points are left out.

    A `summary` point stands for many cases, as the share of events in a bin does. Layers of one
    `group` share a colour. Whatever has a `name` is in the legend.
    """

    kind: Literal["cases", "flagged", "summary", "fit", "confidence", "prediction", "guide"]
    x: Sequence[float]
    y: Sequence[float]
    name: str | None = None
    group: int | None = None


class Level(NamedTuple):
    """A horizontal line across the whole plot, with any label at its right end."""

    y: float
    label: str = ""
    kind: Literal["fit", "confidence", "guide"] = "guide"


@dataclass(frozen=True)
class ScatterPlot:
    """Where cases coincide, the renderer shows how many they are."""

    x: Axis
    y: Axis
    layers: Sequence[Layer]
    levels: Sequence[Level] = ()
    title: str | None = None


class GroupSeries(NamedTuple):
    """For each group of a `GroupPlot`, an estimate with its interval, and any cases' values."""

    estimates: Sequence[Interval]
    cases: Sequence[Sequence[float]] = ()
    name: str | None = None


@dataclass(frozen=True)
class GroupPlot:
    """Named groups side by side. Several series stand next to each other within each group."""

    x_title: str
    groups: Sequence[str]
    y: Axis
    series: Sequence[GroupSeries]


@dataclass(frozen=True)
class ForestPlot:
    """Labelled estimates from the top down, with a line at the value that means no effect."""

    axis: Axis
    rows: Sequence[tuple[str, Interval]]
    null: float


class SurvivalCurve(NamedTuple):
    """Survival falls to each value at its time, and the curve ends at `last_time`.

    `at_risk` has a count for each of the plot's ticks. `censored` has times to mark on the curve.
    """

    name: str
    times: Sequence[float]
    survival: Sequence[float]
    last_time: float
    at_risk: Sequence[int]
    censored: Sequence[float] = ()


@dataclass(frozen=True)
class SurvivalPlot:
    """Kaplan–Meier curves over their numbers at risk. `note` stands inside the plot."""

    x_title: str
    y_title: str
    ticks: Sequence[float]
    curves: Sequence[SurvivalCurve]
    at_risk_title: str
    note: str = ""


@dataclass(frozen=True)
class StackedBars:
    """A bar for each group, divided by the shares of the ordered levels, which sum to 1."""

    title: str
    groups: Sequence[str]
    levels: Sequence[str]
    shares: Sequence[Sequence[float]]


Chart: TypeAlias = ScatterPlot | GroupPlot | ForestPlot | SurvivalPlot | StackedBars
