"""Points, lines and labels collected as the series of one native scatter chart."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from corrreg.i18n import _
from corrreg.render.axes import position
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.charts import Axis, Chart, Look, Series, Side, scatter
from corrreg.render.xlsx.entries import DATE_FORMAT
from corrreg.render.xlsx.sheet import Formula
from corrreg.render.xlsx.store import Store
from corrreg.render.xlsx.text import POINTS_PER_UNIT, text_width

Point: TypeAlias = tuple[float, float]

CROWD = 150  # So many points hide one another, and the lines among them.
SPACE = "\N{NO-BREAK SPACE}"

_LABEL = theme.BODY.but(size=9)
_LARGEST_MARKER = 15
_MOST_COUNTS = 36


class Canvas:
    """A chart of `width` × `height` points, whose values are kept in the cells of `store`."""

    count_side: Side = "r"  # where a point that stands for several cases has their count

    def __init__(self, store: Store, width: float, height: float) -> None:
        self.store, self.width, self.height = store, width, height
        self.has_coinciding_cases = False
        self._layers: list[tuple[Sequence[Point], str | None, dict[str, Any]]] = []
        self._labels: dict[tuple[str, Side, str], list[Point]] = defaultdict(list)
        self._cases: list[tuple[int, Point, int]] = []  # how many, where, and the marker's size

    def add(self, points: Iterable[Point], name: str | None = None, **look: Any) -> None:
        """Add the finite points, or a line through them. `look` has other fields of a `Series`."""
        if finite := [(x, y) for x, y in points if math.isfinite(x) and math.isfinite(y)]:
            self._layers.append((finite, name, look))

    def add_cases(
        self, cases: Iterable[Point], name: str | None, look: Look, colour: str, size: int
    ) -> None:
        """Add cases. Those that coincide are one larger point, with their count beside it."""
        counts = Counter(cases)
        most = max(counts.values(), default=1)
        # A marker's area is in proportion to its count, as far as the largest marker allows.
        growth = min(size, (_LARGEST_MARKER - size) / max(most**0.5 - 1, 0.1))
        by_size: dict[int, list[Point]] = defaultdict(list)
        for point, count in sorted(counts.items()):
            marker = round(size + growth * (count**0.5 - 1))
            by_size[marker].append(point)
            self._cases.append((count, point, marker))
        for index, (marker, points) in enumerate(sorted(by_size.items())):
            self.add(points, None if index else name, look=look, colour=colour, size=marker)
        self.has_coinciding_cases |= most > 1

    def label(self, x: float, y: float, text: str, side: Side, colour: str = theme.INK) -> None:
        """Write text on that side of a position, which must be inside the axes."""
        if text:
            self._labels[text, side, colour].append((x, y))

    def chart(self, x: Axis, y: Axis, margins: Sequence[float], **options: Any) -> Chart:
        """The finished chart, with any other `options` of `scatter`.

        `margins` are the points left of, above, right of and below the plot, or none to fit it.
        """
        self._write_counts(x, y)
        for (text, side, colour), labelled in self._labels.items():
            self.add(labelled, text, colour=colour, label=side)
        store, series = self.store, []
        x_offset, y_offset = (store.day_offset * (a.number_format == DATE_FORMAT) for a in (x, y))
        for points, name, look in self._layers:
            across = store.add([float(point[0]) - x_offset for point in points])
            up = store.add([float(point[1]) - y_offset for point in points])
            # The name is kept in a cell, since Calc loses a literal name when it copies a sheet.
            series.append(Series(across, up, Formula(store.add([name])) if name else None, **look))
        # Excel paints the last series on top and Calc the first, so a crowd's fit is drawn twice.
        fits = [one for one in series if one.look == "solid" and len(self._cases) > CROWD]
        # Writer drops a series that comes before a longer one, so an unseen copy goes first.
        lengths = [len(points) for points, _name, _look in self._layers]
        longest = [series[lengths.index(max(lengths))]] if series else []
        unseen = [replace(one, look="none", label=None) for one in longest]
        series = [*(replace(one, name=None) for one in (*unseen, *fits)), *series]
        x, y = _finished(x, x_offset, 0.8 * self.width), _finished(y, y_offset, 0.85 * self.height)
        sizes = self.width, self.height, self.width, self.height
        shares = [room / size for room, size in zip(margins, sizes, strict=False)]
        return scatter(x, y, series, margins=shares, **options)

    def _write_counts(self, x: Axis, y: Axis) -> None:
        """Label the largest points with their counts, where no other point is in the way."""
        # Positions are in points, supposing that the plot takes 70% of the chart each way.
        places = {
            at: (0.7 * self.width * position(x, at[0]), 0.7 * self.height * position(y, at[1]))
            for _count, at, _size in self._cases
        }
        sign = -1 if self.count_side == "l" else 1
        for count, point, size in sorted(self._cases)[-_MOST_COUNTS:]:
            # Calc places a label by the point's centre, so spaces keep it off the marker.
            text, gap = _.count(count), SPACE * (size // 4)
            (across, up), reach = places[point], label_width(text + gap) + 6
            if count > 1 and not any(
                0 < sign * (other - across) < reach and abs(height - up) < 6
                for other, height in places.values()
            ):
                self.label(*point, gap + text if sign > 0 else text + gap, self.count_side)


def _finished(axis: Axis, day_offset: int, room: float) -> Axis:
    """The axis with the workbook's dates, and with a title that fits in so many points."""
    low, high = ((end or 0) - day_offset for end in (axis.low, axis.high))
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
