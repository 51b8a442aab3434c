import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrreg.document.blocks import Document, Figure
from corrreg.document.charts import Axis, ForestPlot, GroupPlot, GroupSeries, Layer, ScatterPlot
from corrreg.document.entries import Interval
from corrreg.render.axes import fitted_axis
from corrreg.render.xlsx.report_sheet import render_sheet
from tests.support.documents import ODDS, figures, plotted, sample_document, sheet_of
from tests.support.ooxml import own_faults

FIGURES = figures()


def rendered(figure, **options):
    figure = figure if isinstance(figure, Figure) else Figure([figure], "Caption.")
    return render_sheet(Document("Title", "", [figure]), "Report", **options)


def series_of(figure, **options):
    return plotted(rendered(figure, **options))[0]


def labels_of(figure):
    return {name.strip(): (x, y) for name, x, y in series_of(figure) if name}


@pytest.mark.parametrize(("scale", "null"), [("log", 1), ("linear", 0)])
def test_a_forest_plots_only_upright_line_is_at_no_effect(scale, null):
    plot = ForestPlot(Axis("Estimate", scale), [("a", ODDS), ("b", Interval(4, 2, 8, 0))], null)
    series = series_of(plot)

    upright = {x[0] for _name, x, y in series if len(x) == 2 and x[0] == x[1] and y[0] != y[1]}
    assert upright == {null}
    assert (None, [0.301, 0.8109], [2, 2]) in series and (None, [0.494, 4], [2, 1]) in series
    assert labels_of(plot)["0.49 (0.30 to 0.81)"][1] == labels_of(plot)["a"][1] == [2]


def test_an_interval_without_an_end_runs_to_the_edge_of_the_plot():
    rows = [("a", Interval(3, 0, math.inf, 1)), ("b", Interval(math.nan, math.nan, math.nan, 1))]
    xlsx = rendered(ForestPlot(Axis("Ratio", "log"), rows, 1))
    axis = sheet_of(xlsx)._charts[0].x_axis.scaling

    assert own_faults(xlsx) == []
    assert (None, pytest.approx([axis.min, axis.max], rel=1e-5), [2, 2]) in plotted(xlsx)[0]


def test_cases_that_coincide_are_one_larger_point_with_their_count():
    plot = ScatterPlot(Axis("x"), Axis("y"), [Layer("cases", [1, 2, 2, 2, 3], [5, 6, 6, 6, 7])])
    sheet = sheet_of(rendered(plot))

    assert labels_of(plot) == {"3": ([2], [6])}
    single, triple = (s.marker.size for s in sheet._charts[0].series if s.marker.symbol == "circle")
    assert triple > single
    assert any("several cases" in str(cell.value) for cell in sheet["A"])


def test_a_line_skips_its_undefined_points():
    line = Layer("fit", [1, 2, 3, 4], [5, math.nan, 7, math.inf], "Fit")

    assert ("Fit", [1, 3], [5, 7]) in series_of(ScatterPlot(Axis("x"), Axis("y"), [line]))


def test_a_group_plot_counts_repeated_scores_and_spreads_measurements():
    means = [Interval(1, 0.5, 1.5, 1)] * 2
    cases = [[0] * 7 + [2] * 3, [0.1, 0.2, 0.3, 0.3]]
    plot = GroupPlot("arm", ["a", "b"], Axis("y"), [GroupSeries(means, cases)])

    counts = {text: y for text, (_x, y) in labels_of(plot).items() if text.isdigit()}
    assert counts == {"7": [0], "3": [2]}
    assert any(sorted(y) == cases[1] for _name, _x, y in series_of(plot))


def test_a_survival_curve_falls_in_steps_over_its_numbers_at_risk():
    series = series_of(FIGURES["survival"])
    labels = labels_of(FIGURES["survival"])

    assert ("placebo", [0, 2, 2, 5, 5, 9, 9, 12], [1, 1, 0.8, 0.8, 0.6, 0.6, 0.3, 0.3]) in series
    assert (None, [3, 5, 12], [0.8, 0.6, 0.3]) in series
    assert labels["31"] == ([8], labels["placebo"][1]) and labels["31"][1][0] < 0
    assert "Log-rank p = 0.03" in labels


def test_stacked_bars_have_a_series_for_each_level():
    assert series_of(FIGURES["bars"]) == [
        ("worse", [], [0.5, 0.2]),
        ("same", [], [0.48, 0.3]),
        ("better", [], [0.02, 0.5]),
    ]


def test_no_series_is_longer_than_the_first_since_writer_would_drop_those_before_it():
    for first, *others in plotted(rendered(FIGURES["series"])):
        assert len(first[2]) == max(len(y) for _name, _x, y in others)


def test_dates_on_an_axis_are_counted_as_the_receiving_workbook_counts_them():
    plot = ScatterPlot(Axis("day", "date"), Axis("y"), [Layer("cases", [45000, 45100], [1, 2])])
    axis = sheet_of(rendered(plot, day_offset=1462))._charts[0].x_axis.scaling

    assert (None, [43538, 43638], [1, 2]) in series_of(plot, day_offset=1462)
    assert 43400 < axis.min <= 43538 and 43638 <= axis.max < 43800


@given(
    st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=3), st.sampled_from(["linear", "log"])
)
def test_an_axis_holds_every_value(values, scale):
    values = [value for value in values if abs(value) > 1e-300]
    axis = fitted_axis(Axis("x", scale), values)

    assert axis.low < axis.high
    for value in values:
        slack = 1e-8 * abs(value)
        assert axis.low - slack <= value <= axis.high + slack or (scale == "log" and value < 0)


def test_every_chart_survives_being_copied_with_its_sheet_in_calc(calc, tmp_path):
    def data(sheet):
        return [
            [
                {
                    each.Values.Role: (each.Values.Data, each.Label and each.Label.TextualData)
                    for each in series.DataSequences
                }
                for system in chart.EmbeddedObject.FirstDiagram.CoordinateSystems
                for kind in system.ChartTypes
                for series in kind.DataSeries
            ]
            for chart in sheet.Charts
        ]

    (tmp_path / "report.xlsx").write_bytes(render_sheet(sample_document(), "Report"))
    with calc.open() as book:
        with calc.open(tmp_path / "report.xlsx") as source:
            original = data(source.document.Sheets.getByIndex(0))
            book.document.Sheets.importSheet(source.document, "Report", 1)

        assert len(original) == 10
        assert data(book.document.Sheets.getByIndex(1)) == original
