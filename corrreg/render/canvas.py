"""Points, lines and labels collected as the series of one native scatter chart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from corrreg.i18n import Translator
from corrreg.render.axes import position
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.charts import Axis, Chart, Look, Series, Side, scatter
from corrreg.render.xlsx.entries import DATE_FORMAT
from corrreg.render.xlsx.sheet import Formula
from corrreg.render.xlsx.store import Store
from corrreg.render.xlsx.text import POINTS_PER_UNIT, text_width

CROWD = 150  # So many points hide one another, and the lines among them.

_LABEL = theme.BODY.but(size=9)
_LARGEST_MARKER = 15
_MOST_COUNTS = 36


class _Cases(NamedTuple):
    """A point that stands for `n` cases, its marker's size, and the side for its count."""

    n: int
    x: float
    y: float
    size: int
    side: Side


class Canvas:
    """A chart of `width` × `height` points, whose values are kept in the cells of `store`."""

    def __init__(self, store: Store, width: float, height: float, _: Translator) -> None:
        self.store, self.width, self.height, self.translator = store, width, height, _
        self.has_coinciding_cases = False
        self._layers: list[tuple[Sequence[float], Sequence[float], str | None, dict[str, Any]]] = []
        self._labels: dict[tuple[str, Side, str], list[tuple[float, float]]] = defaultdict(list)
        self._cases: list[_Cases] = []

    def add(
        self, x: Sequence[float], y: Sequence[float], name: str | None = None, **look: Any
    ) -> None:
        """Add points or a line. `look` has any other fields of a `Series`."""
        if len(x):
            self._layers.append((x, y, name, look))

    def add_cases(
        self,
        x: Sequence[float],
        y: Sequence[float],
        name: str | None,
        look: Look,
        colour: str,
        size: int,
        side: Side = "r",
    ) -> None:
        """Add cases. Those that coincide are one larger point, with their count on that side."""
        counts = Counter(zip(x, y, strict=True))
        most = max(counts.values(), default=1)
        # A marker's area is in proportion to its count, as far as the largest marker allows.
        growth = min(size, (_LARGEST_MARKER - size) / max(most**0.5 - 1, 0.1))
        by_size: dict[int, list[tuple[float, float]]] = defaultdict(list)
        for point, count in sorted(counts.items()):
            marker = round(size + growth * (count**0.5 - 1))
            by_size[marker].append(point)
            self._cases.append(_Cases(count, *point, marker, side))
        for index, (marker, points) in enumerate(sorted(by_size.items())):
            across, up = zip(*points, strict=True)
            self.add(across, up, None if index else name, look=look, colour=colour, size=marker)
        self.has_coinciding_cases |= most > 1

    def label(self, x: float, y: float, text: str, side: Side, colour: str = theme.INK) -> None:
        """Write text on that side of a position, which must be inside the axes."""
        if text:
            self._labels[text, side, colour].append((x, y))

    def margins(self, left: float, top: float, right: float, bottom: float) -> list[float]:
        """Margins given in points."""
        left, top, right, bottom = (
            left / self.width,
            top / self.height,
            right / self.width,
            bottom / self.height,
        )
        return [left, top, 1 - left - right, 1 - top - bottom]

    def chart(
        self, x: Axis, y: Axis, description: str, title: str | None = None, **layout: Any
    ) -> Chart:
        """The finished chart. `layout` has any other arguments of `scatter`."""
        self._write_counts(x, y)
        for (text, side, colour), points in self._labels.items():
            across, up = zip(*points, strict=True)
            self.add(across, up, text, colour=colour, label=side)
        series = [
            # The name is kept in a cell, since Calc loses a literal name when it copies a sheet.
            Series(
                self._stored(xs, x),
                self._stored(ys, y),
                Formula(self.store.add([name])) if name else None,
                **look,
            )
            for xs, ys, name, look in self._layers
        ]
        # Excel paints the last series on top and Calc the first, so a crowd's fit is drawn twice.
        fits = [one for one in series if one.look == "solid" and len(self._cases) > CROWD]
        # Writer drops a series that comes before a longer one, so an unseen copy goes first.
        lengths = [len(layer[0]) for layer in self._layers]
        longest = [series[lengths.index(max(lengths))]] if series else []
        unseen = [replace(one, look="none", label=None) for one in longest]
        series = [*(replace(one, name=None) for one in (*unseen, *fits)), *series]
        x, y = self._finished(x, 0.8 * self.width), self._finished(y, 0.85 * self.height)
        return scatter(x, y, series, description=description, title=title, **layout)

    def _write_counts(self, x: Axis, y: Axis) -> None:
        """Label the largest points with their counts, where no other point is in the way."""
        # Positions are in points, supposing that the plot takes 70% of the chart each way.
        places = [
            (0.7 * self.width * position(x, case.x), 0.7 * self.height * position(y, case.y))
            for case in self._cases
        ]
        for case, (across, up) in sorted(zip(self._cases, places, strict=True))[-_MOST_COUNTS:]:
            # Calc places a label by the point's centre, so spaces keep it off the marker.
            text, gap = self.translator.count(case.n), "\N{NO-BREAK SPACE}" * (case.size // 4)
            reach, sign = label_width(text + gap) + 6, -1 if case.side == "l" else 1
            if case.n > 1 and not any(
                0 < sign * (other - across) < reach and abs(height - up) < 6
                for other, height in places
            ):
                self.label(case.x, case.y, gap + text if sign > 0 else text + gap, case.side)

    def _offset(self, axis: Axis) -> int:
        return self.store.day_offset if axis.number_format == DATE_FORMAT else 0

    def _stored(self, values: Sequence[float], axis: Axis) -> str:
        offset = self._offset(axis)
        return self.store.add([float(value) - offset for value in values])

    def _finished(self, axis: Axis, room: float) -> Axis:
        """The axis with a title that fits in so many points, and with the workbook's dates."""
        low, high = ((end or 0) - self._offset(axis) for end in (axis.low, axis.high))
        return replace(axis, title=shortened_to(axis.title, room), low=low, high=high)


def label_width(*labels: str) -> float:
    """The width in points of the longest line of these labels."""
    lines = (line for label in labels for line in label.split("\n"))
    return POINTS_PER_UNIT * max((text_width(line, _LABEL) for line in lines), default=0)


def shortened_to(text: str, width: float) -> str:
    """The text, within so many points. Its middle is cut, since names often differ at the end."""
    needed = label_width(text)
    if needed <= width:
        return text
    kept = max(1, int(len(text) * width / needed / 2) - 1)
    return f"{text[:kept]}…{text[-kept:]}"
