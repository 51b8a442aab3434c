"""Native, editable charts. Every setting is explicit, since Excel's and Calc's defaults differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeAlias, get_args

from openpyxl.chart import BarChart, ScatterChart
from openpyxl.chart.axis import ChartLines
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumFmt, NumRef, StrRef
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.layout import Layout, ManualLayout
from openpyxl.chart.legend import Legend, LegendEntry
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series as ChartSeries
from openpyxl.chart.series import SeriesLabel, XYSeries
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.drawing.text import (
    CharacterProperties,
    Font,
    Paragraph,
    ParagraphProperties,
    RegularTextRun,
)

from corrreg.i18n import clipped
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.sheet import Formula, Sheet
from corrreg.render.xlsx.text import printable

# These are the file format's own names for markers, dashes and positions.
_Marker: TypeAlias = Literal["circle", "diamond", "square", "triangle", "plus", "x", "none"]
_Dashes: TypeAlias = Literal[
    "solid", "dash", "sysDot", "sysDash", "sysDashDot", "lgDash", "lgDashDot"
]
Look: TypeAlias = _Marker | _Dashes
Side: TypeAlias = Literal["l", "r", "t", "b", "ctr"]
Chart: TypeAlias = ScatterChart | BarChart

_NO_LABELS = '" ";" ";" "'
_EMU_PER_POINT = 12_700


@dataclass(frozen=True)
class Axis:
    """An axis's title, and its ends and step where the program should not choose them.

    An axis with no title is not drawn at all. One without `has_lines` has only its title and
    numbers. The step of a logarithmic axis is the factor from one tick to the next.
    """

    title: str
    low: float | None = None
    high: float | None = None
    step: float | None = None
    number_format: str = "General"
    is_logarithmic: bool = False
    has_lines: bool = True


@dataclass(frozen=True)
class Series:
    """Points, a line or bars. `x` and `y` refer to cells. Only a named series is in the legend.

    A series with a `label` draws no points. Its name is written on that side of each position.
    """

    x: str
    y: str
    name: str | Formula | None = None  # The formula can only be a reference to a cell.
    look: Look = "circle"
    colour: str = theme.BLUE
    size: int = 6
    label: Side | None = None
    width: float | None = None  # of a line, in points


def scatter(
    x: Axis,
    y: Axis,
    series: Sequence[Series],
    *,
    title: str | None = None,
    margins: Sequence[float] = (),
    legend: Literal["r", "t", "b"] = "b",
) -> Chart:
    """A scatter chart. `margins` are its shares left of, above, right of and below the plot."""
    chart = ScatterChart("lineMarker", varyColors=False, ser=[_xy_series(one) for one in series])
    _finish(chart, x, y, series, legend)
    chart.title = _title(title, 11, theme.NAVY) if title else None
    chart.x_axis.axPos = "b"
    axis: Any
    for axis in (chart.x_axis, chart.y_axis):
        axis.crosses = "min"
        axis.crossBetween = "midCat"
    if margins:
        left, top, right, bottom = margins
        width, height = 1 - left - right, 1 - top - bottom
        inner = ManualLayout("inner", "edge", "edge", x=left, y=top, w=width, h=height)
        chart.layout = Layout(inner)
    return chart


def bars(x: Axis, y: Axis, series: Sequence[Series]) -> Chart:
    """Stacked bars that show their values. They run across, to suit the long labels of `x`."""
    drawn = [_bar_series(one, y.number_format) for one in series]
    chart = BarChart(overlap=100, barDir="bar", grouping="stacked", varyColors=False, ser=drawn)
    chart.gapWidth = 60
    _finish(chart, x, y, series, "t")
    chart.x_axis.scaling.orientation = "maxMin"
    chart.y_axis.axPos = "b"
    chart.y_axis.crosses = "max"
    chart.y_axis.tickLblPos = "nextTo"
    return chart


def place(
    sheet: Sheet, chart: Any, description: str, *, row: int, rows: int, columns: range
) -> None:
    """Put a chart over these cells. A screen reader speaks its description."""
    chart.description = printable(description)
    # It starts a little inside the cells, so that its border never prints on the page before.
    chart.anchor = TwoCellAnchor(
        _from=AnchorMarker(col=columns.start - 1, row=row - 1, rowOff=2 * _EMU_PER_POINT),
        to=AnchorMarker(col=columns.stop - 1, row=row - 1 + rows),
    )
    sheet.worksheet.add_chart(chart)


def remove_frame(chart: Any) -> None:
    chart.graphical_properties.ln = LineProperties(noFill=True)


def _bar_series(series: Series, number_format: str) -> ChartSeries:
    is_dark = bytes.fromhex(series.colour)[0] <= 120
    # A narrow part has no room for its figure.
    figures = f'[<0.045]" ";{number_format}'
    return ChartSeries(
        tx=_name(series),
        cat=AxDataSource(strRef=StrRef(series.x)),
        val=NumDataSource(NumRef(series.y)),
        spPr=GraphicalProperties(solidFill=series.colour, ln=_line(theme.WHITE)),
        dLbls=_data_labels("showVal", "ctr", theme.WHITE if is_dark else theme.INK, figures),
        invertIfNegative=False,
    )


def _xy_series(series: Series) -> XYSeries:
    look: Any = series.look
    line, marker, labels = LineProperties(noFill=True), Marker("none"), None
    if series.label:
        labels = _data_labels("showSerName", series.label, series.colour)
    elif look in get_args(_Dashes):
        line = _line(series.colour, series.width or (1.75 if look == "solid" else 1.25))
        line.prstDash = look
    else:
        paint = GraphicalProperties(solidFill=series.colour, ln=_line(series.colour, 0.25))
        if look in ("plus", "x"):  # Excel would fill the square around the strokes.
            paint = GraphicalProperties(noFill=True, ln=_line(series.colour))
        marker = Marker(look, size=series.size, spPr=paint)
    return XYSeries(
        tx=_name(series),
        xVal=AxDataSource(numRef=NumRef(series.x)),
        yVal=NumDataSource(NumRef(series.y)),
        spPr=GraphicalProperties(ln=line),
        marker=marker,
        dLbls=labels,
        smooth=False,
    )


def _name(series: Series) -> SeriesLabel | None:
    if isinstance(series.name, Formula):
        return SeriesLabel(strRef=StrRef(series.name.text))
    return SeriesLabel(v=clipped(printable(series.name), 255)) if series.name else None


@cache
def _data_labels(
    shown: str, side: Side, colour: str, number_format: str | None = None
) -> DataLabelList:
    """Labels that show one thing only, such as `showVal`. The rest must be turned off."""
    contents = ("LegendKey", "Val", "CatName", "SerName", "Percent", "BubbleSize")
    switches: dict[str, Any] = {f"show{name}": f"show{name}" == shown for name in contents}
    return DataLabelList(
        numFmt=number_format, txPr=_text_style(9, colour), dLblPos=side, **switches
    )


def _finish(chart: Any, x: Axis, y: Axis, series: Sequence[Series], legend: Any) -> None:
    """Give a chart of either kind its legend, frame and axes."""
    unnamed = [index for index, one in enumerate(series) if one.label or not one.name]
    hidden = [LegendEntry(index, delete=True) for index in unnamed]
    key = Legend(legend, legendEntry=hidden, overlay=False, txPr=_text_style(9))
    chart.legend = key if len(unnamed) < len(series) else None
    chart.roundedCorners = False
    chart.visible_cells_only = False
    chart.graphical_properties = GraphicalProperties(solidFill=theme.WHITE, ln=_line(theme.RULE))
    chart.plot_area.spPr = GraphicalProperties(noFill=True)
    for drawn, axis in ((chart.x_axis, x), (chart.y_axis, y)):
        drawn.delete = False
        drawn.title = _title(axis.title, 10, theme.INK) if axis.title else None
        drawn.scaling.min, drawn.scaling.max = axis.low, axis.high
        drawn.scaling.logBase = axis.step if axis.is_logarithmic else None
        drawn.majorUnit = axis.step
        drawn.numFmt = NumFmt(axis.number_format if axis.title else _NO_LABELS, sourceLinked=False)
        has_line = axis.title and axis.has_lines
        drawn.majorTickMark, drawn.tickLblPos = "out" if has_line else "none", "low"
        line = _line(theme.GREY) if has_line else LineProperties(noFill=True)
        drawn.spPr = GraphicalProperties(ln=line)
        drawn.txPr = _text_style(9)
    chart.x_axis.majorGridlines = None
    grid = ChartLines(GraphicalProperties(ln=_line(theme.RULE, 0.5)))
    chart.y_axis.majorGridlines = grid if y.title and y.has_lines else None


def _title(text: str, size: int, colour: str) -> Title:
    style = _text_style(size, colour, bold=colour == theme.NAVY)
    paragraph: Any = style.p[0]
    paragraph.r = [RegularTextRun(paragraph.pPr.defRPr, clipped(printable(text), 255))]
    return Title(Text(rich=style), overlay=False)


def _text_style(size: int, colour: str = theme.INK, *, bold: bool = False) -> RichText:
    letters = CharacterProperties(sz=size * 100, b=bold, solidFill=colour, latin=Font(theme.FONT))
    return RichText(p=[Paragraph(ParagraphProperties(defRPr=letters), r=[])])


def _line(colour: str, points: float = 0.75) -> LineProperties:
    return LineProperties(solidFill=colour, w=round(points * _EMU_PER_POINT))
